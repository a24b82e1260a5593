"""Which pages of a topic to read.

Pages are addressed by offset, and offsets move when an earlier post is deleted or approved.
So a read starts on a known page, and goes back if that page no longer opens with the same post.
"""

from collections.abc import Iterator

from django.db.models import Max, Min

from forumsync.engines.base import TopicPage, Visibility
from forumsync.errors import ForumError, Trouble
from forumsync.models import Thread
from forumsync.stretches import Sighting, Stretch
from forumsync.topic_visits import TopicVisit

MAX_PAGES = 1000
# Seconds of waiting for its turns after which a poll keeps what it has, and frees its worker.
LONGEST_POLL = 20.0
_PAST_THE_END = {Trouble.NOT_A_TOPIC, Trouble.NOTICE, Trouble.MISSING_TOPIC}


class Pager:
    def __init__(self, thread: Thread, visit: TopicVisit) -> None:
        self._posts = thread.posts.filter(pasted=False)
        self._resume_at = thread.resume_at
        self._visit = visit

    def read_news(self, back_to: int | None) -> Stretch:
        """The last known page and any after it. If someone posted, the page before too, for its edits."""
        start = self._page_of(back_to) if self._resume_at is None else self._resume_at
        stretch = self._read_from(start, may_stop=True)
        first = stretch.offsets[0]
        if not first or len(stretch.offsets) > 1 or not self._has_news(stretch):
            return stretch
        earlier = self._walk(self._page_before(first), may_stop=False, stop=first)
        if earlier is None:
            return self._read_from(0, may_stop=True)
        stretch.offsets, stretch.posts = earlier.offsets + stretch.offsets, earlier.posts | stretch.posts
        return stretch

    def read_since(self, post_id: int) -> Stretch:
        """From the page of that post to the end, however long it takes."""
        return self._read_from(self._page_of(post_id), may_stop=False)

    def _read_from(self, start: int, may_stop: bool) -> Stretch:
        for offset in self._starts(start):
            stretch = self._walk(offset, may_stop)
            if stretch is not None and self._shows_a_held_post(stretch) and self._visit.start_recounting():
                return self._read_from(start, may_stop)
            if stretch is not None and self._held_still(stretch):
                return stretch
        raise ForumError(Trouble.PAGING)

    def _starts(self, start: int) -> Iterator[int]:
        yield start
        if start and (before := self._page_before(start)):
            yield before
        yield 0

    def _walk(self, start: int, may_stop: bool, stop: int | None = None) -> Stretch | None:
        """None if the page at `start` has moved."""
        stretch, offset = Stretch(recent_only=self._visit.recounts), start
        # Some forums repeat the opening post on every page.
        opener = self._first_known(0) if start else None
        for _ in range(MAX_PAGES):
            try:
                page = self._visit.read_page(offset)
            except ForumError as error:
                if start and offset == start and error.code in _PAST_THE_END:
                    return None
                raise
            self._add(stretch, page, offset, opener)
            if start and offset == start and not self._opens_as_known(stretch):
                return None
            tired = may_stop and len(stretch.offsets) > 2 and self._visit.seconds_waited > LONGEST_POLL
            if page.next_page is None or tired or (stop is not None and page.next_offset == stop):
                return stretch
            if page.next_offset is None or page.next_offset <= offset:
                break
            offset = page.next_offset
        raise ForumError(Trouble.PAGING)

    def _add(self, stretch: Stretch, page: TopicPage, offset: int, opener: int | None) -> None:
        stretch.offsets.append(offset)
        stretch.title, stretch.locked, stretch.reaches_the_end = (
            page.title,
            page.locked,
            page.next_page is None,
        )
        for post in page.posts:
            seen = Sighting(post, offset, self._visit.engine.permalink(self._visit.topic, offset, post.id))
            if post.visibility is not Visibility.VISIBLE:
                stretch.hidden.append(seen)
            elif post.id != opener:
                stretch.posts.setdefault(post.id, seen)

    def _opens_as_known(self, stretch: Stretch) -> bool:
        return bool(stretch.posts) and min(stretch.posts) == self._first_known(stretch.offsets[0])

    def _held_still(self, stretch: Stretch) -> bool:
        """A deletion between two requests slides a post onto the page that was just read."""
        # If the last page shows no post, the next poll reads the one before anyway.
        if len(stretch.offsets) < 2 or not stretch.ids_at(stretch.offsets[-1]):
            return True
        offset = stretch.offsets[-2]
        shown = (
            post.id for post in self._visit.read_page(offset).posts if post.visibility is Visibility.VISIBLE
        )
        return max(shown, default=0) == max(stretch.ids_at(offset), default=0)

    def _shows_a_held_post(self, stretch: Stretch) -> bool:
        held = (seen.post for seen in stretch.hidden if seen.post.visibility is Visibility.UNAPPROVED)
        return any(self._visit.forum.is_bot(post.author_id, post.author) for post in held)

    def _has_news(self, stretch: Stretch) -> bool:
        known = set(self._posts.filter(page_offset=stretch.offsets[0]).values_list("remote_id", flat=True))
        new = (seen.post for number, seen in stretch.posts.items() if number not in known)
        return not all(self._visit.forum.is_bot(post.author_id, post.author) for post in new)

    def _page_of(self, post_id: int | None) -> int:
        """The page of that post, or of the last one known."""
        posts = self._posts if post_id is None else self._posts.filter(remote_id__lte=post_id)
        return posts.aggregate(at=Max("page_offset"))["at"] or 0

    def _page_before(self, offset: int) -> int:
        return self._posts.filter(page_offset__lt=offset).aggregate(at=Max("page_offset"))["at"] or 0

    def _first_known(self, offset: int) -> int | None:
        first: int | None = self._posts.filter(page_offset=offset).aggregate(id=Min("remote_id"))["id"]
        return first
