"""TV-23 and TV-24."""

import pytest

from rulesets.conditions import Condition
from rulesets.telvalto.sheet import Injury
from tests.rulesets.telvalto.cast import fight, john, orc, troll

ATTACK, FINISH = {"John": "!attaque Orc"}, {"John": "!achève Orc"}
HIT = "John: attack 15, damage 6; Orc: defence 5"
BOUND = (Condition.IMMOBILE,)


def test_tv_23_hit_points_stop_at_0_where_a_player_fights_on_at_5_off_every_d20():
    duel = fight(john(), orc(hp=2)).round(
        ATTACK | {"Orc": "!lutte"}, f"{HIT}, wrestling 9; John: wrestling 9"
    )
    assert (duel["Orc"].hp, duel["Orc"].conditions) == (0, ())
    assert duel.report()[1].startswith("Orc grapples with John: 4 (d20: 9 − 5 at 0 HP) against 9")


def test_tv_23_an_npc_at_0_is_out_of_the_fight_and_alive():
    duel = fight(john(), orc(hp=2, npc=True)).round(ATTACK | {"Orc": "!attaque"}, HIT)
    assert (duel["Orc"].conditions, duel.fight.winner) == ((Condition.DEFEATED,), "heroes")


def test_tv_23_an_npc_at_0_stays_out_when_the_gm_wakes_it():
    battle = fight(john(), orc(hp=1, npc=True, conditions=(Condition.UNCONSCIOUS,)), troll())
    battle.round(ATTACK, "John: attack 5, damage 1").round({"GM": "!retire Orc inconscient"})
    assert battle["Orc"].conditions == (Condition.DEFEATED,)


@pytest.mark.parametrize(("force", "conditions"), [(0, (Condition.UNCONSCIOUS,)), (-6, ())])
def test_tv_23_a_player_who_takes_more_damage_at_0_is_unconscious(force, conditions):
    assert fight(john(force=force), orc(hp=0)).round(ATTACK, HIT).sheet("Orc").conditions == conditions


def test_tv_23_bleeding_at_0_is_more_damage_and_only_the_gm_wakes_or_kills():
    battle = fight(john(), orc(hp=0, bleeding=["1d4"]), troll()).round({}, "Orc: bleed 1").round()
    assert battle["Orc"].conditions == (Condition.UNCONSCIOUS,)
    assert battle.round({"GM": "!impose Orc mort"}).sheet("Orc").conditions == (Condition.DEAD,)


@pytest.mark.parametrize(("attack", "defence"), [(20, 5), (5, 1)])
def test_tv_23_a_critical_that_brings_to_0_rolls_one_die_on_the_gms_table(attack, defence):
    duel = fight(john(), orc(hp=3), mutilations=[{"name": "nez"}, {"name": "œil"}, {"name": "main"}])
    duel.round(ATTACK, f"John: attack {attack}, damage 3; Orc: defence {defence}, mutilation 2")
    assert (duel.dice_of("Orc", "mutilation"), duel["Orc"].injuries[0]) == (
        [3],
        Injury(name="œil", mutilation=True),
    )


def test_tv_23_a_critical_on_someone_already_at_0_does_not_mutilate():
    assert (
        fight(john(), orc(hp=0)).round(ATTACK, "John: attack 20, damage 3; Orc: defence 5")["Orc"].injuries
        == ()
    )


def test_tv_24_a_coup_de_grace_is_an_automatic_critical_hit():
    duel = fight(john(force=2), orc(npc=True, conditions=BOUND)).round(FINISH, "John: damage 3")
    assert (duel["Orc"].hp, len(duel["Orc"].bleeding), duel["Orc"].conditions) == (15, 1, BOUND)


@pytest.mark.parametrize(("hp", "dice"), [(0, ""), (3, "Orc: mutilation 1")])
def test_tv_24_it_kills_an_npc_left_at_0(hp, dice):
    battle = fight(john(), orc(npc=True, hp=hp, conditions=BOUND), troll())
    assert battle.round(FINISH, f"John: damage 3; {dice}").sheet("Orc").conditions == (Condition.DEAD,)


def test_tv_24_it_never_kills_a_player_character():
    duel = fight(john(), orc(hp=0)).round(FINISH, "John: damage 6")
    assert duel["Orc"].conditions == (Condition.UNCONSCIOUS,)


@pytest.mark.parametrize("before", ["!passe", "!abandonne"])
def test_tv_24_it_needs_a_foe_who_is_immobile_or_at_0(before):
    battle = fight(john(), orc(), troll()).round({"Orc": before}).round(FINISH)
    assert battle.report()[0] == "Orc can still fight back: no coup de grâce for John."
