import threading
from datetime import timedelta

import pytest
from django.utils import timezone

from conteur import worker
from forumsync.http.addresses import host_and_port
from forumsync.messages import Block, Message
from forumsync.models import Forum, Host, Thread
from forumsync.outbound import outbox
from referee import tasks
from referee.scheduler import due_work


@pytest.fixture
def crowded(club):
    """Two threads are overdue on a forum with manners, and a post is waiting."""
    club.open_thread("La tour", "Une porte grince.")
    Forum.objects.update(request_gap=3)
    outbox.queue(club.campaign_thread.thread, Message((Block(("Bonjour",)),)), "fr")
    return club


def test_a_forum_reads_one_thread_at_a_time_and_its_posts_yield_but_not_for_ever(crowded):
    due = due_work()
    assert (due.threads, due.forums, due.backlog) == ([crowded.campaign_thread.thread_id], [], True)
    crowded.traveller.shift(timedelta(seconds=61))
    assert due_work().forums == [crowded.campaign_thread.thread.forum_id]


def test_with_nothing_to_read_a_post_goes_at_once(crowded):
    Thread.objects.update(next_read_at=timezone.now() + timedelta(minutes=2))
    due = due_work()
    assert (due.threads, due.forums, due.backlog) == ([], [crowded.campaign_thread.thread.forum_id], False)


def test_no_worker_is_sent_to_wait_for_a_host_s_turn(crowded):
    Host.objects.create(
        address=host_and_port(crowded.url), next_request_at=timezone.now() + timedelta(seconds=3)
    )
    assert (due_work().threads, due_work().backlog) == ([], True)


def test_a_forum_whose_read_is_in_the_queue_gets_no_other_until_that_one_seems_lost(crowded):
    Forum.objects.update(queued_until=timezone.now() + timedelta(seconds=10))
    assert due_work().threads == []
    crowded.traveller.shift(timedelta(seconds=11))
    assert due_work().threads == [crowded.campaign_thread.thread_id]


def test_sends_leave_a_worker_some_threads_to_read_with(crowded, monkeypatch):
    assert tasks.MOST_SENDERS < worker.THREADS
    forum = crowded.campaign_thread.thread.forum
    forum.store(request_gap=0)
    monkeypatch.setattr(tasks, "_SENDERS", senders := threading.BoundedSemaphore(1))
    with senders:
        tasks.send_posts(forum.pk)
    assert (crowded.new_posts(), outbox.forums_with_due_posts()) == ([], [forum.pk])
    tasks.send_posts(forum.pk)
    assert (crowded.new_posts(), senders.acquire(blocking=False)) == (["Bonjour"], True)
