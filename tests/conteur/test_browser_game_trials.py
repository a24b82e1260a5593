"""A GM starts a game from a template, then tries it out."""

import pytest
from django.urls import reverse

from campaign.models import Campaign
from tests.browser import assert_usable
from tests.conteur.dashboard.builder.trials.conftest import add_creature
from tests.factories import UserFactory
from tests.visitor import Visitor

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


def go(page, role, name):
    with page.expect_navigation():
        page.get_by_role(role, name=name, exact=True).first.click()
    assert_usable(page)


def test_a_template_is_chosen_answered_tried_and_replaced(page, live_server):
    session = Visitor(UserFactory()).client.cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    page.goto(live_server.url + reverse("admin:campaign_campaign_add"))
    page.get_by_label("Nom").fill("Le Nord")
    page.get_by_label("Jeu").select_option(label="Notre propre système")
    go(page, "button", "Continuer")
    go(page, "link", "Un d20 contre une défense")
    page.get_by_label("autres caractéristiques").fill("Ruse, Or")
    go(page, "button", "Créer le jeu")
    page.get_by_label("autres caractéristiques").fill("Ruse, Pièces d'or")
    go(page, "button", "Créer le jeu")
    campaign = Campaign.objects.get()
    add_creature(campaign, "Ogre des marais", defense="25", pv_de_base="30")

    page.goto(live_server.url + reverse("admin:game", args=[campaign.pk]))
    go(page, "link", "Essayer un combat")
    page.get_by_text("Choisir les combattants").click()
    page.get_by_role("group", name="Camp B").get_by_label("Combattant 1").select_option(
        label="Ogre des marais"
    )
    assert_usable(page)
    go(page, "button", "Essayer avec ces fiches")
    assert page.get_by_role("row", name="Ogre des marais").inner_text().endswith("%")

    page.goto(live_server.url + reverse("admin:game_action", args=[campaign.pk, "charge"]))
    assert page.get_by_role("row", name="Touché").inner_text().split()[1] == "60"
    page.get_by_label("Sur qui", exact=True).last.select_option(label="Ogre des marais")
    go(page, "button", "Essayer avec ces fiches")
    assert page.get_by_role("row", name="Touché").inner_text().split()[1] == "0"

    page.goto(live_server.url + reverse("admin:game_start", args=[campaign.pk]))
    go(page, "link", "Des jets en opposition")
    go(page, "button", "Montrer ce qui changerait")
    assert page.get_by_text("Ogre des marais").first.is_visible()
