"""Playing by hand in Chromium. The site is `localhost` and the forum `127.0.0.1`: two sites, to a cookie."""

import json

import pytest
from django.urls import reverse

from conteur.dashboard.actions import page_of
from conteur.dashboard.models import HeldPage
from conteur.demo.driver import GM
from conteur.web_server import serve_wsgi
from forumsync.messages import Block, Message, Style
from forumsync.models import Forum
from forumsync.outbound import outbox
from referee import campaign_threads
from tests.browser import assert_usable
from tests.club import Club
from tests.conteur import test_browser
from tests.conteur.test_browser import go, log_in, unfold
from tests.factories import SeatFactory
from tests.imitations.themes import THEMES, UNKNOWN
from tests.imitations.themes import page_of as themed

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]

PLAY = "Jouer les messages cochés"
AUTHORS_OF_CARDS = """cards => cards.map(
    card => card.querySelector("[type=text]")?.value ?? card.querySelector("b").textContent)"""
loopback_site = test_browser.site


@pytest.fixture
def site(loopback_site):
    return loopback_site.replace("127.0.0.1", "localhost")


@pytest.fixture
def club(page, site, practice):
    """In a fight, played by hand. Its GM is logged in, and has the bookmark."""
    club = Club(practice)
    club.fight()
    Forum.objects.update(reads_by_hand=True)
    club.seat = SeatFactory(campaign=club.campaign)
    # A recorded page may name other hosts.
    page.context.route(
        lambda url: not url.startswith(("http://127.0.0.1", "http://localhost")), lambda route: route.abort()
    )
    log_in(page, site, club.seat.user.username)
    page.goto(site + reverse("admin:send_page"))
    assert_usable(page)
    club.bookmark = page.get_by_role("link", name="Envoyer à Conteur").get_attribute("href")
    return club


def serving(pages, *headers):
    """By path, or the same HTML at any."""

    def application(environ, start_response):
        body = pages if isinstance(pages, bytes) else pages.get(environ["PATH_INFO"], b"")
        start_response("200 OK", [("Content-Type", "text/html; charset=utf-8"), *headers])
        return [body]

    return serve_wsgi(application)


def tap_the_bookmark(page, club):
    with page.context.expect_page() as opened:
        page.evaluate("address => { location.href = address }", club.bookmark)
    return opened.value


def copy_the_page(page, url, then):
    page.goto(url)
    page.keyboard.press("Control+A")
    page.keyboard.press("Control+C")
    page.goto(then)
    page.get_by_label("Ce qui a été posté").focus()
    page.keyboard.press("Control+V")


def authors_shown(page):
    page.get_by_role("button", name=PLAY).wait_for()
    return [box.input_value() for box in page.locator(".pasted-head [type=text]").all()]


def by_hand(club, url):
    return campaign_threads.adopt_by_hand(club.campaign, "Ailleurs", url, lambda forum: True)


def test_a_round_goes_from_the_topic_to_the_reply_form(page, club):
    club.say("Aldric", "[quote]!fuit[/quote]Il frappe, là où ça fait mal.\n!attaque Gobelin")
    page.goto(f"{club.url}/login")
    page.fill("[name=username]", GM)
    page.fill("[name=password]", club.member(GM).password)
    with page.expect_navigation():
        page.keyboard.press("Enter")
    page.goto(club.campaign_thread.thread.url)
    tab = tap_the_bookmark(page, club)
    assert (authors_shown(tab), club.round.number) == (["Aldric"], 1)
    assert "là où ça fait mal" in tab.inner_text("main")
    [session] = (each for each in club.board.sessions.values() if each.member.name == GM)
    assert session.auth[0].encode() not in HeldPage.objects.get().data
    go(tab, PLAY)
    assert_usable(tab)
    with tab.context.expect_page() as opened:
        tab.get_by_role("link", name="Copier et ouvrir le formulaire de réponse").click()
    form = opened.value
    form.focus("[name=message]")
    form.keyboard.press("Control+V")
    with form.expect_navigation():
        form.click("form [name=post]")
    posted = club.topic(club.campaign_thread).last_post
    assert (posted.author.name, posted.text[:19], club.round.number) == (GM, "[size=16][b]Round 1", 2)
    tab = tap_the_bookmark(form, club)
    assert authors_shown(tab) == []
    go(tab, PLAY)
    assert (club.campaign_thread.thread.outgoing_posts.last().status, club.round.number) == ("sent", 2)


def test_a_gm_who_is_logged_out_loses_nothing(page, site, club):
    club.say("Aldric", "!attaque Gobelin")
    page.context.clear_cookies()
    page.goto(club.campaign_thread.thread.url)
    tab = tap_the_bookmark(page, club)
    tab.get_by_role("link", name="Se connecter").wait_for()
    assert_usable(tab)
    log_in(page, site, club.seat.user.username)
    go(tab, "Continuer")
    assert authors_shown(tab) == ["Aldric"]


def test_a_forum_that_blocks_it_says_what_to_do(page, club):
    # In a tab of its own, since this breach is expected.
    tab, told = page.context.new_page(), []
    tab.on("dialog", lambda dialog: (told.append(dialog.message), dialog.accept()))
    with serving(b"<body>Un sujet</body>", ("Content-Security-Policy", "form-action 'self'")) as url:
        tab.goto(url)
        with tab.expect_event("dialog"):
            tab.evaluate("address => { location.href = address }", club.bookmark)
    assert ("Sélectionnez toute la page" in told[0], HeldPage.objects.count()) == (True, 0)


def test_a_copied_page_is_read_by_its_markup_until_its_text_is_changed(page, site, club):
    club.board.add_post(club.practice.topic, club.practice.player, "Il frappe.")
    with serving(themed(THEMES["xenforo 2"], club.practice.topic).encode()) as url:
        there = site + page_of(by_hand(club, f"{url}/forum/threads/le-pont.1/"))
        copy_the_page(page, url, there)
        go(page, "Lire ces messages")
        assert (authors_shown(page), "!fuit" in page.locator(".preview").inner_text()) == (
            [GM, "Aldric"],
            False,
        )
        copy_the_page(page, url, there)
    page.keyboard.type("Corrigé")
    go(page, "Lire ces messages")
    assert "Corrigé" in page.locator(".preview").inner_text()


def test_a_report_is_copied_formatted_for_an_editor_that_takes_no_markup(page, site, club):
    with serving(b'<body><div id="editor" contenteditable></div></body>') as url:
        there = by_hand(club, f"{url}/topic/1-le-pont/")
        outbox.queue(there.thread, Message((Block(("Round 1",), Style.STRONG),)), "fr")
        page.goto(site + page_of(there))
        with page.context.expect_page() as opened:
            page.get_by_role("link", name="Copier et ouvrir").click()
        opened.value.focus("#editor")
        opened.value.keyboard.press("Control+V")
        assert opened.value.inner_text("#editor strong") == "Round 1"


def test_an_unknown_forum_is_taught_by_tapping_and_nothing_of_it_loads(page, site, club):
    club.board.add_post(club.practice.topic, club.practice.player, "Il arrive.")
    asked = []
    page.goto(site + page_of(by_hand(club, "")))
    page.on("request", lambda request: asked.append(request.url))
    unfold(page, "Ou envoyer la page")
    html = themed(UNKNOWN, club.practice.topic).encode()
    page.set_input_files("[type=file]", {"name": "pont.html", "mimeType": "text/html", "buffer": html})
    go(page, "Lire cette page")
    for words in ("Montrer où sont les messages", "Il arrive.", "Aldric", "Il arrive."):
        go(page, words, "link")
    go(page, "C'est bien ça")
    assert authors_shown(page) == [GM, "Aldric"]
    assert [url for url in asked if "spy" in url or not url.startswith(site)] == []


@pytest.mark.shared
@pytest.mark.parametrize("page", ["desktop"], indirect=True)
def test_the_recorded_pages_are_sent_and_pasted_with_their_authors(page, site, club, shared):
    for file in sorted((shared / "boards" / "others").glob("*.html")):
        labels = [label["author"] for label in json.loads(file.with_suffix(".labels.json").read_bytes())]
        with serving({"/": file.read_bytes()}) as url:
            there = by_hand(club, "")
            page.goto(url)
            tab = tap_the_bookmark(page, club)
            tab.locator(f'a[href^="{page_of(there)}"]').click()
            copy_the_page(page, url, site + page_of(there))
        page.get_by_role("button", name="Lire ces messages").click()
        for preview in (tab, page):
            preview.get_by_role("button", name=PLAY).wait_for()
            names = preview.eval_on_selector_all(".pasted", AUTHORS_OF_CARDS)
            assert [list(dict.fromkeys(names)).index(name) + 1 for name in names] == labels, file.name
        tab.close()
