"""Which pages of a topic to read.

Pages are addressed by offset, and offsets move when an earlier post is deleted or approved.
So a read starts on a known page, and goes back to the first if that page no longer opens with the same post.
"""

from dataclasses import dataclass, field

from django.db.models import Max, Min

from forumsync.engines.base import PagePost, Visibility
from forumsync.errors import ForumError, Trouble
from forumsync.models import Thread
from forumsync.visits import Visit

MAX_PAGES = 1000
_PAST_THE_END = {Trouble.NOT_A_TOPIC, Trouble.NOTICE, Trouble.MISSING_TOPIC}


@dataclass(frozen=True)
class Sighting:
    post: PagePost
    offset: int
    permalink: str


@dataclass
class Stretch:
    """Every post from the page at `start` to the end of the topic."""

    start: int
    posts: dict[int, Sighting] = field(default_factory=dict)
    # Posts shown to the bot alone, as their author or as a moderator.
    hidden: list[Sighting] = field(default_factory=list)
    title: str = ""
    locked: bool = False


def read_news(thread: Thread, visit: Visit, back_to: int | None) -> Stretch:
    """The last known page and any after it. If someone posted, the page before too, for its edits."""
    stretch = read_since(thread, visit, back_to)
    known = set(thread.posts.filter(page_offset__gte=stretch.start).values_list("remote_id", flat=True))
    new = (seen.post for number, seen in stretch.posts.items() if number not in known)
    if stretch.start == 0 or all(thread.forum.is_bot(post.author_id, post.author) for post in new):
        return stretch
    before = thread.posts.filter(page_offset__lt=stretch.start).aggregate(at=Max("page_offset"))["at"]
    earlier = _walk(thread, visit, before or 0, stop=stretch.start)
    if earlier is None:
        return _read_all(thread, visit)
    stretch.start, stretch.posts = earlier.start, earlier.posts | stretch.posts
    return stretch


def read_since(thread: Thread, visit: Visit, post_id: int | None) -> Stretch:
    """From the page of that post, or of the last one known."""
    posts = thread.posts.all() if post_id is None else thread.posts.filter(remote_id__lte=post_id)
    start = posts.aggregate(at=Max("page_offset"))["at"]
    return (_walk(thread, visit, start) if start else None) or _read_all(thread, visit)


def _read_all(thread: Thread, visit: Visit) -> Stretch:
    stretch = _walk(thread, visit, 0)
    assert stretch is not None, "the first page never moves"
    return stretch


def _walk(thread: Thread, visit: Visit, start: int, stop: int | None = None) -> Stretch | None:
    """None if the page at `start` has moved."""
    stretch, offset = Stretch(start), start
    # Some forums repeat the opening post on every page.
    opener = _first_known(thread, 0) if start else None
    for _ in range(MAX_PAGES):
        try:
            page = visit.read_page(offset)
        except ForumError as error:
            if start and offset == start and error.code in _PAST_THE_END:
                return None
            raise
        stretch.title, stretch.locked = page.title, page.locked
        for post in page.posts:
            seen = Sighting(post, offset, visit.engine.permalink(visit.topic, offset, post.id))
            if post.visibility is not Visibility.VISIBLE:
                stretch.hidden.append(seen)
            elif post.id != opener:
                stretch.posts.setdefault(post.id, seen)
        if start and offset == start and min(stretch.posts, default=None) != _first_known(thread, start):
            return None
        if page.next_page is None or (stop is not None and page.next_offset == stop):
            return stretch
        if page.next_offset is None or page.next_offset <= offset:
            raise ForumError(Trouble.PAGING)
        offset = page.next_offset
    raise ForumError(Trouble.PAGING)


def _first_known(thread: Thread, offset: int) -> int | None:
    first: int | None = thread.posts.filter(page_offset=offset).aggregate(id=Min("remote_id"))["id"]
    return first
