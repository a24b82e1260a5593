"""A pasted post has a stand-in number. When a page shows that post, it must not be played a second time."""

from collections.abc import Sequence

from forumsync.engines.base import PagePost
from forumsync.models import Post, PostVersion, Thread
from forumsync.references import references_in


def renumber_pasted(thread: Thread, shown: Sequence[PagePost]) -> None:
    """Gives their true numbers to the pasted posts that are shown, and moves the others out of the way."""
    pasted = list(PostVersion.objects.filter(post__thread=thread, post__pasted=True).select_related("post"))
    if not pasted:
        return
    known = set(thread.posts.filter(pasted=False).values_list("remote_id", flat=True))
    numbers = _true_numbers(thread, pasted, shown, known)
    claimed = {post.id for post in shown}
    spare = max([thread.last_post_id(), *claimed])
    # In two steps, since one post may take the number that another leaves.
    for version in pasted:
        if version.post.remote_id in claimed:
            spare += 1
            _move(version.post, spare)
    for post, number in numbers.items():
        _move(post, number, pasted=False)


def _true_numbers(
    thread: Thread, pasted: list[PostVersion], shown: Sequence[PagePost], known: set[int]
) -> dict[Post, int]:
    numbers: dict[Post, int] = {}
    for post in shown:
        twin = next((v.post for v in pasted if v.post not in numbers and _same(v, post)), None)
        if twin and post.id not in known:
            numbers[twin] = post.id
        # What was pasted before a report was written is not what was posted after it.
        for report in thread.outgoing_posts.filter(reference__in=references_in(post.text)):
            pasted = [version for version in pasted if version.seen_at > report.queued_at]
    return numbers


def _same(version: PostVersion, post: PagePost) -> bool:
    """The GM may have pasted only some of its lines, or what surrounds them too."""
    if version.post.author_name.casefold() != post.author.casefold():
        return False
    typed, shown = _lines(version.text), _lines(post.text)
    return bool(shown) and (typed <= shown or shown <= typed)


def _lines(text: str) -> set[str]:
    return {" ".join(line.split()) for line in text.splitlines()}


def _move(post: Post, number: int, pasted: bool = True) -> None:
    post.thread.outgoing_posts.filter(remote_id=post.remote_id).update(remote_id=number)
    post.remote_id, post.pasted = number, pasted
    post.save(update_fields=["remote_id", "pasted"])
