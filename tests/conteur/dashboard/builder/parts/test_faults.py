"""What cannot be saved is said where it is, and nothing typed is lost."""

import pytest

from tests.conteur.dashboard.builder.editions.conftest import character
from tests.conteur.dashboard.builder.parts.author import Author

pytestmark = pytest.mark.slow


def test_each_of_the_game_s_faults_is_at_its_input(braises):
    before = braises.game
    braises.at("game_action", "frappe").write("outcomes-1-effects-0-by", "forse + 1")
    braises.write("outcomes-0-when", "2d6 >= 7", "join").type("outcomes-2-says", "{lui} rate.")
    faults = braises.type("words", "repos").tick("between_fights").submit().faults
    assert set(faults) == {
        "outcomes-1-effects-0-by-written",
        "outcomes-0-when-written",
        "outcomes-2-says",
        "words",
        "between_fights",
    }
    assert "force ?" in faults["outcomes-1-effects-0-by-written"]
    assert braises.control("words")["aria-invalid"]
    assert braises.control("words").find_parent("details").has_attr("open")
    assert (braises.shown("outcomes-2-says"), braises.game) == ("{lui} rate.", before)


def test_what_is_missing_or_unreadable_is_at_its_input(campaign, braises):
    gm = Author(campaign, "en").at("game_action", "frappe").type("rolls-0-formula-menus-0-faces", "")
    gm.type("cooldown", "two").type("outcomes-0-when-menus-0-upper-0-typed", "2 5").add("cost").add("cost")
    faults = gm.submit().faults
    assert faults.pop("outcomes-0-when-menus-0-upper-0-typed").startswith("“5” cannot be read here.")
    assert faults == {
        "rolls-0-formula-menus-0-faces": "This must be filled in.",
        "cooldown": "Write a whole number, such as 3.",
        "cost-1-name": "“Écu” is used twice. Give one of them another name.",
    }


def test_a_roll_that_is_removed_is_missed_where_it_was_read(braises):
    braises.at("game_action", "frappe").step("remove", "rolls", 0).submit()
    assert {"outcomes-0-when", "outcomes-0-effects-0-length"} < set(braises.faults)
    assert braises.shown("outcomes-0-when-menus-0-left-0-what") == "jet"


def test_an_effect_needs_something_to_act_on(author):
    author.at("game_rest").choose("effects-0-change", "reçoit l'état").submit()
    assert "Ajoutez-en d'abord" in author.faults["effects-0-condition"]


def test_a_fault_caused_elsewhere_is_described_and_linked(braises):
    braises.at("game_stat", "garde").amount("amount", "1d20").submit()
    assert "L'action « frappe » › résultat « touché » › " in braises.text
    assert (braises.shown("amount-menus-0-typed"), braises.faults) == ("1d20", {})
    assert braises.follow("résultat « touché »").shown("outcomes-1-name") == "touché"
    text = braises.at("game_stat", "rang").amount("amount", "1d4").submit().text
    assert "La jauge « Vie » › son maximum" in text
    pages = [link["href"].partition("/edit/")[2] for link in braises.page.select("#faults a")]
    assert set(pages) == {"gauge/vie/", "general/", "action/soin_baume/", "victory/"}


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        ("stat", "force"),
        ("stat", "vie"),
        ("stat", "Or"),
        ("stat", "x" * 61),
        ("action", "Frappe"),
        ("gauge", ""),
    ],
)
def test_a_new_name_that_cannot_be_had_replaces_nothing(braises, kind, name):
    before = braises.game
    assert list(braises.at(f"game_add_{kind}").type("name", name).submit().faults) == ["name"]
    assert braises.game == before


def test_a_part_that_changed_meanwhile_is_replaced_only_after_a_warning(braises):
    braises.at("game_action", "frappe").type("help", "Le mien.").add("cost")
    Author(braises.campaign).at("game_action", "frappe").type("help", "Le sien.").save()
    assert "modifié depuis que vous l'avez ouvert" in braises.step("remove", "cost").submit().text
    assert braises.game["action"][0]["help"] == "Le sien."
    assert braises.save().game["action"][0]["help"] == "Le mien."


def test_what_changed_in_another_part_meanwhile_is_kept(braises):
    braises.at("game_action", "frappe").type("help", "Le mien.")
    other = Author(braises.campaign).at("game_action", "soin_baume")
    other.type("help", "Le sien.").choose("before", "avant « frappe »").save()
    assert [each["help"] for each in braises.save().game["action"]] == ["Le sien.", "Le mien."]


def test_the_text_of_a_part_that_has_gone_is_handed_back(braises):
    braises.at("game_action", "frappe").type("help", "Une longue explication.").has('name = "Autre"')
    assert "Une longue explication." in str(braises.send(braises.entered, status=404).page)


def test_a_change_that_a_sheet_forbids_is_shown_with_what_was_typed(braises):
    character(braises.campaign, stats={"rang": "force"})
    braises.at("game_stat", "force").amount("amount", "rang").submit()
    assert "Brune" in braises.page.select_one("#faults").text
    assert (braises.shown("amount-menus-0-what"), braises.game["stats"]["force"]) == ("rang", "2")


def test_a_sheet_whose_gauge_falls_is_named(braises):
    character(braises.campaign, gauges={"vie": 18})
    braises.at("game_gauge", "vie").amount("max", "9").save()
    assert "Brune" in braises.page.select_one(".messagelist .warning").text


@pytest.mark.parametrize("odd", ["", "9" * 5000, "\x00²", "#pick", "#pool"])
def test_odd_text_in_every_input_is_refused_calmly(braises, odd):
    before, entered = braises.game, braises.at("game_action", "frappe").entered
    kept = [
        name
        for name in entered
        if not name.startswith("part-") or name.endswith(("shown", "before", "s-count"))
    ]
    odd_ones = {name: odd for name in entered if name not in kept and (len(odd) < 9 or "-1-" in name)}
    assert braises.send(entered | odd_ones).faults
    assert braises.game == before
