"""Nothing is done twice, and nothing that was typed is lost."""

import pytest
from django.test import Client
from django.urls import reverse

from campaign.models import Campaign, Entry
from combat.models import Encounter
from conteur.dashboard import resending
from conteur.dashboard.models import SentForm
from referee import fights
from tests.factories import CampaignFactory, CharacterFactory, EncounterFactory
from tests.referee.test_races import at_once
from tests.visitor import gm_of

PROSE = "La pluie <b>redouble</b>.\nPersonne ne parle."
ADDING = {
    "note": ("admin:history", "Ajouter la note", {"text": PROSE}, Entry),
    "fight": ("admin:combat_encounter_add", "Préparer ce combat", {"name": "Le gué"}, Encounter),
    "campaign": (
        "admin:campaign_campaign_add",
        "Continuer",
        {"name": "Sud", "ruleset": "telvalto"},
        Campaign,
    ),
}


@pytest.fixture
def campaign(db):
    return CampaignFactory()


def shown_back(visitor):
    return [box.text for box in visitor.page.select("textarea[id^=typed-]")]


@pytest.mark.parametrize("after_back", [False, True])
@pytest.mark.parametrize("what", ADDING)
def test_a_double_tap_or_back_and_resend_adds_one(campaign, what, after_back):
    route, label, fields, model = ADDING[what]
    gm, before = gm_of(campaign), model.objects.count()
    address = reverse(route, args=[campaign.pk] if what == "note" else [])
    data = gm.open(address).filled(label, **fields)
    led_to = gm.send(data).address
    if after_back:
        gm.open(address).press(label, **fields)
    else:
        gm.open(address).send(data)
    assert (model.objects.count() - before, gm.address) == (1, led_to)
    assert ("déjà" if after_back else "n'a compté qu'une fois") in gm.text


@pytest.mark.django_db(transaction=True)
def test_two_taps_at_the_same_instant_add_one_injury():
    hero = CharacterFactory()
    gm = gm_of(hero.campaign).open(reverse("admin:health", args=[hero.pk]))
    data = gm.filled("Ajouter cette blessure")

    def tap():
        client = Client()
        client.cookies.update(gm.client.cookies)
        assert client.post(gm.address, data).status_code == 302

    at_once(tap)
    assert hero.injuries.count() == 1


def test_a_second_tap_on_delete_leads_where_the_first_did(campaign):
    gm = gm_of(campaign).open(EncounterFactory(campaign=campaign))
    address, data = gm.address, gm.filled("Supprimer ce combat")
    led_to = gm.send(data).address
    gm.address = address
    assert gm.send(data).address == led_to


def test_a_form_whose_first_sending_never_ended_is_not_said_to_be_done(campaign, monkeypatch):
    monkeypatch.setattr(resending, "LONGEST_WAIT", resending.POLL)
    gm = gm_of(campaign).open(reverse("admin:history", args=[campaign.pk]))
    gm.send(data := gm.filled("Ajouter la note", text=PROSE))
    SentForm.objects.update(led_to="")
    assert "n'est pas terminé" in gm.send(data).text


def test_a_refused_form_can_be_sent_again_and_an_action_taken_again_from_a_later_page(club, gm):
    club.fight(start=False)
    rival = club.prepare("Autre", {"a": {club.hero("Bram"): 1}, "b": {club.campaign.creatures.get(): 1}})
    fights.start(rival, club.campaign_thread, "")
    data = gm.open(club.encounter).filled("Lancer le combat")
    assert "Rien n'a été modifié" in gm.send(data).text
    fights.stop(rival, "")
    gm.send(data)
    for _ in range(2):
        gm.press("Mettre le combat en pause")
        assert club.round.encounter.paused
        fights.resume(club.encounter)
        gm.open(club.encounter)


def test_text_sent_to_a_page_that_has_moved_on_is_shown_back(club, gm):
    club.fight()
    data = gm.open(club.encounter).filled("Donner ces ordres", rank=-1, text=PROSE)
    club.play("Aldric", "!attaque Gobelin")
    assert shown_back(gm.send(data)) == [PROSE]


def test_text_is_shown_back_when_its_page_is_gone(campaign):
    fight = EncounterFactory(campaign=campaign)
    gm = gm_of(campaign).open(fight)
    data = gm.filled("Enregistrer", rank=-1, name="La nuit des longs couteaux")
    fight.delete()
    assert shown_back(gm.send(data, status=404)) == ["La nuit des longs couteaux"]


@pytest.mark.parametrize("cause", ["Votre connexion a expiré", "trop ancienne"])
def test_text_is_shown_back_to_a_gm_whose_login_has_run_out(campaign, cause):
    gm = gm_of(campaign).open(reverse("admin:history", args=[campaign.pk]))
    data = gm.filled("Ajouter la note", text=PROSE)
    if "connexion" in cause:
        gm.client.logout()
    else:
        gm.client.handler.enforce_csrf_checks, data["csrfmiddlewaretoken"] = True, "x" * 64
    gm.send(data, status=403)
    assert (cause in gm.text, shown_back(gm), campaign.entries.count()) == (True, [PROSE], 0)


def test_a_page_with_tabs_shows_back_the_text_of_a_form_that_it_no_longer_offers(club, gm):
    gm.open(f"/admin/campaigns/{club.campaign.pk}/history/")
    gm.send({"_action": "note-0", "_texts": '{"note-0-text": "Note"}', "note-0-text": "Trois pages de récit"})
    assert "Trois pages de récit" in gm.page.select_one(".card.item").text
