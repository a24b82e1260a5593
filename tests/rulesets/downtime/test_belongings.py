import random

import pytest

from rulesets.scenario.faults import FaultyScenario
from tests.rulesets.downtime.village import EVERY_GAME, SHIPPED_GAMES, days

SHOP = {"items": [{"name": "torche", "price": 2}, {"name": "potion de soin", "healing": "1", "price": 5}]}
HURT = {"telvalto": {"hp": 5}, "tiers-age": {"ticked": {"fatigue": 4}}, "own.toml": {"gauges": {"PV": 5}}}


@EVERY_GAME
def test_the_gm_gives_from_nothing_and_players_from_what_they_have(game):
    told = days(
        game, {"MJ": "!donne 3 cordes à Ysolde", "Ysolde": "!donne 1 corde à Bram\n!donne 3 cordes à Bram"}
    )
    assert (told["Ysolde"]["inventory"], told["Bram"]["inventory"]) == ({"corde": 2}, {"corde": 1})
    assert told.refused == ["Ysolde has only 2 × corde."]


@pytest.mark.parametrize(
    ("line", "inventory", "money"),
    [
        ("!donne une corde à Bram", {"corde": 1}, 0),
        ("!DONNE 2 Cordes A BRAM stp", {"Corde": 2}, 0),
        ("!donne à Bram deux cordes", {"corde": 2}, 0),
        ("!donne corde x3 à Bram (enfin !)", {"corde": 3}, 0),
        ("!donne un sac à dos à Bram", {"sac à dos": 1}, 0),
        ("!donne 2 potions de soins à Bram : le coffre", {"potion de soins": 2}, 0),
        ("!donne un arc et 10 flèches, 3 po à Bram", {"arc": 1, "flèche": 10}, 3),
        ("!donne 1 sel et poivre à Bram", {"sel et poivre": 1}, 0),
        ("!donne 2 chevaux et 2 couteaux et 2 souris à Bram", {"cheval": 2, "couteau": 2, "souris": 2}, 0),
        ("!donne 1 200 pièces d’or à Bram", {}, 1200),
        ("!donne 10po à Bram", {}, 10),
        ("!give Bram 2 torches", {"torch": 2}, 0),
        ("!give 3 throwing knives and 5 gold to Bram", {"throwing knife": 3}, 5),
    ],
)
def test_a_gift_as_people_type_it(line, inventory, money):
    told = days("own.toml", {"MJ": line})
    assert (told.refused, told["Bram"]["inventory"], told["Bram"]["money"]) == ([], inventory, money)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("!donne -1 corde à Bram", "from 1 up"),
        ("!donne 0 corde à Bram", "from 1 up"),
        ("!donne 1,5 corde à Bram", "from 1 up"),
        ("!donne 1d6 cordes à Bram", "from 1 up"),
        ("!donne 99999999999 cordes à Bram", "at most"),
        ("!donne 1 corde", "to whom"),
        ("!donne 2 à Bram", "Name the item"),
        ("!donne mon or à Bram", "how much"),
        ("!donne 1 corde à Zorglub", "Nobody here"),
        ("!donne 1 corde à Ysolde", "own target"),
        ("!donne 1 corde et 1 luth à Bram", "has no “luth”"),
        ("!donne 6 po à Bram", "has only 5 gold coins"),
        ("!confisque 1 corde à Bram", "Only the GM"),
        ("!achète 3 torches", "comes to 6 gold coins, and Ysolde has 5"),
        ("!achète 1 torche et 1 dragon", "not for sale"),
        ("!équipe corde", "neither a weapon"),
        ("!range corde", "not equipped"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(line, cause):
    told = days("telvalto", {"Ysolde": line}, lists=SHOP, Ysolde={"inventory": {"corde": 1}, "money": 5})
    assert [cause in each for each in told.refused] == [True], told.refused
    assert (told["Ysolde"]["inventory"], told["Ysolde"]["money"], told["Bram"]["inventory"]) == (
        {"corde": 1},
        5,
        {},
    )


@EVERY_GAME
def test_buying_paying_and_confiscating(game):
    posts = {
        "Bram": "!achète 2 torches et une potion\n!paie 1 po à l'aubergiste",
        "MJ": "!retire 1 torche à Bram",
    }
    told = days(game, posts, lists=SHOP, Bram={"money": 12})
    assert (told["Bram"]["inventory"], told["Bram"]["money"]) == ({"torche": 1, "potion de soin": 1}, 2)


def test_money_goes_by_the_gms_own_name():
    told = days(
        "telvalto",
        {"MJ": "!donne 3 écus à Bram\n!donne 1 écu à Bram\n!donne 2 po à Bram"},
        lists={"currency": "écus"},
    )
    assert (told["Bram"]["money"], told["Bram"]["inventory"]) == (4, {"po": 2})
    assert told.says("Bram receives 1 écu.")


@EVERY_GAME
def test_nothing_is_made_or_lost_between_players(game):
    chance, names = random.Random(4), ("Ysolde", "Bram")
    lines = ["!donne {n} cordes à {other}", "!donne {n} po à {other}", "!donne une corde et {n} po à {other}"]
    nights = [
        {
            who: "\n".join(chance.choice(lines).format(n=chance.randint(1, 6), other=other) for _ in range(4))
            for who, other in (names, names[::-1])
        }
        for _ in range(8)
    ]
    told = days(game, *nights, Ysolde={"inventory": {"corde": 5}, "money": 7})
    assert sum(told[who]["inventory"].get("corde", 0) for who in names) == 5
    assert sum(told[who]["money"] for who in names) == 7
    assert 0 < len(told.refused) < 64


@EVERY_GAME
def test_a_remedy_has_its_doses_and_no_more(game):
    lists = {"items": [{"name": "potion", "healing": "1", "doses": 2}]}
    told = days(
        game,
        {"Bram": "!bois potion\n" * 3 + "!actif"},
        lists=lists,
        Bram={"inventory": {"potion": 1}, **HURT[game]},
    )
    assert (told["Bram"]["inventory"], told.awaited) == ({}, [])
    assert [told.says(text) for text in ("is 1 dose left", "last dose", "has no “potion” left")] == [True] * 3
    assert sum("uses “potion”" in line for line in told.report) == 2


@EVERY_GAME
def test_a_remedy_is_not_wasted_on_the_unhurt(game):
    told = days(game, {"Bram": "!utilise potion"}, lists=SHOP, Bram={"inventory": {"potion de soin": 1}})
    assert told["Bram"]["inventory"] == {"potion de soin": 1}


@EVERY_GAME
def test_a_remedy_is_an_action_of_a_fight(game):
    bram = {"inventory": {"potion de soin": 1}, **HURT[game]}
    told = days(
        game,
        rounds=[{"Bram": "!utilise potion"}] * 2,
        lists=SHOP,
        rolls={"Bram": {"morale": [8, 8]}},
        Bram=bram,
        Orc={},
    )
    assert (told["Bram"]["inventory"], told.refused) == ({}, ["Bram has no “potion de soin” left."])


def test_an_opened_remedy_is_given_as_it_is():
    lists = {"items": [{"name": "potion", "healing": "1", "doses": 3}]}
    posts = {"Bram": "!utilise potion\n!donne 2 potions à Ysolde"}
    told = days("telvalto", posts, lists=lists, Bram={"inventory": {"potion": 2}, "hp": 5})
    assert [each.doses_left for each in told.sheet("Ysolde").belongings] == [5]


def test_a_tiers_age_remedy_from_the_catalogue_keeps_its_rules():
    posts = {"MJ": "!donne 2 miruvors à Bram", "Bram": "!utilise miruvor"}
    told = days("tiers-age", posts, Bram=HURT["tiers-age"])
    assert (told["Bram"]["inventory"], told["Bram"]["ticked"]["fatigue"], told.awaited) == (
        {"miruvor": 1},
        0,
        [],
    )


@SHIPPED_GAMES
def test_a_weapon_goes_in_hand_and_leaves_with_its_last_copy(game):
    lists, bram = (
        {"items": [{"name": "Dard", "damage": "1d12"}]},
        {"weapon": {"name": "gourdin", "damage": "1d4"}},
    )
    first = {"MJ": "!donne 2 Dards à Bram", "Bram": "!équipe Dard\n!équipe Dard\n!donne 1 Dard à Ysolde"}
    armed = days(game, first, lists=lists, Bram=bram).sheet("Bram").weapons
    assert [(each.name, str(each.damage)) for each in armed] == [("Dard", "1d12"), ("gourdin", "1d4")]
    told = days(game, first, {"Bram": "!donne Dard à Ysolde"}, lists=lists, Bram=bram)
    assert [each.name for each in told.sheet("Bram").weapons] == ["gourdin"]
    assert (told["Bram"]["inventory"], told["Ysolde"]["inventory"]) == ({}, {"Dard": 2})


def test_a_sheets_own_weapon_changes_hands_whole():
    axe = {"name": "hache", "damage": "1d10", "hands": 2, "grade": "brute"}
    told = days(
        "telvalto", {"Bram": "!donne ma hache à Ysolde", "Ysolde": "!équipe la hache"}, Bram={"weapon": axe}
    )
    assert told.sheet("Bram").weapons == ()
    assert [(each.hands, each.grade) for each in told.sheet("Ysolde").weapons] == [(2, "brute")]


@SHIPPED_GAMES
@pytest.mark.parametrize("equipped", [[], ["cotte"]])
def test_protection_counts_once_and_only_while_equipped(game, equipped):
    told = days(
        game,
        rounds=[{"Orc": "!attaque Bram"}],
        lists={"items": [{"name": "cotte", "armour": 3}]},
        rolls={"Orc": {"attack": [8]}, "Bram": {"defence": [2]}},
        Bram={"inventory": {"cotte": 2}, "equipped": equipped},
        Orc={"skills": {"melee": 9}},
    )
    assert told.says("− 3 for armour") == bool(equipped)


@SHIPPED_GAMES
def test_a_bonus_counts_for_its_skill_alone(game):
    lists = {"items": [{"name": "bottes", "bonus": 2, "applies_to": "Esquive, discrétion"}]}
    posts = {"Bram": "!test dodge\n!équipe bottes\n!test dodge\n!test nage\n!range bottes\n!test dodge"}
    told = days(game, posts, lists=lists, Bram={"inventory": {"bottes": 1}})
    assert ["+ 2 for “bottes”" in line for line in told.report if " tests " in line] == [
        False,
        True,
        False,
        False,
    ]


def test_in_a_boards_own_game_items_work_through_its_stats():
    items = [
        {"name": "épée", "damage": "9", "applies_to": "arme"},
        {"name": "cotte", "armour": 2, "applies_to": "Armure"},
    ]
    told = days(
        "own.toml",
        rounds=[{"Bram": "!attaque", "Ysolde": "!attaque"}],
        lists={"items": items},
        Bram={"inventory": {"épée": 1}, "equipped": ["épée"]},
        Orc={"inventory": {"cotte": 1}, "equipped": ["cotte"]},
    )
    assert (told["Orc"]["gauges"], told.sheet("Bram").stats["arme"]) == ({"PV": 13}, "1")


def test_there_an_item_must_name_a_stat():
    with pytest.raises(FaultyScenario) as refusal:
        days("own.toml", lists={"items": [{"name": "cotte", "armour": 2}]})
    assert refusal.value.faults[0].cause.values["stats"] == ["Force", "Vie", "Arme", "Armure"]


@EVERY_GAME
def test_loot_is_shared_once_and_the_fled_keep_theirs(game):
    told = days(
        game,
        {"MJ": "!butin 1 clé à Bram\n!butin tous\n!butin tous"},
        rounds=[{"Orc": "!abandonne", "Rat": "!fuis"}],
        Orc={"inventory": {"clé": 1, "gemme": 3}, "money": 7},
        Rat={"money": 100},
    )
    assert (told["Ysolde"]["inventory"], told["Bram"]["inventory"]) == ({"gemme": 2}, {"clé": 1, "gemme": 1})
    assert [told[who]["money"] for who in ("Ysolde", "Bram", "Orc", "Rat")] == [3, 4, 0, 100]
    assert told.refused == ["There is no loot to hand out."]


def test_dealings_wait_for_the_end_of_a_fight():
    told = days(
        "telvalto", rounds=[{"Bram": "!donne 1 corde à Ysolde"}], Bram={"inventory": {"corde": 1}}, Orc={}
    )
    assert told.refused == ["This waits until the fight is over. Meanwhile, there is !action."]


@pytest.mark.parametrize("prose", ["! Donne-moi ça, vite.", "! Paie donc la tournée.", "! Range ton épée."])
def test_a_line_break_before_an_exclamation_mark_gives_no_order(prose):
    told = days("telvalto", {"Bram": f"Allez\n{prose}"})
    assert (told.refused, told.report[1]) == ([], "Nothing happens.")
