"""The bot as a guest, on the engines that it only reads."""

from contextlib import ExitStack
from dataclasses import replace

import pytest

from forumsync import checks
from forumsync.adoption import adopt_topic, follow_lead, look_at
from forumsync.engines import recognise_lead
from forumsync.errors import ForumError
from forumsync.inbound.threads import playable_versions, read_thread
from forumsync.manual import by_hand
from forumsync.models import Forum
from forumsync.outbound import outbox
from forumsync.sessions import engine_and_topic
from tests.forumsync.practice_thread import message
from tests.imitations.themes import THEMES, UNKNOWN, VBULLETIN_5, software
from tests.practice import running_practice

REWRITTEN = replace(
    THEMES["xenforo 2"], first="/jeux.3/le-pont.1.html", later="/jeux.3/le-pont.1-page-{page}.html"
)
ODD = {"vbulletin 5": VBULLETIN_5, "xenforo, rewritten": REWRITTEN, "unknown": UNKNOWN}
SELECTORS = {
    "post_selector": ".billet",
    "author_selector": ".nom",
    "body_selector": ".prose",
    "ignore_selector": ".paraphe",
}


@pytest.fixture
def serve(db, clock):
    with ExitStack() as stack:

        def serve(theme):
            practice = stack.enter_context(running_practice(software(theme)))
            Forum.objects.create(base_url=f"{practice.url}/", request_gap=0)
            return practice

        yield serve


def follow(practice, theme, url=None):
    url = url or practice.topic_url
    thread = adopt_topic(url) if theme in THEMES.values() else adopt_topic(*look_at(url, may_visit=True))
    thread.forum.store(request_gap=0, **SELECTORS if theme.engine == "unknown" else {})
    return thread


def read(thread):
    done = read_thread(thread.pk)
    thread.refresh_from_db()
    return done


def say(practice, count):
    topic = practice.topic
    return [
        practice.board.add_post(topic, practice.player, f"Message {len(topic.posts) + 1}")
        for _ in range(count)
    ]


def played(thread):
    return [None if version.deleted else version.text for version in playable_versions(thread)]


@pytest.mark.parametrize("theme", (THEMES | ODD).values(), ids=THEMES | ODD)
def test_pages_are_followed_through_an_edit_and_a_deletion(serve, clock, theme):
    practice = serve(theme)
    thread = follow(practice, theme)
    assert read(thread), thread.trouble_text
    posts = say(practice, 9)
    assert read(thread), thread.trouble_text
    practice.requests.clear()
    assert read(thread)
    # An odd address needs its first page, for the link to the second.
    assert len(practice.requests) == 1 + (theme in ODD.values())
    posts[-2].text = "Corrigé"
    practice.board.delete_post(posts[-1])
    assert not read(thread)
    clock.shift(120)
    assert read(thread), thread.trouble_text
    assert played(thread) == [*(f"Message {number}" for number in range(2, 11)), None, "Corrigé"]
    assert (thread.forum.engine, thread.title) == (theme.engine, "Le Vieux Pont")


@pytest.mark.parametrize("theme", [theme for theme in THEMES.values() if theme.reply], ids=lambda t: t.first)
def test_reports_are_left_to_the_gm_with_the_way_to_the_reply_form(serve, theme):
    practice = serve(theme)
    thread = follow(practice, theme)
    engine, topic = engine_and_topic(thread)
    assert outbox.queue(thread, message("Round 1"), "fr").status == "by_hand"
    assert engine.reply_address(topic) == practice.url + theme.reply
    with pytest.raises(ForumError, check=lambda error: error.code == "read_only"):
        checks.try_login(thread.forum)


@pytest.mark.parametrize("theme", ODD.values(), ids=ODD)
def test_any_page_of_an_odd_address_gives_one_thread(serve, theme):
    practice = serve(theme)
    say(practice, 4)
    later = practice.url + theme.later.format(page=2, offset=3)
    assert follow(practice, theme, later) == follow(practice, theme)


def test_an_address_that_phpbb_could_have_too_is_settled_by_its_page(serve):
    theme = replace(THEMES["invision 4"], first="/topic/1-round-3/")
    practice = serve(theme)
    say(practice, 1)[0].text = "Voir viewtopic.php?t=3"
    address = follow_lead(*recognise_lead(practice.topic_url), may_visit=True, may_log_in=False)
    thread = adopt_topic(address)
    assert (thread.forum.engine, thread.topic_id) == ("invision", 1)


@pytest.mark.parametrize("theme", [THEMES["vbulletin 3"], UNKNOWN], ids=["newest first", "nested"])
def test_posts_out_of_order_stop_the_reading(serve, theme):
    practice = serve(theme)
    say(practice, 2)
    practice.topic.posts[1:] = practice.topic.posts[:0:-1]
    thread = follow(practice, theme)
    assert (read(thread), thread.trouble) == (False, "out_of_order")


def test_posts_with_no_number_stop_the_reading(serve):
    theme = replace(UNKNOWN, post=UNKNOWN.post.replace(' id="b{id}"', ""))
    thread = follow(serve(theme), theme)
    assert (read(thread), thread.trouble) == (False, "no_post_numbers")


def test_numbers_that_turn_out_to_be_ranks_play_nothing_again(serve):
    practice = serve(UNKNOWN)
    thread = follow(practice, UNKNOWN)
    assert read(thread)
    gone, kept = say(practice, 2)
    assert read(thread)
    practice.board.delete_post(gone)
    kept.id = gone.id
    assert (read(thread), thread.trouble) == (False, "no_post_numbers")
    assert played(thread) == ["Message 2", "Message 3"]


@pytest.mark.parametrize("folder", ["", "/forum"])
def test_a_topic_entered_before_its_address_was_understood_is_not_entered_twice(db, folder):
    url = f"https://jeu.example{folder}/threads/le-pont.7/"
    forum = Forum.objects.create(base_url="https://jeu.example/", reads_by_hand=True, posts_by_hand=True)
    older = forum.threads.create(url=url, starts_after=0)
    assert by_hand.new_thread("Le pont", f"{url}page-2") == adopt_topic(url) == older


def test_a_forum_that_has_been_read_keeps_its_engine(db):
    thread = adopt_topic("https://jeu.example/threads/le-pont.7/")
    assert adopt_topic("https://jeu.example/viewtopic.php?t=8").forum.engine == "phpbb"
    thread.posts.create(remote_id=1)
    with pytest.raises(ForumError, check=lambda error: error.code == "other_engine"):
        adopt_topic("https://jeu.example/showthread.php?tid=7")
