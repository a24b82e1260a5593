import pytest

from tests.rulesets.downtime.village import EVERY_GAME, days

FORGE = {"name": "forge", "days": 2, "skill": "Force", "difficulty": 0, "xp": 5, "money": 3, "item": "dague"}
LISTS = {"activities": [FORGE, {"name": "entraînement", "restful": True, "improves": "Force"}]}


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("!repos à l'auberge", "Bram rests for 1 day: à l'auberge."),
        ("!repos 3 jours à l'auberge du Héron", "Bram rests for 3 days: à l'auberge du Héron."),
        ("!repos chez Léa pendant une semaine (enfin)", "Bram rests for 7 days: chez Léa."),
        ("!travel towards Bree, 2 days", "Bram travels towards Bree for 2 days."),
        ("!rest at the inn for 2 days", "Bram rests for 2 days: at the inn."),
        ("!activité forge", "Bram is active for 2 days: forge."),
        ("!actif à la forge", "Bram is active for 2 days: forge."),
        ("!je m'entraîne", "Bram rests for 1 day: entraînement."),
    ],
)
def test_a_day_says_what_it_is_spent_on(line, told):
    assert days("telvalto", {"Bram": line}, lists=LISTS).report[1] == told


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("!repos 3 mois", "in days or weeks"),
        ("!repos 400 jours à l'auberge", "from 1 to 365"),
        ("!repos à l'auberge jusqu'à lundi", "in days or weeks"),
        ("!repos et je soigne Ysolde", "a line of its own"),
        ("!activité", "forge or entraînement"),
        ("!activité forge 9 jours", "takes 2 days"),
    ],
)
def test_a_length_that_is_not_understood_is_no_purpose(line, cause):
    [refusal] = days("telvalto", {"Bram": line}, lists=LISTS).refused
    assert cause in refusal


@EVERY_GAME
def test_an_activity_pays_on_its_last_day(game):
    start = {"Bram": "!activité forge"}
    assert days(game, start, lists=LISTS)["Bram"]["xp"] == 0
    bram = days(game, start, start, {}, lists=LISTS)["Bram"]
    assert (bram["xp"], bram["money"], bram["inventory"]) == (5, 3, {"dague": 1})


@EVERY_GAME
def test_a_failed_check_or_a_change_of_plans_earns_nothing(game):
    too_hard = {"activities": [FORGE | {"difficulty": 100}]}
    assert days(game, {"Bram": "!activité forge"}, {}, lists=too_hard)["Bram"]["money"] == 0
    told = days(game, {"Bram": "!activité forge"}, {"Bram": "!repos"}, {}, lists=LISTS)
    assert (told["Bram"]["money"], told.says("leaves “forge” unfinished")) == (0, True)


def test_an_activity_counts_as_rest_or_as_active():
    posts, hurt = {"Bram": "!activité forge", "Ysolde": "!s'entraîne"}, {"hp": 5}
    told = days("telvalto", posts, lists=LISTS, rolls={"Ysolde": {"night": [4]}}, Bram=hurt, Ysolde=hurt)
    assert (told["Bram"]["hp"], told["Ysolde"]["hp"], told.sheet("Ysolde").force) == (5, 9, 1)
