from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import transaction
from django.utils import timezone

from forumsync import pacing
from forumsync.adoption import adopt_topic
from forumsync.errors import ForumError
from forumsync.inbound.threads import read_thread
from forumsync.models import Host
from forumsync.outbound import outbox
from tests.forumsync.practice_thread import PracticeThread, due_threads
from tests.practice import Hold, Status, running_practice


def another_thread(game):
    topic = game.board.add_topic("Autre", game.practice.gm, "…")
    return adopt_topic(game.practice.url + topic.path)


@pytest.mark.django_db(transaction=True)
def test_workers_share_one_gap_between_requests(game, at_once):
    game.forum.store(request_gap=0.1)
    threads = [another_thread(game) for _ in range(4)]
    started = timezone.now()
    assert all(at_once(*[lambda pk=thread.pk: read_thread(pk) for thread in threads]))
    # A busy machine may delay a request, but none may leave before its turn.
    arrivals = sorted(request.at for request in game.practice.requests)
    assert [at >= started + timedelta(seconds=0.1 * turn) for turn, at in enumerate(arrivals)] == [True] * 4


def test_the_gap_runs_from_the_end_of_a_slow_answer(game):
    game.forum.store(request_gap=3)
    game.practice.inject(lambda: game.wait(seconds=20), "GET", "/t")
    game.read()
    assert Host.objects.get().next_request_at >= game.practice.requests[0].at + timedelta(seconds=23)


def test_a_poll_is_put_off_rather_than_wait_long_for_its_turn(game):
    game.forum.store(request_gap=30)
    assert [game.read(), game.read(), len(game.requests()), game.thread.trouble] == [True, False, 1, ""]
    assert due_threads() == []
    game.wait(seconds=31)
    assert (due_threads(), game.read()) == ([game.thread.pk], True)


def test_a_send_is_put_off_on_a_crowded_host_and_that_is_no_failure(game):
    game.forum.store(request_gap=3)
    Host.objects.update(next_request_at=timezone.now() + timedelta(seconds=100))
    post = game.queue("Round 1")
    game.send(post)
    assert (game.requests(), post.trouble, post.failures, outbox.forums_with_due_posts()) == ([], "", 0, [])


@pytest.mark.django_db(transaction=True)
def test_a_forum_that_hangs_ties_up_one_worker_and_no_other_forum(game, at_once):
    game.forum.store(request_gap=0.01)
    neighbour, hold = another_thread(game), Hold()
    game.practice.inject(hold, "GET", "/t1")

    def meanwhile():
        assert hold.arrived.wait(10)
        game.wait(seconds=pacing.SLOW_ANSWER + 1)
        with running_practice() as practice:
            other = PracticeThread(practice, game.clock)
            other.send(other.queue("Ailleurs"))
            outcome = read_thread(neighbour.pk), len(game.requests()), other.published()
        hold.release.set()
        return outcome

    assert at_once(lambda: read_thread(game.thread.pk), meanwhile) == [True, (False, 1, ["Ailleurs"])]


def test_retry_after_holds_back_every_thread_and_post_of_that_host(game):
    neighbour = another_thread(game)
    game.practice.inject(Status(429, retry_after=7200), "GET", "/t")
    game.read()
    game.send_later(game.queue("Round 1"), seconds=7000)
    assert (read_thread(neighbour.pk), due_threads(), len(game.requests())) == (False, [], 1)
    game.send_later(seconds=201)
    assert (game.published(), game.thread.pk in due_threads()) == (["Round 1"], True)


def test_a_retry_after_that_comes_during_the_wait_is_honoured(db, monkeypatch):
    later = timezone.now() + timedelta(seconds=30)
    Host.objects.create(address="marches.invalid:443", next_request_at=later)
    monkeypatch.setattr(pacing.time, "sleep", lambda seconds: Host.objects.update(retry_after=later))
    with pytest.raises(ForumError) as refusal, pacing.take_turn("marches.invalid:443", 3, patient=True):
        pass
    assert refusal.value.code == "rate_limited"


def test_no_request_is_made_inside_a_transaction(game):
    with pytest.raises(RuntimeError, match="durable"), transaction.atomic():
        game.read()
    assert game.requests() == []


def test_a_turn_that_was_booked_behind_a_late_request_still_leaves_the_whole_gap(game, monkeypatch):
    game.forum.store(request_gap=3)
    Host.objects.update(next_request_at=timezone.now() + timedelta(seconds=2))
    answered_at = timezone.now() + timedelta(seconds=1)

    def sleep(seconds):
        Host.objects.update(answered_at=answered_at)
        game.wait(seconds=seconds)

    monkeypatch.setattr(pacing, "time", SimpleNamespace(sleep=sleep))
    assert game.read()
    assert game.practice.requests[0].at >= answered_at + timedelta(seconds=3)
