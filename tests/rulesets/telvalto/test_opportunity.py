"""TV-10."""

import pytest

from rulesets.conditions import Condition
from rulesets.telvalto.events import Attacked, Blow
from tests.rulesets.telvalto.cast import (
    BOW,
    CROSSBOW,
    DAGGER,
    MACE,
    STAFF,
    SWORD,
    eloise,
    fight,
    in_contact,
    john,
    orc,
    troll,
)

FREE_MISS = "Orc: attack 2; John: defence 19"


def free_attackers(battle):
    return [event.who.name for event in battle.told(Attacked) if event.blow is Blow.OPPORTUNITY]


@pytest.mark.parametrize(
    ("post", "dice"),
    [
        ("!soigne", "John: care 2"),
        ("!achève Éloïse", "John: damage 1"),
        ("!attaque Troll", "John: attack 2; Troll: defence 9"),
        *((post, "") for post in ("!recule", "!se dégage", "!fuis", "!avance vers Troll", "!dégaine dague")),
        *((post, "") for post in ("!fouille", "!action crie", "!incante Feu", "!utilise potion")),
    ],
)
def test_tv_10_any_action_but_an_attack_in_contact_first_gives_a_free_attack(post, dice):
    battle = in_contact(john(weapons=[BOW, DAGGER], hp=9), eloise(hp=0), orc(), troll(position=30))
    battle.round({"John": post}, f"{FREE_MISS}; {dice}")
    assert (battle.events[0].blow, free_attackers(battle)) == (Blow.OPPORTUNITY, ["Orc"])


def test_tv_10_shooting_the_foe_in_contact_is_safe_and_reloading_is_not():
    duel = in_contact(john(CROSSBOW), orc()).round({"John": "!attaque"}, "John: attack 2; Orc: defence 9")
    assert free_attackers(duel.round({"John": "!recharge"}, FREE_MISS)) == ["Orc"]


@pytest.mark.parametrize(
    ("post", "dice"),
    [("!passe", ""), ("!lâche", ""), ("!à terre", ""), ("!lutte", "John: wrestling 2; Orc: wrestling 9")],
)
def test_tv_10_instant_actions_passing_and_grappling_give_none(post, dice):
    assert free_attackers(in_contact().round({"John": post}, dice)) == []


def test_tv_10_standing_near_or_being_shot_at_is_not_contact():
    duel = in_contact(john(), orc(BOW))
    assert free_attackers(duel.round({"John": "!recule"})) == []


def test_tv_10_contact_ends_when_either_moves_away():
    duel = in_contact().round({"John": "!recule"}, FREE_MISS)
    assert free_attackers(duel.round({"John": "!fouille", "Orc": "!fouille"})) == []


def test_tv_10_each_enemy_has_one_free_attack_a_round():
    battle = fight(john(), eloise(), orc())
    battle.round(
        {"John": "!attaque", "Éloïse": "!attaque"}, "John: attack 2; Éloïse: attack 2; Orc: defence 9 9"
    )
    for _ in range(2):
        assert free_attackers(battle.round({"John": "!fouille", "Éloïse": "!fouille"}, FREE_MISS)) == ["Orc"]


def test_tv_10_one_move_gives_one_free_attack_however_many_the_house_allows():
    battle = in_contact(john(), orc(), troll(position=30), opportunity_attacks=2)
    assert free_attackers(battle.round({"John": "!avance vers Troll"}, FREE_MISS)) == ["Orc"]


def test_tv_10_a_free_attack_that_fells_its_target_stops_the_action():
    duel = in_contact(john(hp=0), orc()).round(
        {"John": "!soigne"}, "Orc: attack 15, damage 1; John: defence 5"
    )
    assert duel["John"].has(Condition.UNCONSCIOUS)


def test_tv_10_a_free_attack_that_knocks_down_stops_a_move():
    duel = in_contact(john(), orc(STAFF)).round(
        {"John": "!recule"}, "Orc: attack 20, damage 1; John: defence 5"
    )
    assert (duel["John"].position, duel.report()[1]) == (0, "John is on the ground and cannot move.")


def test_tv_10_someone_just_stunned_makes_no_free_attack():
    battle = in_contact(john(SWORD), eloise(MACE), orc())
    battle.round(
        {"Éloïse": "!attaque", "John": "!recule"}, "Éloïse: attack 20, damage 1; Orc: defence 5, drop 99"
    )
    assert free_attackers(battle) == []


def test_tv_10_escaping_gives_a_free_attack_to_all_but_the_holder():
    battle = fight(john(), eloise(), orc())
    dice = "John: wrestling 19 19; Orc: wrestling 2 2, defence 9 9; Éloïse: attack 2 2"
    assert free_attackers(battle.round({"John": "!lutte", "Éloïse": "!attaque"}, dice)) == ["Éloïse"]


def test_tv_10_each_round_of_a_long_action_gives_a_free_attack():
    duel = in_contact().round({"John": "!action creuse", "GM": "!arbitre John durée 2"}, FREE_MISS)
    assert free_attackers(duel.round({}, FREE_MISS)) == ["Orc"]
