"""TV-4 and TV-5."""

import pytest

from rulesets.common_events import OrderDropped
from rulesets.conditions import Condition
from tests.rulesets.telvalto.cast import DAGGER, SWORD, fight, john, orc, troll


def misses(count):
    return f"John: attack{' 2' * count}; Orc: defence{' 9' * count}" if count else ""


def test_tv_4_a_turn_holds_a_move_a_simple_action_and_an_instant_one():
    duel = fight(john(), orc(position=11)).round({"John": "!avance\n!attaque\n!lâche"}, misses(1))
    assert (duel["John"].position, duel["John"].weapon, duel.told(OrderDropped)) == (9, None, [])


def test_tv_4_a_move_is_9_m_at_most():
    assert fight().round({"John": "!recule 30"})["John"].position == -9


def test_tv_4_a_blow_out_of_reach_moves_first_as_far_as_it_can():
    duel = fight(john(), orc(position=12)).round({"John": "!attaque"})
    assert duel.report()[:2] == ["John advances 9 m towards Orc.", "John cannot reach Orc, 3 m away."]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("!recule", "!recule 2"),
        ("!soigne", "!attaque"),
        ("!lâche", "!à terre"),
        ("!dégaine dague", "!attaque"),
        ("!dégaine dague", "!recule"),
        ("!fouille", "!recule"),
        *(("!recule 1", whole) for whole in ("!charge", "!lutte", "!dégaine dague", "!fouille", "!achève")),
    ],
)
def test_tv_4_what_does_not_fit_in_the_turn_is_dropped_and_told(first, second):
    duel = fight(john(weapons=[SWORD, DAGGER]), orc()).round({"John": f"{first}\n{second}"})
    assert [event.typed for event in duel.told(OrderDropped)] == [second]


def test_tv_4_picking_up_leaves_time_to_move():
    duel = fight(john(conditions=(Condition.DISARMED,)), orc()).round({"John": "!ramasse\n!recule"})
    assert duel.report("fr")[:2] == ["John ramasse son épée.", "John recule de 9 m."]


def test_tv_4_picking_up_anything_but_a_weapon_is_put_to_the_gm():
    (request,) = fight().round({"John": "!ramasse la clé"}).requests
    assert request.order.typed == "!ramasse la clé"


@pytest.mark.parametrize("verb", ["attaque", "charge", "achève"])
def test_tv_4_naming_a_sheathed_weapon_spends_the_turn_drawing_it(verb):
    duel = fight(john(weapons=[SWORD, DAGGER]), orc(hp=0)).round({"John": f"!{verb} Orc avec la dague"})
    assert duel.report("fr")[0] == "John dégaine sa dague."


def test_tv_4_one_can_drop_a_weapon_and_give_up():
    duel = fight().round({"John": "!lâche\n!abandonne"})
    assert duel.report() == [
        "John lets go of his épée.",
        "John gives up the fight.",
        "The fight is over. Victory: monsters.",
    ]


def test_tv_4_an_order_that_no_longer_applies_leaves_the_rest_of_the_turn():
    duel = fight(john(None), orc()).round({"John": "!avance\n!attaque"}, misses(1))
    assert duel.report("fr")[0] == "John renonce à « !avance », qui n'a plus d'objet."


@pytest.mark.parametrize(
    ("attacks", "distance", "post", "blows"),
    [
        (1, 0, "!attaque x2", 1),
        (2, 9, "!attaque", 2),
        (3, 0, "!attaque", 3),
        (3, 9, "!attaque", 2),
        (3, 9, "!attaque x3", 2),
        (3, 9, "!avance\n!attaque", 2),
        (3, 0, "!attaque x1", 1),
        (3, 0, "!attaque\n!attaque", 2),
    ],
)
def test_tv_5_two_attacks_go_with_a_move_and_more_take_the_turn(attacks, distance, post, blows):
    duel = fight(john(attacks=attacks), orc(position=distance)).round({"John": post}, misses(blows))
    assert len(duel.dice_of("John", "attack")) == blows


def test_tv_5_three_attacks_leave_no_move():
    duel = fight(john(attacks=3), orc()).round({"John": "!attaque x3\n!recule"}, misses(3))
    assert duel["John"].position == 0


def test_tv_5_blows_meant_for_a_fallen_foe_go_to_the_nearest_and_it_is_told_once():
    battle = fight(john(attacks=3), orc(npc=True, hp=1), troll())
    battle.round(
        {"John": "!attaque Orc"}, "John: attack 15 2 2, damage 1; Orc: defence 2; Troll: defence 9 9"
    )
    assert battle.report().count("Orc is out of the fight: John turns on Troll.") == 1
