"""Posts that are kept but not played: the samples of the set-up, and those that the GM unticks."""

from enum import StrEnum

from django.db.models import QuerySet

from forumsync.models import Post, PostVersion
from referee.models import CampaignThread, ProcessedPost
from referee.orders.posts import unplayed
from rulesets.orders.parser import MAX_ORDERS


class Why(StrEnum):
    """Stored in `ProcessedPost.done`, where no order's line can look like it."""

    SAMPLE = "(sample)"
    UNTICKED = "(unticked)"


def keep_unplayed(version: PostVersion, why: Why | None = None) -> None:
    """Its `ProcessedPost` says that nothing is left to do, and keeps what earlier versions did."""
    processed = ProcessedPost.objects.filter(version__post=version.post_id).last() or ProcessedPost()
    if processed.version_id != version.pk:
        if not why:  # Only the latest is read again once its author is linked.
            ProcessedPost.objects.filter(pk=processed.pk).update(unlinked=False, again=False)
        processed.pk, processed._state.adding = None, True
    lines = version.post.thread.campaign_thread.order_lines(version.text)
    processed.version, processed.lines = version, lines[: MAX_ORDERS + 1]
    if why:
        processed.account, processed.done = (
            None,
            [*(each for each in processed.done if each not in set(Why)), why],
        )
        processed.unlinked = processed.again = False
    processed.save()


def keep_as_samples(campaign_thread: CampaignThread) -> None:
    """All that has been brought to a thread that is not played yet."""
    if not campaign_thread.followed and not campaign_thread.thread.forum.bot_reads:
        for version in unplayed(campaign_thread.thread):
            keep_unplayed(version, Why.SAMPLE)


def why_unplayed(post: Post) -> Why | None:
    processed = ProcessedPost.objects.filter(version__post=post).last()
    return _why(processed) if processed else None


def release(post: Post) -> None:
    """Its latest version is then played like a new one."""
    kept = [each for each in ProcessedPost.objects.filter(version__post=post) if _why(each)]
    latest = post.versions.latest("pk")
    for processed in kept:
        if processed.version_id == latest.pk:
            processed.delete()
        else:
            processed.lines, processed.done = [], [each for each in processed.done if each not in set(Why)]
            processed.save(update_fields=["lines", "done"])


def samples(campaign_thread: CampaignThread) -> QuerySet[Post]:
    processed_posts = ProcessedPost.objects.filter(
        version__post__thread=campaign_thread.thread_id, account=None
    )
    marked = [pk for pk, done in processed_posts.values_list("version__post", "done") if Why.SAMPLE in done]
    return campaign_thread.thread.posts.filter(pk__in=marked)


def _why(processed: ProcessedPost) -> Why | None:
    return None if processed.account_id else next((why for why in Why if why in processed.done), None)
