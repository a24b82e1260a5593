import pytest

from rulesets.homebrew.editions.formulas import reworded
from rulesets.homebrew.editions.sheets import followed
from rulesets.homebrew.editions.summary import summary
from rulesets.homebrew.editions.things import things_of
from rulesets.homebrew.faults import FaultyGame
from rulesets.homebrew.naming import word_for
from rulesets.homebrew.sheet import Rules, Sheet
from rulesets.phrases import Mistake
from tests.rulesets.homebrew.editions.games import ENGLISH, MARSH, RULES, renaming


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("FORCE+force_d_âme + renforce", "Élan_vital+force_d_âme + renforce"),
        ("cible.Fôrce.max - target.force", "cible.Élan_vital.max - target.Élan_vital"),
        ("(force)d6kh(force)>=force", "(Élan_vital)d6kh(Élan_vital)>=Élan_vital"),
        ("2d6 + d + a*b", "2d6 + D2x + b*a"),
        ("max(force; pv.max)", "max(Élan_vital; pv.max)"),
        ("1,5", "1,5"),
        ("force brute", "force brute"),
    ],
)
def test_only_the_names_that_the_parser_finds_are_replaced(formula, expected):
    assert reworded(formula, {"force": "Élan vital", "d": "D2x", "a": "b", "b": "a", "max": "x"}) == expected


def assert_renames_there_and_back(rules):
    for thing, name in things_of(rules.system).items():
        there = renaming(rules, *thing, "L'autre nom")
        assert (there.renamed, there.gone, there.added) == ({thing: "L'autre nom"}, {}, {})
        assert len(summary(there, ENGLISH)) == 1
        key = word_for("L'autre nom") if thing.kind == "word" else thing.key
        back = renaming(there.rules, thing.kind, key, name).rules
        assert (back.stored_keys, back.retired) == ({}, {})
        for table in ("gauges", "afflictions", "defences", "actions", "check", "victory", "initiative"):
            assert getattr(back.system, table) == getattr(rules.system, table)


def test_each_thing_keeps_its_key_and_comes_back_as_it_was():
    assert_renames_there_and_back(RULES)


@pytest.mark.shared
def test_so_does_each_thing_of_the_shared_games(shared):
    games = sorted(shared.glob("games/*/game.toml"))
    assert len(games) >= 12
    for game in games:
        assert_renames_there_and_back(Rules(file=game.read_text(encoding="utf-8")))


def test_a_gauge_is_renamed_in_effects_costs_overflows_and_formulas():
    rules = renaming(renaming(RULES, "gauge", "souffle", "Second vent").rules, "gauge", "vie", "PV").rules
    assert 'cost = { "Second vent" = "dose + Second_vent / 6" }' in rules.file
    assert '{ lose = "Second vent", by = "cible.Second_vent.max / 2" }' in rules.file
    assert ('overflow = "PV"' in rules.file, "Vie" in rules.file) == (True, False)
    assert rules.stored_keys == {"gauge:second_vent": "souffle", "gauge:pv": "vie"}


def test_an_action_may_share_its_name_with_a_stat_and_neither_follows_the_other():
    rules = renaming(RULES, "action", "frappe", "Force").rules
    assert renaming(rules, "action", "frappe", "coup").rules.system.definition.initiative == "1d6 + Force"
    assert renaming(rules, "stat", "force", "Poigne").rules.system.actions["frappe"].name == "Force"


def test_a_check_keeps_its_own_value_when_a_stat_of_that_name_is_renamed():
    rules = Rules(file=MARSH.replace("Arme", "value"))
    text = renaming(rules, "stat", "value", "Lame").rules.file
    assert ("1d20 + value + bonus_mj" in text, "Lame + force" in text) == (True, True)


@pytest.mark.parametrize("name", ["vie", "Feu", "visée", "dose", "round", "Or", "Or !", "value", "bonus mj"])
def test_a_name_that_formulas_would_read_as_something_else_is_refused(name):
    with pytest.raises((Mistake, FaultyGame)):
        renaming(RULES, "stat", "force", name)


def test_a_sheet_s_formulas_and_words_follow():
    sheet = Sheet(stats={"force": "1,5", "arme": "1d8 + force", "element": "eau vive", "gone": "Force*2"})
    assert followed(renaming(RULES, "stat", "force", "Poigne"), sheet).stats == sheet.stats | {
        "arme": "1d8 + Poigne",
        "gone": "Poigne*2",
    }
    revision = renaming(RULES, "word", "eau_vive", "Onde pure")
    assert followed(revision, sheet).stats == sheet.stats | {"element": "Onde pure"}
    assert 'known_when = "Élément = Onde_pure"' in revision.rules.file
