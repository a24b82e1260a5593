"""A routine read is one that nobody asked for. A sub-forum's list, or "not modified", may answer it.

Neither is sure to show an edit, so each thread is also read in full now and then.
"""

from datetime import datetime, timedelta

from django.db.models import F, Q
from django.utils import timezone

from forumsync.leases import Lease
from forumsync.models import Forum, Thread

SLOWEST_POLL = 10
# In reading intervals. They differ from thread to thread, so that a forum's do not all come at once.
FULL_READ_AFTER = range(20, 40)
WATCHED_FOR = timedelta(hours=1)


def in_routine() -> Q:
    now = timezone.now()
    unwatched = Q(watched_until=None) | Q(watched_until__lte=now)
    return Q(unwatched, routine_read_at=F("next_read_at"), full_read_at__gt=now, restored=False)


def is_routine(thread: Thread) -> bool:
    """As `in_routine`."""
    is_trusted = thread.full_read_at is not None and thread.full_read_at > timezone.now()
    is_unasked = thread.routine_read_at == thread.next_read_at
    return is_trusted and is_unasked and not (thread.restored or watched_post(thread))


def resume(thread: Thread, held: Lease) -> None:
    """Once all that a whole read has found is dealt with."""
    held.parting["routine_read_at"] = thread.next_read_at


def next_poll(forum: Forum, latest_news: datetime | None) -> datetime:
    """Each day of silence adds one interval."""
    now = timezone.now()
    quiet_days = max((now - latest_news).days, 0) if latest_news else 0
    return now + timedelta(seconds=forum.poll_interval * min(1 + quiet_days, SLOWEST_POLL))


def next_full_read(thread: Thread) -> datetime:
    intervals = FULL_READ_AFTER[thread.pk % len(FULL_READ_AFTER)]
    return timezone.now() + timedelta(seconds=thread.forum.poll_interval * intervals)


def watch_for_an_edit(thread: Thread, post_id: int) -> None:
    first = min(post_id, watched_post(thread) or post_id)
    thread.store(watched_post=first, watched_until=timezone.now() + WATCHED_FOR)


def watched_post(thread: Thread) -> int | None:
    return thread.watched_post if thread.watched_until and thread.watched_until > timezone.now() else None
