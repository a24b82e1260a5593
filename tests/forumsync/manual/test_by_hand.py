from datetime import timedelta

import pytest

from forumsync.errors import ForumError
from forumsync.inbound.threads import playable_versions, read_thread
from forumsync.manual import by_hand
from forumsync.outbound import outbox
from tests.forumsync.practice_thread import due_threads, message

pytestmark = pytest.mark.django_db

ROUND = "Aldric :\n!attaque Orque\n\nÉloïse a écrit :\n!passe"
ORDERS = [("Aldric", "!attaque Orque"), ("Éloïse", "!passe")]


@pytest.fixture
def thread():
    return by_hand.new_thread("Le gué")


def played(thread):
    return [(version.post.author_name, version.text) for version in playable_versions(thread)]


def report(thread):
    return outbox.queue(thread, message("Round 1"), "fr")


def test_a_thread_by_hand_is_never_polled_and_its_reports_wait_for_the_gm(thread):
    assert (due_threads(), read_thread(thread.pk), thread.last_read_at) == ([], True, None)
    assert (report(thread).status, outbox.forums_with_due_posts()) == ("by_hand", [])
    by_hand.mark_complete(thread)
    assert thread.last_read_at is not None


@pytest.mark.parametrize(
    ("url", "engine"), [("salon.invalid/sujet/12", ""), ("https://marches.invalid/t3-x", "forumactif")]
)
def test_any_address_will_do_and_gives_one_thread(url, engine):
    thread = by_hand.new_thread("Le gué", url)
    assert (thread.forum.engine, thread.forum.bot_reads, due_threads()) == (engine, False, [])
    assert by_hand.new_thread("Encore", url) == thread


@pytest.mark.parametrize(
    "url", ["javascript:alert(1)", "le sujet d'hier", "https://a.invalid/" + "x" * 600], ids=range(3)
)
def test_what_is_no_address_is_refused(url):
    with pytest.raises(ForumError) as refusal:
        by_hand.new_thread("Le gué", url)
    assert refusal.value.code == "not_an_address"


def test_nothing_is_pasted_where_the_bot_reads(adopted):
    for attempt in (
        lambda: by_hand.add_pasted(adopted.thread, ROUND),
        lambda: by_hand.new_thread("", adopted.thread.url),
    ):
        with pytest.raises(ForumError) as refusal:
            attempt()
        assert refusal.value.code == "not_by_hand"


def test_a_post_is_added_without_its_quotes_and_once(thread):
    post = by_hand.add_post(thread, " Aldric ", "[quote]!fuis[/quote]\r\n!passe")
    assert (post.remote_id, by_hand.add_post(thread, "aldric", "!passe")) == (1, None)
    assert (played(thread), thread.last_read_at is not None) == ([("Aldric", "!passe")], True)


def test_pasting_twice_is_harmless_even_if_the_first_paste_ended_the_round(thread):
    assert len(by_hand.add_pasted(thread, ROUND)) == 2
    report(thread)
    assert (by_hand.add_pasted(thread, ROUND), played(thread)) == ([], ORDERS)


def test_a_longer_paste_adds_only_what_is_new(thread):
    by_hand.add_pasted(thread, ROUND)
    by_hand.add_pasted(thread, f"{ROUND}\nAldric :\n!fuis")
    assert played(thread) == [*ORDERS, ("Aldric", "!fuis")]


def test_a_player_may_go_back_to_an_earlier_order(thread):
    for order in ("!passe", "!fuis", "!passe"):
        by_hand.add_post(thread, "Aldric", order)
    assert len(played(thread)) == 3


@pytest.mark.parametrize("confirmed", [True, False])
def test_the_same_orders_in_a_later_round_are_new_posts(thread, clock, confirmed):
    by_hand.add_pasted(thread, ROUND)
    post = report(thread)
    if confirmed:
        outbox.confirm_sent(post)
    else:
        clock.shift(timedelta(hours=1))
    by_hand.add_pasted(thread, ROUND)
    by_hand.add_pasted(thread, ROUND)
    assert played(thread) == ORDERS * 2


@pytest.mark.parametrize("earlier", ["", ROUND])
def test_a_paste_that_holds_the_report_marks_it_as_published(thread, earlier):
    by_hand.add_pasted(thread, ROUND)
    post = report(thread)
    for _ in range(2):
        by_hand.add_pasted(thread, f"{earlier}\nMJ :\nréf. {post.reference}\n{ROUND}")
    post.refresh_from_db()
    assert played(thread) == [*ORDERS, ("MJ", f"réf. {post.reference}"), *ORDERS]
    assert (post.status, post.parts.last().remote_id) == ("sent", 3)


@pytest.mark.django_db(transaction=True)
def test_a_double_click_adds_each_post_once(thread, at_once):
    at_once(*[lambda: by_hand.add_pasted(type(thread).objects.get(), ROUND)] * 2)
    assert played(thread) == ORDERS
