"""One bad thing never stops the rest."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaign import calendar
from campaign.models import Character
from combat.models import Round
from conteur.chronicle.links import SiteLinks
from conteur.dashboard.actions import page_of
from conteur.demo.driver import GM
from forumsync.messages import Block, Message
from forumsync.models import Thread
from forumsync.outbound import outbox
from referee import tasks
from referee.models import CampaignThread, Failure
from tests.club import CHAMPION
from tests.ticking import tick
from tests.visitor import Visitor, gm_of

HOME = "/admin/"
DAMAGED = {"format": 1, "data": {"max_hp": "beaucoup"}}


def explode(*arguments, **options):
    raise ZeroDivisionError


def test_a_round_that_raises_backs_off_tells_the_gm_and_starves_no_other_thread(club, gm, monkeypatch):
    club.fight()
    other = club.open_thread("La tour", "Une porte grince.")
    club.say("Aldric", "!attaque Gobelin\n!jet 1d6")
    club.say("Brune", "!jet 1d8", other)
    with monkeypatch.context() as patch:
        patch.setattr("combat.rounds.play_take", explode)
        said = "\n".join(tick(club, times=6))
        assert ("d6" in said, "d8" in said, "Round 1" in said) == (True, True, False)
        assert Failure.objects.get().count == 1
        tick(club, seconds=30)
        assert Failure.objects.get().retry_at - timezone.now() > timedelta(seconds=55)
    assert "Le jeu est bloqué dans « La lande »" in gm.open(HOME).text
    assert "tasks" in [part["part"] for part in gm.client.get("/health/").json()["parts"] if not part["ok"]]
    gm.press("Réessayer maintenant")
    [report] = tick(club, times=3)
    assert report.startswith("Round 1")
    assert "Rien ne vous attend" in gm.open(HOME).text


def test_the_gm_can_end_a_fight_whose_state_no_longer_reads(club, gm):
    club.fight()
    Round.objects.filter(pk=club.round.pk).update(stored_start={"format": 1}, wake_at=timezone.now())
    tick(club)
    assert "L'état de ce combat est illisible" in gm.open(HOME).text
    gm.press("Arrêter le combat ici")
    assert "Le MJ met fin au combat" in tick(club, times=2)[0]
    assert not Failure.objects.exists()


def test_a_night_that_raises_backs_off_and_tells_the_gm(club, gm, monkeypatch):
    calendar.ask_for_nights(club.campaign.main_clock, 1, GM)
    with monkeypatch.context() as patch:
        patch.setattr("referee.words.digests.digest", explode)
        tick(club, times=3)
    assert (Failure.objects.get().count, "La nuit ne peut pas être jouée" in gm.open(HOME).text) == (1, True)
    tick(club, seconds=30)
    assert (club.campaign.clocks.get().day, Failure.objects.count()) == (2, 0)


def test_an_unreadable_sheet_takes_no_page_down_and_its_fight_loses_no_order(club, gm):
    club.fight(club.hero("Aldric", CHAMPION), club.hero("Brune", CHAMPION))
    Character.objects.filter(name__in=["Aldric", "Brune"]).update(stored_sheet=DAMAGED)
    club.say("Aldric", "!attaque Gobelin")
    club.say("Brune", "!passe")
    assert tick(club, times=2) == []
    for address in (HOME, page_of(club.encounter)):
        assert "La fiche d'Aldric est illisible" in gm.open(address).text
    links = SiteLinks(club.campaign)
    assert "Le combat attend" in Visitor().open(links.fight(club.encounter)).text
    assert "Prévenez le MJ" in Visitor().open(links.character(club["Aldric"]), status=503).text
    for _ in range(2):
        gm.open(HOME).follow("Ouvrir la fiche").press("Enregistrer")
    assert "Aldric attaque Gobelin" in tick(club, times=3)[0]
    assert "Rien ne vous attend" in gm.open(HOME).text


def test_a_hidden_npc_s_unreadable_sheet_is_not_named_to_a_gm_kept_from_the_secrets(club):
    club.fight()
    Character.objects.filter(name="Gobelin").update(stored_sheet=DAMAGED)
    text = gm_of(club.campaign, sees_secrets=False).open(HOME).text
    assert ("La fiche d'un PNJ caché est illisible" in text, "Gobelin" in text) == (True, False)


def test_a_bystander_s_unreadable_sheet_holds_up_no_fight(club):
    club.fight()
    club.hero("Brune")
    Character.objects.filter(name="Brune").update(stored_sheet=DAMAGED)
    club.say("Brune", "!état")
    assert "Aldric attaque Gobelin" in club.play("Aldric", "!attaque Gobelin")[-1]


def test_a_draft_that_no_longer_reads_hides_no_other_item(club, gm):
    club.campaign.review = True
    club.campaign.save()
    club.fight()
    club.play("Aldric", "!attaque Gobelin\n!conteste trop fort")
    Round.objects.filter(pk=club.round.pk).update(stored_events={"format": 1, "data": [["?", {}]]})
    text = gm.open(HOME).text
    assert ("ne peut pas s'afficher" in text, "trop fort" in text) == (True, True)


class Killed(BaseException):
    """Like a kill, it rolls the transaction back and runs no handler of errors."""


@pytest.fixture
def poison(monkeypatch):
    """Reading a post kills the process as often as this list holds its text."""
    deadly, read = [], CampaignThread.order_lines

    def order_lines(campaign_thread, text):
        if text in deadly:
            deadly.remove(text)
            raise Killed
        return read(campaign_thread, text)

    monkeypatch.setattr(CampaignThread, "order_lines", order_lines)
    return deadly


def die(club):
    Thread.objects.update(next_read_at=timezone.now())
    with pytest.raises(Killed):
        tasks.attend_thread(club.campaign_thread.thread_id)


def test_a_post_that_killed_the_process_twice_is_set_aside_and_its_neighbours_are_played(club, gm, poison):
    poison += ["!jet 1d8"] * 3
    for name, faces in (("Aldric", 6), ("Brune", 8), ("Côme", 12)):
        club.say(name, f"!jet 1d{faces}")
    die(club)
    die(club)
    said = "\n".join(club.run())
    assert ("d6" in said, "d8" in said, "d12" in said) == (True, False, True)
    assert "Pour Brune :\nVotre message n'a pas pu être joué" in said
    assert "Message mis de côté · Brune" in gm.open(HOME).text
    poison.clear()
    gm.press("Réessayer de le jouer")
    [roll] = club.run()
    assert ("d8" in roll, "Rien ne vous attend" in gm.open(HOME).text) == (True, True)


def test_one_death_sets_nothing_aside(club, poison):
    poison.append("!jet 1d8")
    club.say("Brune", "!jet 1d8")
    die(club)
    [roll] = club.run()
    club.campaign_thread.refresh_from_db()
    assert ("d8" in roll, club.campaign_thread.attempts) == (True, {})


@pytest.mark.slow
def test_errors_that_the_process_survives_set_nothing_aside(club, monkeypatch):
    club.say("Brune", "!jet 1d8")
    with monkeypatch.context() as patch:
        patch.setattr(outbox, "queue", explode)
        tick(club, times=3, seconds=900)
    assert Failure.objects.get().count == 3
    [roll] = tick(club, times=2, seconds=900)
    assert "d8" in roll


def test_a_post_that_cannot_be_sent_holds_up_no_other_thread_and_ends_before_the_gm(club, gm):
    other = club.open_thread("La tour", "Une porte grince.")
    damaged = outbox.queue(club.campaign_thread.thread, Message((Block(("Bonjour",)),)), "fr")
    damaged.store(content={"format": 1})
    assert "d8" in club.play("Brune", "!jet 1d8", other)[0]
    for _ in range(4):
        club.wait(hours=1)
    assert "erreur interne" in gm.open(HOME).text
    assert gm.offers("Il n'y est pas : l'envoyer")
