"""Polling threads for posts."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from forumsync.errors import ForumError
from forumsync.leases import Lease, LeaseLost, lease, unleased
from forumsync.models import PostVersion, Thread
from forumsync.models.troubled import NO_TROUBLE
from forumsync.paging import Stretch, read_news
from forumsync.storing import store_posts
from forumsync.visits import Visit

SLOWEST_POLL = 10


def due_threads() -> list[int]:
    due = Thread.objects.filter(
        unleased("reading_until"), next_read_at__lte=timezone.now(), locked=False, forum__paused=False
    )
    return list(due.order_by("next_read_at", "pk").values_list("pk", flat=True))


def read_thread(thread_id: int, *, back_to: int | None = None) -> bool:
    """Read a thread up to its last post, and say whether that worked. Trouble is stored, not raised.

    `back_to` is a remote post id: every page since that post's is read again, for edits.
    """
    with lease(Thread, thread_id, "reading_until") as held:
        thread = Thread.objects.select_related("forum").filter(pk=thread_id, forum__paused=False).first()
        if not held or thread is None:
            return False
        try:
            return _read(thread, held, back_to)
        except LeaseLost:
            return False


def playable_versions(thread: Thread) -> QuerySet[PostVersion]:
    """What others wrote, edited or deleted since the thread's start, in the order it was seen."""
    versions = PostVersion.objects.filter(
        post__thread=thread, post__from_bot=False, post__remote_id__gt=F("post__thread__starts_after")
    )
    return versions.select_related("post").order_by("pk")


def _read(thread: Thread, held: Lease, back_to: int | None) -> bool:
    started = timezone.now()
    visit = Visit(thread, held)
    try:
        stretch = read_news(thread, visit, back_to)
    except ForumError as error:
        held.renew()
        visit.pause_if_needed(error)
        thread.store_trouble(error, next_read_at=thread.retry_time(error, thread.forum.poll_interval))
        return False
    with transaction.atomic():
        held.renew()
        store_posts(thread, stretch)
        _record_read(thread, stretch, visit.engine.page_address(visit.topic, 0), started)
    return True


def _record_read(thread: Thread, stretch: Stretch, url: str, started: datetime) -> None:
    Thread.objects.filter(pk=thread.pk, starts_after=None).update(starts_after=max(stretch.posts, default=0))
    thread.store(
        **NO_TROUBLE,
        title=stretch.title[:300] or thread.title,
        url=url,
        locked=stretch.locked,
        # Not the end of the read: only what was posted before its start is sure to have been seen.
        last_read_at=started,
        next_read_at=_next_poll(thread),
    )


def _next_poll(thread: Thread) -> datetime:
    """Each day of silence adds one interval."""
    now = timezone.now()
    latest = PostVersion.objects.filter(post__thread=thread).values_list("seen_at", flat=True).last()
    quiet_days = max((now - latest).days, 0) if latest else 0
    return now + timedelta(seconds=thread.forum.poll_interval * min(1 + quiet_days, SLOWEST_POLL))
