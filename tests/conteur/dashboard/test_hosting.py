"""A host who takes sign-ups, and limits or suspends campaigns."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.core.cache import cache

from campaign import calendar
from campaign.errors import NotAllowed
from conteur.dashboard.campaigns import nights
from conteur.dashboard.forums.obstacles import obstacle_to_posting
from conteur.dashboard.hosting.usage import usage_of
from conteur.dashboard.tasks import weigh
from conteur.demo.driver import GM
from forumsync.messages import Block, Message
from forumsync.models import PostVersion, Thread
from forumsync.outbound import outbox
from referee import campaign_threads, tasks
from referee.models import Quota
from referee.pastes import playing
from referee.pastes.model import Paste
from referee.scheduler import due_work
from tests.factories import CampaignFactory
from tests.visitor import Visitor

PASSWORD = "une longue phrase secrète"
ASK, SEND = "Demander un compte", "Envoyer ma demande"


@pytest.fixture
def host(db):
    cache.clear()
    return Visitor(User.objects.create(username="hôte", is_staff=True, is_superuser=True))


@pytest.fixture
def open_site(host):
    return host.open("/admin/invitations/").press("Laisser chacun demander un compte")


def sign_up(name="Éloïse", **fields):
    form = Visitor().open("/admin/").follow(ASK)
    return form.press(
        SEND, username=name, password1=PASSWORD, password2=PASSWORD, words="MJ du <b>Pont</b>", **fields
    )


def log_in(name="Éloïse", password=PASSWORD):
    return Visitor().open("/admin/").press("Se connecter", username=name, password=password)


def test_sign_ups_are_closed_until_the_host_opens_them(host):
    assert ASK not in Visitor().open("/admin/").text
    Visitor().open("/admin/sign-up/", status=404)
    host.open("/admin/invitations/").press("Laisser chacun demander un compte")
    form = Visitor().open("/admin/").follow(ASK)
    host.press("Fermer les inscriptions")
    form.send(
        form.filled(SEND, username="tard", password1=PASSWORD, password2=PASSWORD, words="x"), status=404
    )
    assert User.objects.count() == 1


def test_an_account_logs_in_only_once_it_is_approved(open_site, settings, mailoutbox):
    settings.CONTEUR_SENDS_MAIL = True
    assert "Votre demande est faite" in sign_up(email="eloise@jeu.example").text
    assert ("attend encore" in log_in().text, "attend encore" in log_in(password="faux").text) == (
        True,
        False,
    )
    assert "MJ du <b>Pont</b>" in open_site.open("/admin/").text
    assert "lui a été envoyé" in open_site.press("Ouvrir le compte").text
    assert [letter.to for letter in mailoutbox] == [["eloise@jeu.example"]]
    assert (log_in().address, User.objects.get(username="Éloïse").is_superuser) == ("/admin/", False)


def test_a_refused_request_leaves_nothing(open_site):
    sign_up()
    assert "est déjà pris" in sign_up("éloïse").text
    open_site.open("/admin/").press("Refuser, et effacer la demande")
    assert User.objects.count() == 1


def test_one_address_cannot_flood_the_host(open_site):
    assert ["Trop de demandes" in sign_up(f"mj{n}").text for n in range(4)] == [False, False, False, True]


def test_a_gm_sees_neither_requests_nor_other_campaigns(open_site, gm):
    sign_up()
    assert "Éloïse" not in gm.open("/admin/").text
    gm.open("/admin/usage/", status=404)


def test_each_campaign_is_weighed_apart(club, host):
    club.fight()
    before, empty = usage_of([club.campaign, CampaignFactory()])
    club.play("Aldric", "Il attend. " * 1000)
    club.campaign_thread.thread.forum.store(poll_interval=120)
    [after] = usage_of([club.campaign])
    assert (after.topics, after.reads_an_hour, after.characters) == (1, 30, 1)
    assert (
        after.posts_this_week == club.campaign_thread.thread.outgoing_posts.filter(status="sent").count() > 0
    )
    assert 10_999 <= after.size - before.size < 12_000
    assert (empty.size, empty.topics, empty.entries) == (0, 0, 0)
    assert "au plus : 30" in host.open("/admin/usage/").text


def test_a_limit_refuses_one_more_topic_and_keeps_the_others(club, host):
    second = club.open_thread("La tour", "Il pleut.")
    host.open("/admin/usage/").press("Enregistrer", most_topics="1")
    address = club.address_of(club.board.add_topic("Le marais", club.member(GM), "Il vente."))
    with pytest.raises(NotAllowed, match=r"1 sujet.*cessez d'en suivre 2,"):
        campaign_threads.adopt(club.campaign, address, lambda forum: True)
    assert (Thread.objects.count(), club.campaign.campaign_threads.filter(followed=True).count()) == (2, 2)
    campaign_threads.stop_following(second)
    with pytest.raises(NotAllowed, match="1 sujet"):
        campaign_threads.follow(second, lambda forum: True, catch_up=False)
    campaign_threads.stop_following(club.campaign_thread)
    assert campaign_threads.adopt(club.campaign, address, lambda forum: True).followed


def test_a_suspended_campaign_waits_and_then_goes_on(club, host, gm):
    thread = club.campaign_thread.thread
    outbox.queue(thread, Message((Block(("Bonjour",)),)), "fr")
    calendar.ask_for_nights(club.campaign.main_clock, 1, "")
    club.traveller.shift(timedelta(minutes=5))
    before = due_work()
    assert (before.threads, before.forums, len(before.clocks)) == ([thread.pk], [thread.forum_id], 1)
    host.open("/admin/usage/").press("Enregistrer", suspended="on", reason="Trop de lectures")
    tasks.send_posts(thread.forum_id)
    due = due_work()
    assert (due.threads, due.forums, due.clocks, club.new_posts()) == ([], [], [], [])
    assert ("Trop de lectures" in gm.open("/admin/").text, gm.offers("Faire passer la nuit")) == (True, False)
    with pytest.raises(NotAllowed, match="suspendu"):
        campaign_threads.adopt_by_hand(club.campaign, "Ailleurs", "", lambda forum: True)
    Quota.objects.update(suspended=False)
    assert due_work() == before
    tasks.send_posts(thread.forum_id)
    assert club.new_posts() == ["Bonjour"]


def test_a_campaign_is_warned_as_it_nears_its_size_then_suspended_until_the_limit_is_raised(club, host, gm):
    def grown(letters):
        PostVersion.objects.update(text="a" * letters)
        club.traveller.shift(timedelta(minutes=61))
        weigh()
        return gm.open("/admin/").text, bool(due_work().threads)

    club.run()
    assert (
        "Sa taille maximale : 1,0 Mio"
        in host.open("/admin/usage/").press("Enregistrer", most_megabytes="1").text
    )
    inbox, is_read = grown(900_000)
    assert ("taille maximale" in inbox, is_read) == (False, True)
    inbox, is_read = grown(1_000_000)
    assert ("approche de sa taille maximale" in inbox, is_read) == (True, True)
    inbox, is_read = grown(1_100_000)
    assert ("a dépassé sa taille maximale" in inbox, is_read) == (True, False)
    assert not gm.offers("Faire passer la nuit")
    assert "suspendu" in obstacle_to_posting(club.campaign_thread.thread)
    host.open("/admin/usage/").press("Enregistrer", most_megabytes="5000")
    assert ("taille maximale" in gm.open("/admin/").text, bool(due_work().threads)) == (False, True)


def test_a_suspended_campaign_takes_no_paste_and_its_night_is_said_to_wait(club, gm):
    Quota.objects.create(campaign=club.campaign, suspended=True)
    with pytest.raises(NotAllowed, match="suspendu"):
        playing.play(club.campaign_thread, Paste("!lance 1d6", "Aldric"))
    assert "ne sera plus suspendue" in nights._nightfall(club.campaign)
    gm.open(club.campaign_thread).press("Le lire maintenant")
    assert ("Cette campagne est suspendue" in gm.text, "Il sera lu quand" in gm.text) == (True, True)
    assert "Cette campagne est suspendue" in gm.open(club.campaign).text
