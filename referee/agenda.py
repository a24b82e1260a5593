"""What is due now. The database is the truth: the queue only wakes workers up."""

from dataclasses import dataclass

from django.db.models import Q
from django.utils import timezone

from campaign.calendar import due_clocks
from combat.ending import due_to_close
from combat.models import Round
from forumsync.models import Thread
from forumsync.outbox import forums_with_due_posts
from forumsync.reading import due_threads
from forumsync.sections import due_sections


@dataclass(frozen=True)
class Agenda:
    threads: list[int]
    forums: list[int]
    sections: list[int]
    clocks: list[int]
    closings: list[int]
    # More threads are due, on forums that have one in this agenda already.
    backlog: bool


def agenda() -> Agenda:
    """One thread per forum, since its requests are spaced anyway. Fights that can move come first."""
    now = timezone.now()
    waking = Round.objects.filter(wake_at__lte=now).values("encounter__placement__table__thread")
    not_backing_off = Q(failures=0) | Q(next_read_at__lte=now)
    urgent = Thread.objects.filter(not_backing_off, pk__in=waking, forum__paused=False, table__followed=True)
    due = list(urgent.values_list("pk", "forum"))
    if polls := due_threads():
        played = Thread.objects.filter(pk__in=polls, table__followed=True)
        due += played.order_by("next_read_at").values_list("pk", "forum")
    first: dict[int, int] = {}
    if due:
        busy = set(Thread.objects.filter(reading_until__gt=now).values_list("forum", flat=True))
        for thread, forum in due:
            if forum not in busy:
                first.setdefault(forum, thread)
    backlog = len(set(due)) > len(first)
    return Agenda(
        list(first.values()), forums_with_due_posts(), due_sections(), due_clocks(), due_to_close(), backlog
    )
