"""Orders between fights, as they come to people."""

import pytest

from tests.rulesets.downtime.village import days

POISON = {"conditions": [{"name": "empoisonné", "toll": "1", "each": "night"}]}


@pytest.mark.parametrize("verb", ["donne", "paie"])
def test_a_purpose_may_follow_the_name(verb):
    told = days("telvalto", {"Bram": f"!{verb} 2 po à Ysolde pour la bière"}, Bram={"money": 5})
    assert (told["Ysolde"]["money"], told.says("(pour la bière)")) == (2, True)


@pytest.mark.parametrize(
    ("currency", "coins", "is_said"), [("écus", "po", True), ("", "pa", True), ("", "po", False)]
)
def test_coins_that_are_not_the_money_are_said_to_be_an_item(currency, coins, is_said):
    told = days("telvalto", {"MJ": f"!donne 9 {coins} à Bram"}, lists={"currency": currency})
    assert (told.says("kept as an item"), told["Bram"]["money"]) == (is_said, 0 if is_said else 9)


@pytest.mark.parametrize("typed", ["empoisonée", "empoisonnee"])
def test_a_listed_condition_keeps_its_spelling_and_its_toll(typed):
    [effect] = (
        days("telvalto", {"MJ": f"!impose Ysolde {typed}"}, lists=POISON).sheet("Ysolde").status_effects
    )
    assert (effect.name, str(effect.toll)) == ("empoisonnée", "1")


def test_a_condition_may_come_before_the_name():
    told = days("telvalto", {"MJ": "!impose la fièvre à Bram"}, {"MJ": "!retire fièvre à Bram"})
    assert (told.refused, told.says("fièvre"), told.sheet("Bram").status_effects) == ([], True, ())


def test_the_gm_names_both_sides_of_a_contest():
    told = days("telvalto", {"MJ": "!test perception de Ysolde contre discretion de Bram"})
    same = days("telvalto", {"Ysolde": "!test perception contre discretion de Bram"})
    assert (told.refused, told.report) == ([], same.report)


def test_oneself_may_be_one_of_several_targets():
    power = {"name": "Mains de lumière", "bonus": 1, "duration": 2, "targets": 2}
    cast = {"Ysolde": "!incante main de lumiere sur moi et Bram"}
    told = days("telvalto", rounds=[cast], Ysolde={"powers": [power]}, Ogre={})
    assert told.says("“Mains de lumière” on Ysolde and Bram")


def test_eyes_are_an_eye():
    told = days("telvalto", {"MJ": "!donne 2 yeux de dragon à Bram"}, {"Bram": "!jette 1 oeil de dragon"})
    assert told["Bram"]["inventory"] == {"œil de dragon": 1}


def test_a_journey_is_told_as_one():
    assert days("telvalto", {"Bram": "!travel towards Bree for 2 days"}).says(
        "travels towards Bree for 2 days"
    )
