"""A GM exports, imports and undoes, lowers a maximum, and changes the catalogue."""

import pytest
from django.urls import reverse

from conteur.dashboard.actions import page_of
from tests.browser import assert_usable
from tests.factories import CampaignFactory, CharacterFactory
from tests.mists import campaign_of, character_of
from tests.visitor import gm_of

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


@pytest.fixture
def hero(page, live_server):
    campaign = CampaignFactory()
    session = gm_of(campaign).client.cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    weapons = campaign.rules.weapons[:2]
    return CharacterFactory(campaign=campaign, name="Aldric", player_name="Léa", sheet={"weapons": weapons})


def press(page, label):
    with page.expect_navigation():
        page.get_by_role("button", name=label, exact=True).first.click()


def sheet_of(character):
    character.refresh_from_db()
    return character.sheet


def test_an_export_comes_back_without_healing_until_the_gm_asks(page, live_server, hero, tmp_path):
    page.goto(live_server.url + reverse("admin:campaign_character_changelist"))
    page.locator("[name=_selected_action]").check()
    page.locator("[name=action]").select_option("export")
    with page.expect_download() as download:
        page.locator("[name=index]").click()
    download.value.save_as(file := tmp_path / "fiches.xlsx")
    page.goto(live_server.url + page_of(hero))
    page.locator("[name=sheet-sheet-hp]").fill("7")
    press(page, "Enregistrer")
    page.goto(live_server.url + reverse("admin:import"))
    page.locator("[type=file]").set_input_files(file)
    press(page, "Montrer ce qui serait importé")
    assert page.get_by_text("La santé reste telle quelle").is_visible()
    page.get_by_label("Reprendre aussi les blessures").check()
    press(page, "Importer")
    assert (page.get_by_text("7 → 20").is_visible(), sheet_of(hero).hp) == (True, 7)
    assert_usable(page)
    press(page, "Importer")
    assert sheet_of(hero).hp == 20


def test_a_pasted_import_is_previewed_and_undone(page, live_server, hero):
    before = hero.sheet
    page.goto(live_server.url + reverse("admin:import"))
    page.get_by_label("Ou des fiches").fill(
        "Nom : Aldric\nJoueur : Max\nPNJ : oui\nForce : 2\nPV : 15/24\nArme : pioche (2d4)\n\n"
        "Nom : Brune\nPV : 9"
    )
    press(page, "Montrer ce qui serait importé")
    assert page.get_by_text("Léa → Max").is_visible()
    assert_usable(page)
    press(page, "Importer")
    assert (len(sheet_of(hero).weapons), hero.campaign.characters.count()) == (3, 2)
    assert_usable(page)
    page.get_by_role("link", name="Annuler cet import").click()
    assert_usable(page)
    press(page, "Annuler cet import")
    assert (sheet_of(hero), hero.player_name, hero.campaign.characters.count()) == (before, "Léa", 1)


def test_a_lowered_maximum_and_a_changed_catalogue_reach_the_sheet(page, live_server, hero):
    page.goto(live_server.url + page_of(hero))
    page.locator("[name=sheet-sheet-max_hp]").fill("12")
    press(page, "Enregistrer")
    assert sheet_of(hero).hp == 12
    page.goto(live_server.url + reverse("admin:rules", args=[hero.campaign.pk]))
    damage = page.locator("[name=rules-rules-weapons-0-damage]")
    page.locator("details", has=damage).last.locator("summary").first.click()
    damage.fill("2d4")
    press(page, "Enregistrer")
    assert page.get_by_label("Aldric").is_checked()
    assert_usable(page)
    press(page, "Mettre à jour les fiches cochées")
    assert str(sheet_of(hero).weapons[0].damage) == "2d4"


def test_a_sheet_of_a_boards_own_game_is_edited_in_its_words(page, live_server):
    campaign = campaign_of()
    session = gm_of(campaign).client.cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    hero = character_of(campaign)
    page.goto(live_server.url + page_of(hero))
    page.get_by_label("Élément").select_option("Eau")
    page.get_by_label("Jours de repos restants (Fièvre)").fill("3")
    page.get_by_label("PV", exact=True).fill("25")
    press(page, "Enregistrer")
    assert "qui est de 20" in page.locator(".record-fault").inner_text()
    assert_usable(page)
    page.get_by_label("PV", exact=True).fill("12")
    press(page, "Enregistrer")
    sheet = sheet_of(hero)
    assert (sheet.stats["element"], sheet.gauges, sheet.days_left) == ("Eau", {"pv": 12}, {"fievre": 3})
    assert_usable(page)
