"""TV-19 to TV-22."""

import pytest

from rulesets.conditions import Condition
from rulesets.telvalto.events import Attacked, Bled
from tests.rulesets.telvalto.cast import GAME, MACE, STAFF, SWORD, eloise, fight, john, orc

ATTACK, RIPOSTE = {"John": "!attaque"}, {"Orc": "!attaque John"}
CRITICAL = "John: attack 20, damage 1; Orc: defence 5"
BOTH_MISS = "John: attack 2, defence 19; Orc: defence 19, attack 10"


def orcs_rolls(duel):
    """His dodge, then his attack."""
    blow, riposte = duel.told(Attacked)
    return blow.defence.total, riposte.attack.total


def bleeding(duel, name="Orc"):
    return GAME.summary(duel[name])["bleeding"]


@pytest.mark.parametrize(("face", "drops"), [(50, True), (51, False)])
def test_tv_19_a_stun_drops_the_weapon_half_the_time_and_costs_the_next_turn(face, drops):
    duel = fight(john(MACE), orc()).round(ATTACK | RIPOSTE, f"{CRITICAL}, drop {face}")
    assert (duel["Orc"].weapon is None, duel.report()[-1]) == (drops, "Orc, stunned, loses his turn.")


def test_tv_19_nobody_waits_for_a_turn_that_is_lost():
    duel = fight(john(MACE), orc(None), first="monsters").round(ATTACK, CRITICAL)
    assert duel.open().awaited() == {"John": 1}


@pytest.mark.parametrize(("grade", "penalty"), [("amateur", 1), ("professional", 3), ("brute", 5)])
def test_tv_19_the_penalty_goes_by_grade_until_vigour_reaches_15(grade, penalty):
    duel = fight(john(MACE | {"grade": grade}), orc(None, skills={"vigour": 2})).round(ATTACK, CRITICAL)
    for vigour in (12, 13):
        duel.round(ATTACK | RIPOSTE, f"{BOTH_MISS}, vigour {vigour}")
        assert orcs_rolls(duel) == (19 - penalty, 10 - penalty)
    assert orcs_rolls(duel.round(ATTACK | RIPOSTE, BOTH_MISS)) == (19, 10)


def test_tv_19_the_penalty_starts_at_once_and_of_two_stuns_the_worse_stays():
    battle = fight(john(MACE | {"grade": "brute"}), eloise(MACE), orc(None))
    battle.round(ATTACK | {"Éloïse": "!attaque"}, f"{CRITICAL} 10; Éloïse: attack 20, damage 1")
    assert (battle.told(Attacked)[1].defence.total, battle["Orc"].stun_penalty) == (5, 5)


@pytest.mark.parametrize(
    ("weapon", "dice"),
    [({"grade": "amateur"}, "1d4"), ({}, "1d6"), ({"grade": "brute"}, "2d4"), ({"bleed": "1d6+2"}, "1d6+2")],
)
def test_tv_20_bleeding_is_the_lowest_of_its_grade_unless_the_weapon_says(weapon, dice):
    assert bleeding(fight(john(SWORD | weapon), orc()).round(ATTACK, CRITICAL)) == [dice]


def test_tv_20_bleeding_starts_next_round_before_anyone_acts_and_goes_on():
    duel = fight().round(ATTACK, CRITICAL)
    assert duel["Orc"].hp == 19
    assert duel.open("Orc: bleed 4").report("fr") == [
        "Au début du round 2 :",
        "Orc saigne. Dégâts : 4 (d6 : 4).",
    ]
    assert duel.round().round({}, "Orc: bleed 2")["Orc"].hp == 13


def test_tv_20_what_cannot_bleed_does_not():
    assert bleeding(fight(john(), orc(can_bleed=False)).round(ATTACK, CRITICAL)) == []


def test_tv_20_an_old_wound_bleeds_in_round_1_and_can_end_the_fight():
    duel = fight(john(), orc(npc=True, hp=2, bleeding=["1d4"])).open("Orc: bleed 2")
    assert (duel.fight.winner, duel.awaited()) == ("heroes", {})


@pytest.mark.parametrize(("grade", "bonus"), [("amateur", 1), ("professional", 2), ("brute", 3)])
def test_tv_21_a_further_critical_adds_its_grades_bonus_from_the_next_round(grade, bonus):
    duel = fight(john(SWORD | {"grade": grade}), orc(bleeding=["1d4"])).round(ATTACK, f"{CRITICAL}, bleed 2")
    assert (duel["Orc"].hp, bleeding(duel)) == (17, ["1d4", f"+{bonus}"])
    assert duel.open("Orc: bleed 2").told(Bled)[0].loss.total == 2 + bonus


def test_tv_21_each_first_aid_at_15_undoes_the_latest_critical():
    battle = fight(john(skills={"first_aid": 3}), eloise(bleeding=["1d4", "+1"]), orc())
    for face, left in [(11, ["1d4", "+1"]), (12, ["1d4"]), (12, [])]:
        battle.round({"John": "!soigne Éloïse"}, f"Éloïse: bleed 1; John: care {face}")
        assert bleeding(battle, "Éloïse") == left
    assert battle["Éloïse"].hp == 15


def test_tv_21_in_a_fight_too_first_aid_on_someone_not_bleeding_heals_once_a_day():
    duel = fight(john(hp=10), orc()).round({"John": "!soigne"}, "John: care 15 3").round({"John": "!soigne"})
    assert (duel["John"].hp, duel.report()[0]) == (13, "John has already been patched up today.")


@pytest.mark.parametrize(("feats", "rolls"), [([], (15, 6)), (["ground_fighting"], (19, 10))])
def test_tv_22_fighting_on_the_ground_is_at_4_less_without_the_feat(feats, rolls):
    duel = fight(john(STAFF), orc(feats=feats)).round(ATTACK, CRITICAL)
    assert orcs_rolls(duel.round(ATTACK | RIPOSTE, BOTH_MISS)) == rolls


def test_tv_22_getting_up_takes_the_whole_turn_and_ends_the_pain():
    duel = fight(john(STAFF), orc()).round(ATTACK, CRITICAL)
    assert duel["Orc"].conditions == (Condition.PRONE, Condition.IN_PAIN)
    duel.round({"Orc": "!se relève\n!attaque"}, "John: attack 2; Orc: defence 19")
    assert (duel["Orc"].conditions, duel.report()[-1]) == ((), "Orc has no time left for “!attaque”.")


@pytest.mark.parametrize(("face", "drops"), [(50, True), (51, False)])
def test_tv_22_a_fall_can_disarm_if_the_gm_asks(face, drops):
    duel = fight(john(STAFF), orc(), drop_on_fall=True).round(ATTACK, f"{CRITICAL}, drop {face}")
    assert duel["Orc"].has(Condition.DISARMED) is drops


def test_tv_22_rouler_boule_stays_up_at_2_less_for_the_next_round_only():
    duel = fight(john(STAFF), orc(feats=["rouler_boule"]))
    tumble = f"{CRITICAL}, attack 10; John: defence 19"
    assert (orcs_rolls(duel.round(ATTACK | RIPOSTE, tumble)), duel["Orc"].conditions) == ((5, 10), ())
    assert orcs_rolls(duel.round(ATTACK | RIPOSTE, tumble)) == (3, 8)
    assert orcs_rolls(duel.round(ATTACK | RIPOSTE, BOTH_MISS)) == (17, 8)
    assert orcs_rolls(duel.round(ATTACK | RIPOSTE, BOTH_MISS)) == (19, 10)
