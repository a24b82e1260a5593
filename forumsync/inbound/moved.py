"""A post keeps its number when a moderator merges or splits topics. Each thread has its own row of it."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from forumsync.inbound.ranks import may_number_by_rank
from forumsync.models import Forum, Post, Thread


def _alike(forum: Forum, thread: int, number: int | OuterRef, author: str | OuterRef) -> QuerySet[Post]:
    # A pasted post's number is a stand-in. A forum with no engine may be several boards.
    same_author = Q() if forum.engine else Q(author_name=author)
    # A rehearsal's rows only mark its pages.
    rows = Post.objects.filter(thread__forum=forum, thread__rehearsal=None).exclude(thread=thread)
    return rows.filter(same_author, remote_id=number, pasted=False)


def elsewhere(post: Post) -> QuerySet[Post]:
    """The rows that the forum's other threads have of this post. It need not be saved."""
    if post.pasted or may_number_by_rank(post.thread):
        return Post.objects.none()
    return _alike(post.thread.forum, post.thread_id, post.remote_id, post.author_name)


def brought_into(thread: Thread) -> QuerySet[Post]:
    """Its posts that another thread had first."""
    if may_number_by_rank(thread):
        return Post.objects.none()
    others = _alike(thread.forum, thread.pk, OuterRef("remote_id"), OuterRef("author_name"))
    return thread.posts.filter(Exists(others.filter(pk__lt=OuterRef("pk"))), pasted=False)
