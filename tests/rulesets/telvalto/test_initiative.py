"""TV-3."""

import pytest

from rulesets.conditions import Condition
from rulesets.phrases import Mistake
from tests.rulesets.telvalto.cast import eloise, fight, fighter, john, orc


def test_tv_3_the_side_with_the_higher_exact_mean_of_d20_and_dexterity_starts():
    dice = "John: initiative 3; Éloïse: initiative 16; Orc: initiative 10"
    battle = fight(orc(dexterity=1), john(dexterity=2), eloise(dexterity=2), first=None, dice=dice)
    assert battle.fight.sides == ("heroes", "monsters")
    assert battle.report("fr") == [
        "Initiative du camp « monsters » : 11 (d20 : 10 + 1) pour Orc.",
        "Initiative du camp « heroes » : 5 (d20 : 3 + 2) pour John, "
        "18 (d20 : 16 + 2) pour Éloïse ; moyenne 11,5.",
        "Le camp « heroes » agit en premier.",
    ]


def test_tv_3_a_tie_is_rolled_again_and_the_order_then_holds_for_the_fight():
    duel = fight(first=None, dice="John: initiative 7 3; Orc: initiative 7 4")
    for _ in range(2):
        assert duel.round().report() == ["Orc stays on guard.", "John stays on guard."]


def test_tv_3_only_the_tied_sides_roll_again():
    dice = "John: initiative 7 3; Orc: initiative 7 4; Loup: initiative 6"
    battle = fight(fighter("Loup", "beasts", None), john(), orc(), first=None, dice=dice)
    assert battle.fight.sides == ("monsters", "heroes", "beasts")


@pytest.mark.parametrize("handicap", [Condition.SURPRISED, Condition.SHEATHED])
def test_tv_3_nobody_rolls_in_an_ambush_or_when_one_side_alone_is_armed(handicap):
    assert fight(john(conditions=(handicap,)), orc(), first=None).fight.sides == ("monsters", "heroes")


def test_tv_3_both_roll_when_neither_has_drawn():
    sheathed = {"conditions": (Condition.SHEATHED,)}
    duel = fight(john(**sheathed), orc(**sheathed), first=None, dice="John: initiative 3; Orc: initiative 4")
    assert duel.fight.sides == ("monsters", "heroes")


def test_tv_3_the_gm_has_the_last_word_on_who_starts():
    duel = fight(john(), orc(conditions=(Condition.SURPRISED,)), first="monsters")
    assert duel.fight.sides == ("monsters", "heroes")
    with pytest.raises(Mistake):
        fight(first="elves")


def test_tv_3_a_side_acts_in_the_order_that_it_posted():
    battle = fight(john(), eloise(), orc())
    battle.round({"Orc": "!à terre", "Éloïse": "!à terre", "John": "!à terre"})
    assert [event.who.name for event in battle.events] == ["Éloïse", "John", "Orc"]
