"""Keeping what was read: each post once, and every version of it."""

from collections.abc import Mapping
from math import inf
from typing import Any

from django.db.models import OuterRef, Subquery

from forumsync.inbound.fetched_pages import FetchedPages, FetchedPost
from forumsync.manual.pasted_ids import renumber_pasted
from forumsync.models import Post, PostVersion, Thread
from forumsync.outbound.references import note_published


def store_pages(thread: Thread, fetched: FetchedPages) -> None:
    """Notes as deleted the posts that these pages no longer hold, and stores the others."""
    for post, skipped_page, deleted in _unseen(thread, fetched):
        Post.objects.filter(pk=post.pk).update(page_offset=skipped_page)
        if deleted:
            PostVersion.objects.create(post=post, deleted=True)
    store_posts(thread, fetched.posts)


def steps_back(thread: Thread, fetched: FetchedPages) -> set[int]:
    """The posts that these pages show as an old copy would: missing, with an older text, or undeleted."""
    numbers = {post.remote_id for post, _, deleted in _unseen(thread, fetched) if deleted}
    for number, row in _known(thread, fetched.posts).items():
        if (seen := fetched.posts.get(number)) is None:
            continue
        text = seen.post.text
        if row.deleted or (row.text != text and row.versions.filter(text=text, deleted=False).exists()):
            numbers.add(number)
    return numbers


def store_posts(thread: Thread, fetched_posts: Mapping[int, FetchedPost]) -> list[Post]:
    """Adds a version, in id order, to each post that is new or changed, and returns those posts."""
    renumber_pasted(thread, [seen.post for _, seen in sorted(fetched_posts.items())])
    known = _known(thread, fetched_posts)
    changed = []
    for remote_id, seen in sorted(fetched_posts.items()):
        row = known.get(remote_id)
        post = _save_post(thread, row, seen)
        if row is None or row.deleted or row.text != seen.post.text:
            add_version(post, seen.post.text, seen.post.hidden_text)
            changed.append(post)
    return changed


def add_version(post: Post, text: str, hidden_text: str = "") -> None:
    PostVersion.objects.create(post=post, text=text, hidden_text=hidden_text)
    note_published(post, text)


def _unseen(thread: Thread, fetched: FetchedPages) -> list[tuple[Post, int | None, bool]]:
    """Each known post that these pages lack, the skipped page that may hold it, and whether it is gone."""
    expected = thread.posts.filter(page_offset__gte=fetched.offsets[0])
    if not fetched.reaches_the_end:
        expected = expected.filter(remote_id__lte=max(fetched.posts, default=0))
    shown_from = min(fetched.posts, default=0) if fetched.recent_only else 0
    gaps = {offset: fetched.ids_around(offset) for offset in sorted(fetched.skipped)}
    unseen = []
    for post in expected:
        if (number := post.remote_id) not in fetched.posts:
            holders = (at for at, (after, before) in gaps.items() if after < number < (before or inf))
            page = next(holders, None)
            unseen.append((post, page, page is None and number > shown_from))
    return unseen


def _known(thread: Thread, fetched_posts: Mapping[int, FetchedPost]) -> dict[int, Any]:
    """Posts by number, each with the `text` and `deleted` of its latest version."""
    latest = PostVersion.objects.filter(post=OuterRef("pk")).order_by("-pk")
    numbers = (min(fetched_posts, default=0), max(fetched_posts, default=0))
    rows = thread.posts.filter(remote_id__range=numbers).annotate(
        text=Subquery(latest.values("text")[:1]), deleted=Subquery(latest.values("deleted")[:1])
    )
    return {row.remote_id: row for row in rows}


def _save_post(thread: Thread, row: Post | None, seen: FetchedPost) -> Post:
    post = row or Post(thread=thread, remote_id=seen.post.id)
    # A guest's view may lack the member number that an earlier read found.
    author_id = seen.post.author_id or post.author_id
    values = {
        "author_id": author_id,
        "author_name": seen.post.author[:200],
        "from_bot": post.from_bot or thread.forum.is_bot(author_id, seen.post.author),
        "permalink": seen.permalink,
        "page_offset": post.page_offset if seen.offset is None else seen.offset,
    }
    if row is None or any(getattr(post, name) != value for name, value in values.items()):
        for name, value in values.items():
            setattr(post, name, value)
        post.save()
    return post
