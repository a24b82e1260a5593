from bs4 import BeautifulSoup
from django.test import RequestFactory
from django.utils import translation

from campaign.models import Character
from conteur.dashboard.builder.trials.panel import action_panel
from tests.conteur.dashboard.builder.trials.conftest import add_character, add_creature, campaign_playing
from tests.factories import SeatFactory
from tests.rulesets.homebrew.trials.games import SWING


def panel(campaign, key="swing", *, sees_secrets=True, **query):
    request = RequestFactory().get("/", query)
    request.user = SeatFactory(campaign=campaign, sees_secrets=sees_secrets).user
    with translation.override("fr"):
        return BeautifulSoup(action_panel(request, campaign, key), "lxml")


def text(page):
    return " ".join(page.get_text(" ").split())


def test_new_sheets_are_tried_until_others_are_picked(campaign):
    shown = text(panel(campaign))
    assert "Alix et Sacha ont des fiches neuves." in shown
    assert "Chances de chaque résultat Hit 55 % Miss 45 %" in shown
    assert "HP en moins pour Sacha 1,9 / 10 Chiffres exacts" in shown
    assert "Dans un compte rendu Alix utilise « swing » contre Sacha." in shown


def test_a_character_is_tried_against_a_creature(campaign):
    hero, ogre = add_character(campaign, "<b>Brune", might="9"), add_creature(campaign, "Ogre", guard="25")
    page = panel(campaign, actor=f"character-{hero.pk}", target=f"creature-{ogre.pk}")
    assert "jouée par <b>Brune sur Ogre" in text(page)
    assert "Hit 25 %" in text(page)
    assert [each.text for each in page.select("option[selected]")] == ["<b>Brune", "Ogre"]


def test_a_sheet_against_itself_is_told_apart(campaign):
    ogre = f"creature-{add_creature(campaign, 'Ogre').pk}"
    assert "HP en moins pour Ogre (2)" in text(panel(campaign, actor=ogre, target=ogre))


def test_secret_sheets_and_those_of_other_campaigns_are_neither_listed_nor_read(campaign):
    villain = add_character(campaign, "Traître", npc=True, might="30")
    ogre, stranger = (
        add_creature(campaign, "Ogre", guard="25"),
        add_character(campaign_playing(SWING), "Yann"),
    )
    for actor in (villain, stranger):
        picks = {"actor": f"character-{actor.pk}", "target": f"creature-{ogre.pk}"}
        shown = text(panel(campaign, sees_secrets=False, **picks))
        assert not [name for name in ("Traître", "Ogre", "Yann") if name in shown]
        assert ("Hit 55 %" in shown, shown.count("Cette fiche n'est plus là.")) == (True, 2)


def test_an_unreadable_sheet_is_named_at_its_menu(campaign):
    hero = add_character(campaign, "Brune")
    Character.objects.update(stored_sheet={"format": 1, "data": {"stats": 3}})
    assert "Cette fiche est illisible." in text(panel(campaign, actor=f"character-{hero.pk}"))


def test_a_sample_is_said_to_be_one(db):
    campaign = campaign_playing(SWING.replace("1d20", "5d20").replace("target.guard", "101"))
    shown = text(panel(campaign))
    assert ("Hit pas vu" in shown, "Estimation, d'après" in shown, "exacts" in shown) == (True, True, False)


def test_a_cost_that_cannot_be_worked_out_is_named(db):
    campaign = campaign_playing(SWING + 'cost = { HP = "might * 900000000" }')
    assert "ne peut pas être jouée avec cette fiche. Un nombre dépasse" in text(panel(campaign))


def test_an_action_that_is_gone_has_no_panel(campaign):
    assert text(panel(campaign, "gone")) == ""
