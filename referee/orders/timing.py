"""Whether a post came in time for a round, and whether it is a double."""

from datetime import datetime, timedelta

from combat.models import Round
from forumsync.forum_dice import is_forum_roll
from forumsync.models import OutgoingPost, Post, PostVersion
from referee.posting import announcements_of

DOUBLE_WITHIN = timedelta(minutes=10)


def crossed_the_report(post: Post, round_: Round) -> bool:
    """Whether it was posted before the report that opened this round, and so was meant for an earlier one."""
    if (round_.number, round_.take) == (1, 1) or not (announcements := announcements_of(round_)):
        return False
    report = announcements[-1]
    if report.status == OutgoingPost.Status.CANCELLED or not post.thread.forum.bot_reads:
        return False
    if report.remote_id:
        return post.remote_id < report.remote_id
    return report.sent_at is None or _first_seen(post) < report.sent_at


def repeats_last_post(version: PostVersion) -> bool:
    """A second click on "Send": the same author and text, right after the first."""
    post = version.post
    if post.pasted:  # The GM has seen it marked as a repeat, and ticked it.
        return False
    # Each click may have had the forum roll its dice.
    previous = post.thread.posts.filter(remote_id__lt=post.remote_id).order_by("-remote_id")[:2]
    before = next((each for each in previous if not is_forum_roll(each)), None)
    if before is None or (before.author_id, before.author_name) != (post.author_id, post.author_name):
        return False
    twin = before.versions.filter(text=version.text, processed__isnull=False)
    return twin.filter(seen_at__gte=version.seen_at - DOUBLE_WITHIN).exists()


def _first_seen(post: Post) -> datetime:
    return post.versions.earliest("pk").seen_at
