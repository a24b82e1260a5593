"""A GM who types what the pages show, and does not read the manual."""

import pytest

from conteur.dashboard.builder.parts.boxes.names import Names
from conteur.dashboard.builder.parts.boxes.wording import in_notation
from rulesets.homebrew import file
from tests.conteur.dashboard.builder.editions.conftest import character

GAME = """name = "Arène"
gauge = [{ name = "PV", max = "PV_de_base", vital = true }]
action = [{ name = "frappe", effects = [{ lose = "PV", by = "1" }] }]

[stats]
Puissance = 10
Armure = 20
Esquive = 5
Sang-froid = 1
"PV de base" = 20
"élément" = ["feu", "eau", "terre"]
"""
BY = "effects-0-by"


@pytest.fixture
def gm(author):
    return author.has(GAME).at("game_action", "frappe")


def damage(gm):
    return gm.game["action"][0]["effects"][0]["by"]


def warnings(gm):
    return " ".join(" ".join(each.text.split()) for each in gm.page.select(".messagelist .warning"))


@pytest.mark.parametrize(
    ("typed", "formula"),
    [
        ("Puissance x (100 − armure de la cible) ÷ 100", "Puissance * (100 − cible.Armure) ÷ 100"),
        ("target's Armure x2 + the target's maximum PV", "cible.Armure *2 + cible.PV.max"),
        ("PV de base de la cible - cible.pv de base", "cible.PV_de_base - cible.PV_de_base"),
        ("PV max + PV max. de la cible", "PV.max + cible.PV.max"),
        ("Sang-froid", "Sang_froid"),
        ("element = « feu »", "élément = feu"),
        ("2x3", "2*3"),
        ("Armur de la cible", "cible.Armur"),
        ("puissance-armure", "puissance-armure"),
    ],
)
def test_what_the_pages_write_is_understood(typed, formula):
    assert in_notation(typed, Names(file.read(GAME))) == formula


@pytest.mark.slow
class TestAtTheForms:
    def test_a_percentage_is_chosen_and_shown_again(self, gm):
        gm.amount(BY, "4", "moins … %", "Armure de la cible", "sans descendre sous", "1").save()
        assert damage(gm) == "max(4 * (100 - cible.Armure) / 100; 1)"
        assert "4 moins Armure de la cible %" in gm.text
        assert gm.at("game_action", "frappe").shown(f"{BY}-menus-1-what") == "Armure de la cible"

    def test_a_formula_is_saved_in_the_file_s_notation(self, gm):
        assert damage(gm.write(BY, "PV de base x Armure de la cible").save()) == "PV_de_base * cible.Armure"
        assert damage(gm.at("game_action", "frappe").amount(BY, "2 x 3", "+", "1").save()) == "(2 * 3) + 1"

    def test_a_percent_sign_points_to_the_menu(self, gm):
        assert "« +… »" in gm.amount(BY, "50 %").submit().faults[f"{BY}-menus-0-typed"]
        assert "« +… »" in gm.write(BY, "Puissance - Armure%").submit().faults[f"{BY}-written"]
        assert damage(gm.write(BY, "d% + 1d%").save()) == "d% + 1d%"

    def test_each_word_has_its_value(self, gm):
        assert "dans cet ordre : feu ; eau ; terre" in gm.text
        assert "3 en tout" in gm.depending(BY, "élément de la cible", "1, 3").submit().faults[BY]
        assert damage(gm.type(f"{BY}-menus-0-values", "1, 3, 2").save()) == "choix(cible.élément; 1; 3; 2)"

    @pytest.mark.parametrize(
        ("kind", "name", "holder"),
        [
            ("defence", "esquive", "La caractéristique « Esquive »"),
            ("stat", "pv", "La jauge « PV »"),
            ("action", "Frappe", "L'action « frappe »"),
            ("condition", "Feu", "« feu » est déjà l'un des mots"),
        ],
    )
    def test_a_name_that_is_taken_says_by_what(self, gm, kind, name, holder):
        assert gm.at(f"game_add_{kind}").type("name", name).submit().faults["name"].startswith(holder)

    def test_the_pages_say_what_applies_to_everyone(self, gm):
        assert "Les PNJ utilisent toutes les actions" in gm.text
        assert "Tout le monde a la première défense" in gm.at("game_add_defence").text

    def test_a_vital_gauge_with_no_room_is_warned_of(self, gm):
        gm.at("game_stat", "pv_de_base").type("amount-menus-0-typed", "-5").save()
        assert "le maximum de « PV » vaut 0 ou moins" in warnings(gm)
        assert not warnings(gm.at("game_action", "frappe").type("help", "Un coup.").save())

    def test_an_action_that_does_nothing_is_warned_of(self, gm):
        assert "« cri » ne fait encore rien" in warnings(gm.at("game_add_action").type("name", "cri").save())
        assert not warnings(gm.at("game_action", "cri").tick("ruled").save())

    def test_a_new_value_says_which_sheets_keep_theirs(self, gm):
        character(gm.campaign, stats={"armure": "20"})
        assert "gardent leur valeur de « Armure » : Brune" in warnings(
            gm.at("game_stat", "armure").amount("amount", "3").save()
        )
        assert "prennent la nouvelle : Brune" in warnings(
            gm.at("game_stat", "esquive").amount("amount", "3").save()
        )

    def test_a_fault_is_listed_under_the_words_beside_its_input(self, gm):
        assert "Elle compte pour —" in gm.at("game_add_die").type("faces-0-weight", "x").submit().text
        assert "Change de —" in gm.at("game_add_defence").add("stats").submit().text
