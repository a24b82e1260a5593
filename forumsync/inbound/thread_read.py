"""One read of a thread, from its first request to what is stored."""

import logging
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from forumsync.errors import ForumError, Trouble, UnreadablePage
from forumsync.http.validators import NotModified
from forumsync.inbound import polling, routine, skipping, staleness, storing
from forumsync.inbound.fetched_pages import FetchedPages
from forumsync.inbound.known_posts import KnownPages
from forumsync.inbound.paging import Pager
from forumsync.inbound.ranks import numbers_have_moved
from forumsync.leases import Lease
from forumsync.models import OutgoingPost, PostVersion, Thread
from forumsync.models.retry_state import NO_TROUBLE
from forumsync.sessions import TopicSession

logger = logging.getLogger(__name__)

RECHECK_EVERY = timedelta(days=1)


@dataclass(frozen=True)
class Outcome:
    # It has reached the topic's last post.
    is_whole: bool = False
    # Every post from this number on has just been seen as it stands. None if no page was read.
    seen_from: int | None = None
    stored: list[PostVersion] = field(default_factory=list)


class ThreadRead:
    """Of a leased thread. Trouble is stored, not raised.

    On a busy host, or with many pages to go, the rest is left for a later read. So are pages that may be
    an old copy.
    """

    def __init__(
        self, thread: Thread, held: Lease, *, is_routine: bool = False, in_play_from: int | None = None
    ) -> None:
        self._in_play_from = in_play_from
        self._thread, self._held, self._is_routine = thread, held, is_routine
        self._started = timezone.now()
        self._known = KnownPages(thread)
        self._doubted = staleness.doubted_posts(self._known.posts)
        self._has_waiting_posts = getattr(thread, "has_waiting_posts", True)
        self._session = TopicSession(thread, held, patient=False, may_have_held_posts=self._has_waiting_posts)
        self._rechecks = (
            thread.recheck_from is not None and thread.rechecked_at <= self._started - RECHECK_EVERY
        )

    def run(self, back_to: int | None = None, at_deadline: bool = False) -> Outcome:
        """`back_to` is a post's number: every page since that post's is read again, for edits.

        `at_deadline`, when a missing post would count as silence, the reply form is asked too.
        """
        thread = self._thread
        if thread.forum.paused:
            return Outcome()
        try:
            # Before the pages: fresh ones then show this post, or a later one.
            needs_proof = at_deadline or staleness.second_read_due(self._doubted, self._started)
            last_post = self._session.last_post() if needs_proof else None
            fetched = self._fetch(back_to)
        except NotModified:
            self._store_columns(last_read_at=self._started, next_read_at=self._next_poll([]))
            return Outcome(is_whole=True)
        except ForumError as error:
            self._held.renew()
            self._put_off(error)
            return Outcome()
        ends_unread = fetched.reaches_the_end and fetched.offsets[-1] in fetched.skipped
        stale = fetched.reaches_the_end and not ends_unread and self._lags(fetched, last_post)
        if stale or self._brings_something(fetched):
            stored = self._store(fetched, stale, at_deadline and ends_unread)
        else:
            self._record_progress(fetched, stored := [])
        if stored is None:
            return Outcome()
        if not fetched.stopped_by:
            polling.clear_trouble(thread.forum)
        logger.debug("Thread %s: read up to post #%s", thread.pk, max(fetched.posts, default=None))
        seen_from = min(fetched.posts, default=None) if fetched.offsets[0] else 0
        return Outcome(fetched.reaches_the_end, seen_from, stored)

    def _fetch(self, back_to: int | None) -> FetchedPages:
        thread = self._thread
        recheck_from = thread.recheck_from if self._rechecks else None
        posts_to_see = (back_to, recheck_from, routine.watched_post(thread), *self._doubted)
        back_to = min((post_id for post_id in posts_to_see if post_id is not None), default=None)
        if self._is_routine and back_to is None and not self._has_waiting_posts:
            self._session.validators.to_send = thread.validator
        fetched = Pager(thread, self._session, self._known).read_news(back_to, self._in_play_from)
        if numbers_have_moved(thread, fetched.posts):
            raise ForumError(Trouble.NO_POST_NUMBERS)
        return fetched

    def _lags(self, fetched: FetchedPages, last_post: int | None) -> bool:
        if last_post is None or staleness.up_to_date(self._thread, fetched, last_post):
            return False
        if staleness.waited_in_vain(self._thread, self._started):
            logger.warning("Thread %s: no page shows post #%s, which is given up", self._thread.pk, last_post)
            return False
        return True

    def _brings_something(self, fetched: FetchedPages) -> bool:
        """Most polls do not, and need no transaction."""
        is_plain = fetched.reaches_the_end and not (self._doubted or self._has_skipped_pages())
        is_loaded = fetched.offsets[0] >= self._known.loaded_from
        return not (is_plain and is_loaded) or storing.differs(self._thread, self._known.posts, fetched)

    def _has_skipped_pages(self) -> bool:
        return getattr(self._thread, "has_skipped_pages", True)

    @transaction.atomic
    def _store(self, fetched: FetchedPages, stale: bool, must_see_the_end: bool) -> list[PostVersion] | None:
        """None if the pages are in doubt."""
        thread = self._thread
        self._held.keep()
        known = storing.known_around(thread, fetched)
        if not self._may_be_stored(fetched, storing.steps_back(known, fetched), stale):
            return None
        if stale or must_see_the_end:
            fetched.stop(ForumError(Trouble.STALE_PAGE if stale else Trouble.ENDS_UNREAD))
        # After play by hand it starts at 0, and the bot would play all that the GM had left out.
        if thread.starts_after == 0 and self._known.is_empty and thread.posts.exists():
            thread.store(starts_after=None)
        stored = storing.store_pages(thread, known, fetched)
        if self._has_skipped_pages():
            skipping.note_progress(thread, fetched)
        self._record_progress(fetched, stored)
        return stored

    def _may_be_stored(self, fetched: FetchedPages, in_doubt: set[int], stale: bool) -> bool:
        """Nothing is kept of pages that are in doubt, since the rest of them may be as old."""
        thread, newest = self._thread, max(fetched.posts, default=0)
        settled = {number for number in self._doubted if fetched.reaches_the_end or number <= newest}
        second_read = staleness.believable_from(thread, self._doubted, in_doubt) if in_doubt else None
        if second_read is None or (second_read <= self._started and not stale):
            staleness.clear_doubts(thread, settled)
            return True
        self._held.renew()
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

    def _put_off(self, error: ForumError) -> None:
        polling.put_off(self._thread, self._session, error)
        if error.code is not Trouble.BUSY:
            self._thread.store(unreadable_page=error.offset if isinstance(error, UnreadablePage) else None)

    def _record_progress(self, fetched: FetchedPages, stored: list[PostVersion]) -> None:
        thread, values = self._thread, self._what_the_pages_say(fetched)
        if fetched.stopped_by:
            # One page back, as nothing has checked that the last two did not move while they were read.
            self._store_columns(**values, resume_at=fetched.offsets[-2:][0], locked=False)
            self._put_off(fetched.stopped_by)
            return
        if self._has_waiting_posts:
            self._free_held_up_posts(fetched)
        values |= {**NO_TROUBLE, "unreadable_page": None}
        if not fetched.reaches_the_end:
            self._store_columns(
                **values, resume_at=fetched.offsets[-1], locked=False, next_read_at=timezone.now()
            )
            return
        if thread.starts_after is None:
            last_post = max(fetched.posts) if fetched.posts else thread.last_post_id()
            Thread.objects.filter(pk=thread.pk, starts_after=None).update(starts_after=last_post)
            thread.refresh_from_db(fields=["starts_after"])
        # Not the end of the read: only what was posted before its start is sure to have been seen.
        self._store_columns(
            **values,
            resume_at=None,
            restored=False,
            locked=fetched.locked,
            last_read_at=self._started,
            next_read_at=self._next_poll(stored),
            full_read_at=thread.full_read_at if self._is_routine else routine.next_full_read(thread),
        )

    def _what_the_pages_say(self, fetched: FetchedPages) -> dict[str, Any]:
        thread, session = self._thread, self._session
        section_url = session.engine.section_address(session.section)[:600] if session.section else ""
        return {
            "title": fetched.title[:300] or thread.title,
            "url": session.address_of(0),
            "section_url": section_url,
            "listed_up_to": thread.listed_up_to if section_url == thread.section_url else None,
            "validator": session.validator_at.get(fetched.offsets[-1], {}),
            "rechecked_at": self._started if self._rechecks else thread.rechecked_at,
        }

    def _store_columns(self, **values: Any) -> None:
        """Raises LeaseLost. A read that was asked for meanwhile stays due."""
        thread = self._thread
        changed = {name: value for name, value in values.items() if getattr(thread, name) != value}
        if not self._held.renew_if(Q(next_read_at=thread.next_read_at), **changed):
            self._held.renew(**{name: value for name, value in changed.items() if name != "next_read_at"})
        for name, value in changed.items():
            setattr(thread, name, value)

    def _free_held_up_posts(self, fetched: FetchedPages) -> None:
        """Those whose trouble this read shows to be over: a lock, or what had stopped the reading too."""
        thread, is_open = self._thread, fetched.reaches_the_end and not fetched.locked
        over = {thread.trouble, Trouble.LOCKED if is_open else ""} - {""}
        last = fetched.posts[max(fetched.posts)].post if fetched.reaches_the_end and fetched.posts else None
        if last and not thread.forum.is_bot(last.author_id, last.author):
            over.add(Trouble.REPLIES_IN_A_ROW)
        held_up = thread.outgoing_posts.filter(status__in=OutgoingPost.IN_PROGRESS, trouble__in=over)
        # Their failures still count, in case the page is wrong.
        held_up.update(trouble="", trouble_detail="", next_try_at=timezone.now())

    def _next_poll(self, stored: list[PostVersion]) -> datetime:
        seen = [each.seen_at for each in self._known.posts.values() if each.seen_at]
        seen += [version.seen_at for version in stored]
        return routine.next_poll(self._thread.forum, max(seen, default=None))
