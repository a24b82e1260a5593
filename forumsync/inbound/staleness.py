"""A page may be an old copy, from a cache. A deletion, or a return to an older text, must be seen twice."""

from collections.abc import Collection, Mapping
from datetime import datetime, timedelta

from django.utils import timezone

from forumsync.errors import Trouble
from forumsync.inbound.fetched_pages import FetchedPages
from forumsync.inbound.known_posts import KnownPost
from forumsync.models import Thread

# Longer than the minute for which caches commonly keep a page.
SECOND_READ_AFTER = timedelta(seconds=90)
# No cache lags this long, over so many reads.
LONGEST_LAG = timedelta(hours=6)
MOST_STALE_READS = 10


def up_to_date(thread: Thread, fetched: FetchedPages, last_post: int) -> bool:
    """Whether these pages, which end the topic, agree with the reply form on its last post."""
    # A forum may sort by date, and a post that a moderator has copied then lies on an earlier page.
    on_an_earlier_page = thread.posts.filter(remote_id=last_post, page_offset__lt=fetched.offsets[0])
    return fetched.shows_up_to(last_post) or on_an_earlier_page.exists()


def waited_in_vain(thread: Thread, now: datetime) -> bool:
    """Then the form names a post that no page will ever show to the bot."""
    return (
        thread.trouble == Trouble.STALE_PAGE
        and thread.failures >= MOST_STALE_READS
        and (thread.last_read_at is None or thread.last_read_at + LONGEST_LAG <= now)
    )


def doubted_posts(known: Mapping[int, KnownPost]) -> dict[int, datetime]:
    """By post number, when a page first showed it as gone or as it used to be."""
    return {number: each.row.doubted_at for number, each in known.items() if each.row.doubted_at}


def second_read_due(doubted: dict[int, datetime], at: datetime) -> bool:
    return any(since + SECOND_READ_AFTER <= at for since in doubted.values())


def believable_from(thread: Thread, doubted: dict[int, datetime], post_ids: Collection[int]) -> datetime:
    """Notes these posts as in doubt, and tells from when a read that shows the same can be believed."""
    now = timezone.now()
    # A doubt may date from a clock that was ahead.
    for number in post_ids:
        if number not in doubted or doubted[number] > now:
            thread.posts.filter(remote_id=number).update(doubted_at=now)
    return max(min(doubted.get(number, now), now) for number in post_ids) + SECOND_READ_AFTER


def clear_doubts(thread: Thread, post_ids: Collection[int]) -> None:
    for number in post_ids:
        thread.posts.filter(remote_id=number).update(doubted_at=None)
