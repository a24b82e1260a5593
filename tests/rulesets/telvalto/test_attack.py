"""TV-6 to TV-9, TV-11, TV-12 and TV-15 to TV-18."""

import pytest

from rulesets.conditions import Condition
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order
from rulesets.telvalto.events import Attacked
from rulesets.telvalto.menus import choices
from rulesets.telvalto.sheet import Injury
from tests.rulesets.telvalto.cast import BOW, JAVELIN, SWORD, fight, holding, john, orc, troll

ATTACK = {"John": "!attaque Orc"}
MISS = "John: attack 2; Orc: defence 19"


@pytest.mark.parametrize(("kind", "total"), [("melee", 3), ("thrown", 4), ("missile", 4), ("mounted", 5)])
def test_tv_6_the_weapon_says_which_skill_attacks(kind, total):
    duel = fight(john(SWORD | {"kind": kind}, skills={"melee": 1, "ranged": 2, "mounted": 3}), orc())
    assert duel.round(ATTACK, MISS).told(Attacked)[0].attack.total == total


def test_tv_6_dodging_costs_nothing():
    duel = fight(john(attacks=2), orc())
    duel.round(
        ATTACK | {"Orc": "!attaque"}, "John: attack 2 2, defence 2; Orc: defence 9 9, attack 9, damage 4"
    )
    assert duel["John"].hp == 16


@pytest.mark.parametrize(
    ("conditions", "how", "total"),
    [
        ((), "de dos", 15),
        ((Condition.IN_DARK,), "", 15),
        ((Condition.IN_DARK,), "de dos", 15),
        ((Condition.SURPRISED,), "", 13),
        ((Condition.SURPRISED, Condition.IN_DARK), "de dos", 9),
    ],
)
def test_tv_7_an_unseen_blow_is_4_off_defence_once_and_surprise_6_more(conditions, how, total):
    duel = fight(john(npc=True), orc(conditions=conditions)).round({"John": f"!attaque {how}"}, MISS)
    assert duel.told(Attacked)[0].defence.total == total


def test_tv_7_surprise_ends_with_the_first_turn():
    duel = fight(john(), orc(conditions=(Condition.SURPRISED,))).round().round(ATTACK, MISS)
    assert duel.told(Attacked)[0].defence.total == 19


@pytest.mark.parametrize(("dice", "left"), [("attack 4", 20), ("attack 5, damage 3", 17)])
def test_tv_8_an_immobile_foe_has_no_defence_is_hit_on_5_and_cannot_act(dice, left):
    duel = fight(john(), orc(conditions=(Condition.IMMOBILE,)))
    duel.round(ATTACK | {"Orc": "!attaque"}, f"John: {dice}")
    assert (duel["Orc"].hp, duel.report()[-1]) == (left, "Orc is immobile and cannot act.")


def test_tv_8_a_foe_knocked_out_earlier_is_attacked_against_5():
    battle = holding(john(), orc(), troll())
    battle.round({"John": "!assomme Orc"}, "John: wrestling 15; Orc: wrestling 5")
    assert battle.round(ATTACK, "John: attack 5, damage 3")["Orc"].hp == 17


def test_tv_8_a_blow_meant_for_a_foe_who_collapses_this_round_goes_to_the_next():
    battle = fight(john(attacks=2), orc(hp=0), troll())
    battle.round(ATTACK, "John: attack 15 15, damage 1 2; Orc: defence 5; Troll: defence 5")
    assert battle["Troll"].hp == 18


@pytest.mark.parametrize(("weapon", "reach"), [(JAVELIN, 50), (BOW, 300), (BOW | {"range": 80}, 80)])
def test_tv_9_a_weapon_reaches_as_far_as_its_range(weapon, reach):
    assert fight(john(weapon), orc(position=reach)).round(ATTACK, MISS).told(Attacked)
    too_far = fight(john(weapon), orc(position=reach + 1)).round(ATTACK)
    assert too_far.report()[0] == f"John cannot reach Orc, {reach + 1} m away."


@pytest.mark.parametrize(
    ("weapon", "force", "damage"),
    [
        (SWORD, 4, 9),
        (SWORD | {"hands": 2}, 4, 11),
        (SWORD | {"hands": 2}, 3, 9),
        (SWORD, -7, 0),
        (BOW, 4, 7),
        (JAVELIN, 4, 7),
    ],
)
def test_tv_11_damage_adds_force_or_dexterity_rounded_down_and_never_heals(weapon, force, damage):
    duel = fight(john(weapon, force=force, dexterity=2), orc(hp=15))
    assert duel.round(ATTACK, "John: attack 15, damage 5; Orc: defence 5")["Orc"].hp == 15 - damage


def test_tv_12_a_charge_is_one_attack_at_2_more_and_2_off_defence_until_the_next_turn():
    duel = fight(john(attacks=3), orc(position=20))
    duel.round({"John": "!charge", "Orc": "!attaque"}, f"{MISS}; Orc: attack 2; John: defence 10")
    charge, riposte = duel.told(Attacked)
    assert (duel["John"].position, charge.attack.total, riposte.defence.total) == (18, 4, 8)
    duel.round({"Orc": "!attaque"}, "Orc: attack 2; John: defence 10")
    assert duel.told(Attacked)[0].defence.total == 10


def test_tv_12_a_charge_covers_two_moves_and_no_more():
    duel = fight(john(), orc(position=21)).round({"John": "!charge"})
    assert (duel["John"].position, duel.told(Attacked)) == (18, [])


@pytest.mark.parametrize(
    ("post", "face", "falls"),
    [
        ("!charge et bouscule", 8, True),
        ("!charge et bouscule", 7, False),
        ("!bouscule", 10, True),
        ("!bouscule", 9, False),
    ],
)
def test_tv_12_a_shove_opposes_force_with_2_more_in_a_charge_and_knocks_down(post, face, falls):
    duel = fight(john(force=3), orc(force=2, position=8))
    duel.round({"John": post}, f"John: strength {face}; Orc: strength 10")
    assert duel["Orc"].has(Condition.PRONE) is falls


def test_tv_15_a_natural_20_hits_whatever_the_totals_for_normal_damage_and_the_effect():
    duel = fight(john(force=2), orc(skills={"dodge": 30}))
    duel.round(ATTACK, "John: attack 20, damage 3; Orc: defence 19")
    assert hit_points_and_wounds(duel) == (20, 15, 1)


def test_tv_15_two_natural_20s_cancel():
    duel = fight(john(skills={"melee": 9}), orc()).round(ATTACK, "John: attack 20; Orc: defence 20")
    assert hit_points_and_wounds(duel) == (20, 20, 0)


def test_tv_16_a_natural_1_meets_no_defence_and_costs_the_weapons_dice_alone():
    duel = fight(john(force=4, skills={"melee": 30}), orc()).round(ATTACK, "John: attack 1, damage 4")
    assert hit_points_and_wounds(duel) == (16, 20, 0)


def test_tv_17_a_natural_20_in_defence_turns_the_attackers_dice_on_them():
    duel = fight(john(force=4, skills={"melee": 30}), orc(force=3))
    duel.round(ATTACK, "John: attack 19; Orc: defence 20, damage 6")
    assert (hit_points_and_wounds(duel), duel["John"].bleeding) == ((14, 20, 0), ())


@pytest.mark.parametrize("attack", [2, 20])
def test_tv_18_a_natural_1_in_defence_takes_one_critical_hit_and_a_grave_injury(attack):
    duel = fight(john(), orc(skills={"dodge": 30}))
    duel.round(ATTACK, f"John: attack {attack}, damage 3; Orc: defence 1")
    assert (hit_points_and_wounds(duel), duel.sheet("Orc").injuries) == ((20, 17, 1), (Injury(),))


@pytest.mark.parametrize(
    ("reading", "dice", "left"),
    [
        ("hit", "attack 2, damage 3", (20, 17, 0)),
        ("injury", "attack 19", (20, 20, 0)),
        ("injury", "attack 20, damage 3", (20, 17, 1)),
    ],
)
def test_tv_18_a_house_rule_leaves_the_critical_to_a_natural_20(reading, dice, left):
    duel = fight(fumbled_defence=reading).round(ATTACK, f"John: {dice}; Orc: defence 1")
    assert (hit_points_and_wounds(duel), duel.sheet("Orc").injuries) == (left, (Injury(),))


def test_tv_18_an_injury_alone_is_not_told_as_a_dodge():
    duel = fight(fumbled_defence="injury").round(ATTACK, "John: attack 9; Orc: defence 1")
    assert duel.story("fr")[0] == "L'épée de John atteint Orc, qui reçoit une blessure grave."


@pytest.mark.parametrize(("distance", "total", "charged"), [(4, 2, False), (5, 4, True)])
def test_tv_12_without_its_run_up_a_charge_is_one_ordinary_attack(distance, total, charged):
    duel = fight(john(attacks=2), orc(position=distance), charge_run_up=3)
    assert (Order(Verb.CHARGE, "John", "Orc") in choices(duel.fight, duel["John"])) == charged
    duel.round({"John": "!charge"}, MISS)
    assert [blow.attack.total for blow in duel.told(Attacked)] == [total]
    assert (duel["John"].charged, duel["John"].position) == (charged, distance - 2)


def test_tv_12_without_its_run_up_a_shove_has_no_bonus():
    duel = fight(charge_run_up=1).round({"John": "!charge et bouscule"}, "John: strength 9; Orc: strength 9")
    assert not duel["Orc"].has(Condition.PRONE)


def hit_points_and_wounds(duel):
    return duel["John"].hp, duel["Orc"].hp, len(duel["Orc"].bleeding)
