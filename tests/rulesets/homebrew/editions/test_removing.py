import pytest

from rulesets.homebrew import file
from rulesets.homebrew.editions.places import in_words
from rulesets.homebrew.editions.removing import Removal
from rulesets.homebrew.editions.sheets import held, without
from rulesets.homebrew.editions.things import Thing, things_of
from rulesets.homebrew.sheet import Rules, Sheet
from tests.rulesets.homebrew.editions.games import ENGLISH, MARSH, RULES, removing


def places(mentions):
    tables = file.tables_of(RULES.system.definition)
    return [" › ".join(map(ENGLISH, in_words(tables, each.whole))) for each in mentions]


def test_effects_and_costs_go_with_their_gauge_even_if_they_read_it():
    removal = Removal(RULES.system, Thing("gauge", "souffle"))
    assert places(removal.plain) == [
        "the condition “fièvre” › the rule for each turn › effect 1",
        "the action “brume” › effect 1",
        "the action “brume” › effect 3",
        "the action “brume” › its cost › Souffle",
    ]
    assert removal.is_possible
    mist = removal.result().action[1]
    assert ([each.give for each in mist.effects], mist.cost) == (["fièvre", "sonné"], {})


@pytest.mark.parametrize(
    ("kind", "key", "readers"),
    [
        ("stat", "arme", ["the action “frappe” › outcome “touché” › effect 1 › its amount"]),
        ("condition", "fievre", ["the action “soin/baume” › what it needs"]),
        ("defence", "parade", ["the rule for each turn › effect 1 › its amount"]),
        ("die", "destin", ["the action “brume” › effect 4 › its length"]),
        ("word", "eau_vive", ["the action “soin/baume” › who knows it"]),
    ],
)
def test_a_formula_that_reads_it_stands_in_the_way(kind, key, readers):
    removal = Removal(RULES.system, Thing(kind, key))
    assert (places(removal.formulas), removal.is_possible) == (readers, False)


def test_a_stat_is_kept_by_a_formula_that_reads_one_of_its_words():
    rules = Rules(file=MARSH.replace("Élément = Eau_vive", "Force = Terre"))
    assert not Removal(rules.system, Thing("stat", "element")).is_possible


def test_a_stat_keeps_its_last_word():
    rules = removing(removing(RULES, "word", "feu").rules, "word", "terre").rules
    assert Removal(rules.system, Thing("word", "eau_vive")).emptied == ["Élément"]


@pytest.mark.shared
def test_whatever_can_be_removed_from_a_shared_game_leaves_one_that_plays(shared):
    removed = 0
    for game in shared.glob("games/*/game.toml"):
        rules = Rules(file=game.read_text(encoding="utf-8"))
        for thing, name in things_of(rules.system).items():
            if Removal(rules.system, thing).is_possible:
                assert removing(rules, *thing).gone == {thing: name}
                removed += 1
    assert removed >= 47


def test_a_sheet_loses_only_what_is_erased():
    sheet = Sheet(
        stats={"force": "3"},
        gauges={"vie": 4, "souffle": 0},
        afflictions=("fievre", "sonne"),
        days_left={"fievre": 2},
        techniques=("brume", "vie"),
        defence="parade",
    )
    things = [Thing("gauge", "souffle"), Thing("condition", "fievre"), Thing("defence", "parade")]
    things += [Thing("action", "vie"), Thing("die", "destin")]
    assert [held(sheet, thing) for thing in things] == ["0", "", "", "", None]
    assert without(sheet, things) == Sheet(
        stats={"force": "3"}, gauges={"vie": 4}, afflictions=("sonne",), techniques=("brume",)
    )
