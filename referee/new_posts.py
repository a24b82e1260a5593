"""Playing a thread's new posts, in such a way that none can kill the process for ever."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.utils import translation

from forumsync.models import PostVersion
from referee.models import CampaignThread
from referee.orders.hints import give_hints
from referee.orders.posts import play_post, set_aside, still_unplayed
from referee.restore_replay import catch_up
from referee.unit_of_work import UnitOfWork, thread_work

# A post that was being played when the process died this often is set aside.
MOST_ATTEMPTS = 2


Then = Callable[[UnitOfWork], None]


def play_new_posts(campaign_thread: CampaignThread, waiting: list[int], then: Then) -> None:
    """Plays those of these versions that are still unplayed. The caller holds the thread's lease.

    Each attempt is on record before it begins, since a killed process leaves no other trace.
    After one, the posts are played one at a time, to find the one at fault.
    They are answered even if what comes `then` fails.
    """
    failures: list[Exception] = []
    if waiting and not campaign_thread.attempts:
        with _attempt(campaign_thread, waiting) as (work, _):
            play_posts(work, campaign_thread, waiting)
            with work.item(set_aside=failures.append):
                then(work)
        if failures:
            raise failures[0]
        return
    for pk in waiting:
        with _attempt(campaign_thread, [pk]) as (work, earlier):
            play = set_aside if earlier >= MOST_ATTEMPTS else play_post
            play_posts(work, campaign_thread, [pk], play)
    if campaign_thread.attempts:
        _store_attempts(campaign_thread, {})
    with thread_work(campaign_thread) as work:
        then(work)


@contextmanager
def _attempt(campaign_thread: CampaignThread, versions: list[int]) -> Iterator[tuple[UnitOfWork, int]]:
    """Yields its unit of work, and how many attempts were cut short before this one."""
    before, keys = campaign_thread.attempts, list(map(str, versions))
    _store_attempts(campaign_thread, before | {key: before.get(key, 0) + 1 for key in keys})
    try:
        with thread_work(campaign_thread) as work:
            yield work, max((before.get(key, 0) for key in keys), default=0)
            _store_attempts(campaign_thread, {key: count for key, count in before.items() if key not in keys})
    except Exception:  # The process lives, so this one does not count.
        _store_attempts(campaign_thread, before)
        raise


def _store_attempts(campaign_thread: CampaignThread, attempts: dict[str, int]) -> None:
    campaign_thread.attempts = attempts
    CampaignThread.objects.filter(pk=campaign_thread.pk).update(attempts=attempts)


def play_posts(
    work: UnitOfWork,
    campaign_thread: CampaignThread,
    waiting: list[int],
    play: Callable[[UnitOfWork, CampaignThread, PostVersion], None] = play_post,
) -> None:
    with translation.override(work.campaign.language):
        catch_up(work, campaign_thread)
        versions = still_unplayed(campaign_thread.thread, waiting)
        for version in versions:
            version.post.thread = campaign_thread.thread
            play(work, campaign_thread, version)
        give_hints(work, campaign_thread, versions)
