"""Attending to a thread: read it, play its new posts, and move its fight on."""

from datetime import datetime
from functools import partial
from typing import Any

from django.db.models import Exists, QuerySet, Subquery
from django.utils import timezone

from combat.models import Round
from combat.orders import submissions_of
from forumsync.inbound import routine, threads
from forumsync.inbound.thread_read import Outcome, ThreadRead
from forumsync.leases import Lease
from forumsync.models import PostVersion
from queries.prepared import prepared
from referee import progress
from referee.joined_posts import take_orders_joined_to_the_start
from referee.models import CampaignThread, Notice, ProcessedPost, Report
from referee.new_posts import play_new_posts, play_posts
from referee.orders.posts import unplayed
from referee.posting import announcements_of
from referee.unit_of_work import UnitOfWork, thread_work, unit_of_work


def process_thread(thread_id: int) -> None:
    """Safe to call twice, late or at once. It makes no request unless something is due."""
    with threads.leased(thread_id) as held:
        if held is None or not (found := _followed(thread_id, timezone.now())):
            return
        [thread] = found
        if thread.forum.bot_reads:
            _read_and_play(thread.campaign_thread, held, thread.has_a_due_round, thread.round_opened_by)
        else:
            then = partial(_advance_by_hand, thread.campaign_thread)
            play_new_posts(thread.campaign_thread, _waiting(thread_id), then)


def play_by_hand(campaign_thread: CampaignThread) -> None:
    """For a thread that the GM pastes in: call it after each paste."""
    with thread_work(campaign_thread) as work:
        play_posts(work, campaign_thread, _waiting(campaign_thread.thread_id))
        _advance_by_hand(campaign_thread, work)


def play_again(notice: Notice) -> None:
    """The GM has a post tried again that failed or was set aside."""
    with unit_of_work(notice.campaign):
        if notice.post and Notice.objects.filter(pk=notice.pk, settled=False).update(settled=True):
            ProcessedPost.objects.filter(version=notice.post.versions.last()).update(again=True)
            notice.post.thread.store(next_read_at=timezone.now())
            if not notice.post.thread.forum.bot_reads:
                play_by_hand(notice.post.thread.campaign_thread)


@prepared
def _followed(thread: int, now: datetime) -> QuerySet[Any]:
    rounds = Round.objects.unfinished().filter(encounter__fight_thread__table__thread=thread)
    announcements = Report.objects.filter(opens__in=rounds).values("post__remote_id")
    followed = threads.to_be_read(now).filter(pk=thread, campaign_thread__followed=True)
    return followed.select_related("campaign_thread__campaign").annotate(
        has_a_due_round=Exists(rounds.filter(wake_at__lte=now)), round_opened_by=Subquery(announcements[:1])
    )


def _read_and_play(campaign_thread: CampaignThread, held: Lease, waking: bool, opened_by: int | None) -> None:
    thread, started = campaign_thread.thread, timezone.now()
    if thread.next_read_at > started and (thread.failures or not waking):
        return
    round_ = campaign_thread.current_round if waking else None
    is_routine = routine.is_routine(thread) and not (waking or campaign_thread.attempts)
    if is_routine:
        read = threads.poll(thread, held, in_play_from=opened_by)
    elif round_:
        read = ThreadRead(thread, held).run(_first_post(round_), _silence_would_count(round_, started))
    else:
        read = ThreadRead(thread, held).run()
    take_orders_joined_to_the_start(campaign_thread, read.stored)
    waiting = (
        [each.pk for each in read.stored if not each.post.from_bot] if is_routine else _waiting(thread.pk)
    )
    if waiting or waking or campaign_thread.attempts:
        held.keep()
        play_new_posts(campaign_thread, waiting, partial(_advance, campaign_thread, read, started, waking))
    if read.is_whole:
        routine.resume(thread, held)


@prepared
def _waiting(thread: int) -> QuerySet[PostVersion, int]:
    return unplayed(thread).values_list("pk", flat=True)


def _advance(
    campaign_thread: CampaignThread, read: Outcome, started: datetime, waking: bool, work: UnitOfWork
) -> None:
    round_ = work.round_in(campaign_thread)
    if round_ is None or round_.frozen:
        return
    work.set_times(round_)  # Time alone may have changed things, as when an absence ends.
    if read.is_whole and (waking or (round_.due and _has_seen_its_posts(read, round_))):
        hasty = round_.forced_at or not campaign_thread.campaign.grace_seconds
        progress.advance(work, campaign_thread, round_, timezone.now() if hasty else started)


def _advance_by_hand(campaign_thread: CampaignThread, work: UnitOfWork) -> None:
    campaign_thread.thread.refresh_from_db(fields=["locked", "last_read_at"])
    if round_ := work.round_in(campaign_thread):
        work.schedule(round_)
        # Only the GM's latest paste shows who has been silent.
        pasted_at: datetime = campaign_thread.thread.last_read_at or round_.opened_at
        # There is no grace period: no edit could be read during it.
        progress.advance(work, campaign_thread, round_, round_.forced_at or round_.ready_at or pasted_at)


def _silence_would_count(round_: Round, now: datetime) -> bool:
    is_late = round_.deadline_at is not None and round_.deadline_at <= now
    return is_late and not (round_.forced_at or round_.ready_at)


def _first_post(round_: Round) -> int | None:
    """The report that opened the round or, if one is older, the first post that it has taken."""
    taken = [submission.source for submission in submissions_of(round_)]
    announcing = [post.remote_id for post in announcements_of(round_)]
    return min(filter(None, taken + announcing), default=None)


def _has_seen_its_posts(read: Outcome, round_: Round) -> bool:
    """Then the read just made is as good as reading them again."""
    return read.seen_from is not None and read.seen_from <= (_first_post(round_) or 0)
