import pytest

from conteur.chronicle.links import address
from tests.conteur.dashboard.builder.editions.conftest import (
    PREVIEW,
    at,
    character,
    creature,
    edit,
    fresh,
    rename,
)
from tests.ledgers import assert_sheets_agree_with_the_log
from tests.visitor import Visitor


def test_a_preview_comes_first_and_then_rules_and_sheets_take_the_new_name(campaign, author):
    brune = character(campaign, stats={"force": "4", "arme": "1d6 + force"})
    ogre = creature(campaign, stats={"garde": "2*Force"})
    author.open(at(campaign, "rename", "stat", "force")).press(PREVIEW, name="Poigne de fer")
    assert "Brune : Arme = 1d6 + force → 1d6 + Poigne_de_fer" in author.text
    assert "L'initiative 1d6 + Force → 1d6 + Poigne_de_fer" in author.text
    assert fresh(campaign).rules.edition == 1
    assert "C'est enregistré : version 2." in author.press("Renommer").text
    assert fresh(brune).sheet.stats == {"force": "4", "arme": "1d6 + Poigne_de_fer"}
    assert fresh(ogre).sheet.stats == {"garde": "2*Poigne_de_fer"}
    story = Visitor().open(address(campaign)).text
    assert ("1d6 + Poigne_de_fer" in story, "Ogre" in story) == (True, False)
    assert_sheets_agree_with_the_log(fresh(campaign))


def test_a_stat_s_page_leads_to_its_words(campaign, author):
    brune = character(campaign, stats={"element": "Feu"})
    author.open(at(campaign, "rename", "stat", "element")).follow("Renommer ce mot")
    author.press(PREVIEW, name="Braise").press("Renommer")
    assert fresh(brune).sheet.stats == {"element": "Braise"}


def test_an_action_is_found_whatever_its_name_holds(campaign, author):
    rename(author, campaign, "action", "soin_baume", "<i>onguent</i>")
    assert fresh(campaign).rules.system.actions["soin_baume"].name == "<i>onguent</i>"
    assert "« <i>onguent</i> »" in author.open(at(campaign, "versions")).text


@pytest.mark.parametrize(
    ("kind", "key", "name", "cause"),
    [
        ("stat", "force", "Force", "déjà son nom"),
        ("stat", "force", "vie", "La jauge « Vie »"),
        ("gauge", "vie", "Or", "Pièces d'or"),
        ("action", "frappe", "passe", "Conteur"),
        ("action", "brume", "cogne", "deux fois"),
        ("defence", "parade", "frappe", "deux fois"),
    ],
)
def test_a_name_that_will_not_do_is_explained_and_kept(campaign, author, kind, key, name, cause):
    author.open(at(campaign, "rename", kind, key)).press(PREVIEW, name=name)
    assert (cause in author.text, author.offers("Renommer")) == (True, False)
    assert author.page.select_one("[name=name-name]")["value"] == name


def test_a_preview_that_the_game_has_outrun_is_shown_again(campaign, author):
    author.open(at(campaign, "rename", "stat", "force")).press(PREVIEW, name="Poigne")
    edit(campaign, "cooldown = 2", "cooldown = 9")
    assert "Le jeu a changé depuis cet aperçu." in author.press("Renommer").text
    author.press("Renommer")
    system = fresh(campaign).rules.system
    assert (system.stats["force"].name, system.actions["brume"].cooldown) == ("Poigne", 9)


@pytest.mark.parametrize("page", ["rename", "remove"])
@pytest.mark.parametrize(("kind", "key"), [("stat", "vie"), ("spell", "force")])
def test_what_the_game_lacks_has_no_page(campaign, author, page, kind, key):
    assert author.client.get(at(campaign, page, kind, key)).status_code == 404
