"""After a restore, a thread holds reports that the database has forgotten.

Its rounds are played again where their reports stand, with the orders and the dice that they had.
Nothing that this would post is sent: the players have had their answers.
After an import, the other site may have gone on with a seed of its own. Such a round gets new dice here,
and its report is corrected.
"""

from django.db.models import BigIntegerField, Max, QuerySet, Subquery
from django.db.models.functions import Coalesce, Greatest

from combat import rounds, seeds
from combat.models import Round
from forumsync.models import OutgoingPost, PostVersion, Thread
from forumsync.outbound.references import SAMPLE_PREFIX, derive, references_in
from queries.prepared import prepared
from referee import progress, seals
from referee.models import CampaignThread
from referee.orders.posts import play_post, unplayed
from referee.unit_of_work import UnitOfWork
from referee.words import reports


def forgotten_posts(thread: Thread) -> list[tuple[int, set[str]]]:
    """The number and the references of each, in order. There are none on a site that was never restored."""
    found = {
        number: {each for each in references_in(text) if not each.startswith(SAMPLE_PREFIX)}
        for number, text in _later_posts_of_the_bot(thread.pk, thread.starts_after or 0)
    }
    if not found:
        return []
    # A moderator may have brought another thread's reports here.
    written = OutgoingPost.objects.filter(thread__forum=thread.forum_id)
    return [
        (number, references)
        for number, references in sorted(found.items())
        if references and not written.filter(reference__in=references).exists()
    ]


@prepared
def _later_posts_of_the_bot(thread: int, start: int) -> QuerySet[PostVersion, tuple[int, str]]:
    known = OutgoingPost.objects.filter(thread=thread, remote_id__isnull=False).order_by("-remote_id")
    later = PostVersion.objects.filter(
        post__thread=thread,
        post__from_bot=True,
        post__pasted=False,
        post__remote_id__gt=Greatest(
            Coalesce(Subquery(known.values("remote_id")[:1]), 0), start, output_field=BigIntegerField()
        ),
    )
    return later.order_by("-pk").values_list("post__remote_id", "text")


def catch_up(work: UnitOfWork, campaign_thread: CampaignThread) -> None:
    if not (forgotten := forgotten_posts(campaign_thread.thread)):
        return
    posts = OutgoingPost.objects.filter(thread__campaign_thread__campaign=campaign_thread.campaign)
    before = posts.aggregate(last=Max("pk"))["last"] or 0
    with_new_dice, seed_is_lost = [], False
    for number, references in forgotten:
        for version in unplayed(campaign_thread.thread).filter(post__remote_id__lt=number):
            version.post.thread = campaign_thread.thread
            play_post(work, campaign_thread, version)
        _retire_again(work, campaign_thread, references)
        round_ = work.round_in(campaign_thread)
        if round_ is None:
            continue
        if not _tells(campaign_thread, progress.report_key(round_), references):
            versions = PostVersion.objects.filter(post__thread=campaign_thread.thread, post__remote_id=number)
            seed_is_lost |= any(seals.gives_another(round_.encounter, each.text) for each in versions)
            continue
        posted = seals.posted_count(round_.encounter)
        _play_again(work, round_, None if seed_is_lost else posted)
        if round_.entry_id and round_.seed_number > posted:
            with_new_dice.append(round_)
    work.post_replies()
    posts.filter(pk__gt=before, status__in=OutgoingPost.UNFINISHED).update(
        status=OutgoingPost.Status.CANCELLED
    )
    for round_ in with_new_dice:
        following = round_.encounter.current_round if round_ == with_new_dice[-1] else None
        work.post(campaign_thread, reports.played_elsewhere(round_, following), opens=following)
    seals.renew_revealed(campaign_thread.campaign)


def _tells(campaign_thread: CampaignThread, key: str, references: set[str]) -> bool:
    return derive(campaign_thread.thread, f"key:{key}") in references


def _retire_again(work: UnitOfWork, campaign_thread: CampaignThread, references: set[str]) -> None:
    """If this post gave a fight's next seal, the site takes the same seed again, at the same point."""
    for encounter in seeds.in_use(work.campaign).filter(fight_thread__table=campaign_thread):
        for during_draft in (False, True):
            if _tells(campaign_thread, seals.key(seeds.following(encounter), during_draft), references):
                if during_draft and (round_ := encounter.current_round) and not round_.frozen:
                    rounds.freeze(round_)
                seals.renew(encounter)


def _play_again(work: UnitOfWork, round_: Round, seed_number: int | None) -> None:
    if not round_.frozen:
        rounds.freeze(round_, seed_number)
    # A ruling that was given in the admin is lost, and asked for again.
    if round_.status == Round.Status.HELD:
        progress.publish(work, round_)
