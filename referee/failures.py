"""One task that raises never stops the others: it backs off, and the GM is told."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import OperationalError
from django.utils import timezone

from campaign.models import Campaign, UnreadableSheet
from forumsync.models import Thread
from referee.models import Failure

logger = logging.getLogger(__name__)

FIRST_WAIT = timedelta(seconds=30)
LONGEST_WAIT = timedelta(minutes=15)
CAMPAIGN_BY = {
    "thread": "campaign_threads__thread",
    "section": "watches__section",
    "clock": "clocks",
    "encounter": "encounters",
}


@contextmanager
def guarded(subject: str, pk: int) -> Iterator[None]:
    """`subject` is one of `Failure.SUBJECTS`. Not to be used inside a transaction."""
    try:
        yield
    except OperationalError:  # The database's own trouble: the next tick tries again.
        raise
    except Exception as error:
        logger.exception("%s %s: its task failed", subject, pk)
        _record(subject, pk, error)
    else:
        # Read first: on SQLite, even an empty DELETE waits for the one writer.
        for failure in Failure.objects.filter(**{subject: pk}):
            failure.delete()


def backing_off() -> defaultdict[str, set[int]]:
    """By subject, the rows that are not to be tried yet."""
    found: defaultdict[str, set[int]] = defaultdict(set)
    for row in Failure.objects.filter(retry_at__gt=timezone.now()).values(*Failure.SUBJECTS):
        for subject, pk in row.items():
            found[subject].add(pk)
    return found


def retry_now(campaign: Campaign) -> None:
    failures, now = Failure.objects.filter(campaign=campaign), timezone.now()
    if failures.update(retry_at=now):
        Thread.objects.filter(pk__in=failures.values("thread")).update(next_read_at=now)


def _record(subject: str, pk: int, error: Exception) -> None:
    if (campaign := Campaign.objects.filter(**{CAMPAIGN_BY[subject]: pk}).first()) is None:
        return
    row: dict[str, Any] = {f"{subject}_id": pk}
    count = Failure.objects.filter(**row).values_list("count", flat=True).first() or 0
    values = {
        "cause": type(error).__name__[:100],
        "unreadable": error.character if isinstance(error, UnreadableSheet) else None,
        "count": count + 1,
        "retry_at": timezone.now() + min(FIRST_WAIT * 2 ** min(count, 10), LONGEST_WAIT),
    }
    Failure.objects.update_or_create(defaults=values, campaign=campaign, **row)
