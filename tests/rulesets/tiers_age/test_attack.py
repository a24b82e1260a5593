from dataclasses import replace

import pytest

from rulesets.common_events import Hurt
from rulesets.conditions import Condition
from rulesets.people import Thing
from rulesets.tiers_age.blow_events import Attacked
from tests.rulesets.skirmish import GM
from tests.rulesets.tiers_age.cast import BOW, GAME, JAVELIN, beren, boxes, fight, orc, ticked

ATTACK = {"Beren": "!attaque Orc"}
STURDY = {"skills": {"endurance": 3}}


def blow(victim, damage, endurance, *, attack=8, place="", attacker=None):
    morale = ", morale 12" if victim.sheet.ticked.worst else ""
    dice = f"Beren: attack {attack}, damage {damage}; Orc: endurance {endurance}{morale}"
    return fight(attacker or beren(), victim).round({"Beren": f"!attaque {place}"}, dice)


@pytest.mark.parametrize(
    ("weapon", "distance", "difficulty"),
    [(BOW, 30, 8), (BOW, 31, 11), (BOW, 60, 11), (JAVELIN, 11, 11), (None, 2, 8)],
)
def test_ta15_the_difficulty_rises_past_half_range(weapon, distance, difficulty):
    duel = fight(beren(weapon), orc(position=distance)).round(ATTACK, f"Beren: attack {difficulty - 1}")
    assert duel.told(Attacked)[0].difficulty == difficulty


def test_ta15_nothing_is_shot_past_full_range():
    assert (
        "Beren cannot reach Orc, 61 paces away." in fight(beren(BOW), orc(position=61)).round(ATTACK).report()
    )


def test_ta2_an_attack_may_have_to_exceed_its_difficulty():
    duel = fight(attack_must_exceed=True)
    duel.round({"Beren": "!attaque x2"}, "Beren: attack 8 9, damage 1; Orc: endurance 12")
    assert duel.report()[1].endswith("8 (d12: 8) against 8. A miss: the difficulty must be exceeded.")
    assert ticked(duel, "Orc") == (0, 1, 0)


def test_a_shot_uses_the_ranged_skill_and_the_gms_penalty():
    duel = fight(beren(BOW, skills={"melee": 9, "ranged": 3}), orc())
    duel.round({**ATTACK, GM: "!malus Beren 2"}, "Beren: attack 6")
    assert "7 (d12: 6 + 3 − 2 by the GM) against 8" in " ".join(duel.report())


@pytest.mark.parametrize(
    ("damage", "endurance", "left"),
    [(5, 8, (0, 1, 0)), (5, 7, (0, 0, 1)), (4, 2, (1, 0, 0)), (4, 1, (0, 1, 0))],
)
def test_ta19_damage_is_compared_with_endurance_and_a_test_picks_the_wound(damage, endurance, left):
    duel = blow(orc(armour=2, **STURDY), damage, endurance, attacker=beren(damage_bonus=1))
    assert ticked(duel, "Orc") == left


def test_ta19_damage_below_zero_still_calls_for_the_test():
    duel = blow(orc(armour=2, protections=[{"name": "cotte", "armour": 4}], **STURDY), 1, 1)
    assert "Damage: 0 (d8: 1 − 6 for armour) against an Endurance of 3." in duel.report()[0]
    assert ticked(duel, "Orc") == (0, 1, 0)


@pytest.mark.parametrize(
    ("before", "after"), [((4, 0, 0), (4, 1, 0)), ((4, 3, 0), (4, 3, 1)), ((3, 3, 2), (4, 3, 2))]
)
def test_ta20_a_full_row_overflows_into_the_next(before, after):
    duel = blow(orc(ticked=boxes(*before), **STURDY), 1, 12)
    assert (ticked(duel, "Orc"), duel["Orc"].standing) == (after, True)


def test_ta20_the_wound_after_the_last_grave_box_kills():
    duel = blow(orc(ticked=boxes(4, 3, 2), **STURDY), 1, 12)
    assert duel.sheet("Orc").conditions == (Condition.DEAD,)


@pytest.mark.parametrize(("attack", "wounds"), [(15, 1), (16, 2), (23, 2), (24, 3)])
def test_ta21_undefended_the_wounds_are_the_attack_over_the_difficulty(attack, wounds):
    duel = blow(orc(), 8, 12, attack=1, attacker=beren(skills={"melee": attack - 1}))
    assert ticked(duel, "Orc") == (0, wounds, 0)


@pytest.mark.parametrize(("defence", "wounds"), [(1, 2), (10, 2), (11, 1)])
def test_ta21_defending_never_makes_a_blow_worse(defence, wounds):
    duel = fight(beren(grace="d20"), orc(grace="d12", defence="dodge"))
    duel.round(ATTACK, f"Beren: attack 20, damage 8; Orc: defence {defence}, endurance 12")
    assert ticked(duel, "Orc") == (0, wounds, 0)


@pytest.mark.parametrize(
    ("place", "mishap"), [("au bras", Condition.DISARMED), ("à la jambe", Condition.PRONE)]
)
def test_ta23_a_limb_is_one_level_lower_and_gives_way_on_a_failed_test(place, mishap):
    failed, endured = blow(orc(), 8, 10, place=place), blow(orc(), 8, 11, place=place)
    assert failed.dice_of("Beren", "attack") == [10]
    assert (failed["Orc"].conditions, endured["Orc"].conditions) == ((mishap,), ())


@pytest.mark.parametrize("place", ["à la tête", "au cœur"])
def test_ta24_a_vital_spot_is_two_levels_lower_and_doubles_wounds_on_a_failed_test(place):
    failed, endured = blow(orc(), 8, 10, place=place), blow(orc(), 8, 11, place=place)
    assert failed.dice_of("Beren", "attack") == [8]
    assert (ticked(failed, "Orc"), ticked(endured, "Orc")) == ((0, 0, 2), (0, 1, 0))


def test_each_row_ticked_is_recorded_with_its_blow():
    duel = blow(orc(**STURDY), 1, 1, place="à la tête", attacker=beren(skills={"melee": 8}))
    who, source = duel["Orc"].person, duel["Beren"].person
    assert duel.told(Hurt) == [
        Hurt(who, "light", 3, source, Thing("épée"), "head"),
        Hurt(who, "grave", 1, source, Thing("épée"), "head"),
    ]
    assert (GAME.is_maimed(duel["Orc"]), GAME.is_maimed(duel["Beren"])) == (True, False)


def test_an_old_grave_wound_is_no_maiming():
    assert not GAME.is_maimed(blow(orc(ticked=boxes(grave=1)), 8, 12)["Orc"])


def test_a_duel_to_first_blood_ends_on_a_wound_and_not_on_fatigue():
    duel = fight(beren(), orc(**STURDY))
    duel.fight = replace(duel.fight, first_blood=True)
    duel.round({"Beren": "!attaque x3"}, "Beren: attack 8 8, damage 1 8; Orc: endurance 12 12")
    assert duel.report()[-2:] == ["First blood: Orc concedes.", "The fight is over. Victory: heroes."]
    assert (ticked(duel, "Orc"), duel.sheet("Orc").conditions) == ((1, 1, 0), ())


def test_first_blood_drawn_by_both_at_once_is_a_draw():
    duel, dice = fight(beren(grace="d8"), orc()), "attack 8, damage 8, endurance 12"
    duel.fight = replace(duel.fight, first_blood=True)
    duel.round({"Beren": "!attaque", "Orc": "!attaque"}, f"Beren: {dice}; Orc: {dice}")
    assert (duel.fight.over, duel.fight.winner) == (True, None)


@pytest.mark.parametrize(
    ("build", "each", "total"), [("d20", 0, 6), ("d20", 2, 12), ("d8", 2, 6), ("d4", 1, 4)]
)
def test_ta3_the_damage_bonus_can_follow_the_rung_of_build(build, each, total):
    duel = fight(beren(carrure=build, damage_bonus=1), orc(), damage_per_build_rung=each)
    duel.round(ATTACK, "Beren: attack 8, damage 5; Orc: endurance 12")
    assert f"Damage: {total} " in " ".join(duel.report())
