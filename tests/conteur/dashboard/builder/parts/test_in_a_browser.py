"""With no script, the style sheet shows each menu's own inputs, and only those."""

import pytest
from django.urls import reverse

from tests.browser import assert_usable

pytestmark = pytest.mark.browser


def visit(page, live_server, author, route, *arguments):
    session = author.client.cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    page.goto(live_server.url + reverse(f"admin:{route}", args=[author.campaign.pk, *arguments]))


def press(page, label):
    with page.expect_navigation():
        page.get_by_role("button", name=label, exact=True).last.click()


def test_an_action_is_written_on_a_phone_with_no_script(chromium, live_server, braises):
    with chromium.new_context(
        viewport={"width": 360, "height": 740}, locale="fr-FR", java_script_enabled=False
    ) as context:
        visit(page := context.new_page(), live_server, braises, "game_add_action")

        def shown(label):
            return page.get_by_label(label, exact=True).filter(visible=True)

        shown("Son nom").fill("dard")
        press(page, "Ajouter un effet")
        assert 0 < page.locator("#part-effects-0").bounding_box()["y"] < 600
        assert [shown(each).count() for each in ("Jauge", "État", "Formule", "Valeur")] == [1, 0, 0, 1]
        shown("Ajouter, soustraire, multiplier ou diviser").select_option("+")
        shown("Valeur").last.select_option(label="force")
        assert (shown("Valeur").count(), shown("un nombre ou des dés").count()) == (2, 1)
        press(page, "Ajouter un effet")
        shown("Ce qui arrive").last.select_option(label="reçoit l'état")
        shown("Valeur").last.select_option(label="écrire plutôt une formule")
        page.get_by_role("button", name="Voir les noms utilisables").click()
        assert page.get_by_text("cible.Vie.max").is_visible()
        page.get_by_role("button", name="Revenir au formulaire").click()
        shown("Formule").fill("max(1; rang)")
        with page.expect_navigation():
            shown("Formule").press("Enter")
    effects = [{"lose": "Vie", "by": "1d6 + force"}, {"give": "brûlé", "turns": "max(1; rang)"}]
    assert braises.game["action"][-1] == {"name": "dard", "effects": effects}


def test_the_pages_fit_and_every_input_has_a_name(page, live_server, braises):
    for route in ("game", "game_action frappe", "game_condition brule", "game_die destin", "game_add_gauge"):
        visit(page, live_server, braises, *route.split())
        assert_usable(page)
    press(page, "Enregistrer")
    assert_usable(page)


def test_leaving_a_changed_form_asks_first_and_saving_it_does_not(page, live_server, braises):
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    visit(page, live_server, braises, "game_add_gauge")
    page.get_by_label("Son nom", exact=True).fill("Foi")
    page.get_by_role("link", name="Notre système").click()
    press(page, "Enregistrer")
    assert (len(asked), braises.game["gauge"][-1]["name"]) == (1, "Foi")
