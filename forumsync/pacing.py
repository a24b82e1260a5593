"""Spacing the requests to one host and port, across all workers."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from forumsync.errors import ForumError, Trouble
from forumsync.models import Host

LONGEST_WAIT = 60


@contextmanager
def take_turn(address: str, gap: float) -> Iterator[None]:
    """Waits for this request's turn. A Retry-After in its answer then holds back every worker."""
    time.sleep(_book(address, gap))
    try:
        yield
    except ForumError as error:
        if error.retry_after:
            until = timezone.now() + timedelta(seconds=error.retry_after)
            Host.objects.filter(address=address).update(retry_after=until)
        raise


def _book(address: str, gap: float) -> float:
    # Being durable, it raises inside another transaction, where no request may be made.
    with transaction.atomic(durable=True):
        host, _ = Host.objects.select_for_update().get_or_create(address=address)
        now = timezone.now()
        if host.retry_after and host.retry_after > now:
            raise ForumError(Trouble.RATE_LIMITED, retry_after=(host.retry_after - now).total_seconds())
        wait = max((host.next_request_at - now).total_seconds(), 0) if gap else 0
        if wait > LONGEST_WAIT:
            raise ForumError(Trouble.RATE_LIMITED, retry_after=wait)
        if gap:
            host.next_request_at = now + timedelta(seconds=wait + gap)
            host.save(update_fields=["next_request_at"])
        return wait
