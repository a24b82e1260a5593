"""A page that the bookmarklet, or a phone's sharing, sends."""

import io
from datetime import timedelta
from urllib.parse import unquote

import pytest
import requests
from django.test import Client
from django.urls import reverse

from conteur.dashboard.actions import page_of
from conteur.dashboard.models import HeldPage
from conteur.dashboard.tasks import forget_pages
from forumsync.engines import saved_file
from forumsync.messages import Block, Message, Style
from forumsync.models import Forum
from forumsync.outbound import outbox
from referee import campaign_threads
from tests.factories import CampaignFactory
from tests.imitations.themes import DISCOURSE, THEMES
from tests.imitations.themes import page_of as themed
from tests.visitor import Visitor, gm_of

RECEIVE = "/admin/pages/receive/"
PLAY = "Jouer les messages cochés"


@pytest.fixture
def club(club):
    """Aldric has posted his order, in a topic that is played by hand."""
    club.fight()
    club.say("Aldric", "Il frappe.\n!attaque Gobelin")
    Forum.objects.update(reads_by_hand=True)
    club.campaign_thread.refresh_from_db()
    return club


@pytest.fixture
def sent(club):
    url = club.campaign_thread.thread.url
    return {"url": url, "html": requests.get(url, timeout=5).text}


def send(gm, **fields):
    gm.address = RECEIVE
    return gm.send(fields)


def test_a_sent_page_is_shown_and_played_only_on_the_gms_word(gm, club, sent):
    send(gm, **sent)
    assert ("!attaque Gobelin" in gm.text, "vient d'un autre site" in gm.text) == (True, True)
    assert (club.round.number, club.round.submissions.count()) == (1, 0)
    gm.press(PLAY)
    assert (gm.address, club.round.number) == (page_of(club.campaign_thread), 2)
    reply = gm.page.select_one("a[data-copy]")
    assert reply["href"] == f"{club.url}/post?t={club.campaign_thread.thread.topic_id}&mode=reply"
    assert gm.page.find(id=reply["data-copy"]).text.startswith("[size=16][b]Round 1")
    send(gm, **sent).press(PLAY)
    assert club.round.number == 2


def test_another_site_cannot_confirm_it(gm, club, sent):
    forged = send(gm, **sent).filled(PLAY) | {"csrfmiddlewaretoken": "x" * 64}
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(gm.user)
    assert (browser.post(gm.address, forged).status_code, club.round.number) == (403, 1)
    assert browser.post(RECEIVE, sent).status_code == 302


def test_with_no_cookie_nothing_is_stored_no_cookie_is_set_and_the_page_is_not_lost(gm, club, sent):
    stranger = send(Visitor(), **sent | {"html": sent["html"] + '"><script>alert(1)</script>'})
    assert (stranger.response.cookies, HeldPage.objects.count()) == ({}, 0)
    assert [script["src"] for script in stranger.page.select("script")] == ["/static/conteur/relay.js"]
    stranger.press("Continuer")
    assert ("Connectez-vous" in stranger.text, stranger.page.select("script")) == (True, [])
    stranger.client.force_login(gm.user)
    assert stranger.press("Continuer").offers(PLAY)


def test_the_bookmarklet_holds_nothing_of_its_gm(gm, settings):
    settings.CONTEUR_PUBLIC_URL = "https://conteur.example"
    links = [
        each.open(reverse("admin:send_page")).page.select_one("[data-bookmarklet]")
        for each in (gm, gm_of(CampaignFactory()))
    ]
    assert links[0]["href"] == links[1]["href"]
    assert f'"https://conteur.example{RECEIVE}"' in unquote(links[0]["href"])


def test_a_page_goes_only_to_its_own_gms_threads(gm, club, sent):
    address = send(gm, **sent).address
    for other in (gm_of(CampaignFactory()), gm_of(club.campaign, sees_secrets=False)):
        assert "Aucun de vos sujets" in send(other, **sent).text
    assert "n'est plus conservée" in gm_of(club.campaign).open(address).text


def test_an_unknown_page_asks_for_its_thread_and_is_known_the_next_time(gm, club):
    elsewhere = campaign_threads.adopt_by_hand(club.campaign, "Ailleurs", "", lambda forum: True)
    theme = THEMES["invision 4"]
    page = {
        "url": f"https://jeu.example{theme.first}",
        "html": themed(theme, club.topic(club.campaign_thread)),
    }
    assert send(gm, **page).follow("Ailleurs").press(PLAY).address == page_of(elsewhere)
    assert send(gm, **page).address.startswith(f"{page_of(elsewhere)}?page=")


def test_another_topics_page_is_refused(gm, club):
    thread = campaign_threads.adopt_by_hand(
        club.campaign, "Ailleurs", "https://jeu.example/threads/gue.2/", lambda forum: True
    )
    theme = THEMES["xenforo 2"]
    send(gm, url=f"https://jeu.example{theme.first}", html=themed(theme, club.topic(club.campaign_thread)))
    assert "appartient à un autre sujet" in gm.follow("Ailleurs").text
    assert not thread.thread.posts.exists()


@pytest.mark.parametrize(
    ("theme", "label", "opening"),
    [(DISCOURSE, "Markdown", "**"), (THEMES["invision 4"], "Texte mis en forme", "")],
)
def test_the_bots_answer_is_offered_in_the_forums_own_markup(gm, club, theme, label, opening):
    url = f"https://jeu.example{theme.first}"
    there = campaign_threads.adopt_by_hand(club.campaign, "Ailleurs", url, lambda forum: True)
    outbox.queue(there.thread, Message((Block(("Round 1 <b>",), Style.HEADING),)), "fr")
    box = gm.open(there).page.select_one(".to-copy textarea")
    assert (box.find_previous("label").text, box.text[: len(opening) + 7]) == (label, f"{opening}Round 1")
    assert box.get("data-html", "<h3>Round 1 &lt;b&gt;</h3>").startswith("<h3>Round 1 &lt;b&gt;</h3>")


def test_a_phone_shares_a_file_a_text_or_an_address(gm, club, sent):
    target = gm.client.get(reverse("manifest")).json()["share_target"]
    assert (target["action"], target["params"]["files"][0]["name"]) == (RECEIVE, "file")
    assert "!attaque Gobelin" in send(gm, file=io.BytesIO(saved_file(sent["html"], sent["url"]))).text
    assert send(gm, text="Aldric :\n!passe").follow("La lande").offers(PLAY)
    send(gm, text=f"La lande {sent['url']}")
    assert ("Seule l'adresse" in gm.text, gm.address) == (True, page_of(club.campaign_thread))


def test_a_topic_that_the_bot_reads_takes_no_page(gm, club, sent):
    Forum.objects.update(reads_by_hand=False)
    assert "lit ce sujet tout seul" in send(gm, **sent).text


def test_a_page_past_the_limit_is_refused_with_another_way(gm):
    answer = gm.client.post(RECEIVE, {"html": "a" * 3_000_000})
    assert (answer.status_code, "trop lourde" in answer.text) == (413, True)


def test_a_page_is_kept_for_an_hour_and_a_gm_has_five(gm, club, sent):
    for _ in range(6):
        send(gm, **sent)
    assert HeldPage.objects.count() == 5
    club.traveller.shift(timedelta(minutes=61))
    assert "n'est plus conservée" in gm.open(gm.address).text
    forget_pages()
    assert not HeldPage.objects.exists()
