"""A GM on a forum that the bot only reads, or does not know."""

import io
from dataclasses import replace
from datetime import timedelta

import pytest

from forumsync.engines import saved_file
from forumsync.models import Forum, Thread
from referee import campaign_threads
from referee.models import Heartbeat
from tests.conteur.dashboard.test_first_run import newcomer, role  # noqa: F401
from tests.factories import AccountFactory
from tests.imitations.discourse import Discourse
from tests.imitations.themes import THEMES, UNKNOWN, page_of, software
from tests.practice import BOT_PASSWORD, running_practice
from tests.visitor import gm_of

pytestmark = pytest.mark.journey
PICK, PLAY = "Montrer où sont les messages", "Jouer les messages cochés"


def point_at_the_posts(gm):
    gm.follow("Il arrive").follow("Aldric").follow("Il arrive")
    return gm.follow("Écarter").follow("Devise").press("C'est bien ça")


def upload(gm, html):
    return gm.press("Lire cette page", page=io.BytesIO(html.encode()))


def test_a_forum_that_is_only_read_is_set_up_with_no_account(newcomer):  # noqa: F811
    with running_practice(software(THEMES["xenforo 2"])) as practice:
        practice.board.add_post(practice.topic, practice.player, "Il arrive.")
        assert "Il arrive." in newcomer.press("Suivre ce sujet", url=practice.topic_url).text
    assert newcomer.follow("Continuer").page.h1.text == "Quelques règles"
    Heartbeat.beat(timedelta())
    newcomer.press("Continuer").press("Terminer", **{role("Aldric"): "new", role("Maître du jeu"): "gm"})
    assert "vous copierez ses comptes rendus" in newcomer.text
    assert "le bot lit en invité" in newcomer.open(Forum.objects.get()).text
    assert not newcomer.offers("Enregistrer et tester le compte")


def test_discourse_asks_for_a_key(newcomer):  # noqa: F811
    save = "Enregistrer et tester le compte"
    with running_practice(Discourse) as practice:
        assert (
            "Clé d'API" in newcomer.press("Suivre ce sujet", url=practice.topic_url).follow("Continuer").text
        )
        assert "ou cette clé d'API" in newcomer.press(save, bot_username="Conteur", password="faux").text
        newcomer.press(save, password=BOT_PASSWORD)
    assert (Forum.objects.get().bot_posts, Forum.objects.get().paused) == (True, False)


def test_an_unknown_forum_is_visited_on_the_gms_word_and_read_after_three_taps(newcomer):  # noqa: F811
    with running_practice(software(UNKNOWN)) as practice:
        practice.board.add_post(practice.topic, practice.player, "Il arrive.")
        newcomer.press("Suivre ce sujet", url=practice.topic_url)
        assert (practice.requests, Forum.objects.count()) == ([], 0)
        point_at_the_posts(newcomer.press("Laisser le bot examiner cette page").press(PICK))
    assert newcomer.page.h1.text == "Ses messages"
    posts = Thread.objects.get().posts.all()
    assert [(post.author_name, post.versions.get().text) for post in posts] == [
        ("Maître du jeu", "La brume monte de la rivière."),
        ("Aldric", "Il arrive."),
    ]


@pytest.fixture
def by_hand(club):
    """A thread with no address, under the forum that all such threads share. Aldric plays there."""
    there = campaign_threads.adopt_by_hand(club.campaign, "Ailleurs", "", lambda forum: True)
    account = AccountFactory(campaign=club.campaign, forum=there.thread.forum, name="Aldric", member_id="")
    account.characters.add(club.hero("Aldric"))
    club.board.add_post(club.practice.topic, club.practice.player, "Il arrive.\nMJ : un doute\n!lance 1d6")
    return there


@pytest.mark.parametrize("numbered", [True, False])
def test_an_unknown_page_is_played_once_after_three_taps(gm, club, by_hand, numbered):
    theme = UNKNOWN if numbered else replace(UNKNOWN, post=UNKNOWN.post.replace(' id="b{id}"', ""))
    html = page_of(theme, club.practice.topic)
    assert "ne trouve aucun message" in upload(gm.open(by_hand), html).text
    point_at_the_posts(gm.follow(PICK)).press(PLAY)
    upload(gm, html).press(PLAY)
    texts = by_hand.thread.posts.values_list("versions__text", flat=True)
    assert list(texts) == ["La brume monte de la rivière.", "Il arrive.\nMJ : un doute\n!lance 1d6"]
    assert (by_hand.thread.outgoing_posts.count(), Forum.objects.get(base_url="").body_selector) == (1, "")


def test_two_topics_that_each_count_from_one_are_both_played(gm, club, by_hand):
    second = campaign_threads.adopt_by_hand(club.campaign, "Plus loin", "", lambda forum: True)
    for there in (by_hand, second):
        upload(gm.open(there), page_of(UNKNOWN, club.practice.topic))
        point_at_the_posts(gm.follow(PICK)).press(PLAY)
        assert there.thread.outgoing_posts.count() == 1


def test_a_page_is_shown_as_words_alone(gm, club, by_hand):
    club.practice.topic.last_post.text = "<script>alert(1)</script>"
    html = page_of(UNKNOWN, club.practice.topic).replace("<i>", '<i onclick="spy()" style="color: red">')
    upload(gm.open(by_hand), html).follow(PICK)
    assert ("<script>alert(1)</script>" in gm.text, b"spy" in gm.content) == (True, False)
    assert {tag.name for tag in gm.page.select(".words *")} == {"p", "a"}


def test_taps_that_make_no_sense_say_so(gm, club, by_hand):
    start = upload(gm.open(by_hand), page_of(UNKNOWN, club.practice.topic)).follow(PICK).address
    for taps in ("&post=9999", "&post=0&author=0&text=0", "&post=1&author=2&text=9999"):
        assert "ne semblent pas appartenir" in gm.open(start + taps).text


def test_a_co_gm_who_plays_cannot_point_at_posts(gm, club, by_hand):
    start = upload(gm.open(by_hand), page_of(UNKNOWN, club.practice.topic)).follow(PICK).address
    assert "Seul un MJ" in gm_of(club.campaign, sees_secrets=False).open(start).text


def copy(gm, html, text="Le texte de la page", **fields):
    return gm.press("Lire ces messages", text=text, html=html, **fields)


def ticks(gm):
    return [box.has_attr("checked") for box in gm.page.select(".pasted [type=checkbox]")]


@pytest.mark.parametrize(("url", "ticked"), [(f"https://jeu.example{UNKNOWN.first}", True), ("", False)])
def test_a_copy_of_a_later_page_is_read_by_the_same_taps(gm, club, by_hand, url, ticked):
    by_hand.thread.store(url=url)
    copy(gm.open(by_hand), page_of(UNKNOWN, club.practice.topic))
    point_at_the_posts(gm.follow(PICK)).press(PLAY)
    club.board.add_post(club.practice.topic, club.practice.player, "!lance 1d8")
    copy(gm, page_of(UNKNOWN, club.practice.topic, 2, size=2, site="https://jeu.example"))
    assert [each.text for each in gm.page.select(".pasted .orders code")] == ["!lance 1d8"]
    assert (ticks(gm), "d'un autre sujet" in gm.text) == ([ticked], not ticked)


def test_another_forums_page_overwrites_no_post(gm, club, by_hand):
    theme, topic = THEMES["xenforo 2"], club.practice.topic

    def page_on(site):
        return saved_file(page_of(theme, topic), site + theme.first).decode()

    upload(gm.open(by_hand), page_on("https://jeu.example")).press(PLAY)
    assert "Déjà lu" in upload(gm, page_on("https://nouvelle-adresse.example")).text
    for post in topic.posts:
        post.text = f"Ailleurs, n° {post.id}.\n!lance 1d{post.id + 3}"
    assert ticks(upload(gm.open(by_hand), page_on("https://autre.example"))) == [False, False]
    gm.press(PLAY, post0="on")
    assert [post.versions.count() for post in by_hand.thread.posts.all()] == [1, 1, 1]


def test_an_early_page_says_so_and_makes_nobody_late(gm, club, by_hand):
    by_hand.thread.store(title=club.practice.topic.title)
    html = page_of(THEMES["xenforo 2"], club.practice.topic, size=1)
    assert "pas la dernière page" in upload(gm.open(by_hand), html).text
    gm.press(PLAY)
    assert Thread.objects.get(pk=by_hand.thread_id).last_read_at is None
    html = page_of(THEMES["xenforo 2"], club.practice.topic, 2, size=1)
    assert "pas la dernière page" not in upload(gm, html).text
    gm.press(PLAY)
    assert Thread.objects.get(pk=by_hand.thread_id).last_read_at is not None


@pytest.mark.parametrize("author", ["", "Aldric"])
@pytest.mark.parametrize(("tag", "ticked"), [("blockquote", False), ("p", True)])
def test_an_order_that_the_clipboard_shows_as_quoted_is_not_ticked(gm, by_hand, author, tag, ticked):
    text = "Aldric :\n" * (not author) + "!lance 1d4\nBien joué."
    copy(gm.open(by_hand), f"<{tag}>!lance 1d4</{tag}><p>Bien joué.</p>", text, author=author)
    assert ticks(gm) == [ticked]


@pytest.mark.parametrize("start", [b"\x89PNG\r\n", b"\xff\xd8\xff\xe0", b"%PDF-1.7", b"\0\0\0\x18ftypheic"])
def test_a_screenshot_is_not_taken_for_an_unknown_forum(gm, by_hand, start):
    gm.open(by_hand).press("Lire cette page", page=io.BytesIO(start + b"<p>abc"))
    assert ("une image ou un document" in gm.text, PICK in gm.text) == (True, False)


def test_a_copy_that_does_not_read_as_it_was_taught_is_doubted(gm, club, by_hand):
    copy(gm.open(by_hand), page_of(UNKNOWN, club.practice.topic))
    assert gm.page.select_one(".preview a.main").text == PICK
    point_at_the_posts(gm.follow(PICK)).press(PLAY)
    club.practice.topic.last_post.text = "!lance 1d12"
    copy(gm, page_of(THEMES["xenforo 2"], club.practice.topic))
    assert (any(ticks(gm)), "d'un autre forum" in gm.text) == (False, True)
