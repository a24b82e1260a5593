"""Attending to a thread: read it, play its new posts, and move its fight on."""

from datetime import datetime

from django.db.models import Max, Min
from django.utils import timezone

from combat.models import Round
from forumsync.inbound.threads import read_thread
from referee import progress
from referee.joined_posts import take_orders_joined_to_the_start
from referee.models import CampaignThread, Notice, ProcessedPost
from referee.new_posts import NewPosts, play_new_posts, play_posts
from referee.orders.posts import unplayed
from referee.unit_of_work import thread_work, unit_of_work


def process_thread(thread_id: int) -> None:
    """Safe to call twice, late or at once. It makes no request unless something is due."""
    campaign_thread = (
        CampaignThread.objects.select_related("campaign", "thread__forum").filter(thread=thread_id).first()
    )
    if campaign_thread is None or not campaign_thread.followed:
        return
    thread = campaign_thread.thread
    if not thread.forum.bot_reads:
        if play_new_posts(campaign_thread) is not NewPosts.TAKEN:
            play_by_hand(campaign_thread)
        return
    started, round_ = timezone.now(), campaign_thread.current_round
    waking = round_ is not None and round_.due
    if thread.next_read_at > started and (thread.failures or not waking):
        return
    read = read_thread(
        thread_id,
        back_to=_first_post(round_) if round_ and waking else None,
        at_deadline=round_ is not None and _silence_would_count(round_, started),
    )
    take_orders_joined_to_the_start(campaign_thread, started)
    new_posts = play_new_posts(campaign_thread)
    if new_posts is NewPosts.TAKEN or not (waking or new_posts is NewPosts.PLAYED):
        return
    # In a transaction of its own, so that posts are answered even if their round cannot be played.
    with thread_work(campaign_thread) as work:
        if round_ := work.round_in(campaign_thread):
            if waking:  # Time alone may have changed things, as when an absence ends.
                work.schedule(round_)
            if read and (waking or _only_needs_the_last_page(campaign_thread, round_)):
                hasty = round_.forced_at or not campaign_thread.campaign.grace_seconds
                progress.advance(work, campaign_thread, round_, timezone.now() if hasty else started)


def play_by_hand(campaign_thread: CampaignThread) -> None:
    """For a thread that the GM pastes in: call it after each paste."""
    with thread_work(campaign_thread) as work:
        play_posts(work, campaign_thread, unplayed(campaign_thread.thread))
        if round_ := work.round_in(campaign_thread):
            work.schedule(round_)
            # Only the GM's latest paste shows who has been silent.
            pasted_at: datetime = campaign_thread.thread.last_read_at or round_.opened_at
            # There is no grace period: no edit could be read during it.
            progress.advance(work, campaign_thread, round_, round_.forced_at or round_.ready_at or pasted_at)


def play_again(notice: Notice) -> None:
    """The GM has a post tried again that failed or was set aside."""
    with unit_of_work(notice.campaign):
        if notice.post and Notice.objects.filter(pk=notice.pk, settled=False).update(settled=True):
            ProcessedPost.objects.filter(version=notice.post.versions.last()).update(again=True)
            notice.post.thread.store(next_read_at=timezone.now())
            if not notice.post.thread.forum.bot_reads:
                play_by_hand(notice.post.thread.campaign_thread)


def _silence_would_count(round_: Round, now: datetime) -> bool:
    is_late = round_.deadline_at is not None and round_.deadline_at <= now
    return is_late and not (round_.forced_at or round_.ready_at)


def _first_post(round_: Round) -> int | None:
    """The report that opened the round or, if one is older, the first post that it has taken."""
    posts = (
        round_.submissions.aggregate(first=Min("source"))["first"],
        round_.announcements.aggregate(first=Min("post__remote_id"))["first"],
    )
    return min(filter(None, posts), default=None)


def _only_needs_the_last_page(campaign_thread: CampaignThread, round_: Round) -> bool:
    """Then the read just made is as good as reading the round's posts again."""
    if not round_.due:
        return False
    posts = campaign_thread.thread.posts.filter(remote_id__gte=_first_post(round_) or 0)
    pages = posts.aggregate(first=Min("page_offset"), last=Max("page_offset"))
    return bool(pages["first"] == pages["last"])
