"""Saving a form as it was shown never changes the game."""

import pytest
from pydantic import BaseModel

from conteur.dashboard.builder.games import own_rules
from rulesets.homebrew import definition, file
from rulesets.homebrew.templates import TEMPLATES

GAMES = """cooldowns d20 days-to-heal dice-pool dungeon edges moves-and-stamina one-die opposed-open
percent-table percentile-boxes weighted-stats""".split()  # noqa: SIM905


def assert_every_form_keeps_the_game(author):
    """Returns how many formulas were shown as such, for want of menus."""
    game, edition = author.system.definition, own_rules(author.campaign).edition
    pages = [link["href"] for link in author.at("game").page.select("a[href*='/game/edit/']")]
    parts = (game.stats, game.gauge, game.condition, game.defence, game.die, game.action)
    assert len(pages) == sum(map(len, parts)) + 6
    formulas = 0
    for page in pages:
        formulas += len(author.open(page).page.select("option[value='#formula'][selected]"))
        author.save()
        assert author.system.definition == game, page
    assert own_rules(author.campaign).edition == edition
    return formulas


def keys_in(value):
    if isinstance(value, BaseModel):
        yield from value.model_fields_set
        value = tuple(each for _, each in value)
    for each in value if isinstance(value, tuple) else ():
        yield from keys_in(each)


@pytest.mark.slow
def test_a_game_with_every_key_is_kept(braises):
    models = [each for each in vars(definition).values() if getattr(each, "model_fields", None)]
    assert set(keys_in(braises.system.definition)) == {key for each in models for key in each.model_fields}
    assert_every_form_keeps_the_game(braises)


@pytest.mark.shared
@pytest.mark.parametrize("name", GAMES)
def test_a_shared_game_is_kept(author, shared, name):
    assert_every_form_keeps_the_game(author.has((shared / "games" / name / "game.toml").read_text()))


@pytest.mark.slow
@pytest.mark.parametrize("template", TEMPLATES.values(), ids=TEMPLATES)
def test_a_template_is_kept_and_shows_no_formula(author, template):
    voice = author.campaign.voice()
    author.has(file.written(template.game(template.defaults(voice), voice)))
    formulas = assert_every_form_keeps_the_game(author)
    assert formulas == 0


def test_a_change_leaves_the_spelling_of_the_rest(braises):
    expected = braises.game
    expected["action"][0]["help"] = "Un coup."
    braises.at("game_action", "frappe").add("effects").step("remove", "effects", 1).type("help", "Un coup.")
    assert braises.save().game == expected


def test_what_the_menus_cannot_say_is_shown_as_a_formula(braises):
    braises.at("game_stat", "garde")
    assert braises.shown("amount-menus-0-what") == "écrire plutôt une formule"
    assert braises.shown("amount-written") == "10 + max(force; agilité)"
    assert "« 2d6 >= 7 » compte les dés" in braises.text
    assert {"agilité", "Vie.max", "feu"} <= {each.text for each in braises.page.select("#usable code")}


def test_the_menus_show_a_name_however_the_file_spells_it(braises):
    braises.at("game_action", "frappe")
    assert braises.shown("outcomes-0-when-menus-0-is") == "est entre"
    assert braises.shown("outcomes-1-when-menus-0-right-0-what") == "garde de la cible"
    assert braises.shown("outcomes-1-when-menus-1-is") == "s'applique"
    assert braises.at("game_gauge", "ecu").shown("overflow") == "Vie"
    assert braises.at("game_check").shown("outcomes-0-when-menus-0-right-0-what") == "la difficulté"


@pytest.mark.slow
def test_a_table_of_a_hundred_lines_is_edited_too(braises):
    line = '{{ name = "n{0}", when = "jet = {0}", effects = [{{ lose = "PV", by = "{0}" }}] }}'
    lines = ", ".join(map(line.format, range(1, 101)))
    gauge = 'name = "Table"\n[[gauge]]\nname = "PV"\nmax = 9\n'
    braises.has(f'{gauge}[rest]\nrolls = [{{ name = "jet", formula = "1d100" }}]\noutcomes = [{lines}]')
    expected = braises.game
    expected["rest"]["outcomes"][99]["effects"][0]["by"] = "2d6"
    assert not braises.at("game_rest").offers("Ajouter un résultat")
    assert braises.amount("outcomes-99-effects-0-by", "2d6").save().game == expected
