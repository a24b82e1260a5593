"""Parts are written with menus, and their rows added, moved and removed with no script."""

import pytest

from tests.conteur.dashboard.builder.parts.author import Author

pytestmark = pytest.mark.slow


def test_an_action_is_written_with_menus_alone(braises):
    braises.at("game").follow("Ajouter une action").type("name", "dard").add("rolls")
    braises.choose("rolls-0-formula-menus-1-op", "+").choose("rolls-0-formula-menus-1-what", "force")
    braises.add("outcomes").type("outcomes-0-name", "touché")
    braises.compare("outcomes-0-when", "Si", ["jet"], "est au moins", ["garde de la cible"])
    braises.compare("outcomes-0-when", "et", ["l'état « brûlé »"], "ne s'applique pas", rank=1)
    braises.add("outcomes-0-effects").amount("outcomes-0-effects-0-by", "1d6", "+", "force", "×", "1,5")
    braises.add("outcomes-0-effects").choose("outcomes-0-effects-1-change", "reçoit l'état")
    braises.amount("outcomes-0-effects-1-length", "3").add("cost").amount("cost-0-amount", "2")
    braises.type("words", "pique, darde").type("cooldown", "1").choose("before", "avant « frappe »")
    assert braises.save("Enregistrer et voir ses chances").game["action"][0] == {
        "name": "dard",
        "words": ["pique", "darde"],
        "cost": {"Écu": "2"},
        "cooldown": 1,
        "rolls": [{"name": "jet", "formula": "1d20 + force"}],
        "outcomes": [
            {
                "name": "touché",
                "when": "jet >= cible.garde et non brûlé",
                "effects": [{"lose": "Vie", "by": "1d6 + force * 1.5"}, {"give": "brûlé", "turns": "3"}],
            }
        ],
    }
    assert "Touché" in braises.page.select_one("#trial").text
    assert not braises.page.select("form form")


def test_an_amount_is_given_a_floor_from_the_menus(braises):
    braises.at("game_rest").amount("effects-0-by", "1d6", "−", "force", "sans descendre sous", "1").save()
    assert braises.game["rest"]["effects"][0]["by"] == "max(1d6 - force; 1)"
    assert braises.at("game_rest").shown("effects-0-by-menus-2-op") == "sans descendre sous"


def test_a_copy_of_an_action_differs_by_its_names_alone(braises):
    braises.at("game_action", "soin_baume").follow("En faire une copie").type("name", "onguent").save()
    _, model, copy = braises.game["action"]
    assert copy == model | {"name": "onguent"}


def test_the_other_parts_are_added(author):
    author.at("game_add_stat").type("name", "rang").amount("amount", "1").save("Enregistrer, puis en ajouter")
    author.type("name", "clan").choose("sort", "un mot parmi une liste").type("words", "ombre, vent").save()
    author.follow("Ajouter une jauge").type("name", "Mana").depending("max", "rang", "5, 10,20")
    author.amount("start", "0").choose("overflow", "PV").choose("wound", "jamais").save()
    author.follow("Ajouter un état").type("name", "figé").tick("blocks").add("stats")
    author.type("stats-0-amount", "-1").add("each_night-effects").save()
    author.follow("Ajouter une défense").type("name", "parade").save()
    author.follow("Ajouter un dé").type("name", "sort").type("faces-0-says", "Pile").type(
        "faces-1-says", "Face"
    )
    author.type("faces-1-weight", "3").type("faces-1-value", "−2").save()
    author.follow("Victoire et défaite").compare("wins", "aussi si", ["Mana"], "est entre", ["4"])
    author.terms("wins-menus-0-upper", "Mana max.").type("rounds", "5").save()
    game = author.game
    assert game["stats"] == {"rang": "1", "clan": ["ombre", "vent"]}
    mana = {"name": "Mana", "max": "choix(rang; 5; 10; 20)", "start": "0", "overflow": "PV", "wound": False}
    assert game["gauge"][1] == mana
    night = {"effects": [{"lose": "PV", "by": "1d6"}]}
    assert game["condition"] == [
        {"name": "figé", "blocks": True, "stats": {"rang": "-1"}, "each_night": night}
    ]
    assert game["defence"] == [{"name": "parade"}]
    assert game["die"][0]["faces"] == [{"says": "Pile"}, {"says": "Face", "weight": 3, "value": -2}]
    assert game["victory"] == {"wins": "Mana >= 4 et Mana <= Mana.max", "rounds": 5}


def test_what_is_emptied_leaves_the_game(braises):
    braises.at("game_general").amount("initiative", "0").type("initiative-menus-0-typed", "")
    braises.choose("initiative-menus-1-op", "+…").save()
    braises.at("game_rest").step("remove", "effects").save()
    assert not {"initiative", "rest"} & set(braises.game)


def test_rows_move_with_what_was_typed_in_them_and_nothing_is_saved(braises):
    before = braises.game
    braises.at("game_action", "frappe").type("outcomes-1-name", "<b>paf").write("effects-0-by", "1d6 + (")
    braises.step("up", "outcomes", 1).add("outcomes").step("remove", "outcomes", 1)
    assert [braises.shown(f"outcomes-{rank}-name") for rank in range(3)] == ["<b>paf", "", "bof"]
    assert braises.shown("outcomes-0-effects-0-by-menus-0-what") == "arme"
    assert braises.shown("effects-0-by-written") == "1d6 + ("
    assert (braises.game, braises.faults) == (before, {})


def test_enter_saves_rather_than_removing_a_row(braises):
    assert not braises.at("game_action", "frappe").page.select_one(".game-form button").has_attr("name")


def test_a_sum_grows_by_a_term_each_time_and_the_formula_follows(braises):
    braises.at("game_rest").amount("effects-0-by", "1", "+", "force", "−", "1d4+1").add("effects")
    assert braises.shown("effects-0-by-written") == "1 + force - (1d4+1)"
    assert braises.shown("effects-0-by-menus-3-op") == "+…"


def test_a_roll_s_new_name_is_carried_through_its_rule(braises):
    braises.at("game_action", "frappe").type("rolls-0-name", "coup d'épée").type("rolls-1-name", "jet").save()
    action = braises.game["action"][0]
    assert action["outcomes"][0]["when"] == "coup_d_épée>=18 and coup_d_épée<=25"
    assert action["outcomes"][0]["effects"][0]["days"] == "coup_d_épée - 17"
    assert action["effects"][0]["by"] == "min(coup_d_épée; 1)"


def test_an_amount_s_new_name_is_carried_through_its_action(braises):
    action = braises.at("game_action", "soin_baume").type("amount-0-name", "d").save().game["action"][1]
    assert (action["cost"], action["effects"][0]["by"]) == ({"Écu": "d * 2"}, "(d)d4")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["force", "sort", "", "d6"])
def test_a_roll_s_formulas_wait_for_a_name_that_it_can_have(braises, name):
    braises.at("game_action", "frappe").type("rolls-0-name", name).submit()
    assert list(braises.faults) == ["rolls-0-name"]
    action = braises.type("rolls-0-name", "essai").save().game["action"][0]
    assert (action["rolls"][0]["formula"], action["effects"][0]["by"]) == ("1d20 + force", "min(essai; 1)")


def test_a_menu_offers_only_what_its_formula_can_read(braises):
    braises.at("game_action", "frappe")
    assert "jet" not in braises.options("rolls-0-formula-menus-0-what")
    assert {"jet", "arme", "le dé « destin »"} <= set(braises.options("rolls-1-formula-menus-0-what"))
    assert not {"arme", "le dé « destin »"} & set(braises.options("outcomes-0-when-menus-0-left-0-what"))
    assert not {"jet", "force de la cible"} & set(braises.options("needs-menus-0-left-0-what"))


def test_a_saved_name_is_not_changed_by_its_own_form(braises):
    before = braises.at("game_gauge", "vie").game
    assert braises.send(braises.entered | {"part-name": "Santé"}).game == before


def test_a_co_gm_who_is_kept_from_the_secrets_only_reads(braises):
    before, co_gm = braises.game, Author(braises.campaign, sees_secrets=False)
    assert "Ajouter" not in co_gm.at("game").text
    assert not co_gm.at("game_action", "frappe").entered
    co_gm.send(braises.at("game_action", "frappe").type("cooldown", "3").entered)
    assert "Seul un MJ qui voit les secrets" in co_gm.text
    assert braises.game == before
