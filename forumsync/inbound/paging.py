"""Which pages of a topic to read.

Pages are addressed by offset, and offsets move when an earlier post is deleted or approved.
So a read starts on a known page, and goes back if that page no longer opens with the same post.
"""

from collections.abc import Iterable

from forumsync.client import TopicPage, Visibility
from forumsync.errors import ForumError, Trouble, UnreadablePage
from forumsync.inbound.fetched_pages import FetchedPages, FetchedPost
from forumsync.inbound.known_posts import KnownPages
from forumsync.models import Thread
from forumsync.sessions import TopicSession

MAX_PAGES = 1000
# Seconds of waiting for its turns after which a poll keeps what it has, and frees its worker.
LONGEST_POLL = 20.0
# A forum under maintenance may answer in the same ways.
_PAST_THE_END = {Trouble.NOT_A_TOPIC, Trouble.NOTICE, Trouble.MISSING_TOPIC}


class Pager:
    """Trouble on a read's first page is raised. Later trouble is returned with the pages before it."""

    def __init__(self, thread: Thread, session: TopicSession, known: KnownPages | None = None) -> None:
        self._thread, self._known = thread, known or KnownPages(thread)
        self._session, self._client = session, session.client
        # What the forum answered instead of the first page of the latest walk.
        self._absence: ForumError | None = None

    def read_news(self, back_to: int | None, in_play_from: int | None = None) -> FetchedPages:
        """The last known page and any after it. If someone posted, the page before too, for its edits.

        That is spared if the posts that are in play, from that number on, all lie on the last page.
        """
        fetched = self._read_from(self._start(back_to), may_stop=True)
        first = fetched.offsets[0]
        if not first or len(fetched.offsets) > 1 or fetched.stopped_by or not self._has_news(fetched):
            return fetched
        if in_play_from and in_play_from >= min(fetched.posts):
            return fetched
        before = self._known.page_before(first)
        earlier = self._walk(before, may_stop=False, stop=first)
        if earlier is None or earlier.stopped_by:
            return self._read_from(before, may_stop=True)
        fetched.offsets, fetched.posts = earlier.offsets + fetched.offsets, earlier.posts | fetched.posts
        fetched.skipped += earlier.skipped
        return fetched

    def read_since(self, post_id: int) -> FetchedPages:
        """From the page of that post to the end, however long it takes."""
        return self._read_from(self._known.page_of(post_id), may_stop=False)

    def _start(self, back_to: int | None) -> int:
        resume_at = self._thread.resume_at
        if resume_at is None:
            return self._known.page_of(back_to)
        # After trouble, what was read before it is no longer recent.
        return min(resume_at, self._known.page_of(back_to)) if back_to and self._thread.trouble else resume_at

    def _read_from(self, start: int, may_stop: bool) -> FetchedPages:
        if fetched := self._first_sound_walk((start,), may_stop):
            return fetched
        before = self._known.page_before(start)
        near = (start, before) if before else (start,)
        fetched = self._first_sound_walk(near[1:], may_stop)
        if fetched is None and before and self._absence:
            # Two pages gone, or a forum that is down? The first page tells, and the others may be back.
            last_offset = self._page(0).last_offset
            fetched = self._first_sound_walk(near, may_stop)
            if fetched is None and self._absence and last_offset >= before:
                raise self._absence
        if fetched := fetched or self._first_sound_walk((0,), may_stop):
            return fetched
        raise ForumError(Trouble.PAGING)

    def _first_sound_walk(self, starts: Iterable[int], may_stop: bool) -> FetchedPages | None:
        for start in starts:
            fetched = self._walk(start, may_stop)
            if fetched is not None and self._shows_a_held_post(fetched) and self._client.expect_held_posts():
                fetched = self._walk(start, may_stop)
            if fetched is not None and self._held_still(fetched):
                return fetched
        return None

    def _walk(self, start: int, may_stop: bool, stop: int | None = None) -> FetchedPages | None:
        """None if the page at `start` has moved, or is not there."""
        fetched, offset, self._absence = FetchedPages(recent_only=self._client.recent_only), start, None
        # Some forums repeat the opening post on every page.
        opener = self._known.first_on(0)
        for _ in range(MAX_PAGES):
            try:
                page = self._page(offset)
            except ForumError as error:
                if fetched.offsets:
                    return fetched.stop(error)
                if not (start and error.code in _PAST_THE_END):
                    raise
                self._absence = error
                return None
            goes_round = bool(page.posts) and all(post.id in fetched.posts for post in page.posts)
            self._add(fetched, page, offset, opener if offset else None)
            if not offset:  # A merge may have put older posts before the one that was known.
                opener = min(fetched.posts, default=opener)
            if start and offset == start and page.posts and not self._opens_as_known(fetched):
                return None
            if page.next_page_missing:
                return fetched.stop(ForumError(Trouble.NO_NEXT_PAGE, self._session.address_of(offset)))
            tired = may_stop and len(fetched.offsets) > 2 and self._session.seconds_waited > LONGEST_POLL
            if page.next_page is None or tired or (stop is not None and page.next_offset == stop):
                return fetched
            if page.next_offset is None or page.next_offset <= offset or goes_round:
                break
            offset = page.next_offset
        return fetched.stop(ForumError(Trouble.PAGING))

    def _page(self, offset: int) -> TopicPage:
        """It has no post if it cannot be read and the GM has said to go past it."""
        try:
            return self._session.read_page(offset)
        except UnreadablePage as error:
            if not self._thread.skipped_pages.filter(offset=offset).exists():
                raise
            return self._client.skip_page(self._session.topic, error)

    def _add(self, fetched: FetchedPages, page: TopicPage, offset: int, opener: int | None) -> None:
        fetched.offsets.append(offset)
        fetched.reaches_the_end = page.next_page is None
        if page.posts:
            fetched.title, fetched.locked = page.title, page.locked
        else:
            fetched.skipped.append(offset)
        for post in page.posts:
            seen = FetchedPost(post, offset)
            if post.visibility is not Visibility.VISIBLE:
                fetched.hidden.append(seen)
            elif post.id != opener:
                fetched.posts.setdefault(post.id, seen)

    def _opens_as_known(self, fetched: FetchedPages) -> bool:
        return bool(fetched.posts) and min(fetched.posts) == self._known.first_on(fetched.offsets[0])

    def _held_still(self, fetched: FetchedPages) -> bool:
        """A deletion between two requests slides a post onto the page that was just read."""
        # If the last page shows no post, the next poll reads the one before anyway.
        if len(fetched.offsets) < 2 or fetched.stopped_by or not fetched.ids_at(fetched.offsets[-1]):
            return True
        if (offset := fetched.offsets[-2]) in fetched.skipped:
            return True
        try:
            posts = self._session.read_page(offset).posts
        except ForumError as error:
            fetched.stop(error)
            return True
        shown = (post.id for post in posts if post.visibility is Visibility.VISIBLE)
        return max(shown, default=0) == max(fetched.ids_at(offset), default=0)

    def _shows_a_held_post(self, fetched: FetchedPages) -> bool:
        held = (seen.post for seen in fetched.hidden if seen.post.visibility is Visibility.UNAPPROVED)
        return any(self._session.forum.is_bot(post.author_id, post.author) for post in held)

    def _has_news(self, fetched: FetchedPages) -> bool:
        known = self._known.numbers_on(fetched.offsets[0])
        new = (seen.post for number, seen in fetched.posts.items() if number not in known)
        return not all(self._session.forum.is_bot(post.author_id, post.author) for post in new)
