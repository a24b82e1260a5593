"""Polling threads for posts."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from forumsync.inbound import listings, polling
from forumsync.inbound.thread_read import Outcome, ThreadRead
from forumsync.leases import Lease, LeaseLost, lease
from forumsync.models import OutgoingPost, PostVersion, SkippedPage, Thread
from queries.prepared import prepared

logger = logging.getLogger(__name__)


def due_for_a_poll() -> Q:
    return polling.due_now() & Q(locked=False)


def read_thread(thread_id: int, *, back_to: int | None = None, at_deadline: bool = False) -> bool:
    """Read a thread in full, up to its last post, and say whether that is done. See `ThreadRead`."""
    if Thread.objects.filter(polling.READ_BY_HAND, pk=thread_id).exists():
        return True
    with leased(thread_id) as held:
        if (
            held
            and (thread := next(iter(_loaded(thread_id, timezone.now())), None))
            and thread.forum.bot_reads
        ):
            return ThreadRead(thread, held).run(back_to, at_deadline).is_whole
    return False


@contextmanager
def leased(thread_id: int) -> Iterator[Lease | None]:
    """None if another worker has the thread. If one takes over, the block just ends."""
    with lease(Thread, thread_id, "reading_until") as held:
        try:
            yield held
        except LeaseLost:
            logger.warning("Thread %s: another worker took over", thread_id)


def to_be_read(now: datetime) -> QuerySet[Thread]:
    """With what spares a poll its rarer queries."""
    waiting = OutgoingPost.objects.filter(
        thread=OuterRef("pk"), status__in=(OutgoingPost.Status.HELD, *OutgoingPost.IN_PROGRESS)
    )
    return Thread.objects.select_related("forum").annotate(
        has_waiting_posts=Exists(waiting),
        has_skipped_pages=Exists(SkippedPage.objects.filter(thread=OuterRef("pk"))),
        has_neighbours=listings.enough_neighbours(now),
    )


@prepared
def _loaded(thread: int, now: datetime) -> QuerySet[Thread]:
    return to_be_read(now).filter(pk=thread)


def poll(thread: Thread, held: Lease, in_play_from: int | None) -> Outcome:
    """The routine read of one of `to_be_read`, by the cheapest means."""
    if thread.section_url and getattr(thread, "has_neighbours", None) and not thread.forum.paused:
        listings.poll_list(thread, held)
        return Outcome()
    return ThreadRead(thread, held, is_routine=True, in_play_from=in_play_from).run()


def playable_versions(thread: Thread | int) -> QuerySet[PostVersion]:
    """What others wrote, edited or deleted since the thread's start, in the order it was seen."""
    number = OuterRef("post__remote_id")
    skipped = SkippedPage.objects.filter(thread=thread, after_post__lt=number, before_post__gt=number)
    versions = PostVersion.objects.filter(
        ~Exists(skipped),
        post__thread=thread,
        post__from_bot=False,
        post__erased=False,
        post__remote_id__gt=F("post__thread__starts_after"),
    )
    return versions.select_related("post").order_by("pk")
