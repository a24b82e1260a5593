"""Celery's tasks. Each only calls a use case, which is safe to run twice, late or at once."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from celery import shared_task
from django.db.models import QuerySet
from django.utils import timezone

from campaign.models import Clock
from combat.models import Encounter
from forumsync.inbound import sections
from forumsync.models import Forum, OutgoingPost
from forumsync.outbound import outbox
from referee import fights, nights, processing, rehearsals, system_time
from referee.failures import guarded
from referee.models import Heartbeat
from referee.quotas import suspended_rows
from referee.scheduler import BACKLOG_TICK, due_work

# Seconds. What is still due when a task expires is queued again by a later tick.
EXPIRES = 30
# A read that has not ended by then may have been lost with its queue, and is queued again.
LOST_AFTER = timedelta(seconds=10)
FRESH = timedelta(seconds=5)
# A send waits out its forum's gap twice. More at once would leave `conteur serve` no thread to read.
MOST_SENDERS = 24
_SENDERS = threading.BoundedSemaphore(MOST_SENDERS)
_READERS = threading.BoundedSemaphore(3)


@shared_task(name="conteur.tick")
def tick() -> None:
    previous = Heartbeat.latest()
    if not Heartbeat.beat(at_most_every=timedelta(seconds=BACKLOG_TICK / 2)):
        return
    if system_time.was_set_back(previous):
        system_time.bring_times_back()
    due = due_work()
    if due.threads:
        Forum.objects.filter(threads__in=due.threads).update(queued_until=timezone.now() + LOST_AFTER)
    for task, rows in (
        (send_posts, due.forums),
        (attend_thread, due.threads),
        (read_section, due.sections),
        (rehearse, due.rehearsals),
        (run_clock, due.clocks),
        (close_fight, due.closings),
    ):
        for row in rows:
            task.apply_async((row,), expires=EXPIRES)
    if due.backlog:
        tick.apply_async(countdown=BACKLOG_TICK, expires=EXPIRES)


@shared_task(name="conteur.attend_thread")
def attend_thread(thread_id: int) -> None:
    with _a_few_at_a_time(), guarded("thread", thread_id):
        processing.process_thread(thread_id)
    Forum.objects.filter(threads=thread_id).update(queued_until=None)
    _tick_if_there_is_news(OutgoingPost.objects.filter(thread=thread_id))


@shared_task(name="conteur.send_posts")
def send_posts(forum_id: int) -> None:
    if not _SENDERS.acquire(blocking=False):  # A later tick queues it again.
        return
    try:
        outbox.send_pending(forum_id, but_threads=suspended_rows()["thread"])
    finally:
        _SENDERS.release()


@shared_task(name="conteur.read_section")
def read_section(section_id: int) -> None:
    with guarded("section", section_id):
        sections.read_section(section_id)


@shared_task(name="conteur.rehearse")
def rehearse(rehearsal_id: int) -> None:
    rehearsals.advance(rehearsal_id)
    _tick_if_there_is_news(OutgoingPost.objects.filter(thread__rehearsal=rehearsal_id))


@shared_task(name="conteur.run_clock")
def run_clock(clock_id: int) -> None:
    for clock in Clock.objects.filter(pk=clock_id).select_related("campaign"):
        with guarded("clock", clock_id):
            nights.run_clock(clock)
        _tick_if_there_is_news(
            OutgoingPost.objects.filter(thread__campaign_thread__campaign=clock.campaign_id)
        )


@shared_task(name="conteur.close_fight")
def close_fight(encounter_id: int) -> None:
    for encounter in Encounter.objects.filter(pk=encounter_id).select_related("campaign"):
        with guarded("encounter", encounter_id):
            fights.close_if_due(encounter)


def _tick_if_there_is_news(posts: QuerySet[OutgoingPost]) -> None:
    """So that a report need not wait for beat's next tick."""
    if posts.filter(status=OutgoingPost.Status.PENDING, queued_at__gt=timezone.now() - FRESH).exists():
        tick.apply_async(countdown=BACKLOG_TICK / 2, expires=EXPIRES)


@contextmanager
def _a_few_at_a_time() -> Iterator[None]:
    """A worker's threads share one core, so a crowd of reads slows each round. None waits long, though."""
    admitted = _READERS.acquire(timeout=LOST_AFTER.total_seconds() / 2)
    try:
        yield
    finally:
        if admitted:
            _READERS.release()
