"""What a post has done follows it into another topic."""

from django.db.models import F, Q

from combat.models import Round
from forumsync.inbound import moved
from forumsync.models import Post, PostVersion
from referee.models import CampaignThread, Notice, ProcessedPost
from rulesets.text.spelling import fold

# In `ProcessedPost.done`: the post was not this campaign's to play where it stood, and never is.
NOT_OURS = "(moved)"


def other_rows(campaign_thread: CampaignThread, post: Post) -> list[Post]:
    rows = moved.elsewhere(post)
    if not campaign_thread.thread.forum.engine:  # Another GM's board has its own numbers.
        rows = rows.filter(thread__campaign_thread__campaign=campaign_thread.campaign_id)
    return list(rows)


def past(
    campaign_thread: CampaignThread, version: PostVersion, own: ProcessedPost, others: list[Post]
) -> ProcessedPost:
    """`own` is what this thread last made of the post. To it is added what the others did."""
    ours = Q(thread__campaign_thread__campaign=campaign_thread.campaign_id)
    rows = Post.objects.filter(pk__in=[each.pk for each in others])
    records = ProcessedPost.objects.filter(version__post__in=[version.post, *rows.filter(ours)])
    # A post that has left a topic looks deleted there.
    shown = list(records.filter(version__deleted=False).order_by("pk"))
    if not shown:
        playable = Q(ours, thread__campaign_thread__followed=True, remote_id__gt=F("thread__starts_after"))
        first_row = rows.filter(pk__lt=version.post_id).order_by("pk").first()
        is_foreign = first_row and not rows.filter(playable, pk=first_row.pk).exists()
        return ProcessedPost(done=[NOT_OURS]) if is_foreign else own
    earlier = own if version.deleted or own.version_id == version.pk else shown[-1]
    earlier.done = list(dict.fromkeys(line for each in shown for line in each.done))
    earlier.round = earlier.round or next((each.round for each in reversed(shown) if each.round), None)
    return earlier


def was_erased(campaign_thread: CampaignThread, others: list[Post]) -> bool:
    """In this campaign, before a moderator moved it here."""
    erased = Post.objects.filter(pk__in=[each.pk for each in others if each.erased])
    return erased.filter(thread__campaign_thread__campaign=campaign_thread.campaign_id).exists()


def is_owed_to(round_: Round | None, post: Post, earlier: ProcessedPost, others: list[Post]) -> bool:
    """Its orders were posted for this round in the wrong topic, or have come back to it."""
    if round_ is None or round_.frozen or not earlier.moves:
        return False
    if earlier.round:
        return earlier.round == round_ and not round_.submissions.filter(source=post.remote_id).exists()
    is_older = PostVersion.objects.filter(post__in=[post, *others], seen_at__lt=round_.opened_at).exists()
    return not is_older and all(fold(move) not in earlier.done for move in earlier.moves)


def round_moved_to(campaign_thread: CampaignThread) -> Round | None:
    """Another thread's round, whose opening report now stands in this one. The GM has yet to bring it."""
    thread = campaign_thread.thread
    rounds = Round.objects.unfinished().filter(
        encounter__campaign=campaign_thread.campaign_id, announcements__post__thread__forum=thread.forum_id
    )
    for round_ in rounds.distinct():
        reports = thread.posts.filter(
            pasted=False, remote_id__in=round_.announcements.values("post__remote_id")
        )
        if any((latest := each.versions.last()) and not latest.deleted for each in reports):
            return round_
    return None


def has_left(version: PostVersion, others: list[Post]) -> bool:
    """Whether this deletion is only the post's going to another thread, which shows it."""
    return version.deleted and any(
        (latest := each.versions.last()) and not latest.deleted and latest.pk > _last_shown(version)
        for each in others
    )


def has_arrived(version: PostVersion) -> bool:
    """Whether the post has just come, or come back, to its thread. Otherwise it was edited there."""
    before = version.post.versions.filter(pk__lt=version.pk, processed__isnull=False).last()
    return not version.deleted and (before is None or before.deleted)


def _last_shown(version: PostVersion) -> int:
    shown = version.post.versions.filter(deleted=False, pk__lt=version.pk).last()
    return shown.pk if shown else 0


def clear_false_deletions(others: list[Post], moves: list[str]) -> None:
    """The GM was told that the post had lost its orders, before it turned up here."""
    told = Notice.objects.filter(kind=Notice.Kind.LATE_EDIT, post__in=others, settled=False, text="")
    told.filter(before="\n".join(moves)).update(settled=True)
