"""A restored backup has forgotten posts that the forum holds."""

import pytest

from forumsync import checks
from forumsync.adoption import adopt_topic
from forumsync.models import OutgoingPost
from forumsync.outbound import outbox
from tests.forumsync.practice_thread import message

LONG = [f"Combattant {number} " + "x" * 100 for number in range(5)]


def restore(game):
    OutgoingPost.objects.all().delete()
    outbox.doubt_all(game.forum)


def test_a_key_is_posted_once_in_a_thread_unless_cancelled(game):
    post = game.queue("Round 1", key="round 1")
    assert game.queue("Round 1", key="round 1") == post
    outbox.cancel(post)
    again = game.queue("Round 1 bis", key="round 1")
    game.send()
    assert (again.reference, game.published()) == (post.reference, ["Round 1 bis"])


def test_the_same_key_serves_in_another_thread(game):
    other = adopt_topic(f"{game.practice.url}/t2-")
    assert outbox.queue(other, message("Là"), "fr", "round 1") != game.queue("Ici", key="round 1")


def test_reads_go_on_while_posting_is_paused(game):
    outbox.doubt_all(game.forum)
    game.say("!passe")
    game.send(game.queue("Round 1"))
    assert (game.read(), game.played(), game.requests("POST")) == (True, ["!passe"], [])


def test_a_post_that_the_backup_holds_as_unsent_is_not_sent_again(game):
    post = game.queue("Round 1")
    game.send()
    # As it was when the backup was made.
    post.save()
    game.queue("Round 2")
    outbox.doubt_all(game.forum)
    checks.resume(game.forum)
    game.send()
    assert game.published() == ["Round 1", "Round 2"]


@pytest.mark.parametrize("polled", [False, True])
def test_a_report_that_is_worked_out_again_is_not_sent_again(game, polled):
    game.board.page_size = 2
    game.send(game.queue("Round 1", key="round 1"))
    game.chat(4)
    restore(game)
    if polled:
        game.read()
    post = game.queue("Round 1", key="round 1")
    game.queue("Round 2", key="round 2")
    checks.resume(game.forum)
    game.send()
    assert (game.published(), post.parts.last().remote_id) == (["Round 1", "Round 2"], 2)


def test_resuming_before_the_thread_has_been_read_posts_nothing_twice(game):
    game.send(game.queue("Round 1", key="round 1"))
    restore(game)
    checks.resume(game.forum)
    game.send(game.queue("Round 1", key="round 1"))
    assert game.published() == ["Round 1"]

    game.read()
    assert game.queue("Round 2", key="round 2").doubts == 0


def test_a_report_that_was_split_and_half_sent_is_finished(game):
    game.board.max_length = 300
    game.forum.store(hourly_cap=1)
    game.send(game.queue(*LONG, key="round 1"))
    assert len(game.published()) == 1
    restore(game)
    game.forum.store(hourly_cap=0, max_post_length=60_000)
    game.queue(*LONG, key="round 1")
    checks.resume(game.forum)
    game.send()
    assert "\n".join(game.published()).splitlines() == LONG
