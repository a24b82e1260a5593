"""On an unknown engine, what looks like a post's number may be its rank in the topic, or in the page."""

from collections.abc import Mapping

from forumsync.engines import UNKNOWN
from forumsync.inbound.fetched_pages import FetchedPost
from forumsync.models import PostVersion, Thread
from forumsync.sessions import selectors_of


def may_number_by_rank(thread: Thread) -> bool:
    return thread.forum.engine in ("", UNKNOWN.name) and bool(selectors_of(thread).body)


def numbers_have_moved(thread: Thread, posts: Mapping[int, FetchedPost]) -> bool:
    """Whether a known number now has another author's other words, or a known post another number."""
    if not (posts and may_number_by_rank(thread)):
        return False
    stored = PostVersion.objects.filter(post__thread=thread, post__pasted=False, deleted=False)
    near = stored.filter(post__remote_id__range=(min(posts), max(posts) + 1))
    known = set(near.values_list("post__remote_id", "post__author_name", "text"))
    authors = {number: author for number, author, _ in known}
    texts = {(number, text) for number, _, text in known}
    return any(
        authors[number] != seen.post.author[:200] or (number + 1, seen.post.text) in texts
        for number, seen in posts.items()
        if number in authors and (number, seen.post.text) not in texts
    )
