"""Polling threads for posts."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from forumsync import polls
from forumsync.errors import ForumError
from forumsync.leases import Lease, LeaseLost, lease
from forumsync.models import PostVersion, Thread
from forumsync.models.troubled import NO_TROUBLE
from forumsync.paging import Pager
from forumsync.storing import store_stretch
from forumsync.stretches import Stretch
from forumsync.topic_visits import TopicVisit

logger = logging.getLogger(__name__)

SLOWEST_POLL = 10
RECHECK_EVERY = timedelta(days=1)


def due_threads() -> list[int]:
    due = Thread.objects.filter(polls.due_now(), locked=False)
    return list(due.order_by("next_read_at", "pk").values_list("pk", flat=True))


def read_thread(thread_id: int, *, back_to: int | None = None) -> bool:
    """Read a thread up to its last post, and say whether that is done. Trouble is stored, not raised.

    `back_to` is a remote post id: every page since that post's is read again, for edits.
    On a busy host, or with many pages to go, the rest is left for a later call.
    """
    if Thread.objects.filter(polls.READ_BY_HAND, pk=thread_id).exists():
        return True
    with lease(Thread, thread_id, "reading_until") as held:
        thread = Thread.objects.select_related("forum").filter(pk=thread_id, forum__paused=False).first()
        if not held or thread is None or not thread.forum.bot_reads:
            return False
        try:
            return _read(thread, held, back_to)
        except LeaseLost:
            logger.warning("Thread %s: another worker took over", thread_id)
            return False


def playable_versions(thread: Thread) -> QuerySet[PostVersion]:
    """What others wrote, edited or deleted since the thread's start, in the order it was seen."""
    versions = PostVersion.objects.filter(
        post__thread=thread, post__from_bot=False, post__remote_id__gt=F("post__thread__starts_after")
    )
    return versions.select_related("post").order_by("pk")


def _read(thread: Thread, held: Lease, back_to: int | None) -> bool:
    started = timezone.now()
    rechecks = thread.recheck_from is not None and thread.rechecked_at <= started - RECHECK_EVERY
    if rechecks:
        back_to = min(post_id for post_id in (back_to, thread.recheck_from) if post_id is not None)
    visit = TopicVisit(thread, held, patient=False)
    try:
        stretch = Pager(thread, visit).read_news(back_to)
    except ForumError as error:
        held.renew()
        polls.put_off(thread, visit, error)
        return False
    with transaction.atomic():
        held.renew()
        _start_anew_after_play_by_hand(thread)
        store_stretch(thread, stretch)
        thread.store(
            **NO_TROUBLE,
            title=stretch.title[:300] or thread.title,
            url=visit.engine.page_address(visit.topic, 0),
            rechecked_at=started if rechecks else thread.rechecked_at,
        )
        _record_progress(thread, stretch, started)
    polls.clear_trouble(thread.forum)
    logger.debug("Thread %s: read up to post #%s", thread.pk, max(stretch.posts, default=None))
    return stretch.reaches_the_end


def _start_anew_after_play_by_hand(thread: Thread) -> None:
    """Such a thread starts at 0, and the bot would play all that the GM had left out."""
    if (
        thread.starts_after == 0
        and thread.posts.exists()
        and not thread.posts.exclude(page_offset=None).exists()
    ):
        thread.store(starts_after=None)


def _record_progress(thread: Thread, stretch: Stretch, started: datetime) -> None:
    if not stretch.reaches_the_end:
        thread.store(resume_at=stretch.offsets[-1], locked=False, next_read_at=timezone.now())
        return
    Thread.objects.filter(pk=thread.pk, starts_after=None).update(starts_after=max(stretch.posts, default=0))
    # Not the end of the read: only what was posted before its start is sure to have been seen.
    thread.store(resume_at=None, locked=stretch.locked, last_read_at=started, next_read_at=_next_poll(thread))


def _next_poll(thread: Thread) -> datetime:
    """Each day of silence adds one interval."""
    now = timezone.now()
    latest = PostVersion.objects.filter(post__thread=thread).values_list("seen_at", flat=True).last()
    quiet_days = max((now - latest).days, 0) if latest else 0
    return now + timedelta(seconds=thread.forum.poll_interval * min(1 + quiet_days, SLOWEST_POLL))
