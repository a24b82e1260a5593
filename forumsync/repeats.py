"""Telling what is pasted twice by mistake from the same words, posted again."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import timedelta

from django.db.models import Max, Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from forumsync.models import OutgoingPost, PostVersion, Thread
from forumsync.pasting import Pasted
from forumsync.references import references_in

# A report that has waited so long was most likely copied, though the GM did not say so.
SURELY_COPIED = timedelta(minutes=10)


def without_repeats(thread: Thread, posts: Sequence[Pasted]) -> list[Pasted]:
    """The same words are a new post once a report has been published since, or their author wrote others."""
    reports = thread.outgoing_posts.all()
    carriers = [at for at, post in enumerate(posts) if reports.filter(reference__in=references_in(post.text))]
    if not carriers:
        return _past_the_overlap(_stored(thread, _last_report(thread)), posts)
    # The paste holds a report, and so tells by itself what came before it.
    past, recent = posts[: carriers[-1] + 1], posts[carriers[-1] + 1 :]
    known = set(map(_identity, _stored(thread, 0)))
    report = reports.filter(reference__in=references_in(past[-1].text)).last()
    assert report is not None
    since = _stored(thread, report.remote_id or report.sent_after) if report.sent_at else []
    return [post for post in past if _identity(post) not in known] + _past_the_overlap(since, recent)


def _last_report(thread: Thread) -> int:
    """The number of the last post that is not after the latest report."""
    waited = Q(status=OutgoingPost.Status.BY_HAND, queued_at__lte=timezone.now() - SURELY_COPIED)
    reports = thread.outgoing_posts.filter(Q(status=OutgoingPost.Status.SENT) | waited)
    return reports.aggregate(last=Max(Coalesce("remote_id", "sent_after")))["last"] or 0


def _stored(thread: Thread, after: int) -> list[Pasted]:
    versions = PostVersion.objects.filter(post__thread=thread, post__remote_id__gt=after, deleted=False)
    return [Pasted(*row) for row in versions.values_list("post__author_name", "text")]


def _past_the_overlap(stored: Sequence[Pasted], posts: Sequence[Pasted]) -> list[Pasted]:
    """Leaves out, for each author, the first posts pasted if they are the last ones stored."""
    before = _by_author(stored)
    repeated = {
        author: max(
            size for size in range(len(texts) + 1) if not size or texts[:size] == before[author][-size:]
        )
        for author, texts in _by_author(posts).items()
    }
    kept = []
    for post in posts:
        author, _ = _identity(post)
        repeated[author] -= 1
        if repeated[author] < 0:
            kept.append(post)
    return kept


def _by_author(posts: Iterable[Pasted]) -> defaultdict[str, list[str]]:
    texts = defaultdict(list)
    for author, text in map(_identity, posts):
        texts[author].append(text)
    return texts


def _identity(post: Pasted) -> tuple[str, str]:
    return post.author.casefold(), " ".join(post.text.split())
