"""What is due now. The database is the truth: the queue only wakes workers up."""

from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Case, Q, When
from django.utils import timezone

from campaign.calendar import due_clocks
from combat.ending import due_to_close
from combat.models import Round
from forumsync.inbound.sections import due_sections
from forumsync.inbound.threads import due_for_a_poll
from forumsync.models import Forum, Thread
from forumsync.outbound.outbox import forums_with_due_posts
from forumsync.pacing import resting_forums
from forumsync.rehearsal.lifecycle import due_rehearsals
from referee.failures import backing_off
from referee.quotas import suspended_rows

# Seconds between two ticks while there is a backlog.
BACKLOG_TICK = 1
# A forum's requests are spaced, so its posts let its overdue reads go first, for so long at most.
POSTS_YIELD_FOR = timedelta(minutes=1)


@dataclass(frozen=True)
class DueWork:
    threads: list[int]
    forums: list[int]
    sections: list[int]
    rehearsals: list[int]
    clocks: list[int]
    closings: list[int]
    # More is due, on forums that cannot take it yet.
    backlog: bool


class _Read(NamedTuple):
    thread: int
    forum: int
    request_gap: float


def due_work() -> DueWork:
    suspended, left_out = suspended_rows(), backing_off()
    for subject, rows in suspended.items():
        left_out[subject] |= rows
    reads = [read for read in _due_reads() if read.thread not in left_out["thread"]]
    threads = _one_per_free_forum(reads)
    senders = forums_with_due_posts(but_threads=suspended["thread"])
    yielding = _yielding_to(reads, senders, suspended["thread"])
    return DueWork(
        threads=threads,
        forums=[forum for forum in senders if forum not in yielding],
        sections=[pk for pk in due_sections() if pk not in left_out["section"]],
        rehearsals=due_rehearsals(),
        clocks=[pk for pk in due_clocks() if pk not in left_out["clock"]],
        closings=[pk for pk in due_to_close() if pk not in left_out["encounter"]],
        backlog=len(reads) > len(threads) or bool(yielding),
    )


def _due_reads() -> list[_Read]:
    """Fights that can move come first: a unit of work leaves each round's `wake_at` right."""
    now = timezone.now()
    rounds = Round.objects.filter(wake_at__lte=now).values("encounter__fight_thread__table__thread")
    waking = Q(pk__in=rounds, forum__paused=False) & (Q(failures=0) | Q(next_read_at__lte=now))
    due = Thread.objects.filter(waking | due_for_a_poll(), campaign_thread__followed=True)
    ranked = due.order_by(Case(When(waking, then=0), default=1), "next_read_at")
    return [_Read(*row) for row in ranked.values_list("pk", "forum", "forum__request_gap")]


def _one_per_free_forum(reads: list[_Read]) -> list[int]:
    """A forum's requests are spaced anyway."""
    if not reads:
        return []
    now = timezone.now()
    busy = set(Thread.objects.filter(reading_until__gt=now).values_list("forum", flat=True))
    busy |= set(Forum.objects.filter(queued_until__gt=now).values_list("pk", flat=True))
    busy |= resting_forums({read.forum for read in reads}, BACKLOG_TICK)
    first: dict[int, int] = {}
    for read in reads:
        if read.forum not in busy:
            first.setdefault(read.forum, read.thread)
    return list(first.values())


def _yielding_to(reads: list[_Read], senders: list[int], suspended: set[int]) -> set[int]:
    if spaced := {read.forum for read in reads if read.request_gap}.intersection(senders):
        spaced -= set(forums_with_due_posts(timezone.now() - POSTS_YIELD_FOR, suspended))
    return spaced
