"""Keeping what was read: each post once, and every version of it."""

from collections.abc import Mapping
from math import inf
from typing import Any

from django.db.models import QuerySet

from forumsync.inbound.fetched_pages import FetchedPages, FetchedPost
from forumsync.inbound.known_posts import KnownPost, known_near
from forumsync.manual.pasted_ids import renumber_pasted
from forumsync.models import Post, PostVersion, Thread
from forumsync.outbound.references import note_published

Known = Mapping[int, KnownPost]


def known_around(thread: Thread, fetched: FetchedPages) -> Known:
    """All that storing these pages bears on."""
    return known_near(thread, fetched.posts, fetched.offsets[0])


def differs(thread: Thread, known: Known, fetched: FetchedPages) -> bool:
    """Whether there is anything to store."""
    return bool(_unseen(known, fetched)) or any(
        (was := known.get(number)) is None or _is_edited(was, seen) or _new_columns(thread, was.row, seen)
        for number, seen in fetched.posts.items()
    )


def steps_back(known: Known, fetched: FetchedPages) -> set[int]:
    """The posts that these pages show as an old copy would: missing, with an older text, or undeleted."""
    numbers = {post.remote_id for post, _, deleted in _unseen(known, fetched) if deleted}
    for number, seen in fetched.posts.items():
        was = known.get(number)
        if was and _is_edited(was, seen) and (was.deleted or seen.post.text in was.texts):
            numbers.add(number)
    return numbers


def store_pages(thread: Thread, known: Known, fetched: FetchedPages) -> list[PostVersion]:
    """Notes as deleted the posts that these pages no longer hold, and stores the others."""
    deletions = []
    for post, skipped_page, deleted in _unseen(known, fetched):
        Post.objects.filter(pk=post.pk).update(page_offset=skipped_page)
        if deleted and not post.erased:
            deletions.append(PostVersion.objects.create(post=post, deleted=True))
    return deletions + _store(thread, known, fetched.posts)


def store_posts(thread: Thread, fetched_posts: Mapping[int, FetchedPost]) -> list[Post]:
    """Returns those that are new or changed."""
    versions = _store(thread, known_near(thread, fetched_posts), fetched_posts)
    return [version.post for version in versions]


def add_version(post: Post, text: str, hidden_text: str = "") -> PostVersion:
    version = PostVersion.objects.create(post=post, text=text, hidden_text=hidden_text)
    note_published(post, text)
    return version


def erase_posts(posts: QuerySet[Post]) -> int:
    """Their numbers and pages are kept, which is how a read knows not to store them again."""
    PostVersion.objects.filter(post__in=posts).update(text="", hidden_text="", deleted=True)
    return posts.update(erased=True, author_id="", author_name="", permalink="")


def _store(thread: Thread, known: Known, fetched_posts: Mapping[int, FetchedPost]) -> list[PostVersion]:
    """Adds a version, in id order, to each post that is new or changed."""
    shown = [seen for _, seen in sorted(fetched_posts.items())]
    if any(each.row.pasted for each in known.values()):
        renumber_pasted(thread, [seen.post for seen in shown])
        known = known_near(thread, fetched_posts)
    versions = []
    for seen in shown:
        was = known.get(seen.post.id)
        post = was.row if was else Post(thread=thread, remote_id=seen.post.id)
        if (values := _new_columns(thread, post, seen)) or was is None:
            for name, value in values.items():
                setattr(post, name, value)
            post.save(update_fields=list(values) if was else None)
        if was is None or _is_edited(was, seen):
            versions.append(add_version(post, seen.post.text, seen.post.hidden_text))
    return versions


def _is_edited(was: KnownPost, seen: FetchedPost) -> bool:
    return not was.row.erased and (was.deleted or was.text != seen.post.text)


def _unseen(known: Known, fetched: FetchedPages) -> list[tuple[Post, int | None, bool]]:
    """Each known post that these pages lack, the skipped page that may hold it, and whether it is gone."""
    last = inf if fetched.reaches_the_end else max(fetched.posts, default=0)
    shown_from = min(fetched.posts, default=0) if fetched.recent_only else 0
    gaps = {offset: fetched.ids_around(offset) for offset in sorted(fetched.skipped)}
    unseen = []
    for number, was in known.items():
        is_expected = was.row.page_offset is not None and was.row.page_offset >= fetched.offsets[0]
        if is_expected and number <= last and number not in fetched.posts:
            holders = (at for at, (after, before) in gaps.items() if after < number < (before or inf))
            page = next(holders, None)
            unseen.append((was.row, page, page is None and number > shown_from))
    return unseen


def _new_columns(thread: Thread, post: Post, seen: FetchedPost) -> dict[str, Any]:
    values: dict[str, Any] = {"page_offset": post.page_offset if seen.offset is None else seen.offset}
    if not post.erased:
        # A guest's view may lack the member number that an earlier read found.
        author_id = seen.post.author_id or post.author_id
        values |= {
            "author_id": author_id,
            "author_name": seen.post.author[:200],
            "from_bot": post.from_bot or thread.forum.is_bot(author_id, seen.post.author),
            "permalink": seen.permalink,
        }
    return {name: value for name, value in values.items() if getattr(post, name) != value}
