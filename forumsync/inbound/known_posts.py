"""What is stored of a thread's posts. A poll loads its last two pages, in one query, whatever its length."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from functools import reduce
from operator import or_
from typing import Any

from django.db.models import F, Max, Min, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from forumsync.models import Post, Thread
from queries.prepared import prepared


@dataclass
class KnownPost:
    row: Post
    # Of its latest version.
    text: str | None = None
    deleted: bool = False
    seen_at: datetime | None = None
    # Of all its versions.
    texts: set[str] = field(default_factory=set)


def known_near(thread: Thread, numbers: Collection[int], offset: int | None = None) -> dict[int, KnownPost]:
    """Those between these numbers, the pasted ones, and any from that page on."""
    return _by_number(thread, _near(thread.pk, min(numbers, default=0), max(numbers, default=0), offset))


@prepared
def _near(thread: int, first: int, last: int, offset: int | None) -> QuerySet[Post]:
    pages = [] if offset is None else [Q(page_offset__gte=offset)]
    return _with_versions(thread, Q(remote_id__gte=first, remote_id__lte=last), Q(pasted=True), *pages)


@prepared
def _tail(thread: int) -> QuerySet[Post]:
    """The last two pages, the opening post, and any in doubt."""
    shown = Post.objects.filter(thread=thread, page_offset__gte=0)
    last_but_one = shown.order_by("-page_offset").values("page_offset").distinct()[1:2]
    return _with_versions(
        thread,
        Q(page_offset__gte=Coalesce(Subquery(last_but_one), 0)),
        Q(remote_id=Subquery(shown.filter(page_offset=0).values("remote_id")[:1])),
        Q(doubted_at__isnull=False),
    )


def _with_versions(thread: int, *any_of: Q) -> QuerySet[Post]:
    """A row for each version. With the thread in each term, each can use an index."""
    posts = Post.objects.filter(reduce(or_, (Q(each, thread=thread) for each in any_of))).order_by()
    return posts.annotate(
        **{name: F(f"versions__{name}") for name in ("text", "deleted", "seen_at")}, version=F("versions__pk")
    )


def _by_number(thread: Thread, rows: list[Any]) -> dict[int, KnownPost]:
    found: dict[int, KnownPost] = {}
    for row in sorted(rows, key=lambda row: (row.remote_id, row.version)):
        row.thread = thread
        known = found.setdefault(row.remote_id, KnownPost(row))
        known.text, known.deleted, known.seen_at = row.text, bool(row.deleted), row.seen_at
        if not row.deleted:
            known.texts.add(row.text)
    return found


class KnownPages:
    """Where a thread's posts were last seen. What lies before its last two pages costs a query."""

    def __init__(self, thread: Thread) -> None:
        self._thread, self.posts = thread, _by_number(thread, _tail(thread.pk))
        self._pages: dict[int, list[int]] = {}
        for number, known in self.posts.items():
            if known.row.page_offset is not None:
                self._pages.setdefault(known.row.page_offset, []).append(number)
        # From this offset on, every post is loaded.
        self.loaded_from = sorted(self._pages)[-2] if len(self._pages) > 1 else 0

    @property
    def _rows(self) -> QuerySet[Post]:
        return Post.objects.filter(thread=self._thread, page_offset__gte=0)

    @property
    def is_empty(self) -> bool:
        return not self._pages

    def page_of(self, post_id: int | None) -> int:
        """The page of that post, or of the last one known."""
        offsets = (at for at, numbers in self._pages.items() if post_id is None or numbers[0] <= post_id)
        if (offset := max(offsets, default=0)) >= self.loaded_from:
            return offset
        return self._rows.filter(remote_id__lte=post_id).aggregate(at=Max("page_offset"))["at"] or 0

    def page_before(self, offset: int) -> int:
        if offset > self.loaded_from or not offset:
            return max((at for at in self._pages if at < offset), default=0)
        return self._rows.filter(page_offset__lt=offset).aggregate(at=Max("page_offset"))["at"] or 0

    def first_on(self, offset: int) -> int | None:
        if offset >= self.loaded_from or not offset:
            return min(self._pages.get(offset, ()), default=None)
        first: int | None = self._rows.filter(page_offset=offset).aggregate(id=Min("remote_id"))["id"]
        return first

    def numbers_on(self, offset: int) -> set[int]:
        if offset >= self.loaded_from:
            return set(self._pages.get(offset, ()))
        return set(self._rows.filter(page_offset=offset).values_list("remote_id", flat=True))
