"""Spacing the requests to one host and port, across all workers."""

import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet, Value
from django.db.models.functions import Greatest, NullIf
from django.utils import timezone

from forumsync.errors import ForumError, Trouble
from forumsync.http import client
from forumsync.http.addresses import host_and_port
from forumsync.models import Forum, Host
from queries.prepared import prepared

# Seconds that a worker waits for its turn: to start a poll, and to go on with what it has started.
SHORT_WAIT = 3.0
LONG_WAIT = 60.0
# With a longer gap, a worker would give up between a form and its sending.
LONGEST_GAP = 30
# A host that has owed an answer for so long gets no new poll, which would tie up one more worker.
SLOW_ANSWER = 2.0


@contextmanager
def take_turn(address: str, gap: float, *, patient: bool) -> Iterator[float]:
    """Waits for this request's turn, and yields how long. A Retry-After then holds back every worker.

    Raises ForumError, with the time to leave, rather than wait long.
    """
    host, wait = Host.objects.filter(address=address), 0.0
    asked_at = timezone.now()
    if not _take_if_free(address, gap, asked_at):
        if wait := _book(address, gap, patient):
            time.sleep(wait)
            wait += _wait_out_a_late_turn(host.get(), gap, patient)
        asked_at = timezone.now()
        if gap:
            host.update(asked_at=asked_at)
    try:
        yield wait
    except ForumError as error:
        if error.retry_after:
            host.update(retry_after=_after(error.retry_after))
        raise
    finally:
        if gap:
            unless_another = NullIf("asked_at", Value(asked_at))
            host.update(next_request_at=_at_least(gap), asked_at=unless_another, answered_at=timezone.now())


def leave_alone(address: str, seconds: float) -> None:
    Host.objects.filter(address=address).update(next_request_at=_at_least(seconds))


def resting_forums(forum_ids: Collection[int], within: float) -> set[int]:
    """Those whose host is not to be asked within so many seconds. A worker would only sit and wait."""
    hosts = set(Host.objects.filter(next_request_at__gt=_after(within)).values_list("address", flat=True))
    forums = (
        Forum.objects.filter(pk__in=forum_ids).exclude(engine="").values_list("pk", "base_url")
        if hosts
        else ()
    )
    return {pk for pk, url in forums if host_and_port(url) in hosts}


def _take_if_free(address: str, gap: float, now: datetime) -> bool:
    """As most turns are taken, in one query."""
    if transaction.get_connection().in_atomic_block:
        with transaction.atomic(durable=True):  # It raises: no request may be made inside a transaction.
            pass
    if not gap:
        return bool(_free_hosts(address, now))
    free = _free(address, now).filter(next_request_at__lte=now)
    return bool(free.update(next_request_at=_after(gap), asked_at=now))


def _free(address: str, now: datetime) -> QuerySet[Host]:
    return Host.objects.filter(Q(retry_after=None) | Q(retry_after__lte=now), address=address, asked_at=None)


_free_hosts = prepared(_free)


def _book(address: str, gap: float, patient: bool) -> float:
    with transaction.atomic():
        host, _ = Host.objects.select_for_update().get_or_create(address=address)
        _check_open(host, patient)
        if not gap:
            return 0
        wait = max(_until(host.next_request_at), 0)
        if wait > (LONG_WAIT if patient else SHORT_WAIT):
            raise ForumError(Trouble.BUSY, retry_after=wait)
        host.next_request_at = _after(wait + gap)
        host.save(update_fields=["next_request_at"])
        return wait


def _wait_out_a_late_turn(host: Host, gap: float, patient: bool) -> float:
    """The request before may have left later than it was booked for."""
    _check_open(host, patient)
    latest = max(filter(None, (host.asked_at, host.answered_at)), default=None)
    rest = min(max(gap + _until(latest), 0), gap) if latest else 0
    time.sleep(rest)
    return rest


def _check_open(host: Host, patient: bool) -> None:
    if host.retry_after and (left := _until(host.retry_after)) > 0:
        raise ForumError(Trouble.RATE_LIMITED, retry_after=left)
    if not patient and host.asked_at and SLOW_ANSWER < -_until(host.asked_at) < client.DEADLINE:
        raise ForumError(Trouble.BUSY, retry_after=SHORT_WAIT)


def _at_least(seconds: float) -> Greatest:
    return Greatest("next_request_at", Value(_after(seconds)))


def _after(seconds: float) -> datetime:
    return timezone.now() + timedelta(seconds=seconds)


def _until(moment: datetime) -> float:
    return (moment - timezone.now()).total_seconds()
