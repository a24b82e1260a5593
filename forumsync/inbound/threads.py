"""Polling threads for posts."""

import logging
from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from forumsync.errors import ForumError, Trouble, UnreadablePage
from forumsync.inbound import polling, skipping, staleness
from forumsync.inbound.fetched_pages import FetchedPages
from forumsync.inbound.paging import Pager
from forumsync.inbound.ranks import numbers_have_moved
from forumsync.inbound.storing import steps_back, store_pages
from forumsync.leases import Lease, LeaseLost, lease
from forumsync.models import OutgoingPost, PostVersion, SkippedPage, Thread
from forumsync.models.retry_state import NO_TROUBLE
from forumsync.sessions import TopicSession

logger = logging.getLogger(__name__)

SLOWEST_POLL = 10
RECHECK_EVERY = timedelta(days=1)


def due_threads() -> list[int]:
    due = Thread.objects.filter(polling.due_now(), locked=False)
    return list(due.order_by("next_read_at", "pk").values_list("pk", flat=True))


def read_thread(thread_id: int, *, back_to: int | None = None, at_deadline: bool = False) -> bool:
    """Read a thread up to its last post, and say whether that is done. Trouble is stored, not raised.

    `back_to` is a remote post id: every page since that post's is read again, for edits.
    On a busy host, or with many pages to go, the rest is left for a later call. So are pages that may be
    an old copy. `at_deadline`, when a missing post would count as silence, the reply form is asked too.
    """
    if Thread.objects.filter(polling.READ_BY_HAND, pk=thread_id).exists():
        return True
    with lease(Thread, thread_id, "reading_until") as held:
        thread = Thread.objects.select_related("forum").filter(pk=thread_id, forum__paused=False).first()
        if not held or thread is None or not thread.forum.bot_reads:
            return False
        try:
            return _read(thread, held, back_to, at_deadline)
        except LeaseLost:
            logger.warning("Thread %s: another worker took over", thread_id)
            return False


def playable_versions(thread: Thread) -> QuerySet[PostVersion]:
    """What others wrote, edited or deleted since the thread's start, in the order it was seen."""
    number = OuterRef("post__remote_id")
    skipped = SkippedPage.objects.filter(thread=thread, after_post__lt=number, before_post__gt=number)
    versions = PostVersion.objects.filter(
        ~Exists(skipped),
        post__thread=thread,
        post__from_bot=False,
        post__remote_id__gt=F("post__thread__starts_after"),
    )
    return versions.select_related("post").order_by("pk")


def _read(thread: Thread, held: Lease, back_to: int | None, at_deadline: bool) -> bool:
    started, doubted = timezone.now(), staleness.doubted_posts(thread)
    rechecks = thread.recheck_from is not None and thread.rechecked_at <= started - RECHECK_EVERY
    posts_to_see = (back_to, thread.recheck_from if rechecks else None, *doubted)
    back_to = min((post_id for post_id in posts_to_see if post_id is not None), default=None)
    session = TopicSession(thread, held, patient=False)
    try:
        # Before the pages: fresh ones then show this post, or a later one.
        last_post = (
            session.last_post() if at_deadline or staleness.second_read_due(doubted, started) else None
        )
        fetched = Pager(thread, session).read_news(back_to)
        if numbers_have_moved(thread, fetched.posts):
            raise ForumError(Trouble.NO_POST_NUMBERS)
    except ForumError as error:
        held.renew()
        _put_off(thread, session, error)
        return False
    ends_unread = fetched.offsets[-1] in fetched.skipped
    stale = fetched.reaches_the_end and not ends_unread and _lags(thread, fetched, last_post, started)
    with transaction.atomic():
        held.renew()
        if not _may_be_stored(thread, fetched, started, doubted, stale):
            return False
        if stale:
            fetched.stop(ForumError(Trouble.STALE_PAGE))
        elif at_deadline and ends_unread and fetched.reaches_the_end:
            fetched.stop(ForumError(Trouble.ENDS_UNREAD))
        _start_anew_after_play_by_hand(thread)
        store_pages(thread, fetched)
        skipping.note_progress(thread, fetched)
        thread.store(
            title=fetched.title[:300] or thread.title,
            url=session.address_of(0),
            rechecked_at=started if rechecks else thread.rechecked_at,
        )
        _record_progress(thread, session, fetched, started)
    if not fetched.stopped_by:
        polling.clear_trouble(thread.forum)
    logger.debug("Thread %s: read up to post #%s", thread.pk, max(fetched.posts, default=None))
    return fetched.reaches_the_end


def _lags(thread: Thread, fetched: FetchedPages, last_post: int | None, now: datetime) -> bool:
    if last_post is None or staleness.up_to_date(thread, fetched, last_post):
        return False
    if staleness.waited_in_vain(thread, now):
        logger.warning("Thread %s: no page shows post #%s, which is given up", thread.pk, last_post)
        return False
    return True


def _may_be_stored(
    thread: Thread, fetched: FetchedPages, started: datetime, doubted: Collection[int], stale: bool
) -> bool:
    """Nothing is kept of pages that are in doubt, since the rest of them may be as old."""
    in_doubt = steps_back(thread, fetched)
    newest = max(fetched.posts, default=0)
    settled = {number for number in doubted if fetched.reaches_the_end or number <= newest}
    if in_doubt and ((second_read := staleness.believable_from(thread, in_doubt)) > started or stale):
        staleness.clear_doubts(thread, settled - in_doubt)
        logger.info("Thread %s: posts %s are in doubt", thread.pk, sorted(in_doubt)[:10])
        if stale:
            error = ForumError(Trouble.STALE_PAGE)
            wait = staleness.SECOND_READ_AFTER.total_seconds() / 2
            thread.store_trouble(error, next_read_at=thread.retry_time(error, wait), unreadable_page=None)
        else:
            # One failure keeps a round that is due from asking again at each tick, and alarms nobody.
            trouble = NO_TROUBLE | {"trouble": Trouble.CHANGE_IN_DOUBT, "failures": 1}
            thread.store(**trouble, next_read_at=second_read, unreadable_page=None, locked=False)
        return False
    staleness.clear_doubts(thread, settled)
    return True


def _put_off(thread: Thread, session: TopicSession, error: ForumError) -> None:
    polling.put_off(thread, session, error)
    if error.code is not Trouble.BUSY:
        thread.store(unreadable_page=error.offset if isinstance(error, UnreadablePage) else None)


def _start_anew_after_play_by_hand(thread: Thread) -> None:
    """Such a thread starts at 0, and the bot would play all that the GM had left out."""
    if (
        thread.starts_after == 0
        and thread.posts.exists()
        and not thread.posts.exclude(page_offset=None).exists()
    ):
        thread.store(starts_after=None)


def _record_progress(thread: Thread, session: TopicSession, fetched: FetchedPages, started: datetime) -> None:
    if fetched.stopped_by:
        # One page back, as nothing has checked that the last two did not move while they were read.
        thread.store(resume_at=fetched.offsets[-2:][0], locked=False)
        _put_off(thread, session, fetched.stopped_by)
        return
    _free_held_up_posts(thread, fetched)
    thread.store(**NO_TROUBLE, unreadable_page=None)
    if not fetched.reaches_the_end:
        thread.store(resume_at=fetched.offsets[-1], locked=False, next_read_at=timezone.now())
        return
    last_post = max(fetched.posts) if fetched.posts else thread.last_post_id()
    Thread.objects.filter(pk=thread.pk, starts_after=None).update(starts_after=last_post)
    # Not the end of the read: only what was posted before its start is sure to have been seen.
    thread.store(
        resume_at=None,
        restored=False,
        locked=fetched.locked,
        last_read_at=started,
        next_read_at=_next_poll(thread),
    )


def _free_held_up_posts(thread: Thread, fetched: FetchedPages) -> None:
    """Those whose trouble this read shows to be over, such as a lock, or what had stopped the reading too."""
    over = {thread.trouble, Trouble.LOCKED if fetched.reaches_the_end and not fetched.locked else ""} - {""}
    last = fetched.posts[max(fetched.posts)].post if fetched.reaches_the_end and fetched.posts else None
    if last and not thread.forum.is_bot(last.author_id, last.author):
        over.add(Trouble.REPLIES_IN_A_ROW)
    held_up = thread.outgoing_posts.filter(status__in=OutgoingPost.IN_PROGRESS, trouble__in=over)
    # Their failures still count, in case the page is wrong.
    held_up.update(trouble="", trouble_detail="", next_try_at=timezone.now())


def _next_poll(thread: Thread) -> datetime:
    """Each day of silence adds one interval."""
    now = timezone.now()
    latest = PostVersion.objects.filter(post__thread=thread).values_list("seen_at", flat=True).last()
    quiet_days = max((now - latest).days, 0) if latest else 0
    return now + timedelta(seconds=thread.forum.poll_interval * min(1 + quiet_days, SLOWEST_POLL))
