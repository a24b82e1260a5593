"""Keeping what was read: each post once, and every version of it."""

from django.db.models import OuterRef, Q, Subquery

from forumsync.models import Post, PostVersion, Thread
from forumsync.paging import Sighting, Stretch


def store_posts(thread: Thread, stretch: Stretch) -> None:
    """Adds a version, in id order, for each post that is new, changed or gone."""
    latest = PostVersion.objects.filter(post=OuterRef("pk")).order_by("-pk")
    concerned = Q(page_offset__gte=stretch.start) | Q(remote_id__gte=min(stretch.posts, default=0))
    rows = thread.posts.filter(concerned).annotate(
        text=Subquery(latest.values("text")[:1]), deleted=Subquery(latest.values("deleted")[:1])
    )
    known = {row.remote_id: row for row in rows}
    for remote_id in sorted(known.keys() | stretch.posts.keys()):
        row, seen = known.get(remote_id), stretch.posts.get(remote_id)
        if seen is not None:
            post = _save_post(thread, row, seen)
            if row is None or row.deleted or row.text != seen.post.text:
                PostVersion.objects.create(post=post, text=seen.post.text)
        elif row is not None and row.page_offset is not None and row.page_offset >= stretch.start:
            Post.objects.filter(pk=row.pk).update(page_offset=None)
            PostVersion.objects.create(post=row, deleted=True)


def _save_post(thread: Thread, row: Post | None, seen: Sighting) -> Post:
    post = row or Post(thread=thread, remote_id=seen.post.id)
    # A guest's view may lack the member number that an earlier read found.
    author_id = seen.post.author_id or post.author_id
    values = {
        "author_id": author_id,
        "author_name": seen.post.author[:200],
        "from_bot": post.from_bot or thread.forum.is_bot(author_id, seen.post.author),
        "permalink": seen.permalink,
        "page_offset": seen.offset,
    }
    if row is None or any(getattr(post, name) != value for name, value in values.items()):
        for name, value in values.items():
            setattr(post, name, value)
        post.save()
    return post
