"""One worker at a time on a row. A lease runs out by itself, so a killed worker blocks nothing for long."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Model, Q, QuerySet
from django.utils import timezone

# Well over one request's deadline: a lease is renewed before each request.
DURATION = timedelta(minutes=2)


class LeaseLost(Exception):
    """Another worker has taken over. This one must neither send nor write any more."""


@dataclass
class Lease:
    row: QuerySet[Any]
    column: str
    # Also the proof of ownership: whoever takes over writes a later time.
    until: datetime

    def renew(self) -> None:
        until = timezone.now() + DURATION
        if not self._move_to(until):
            raise LeaseLost
        self.until = until

    def release(self) -> None:
        self._move_to(None)

    def _move_to(self, until: datetime | None) -> bool:
        return bool(self.row.filter(**{self.column: self.until}).update(**{self.column: until}))


def unleased(column: str) -> Q:
    return Q(**{column: None}) | Q(**{f"{column}__lte": timezone.now()})


@contextmanager
def lease(model: type[Model], pk: int, column: str) -> Iterator[Lease | None]:
    """Yields None if another worker holds the row, or if it is gone."""
    held = Lease(model._default_manager.filter(pk=pk), column, timezone.now() + DURATION)
    if not held.row.filter(unleased(column)).update(**{column: held.until}):
        yield None
        return
    try:
        yield held
    finally:
        held.release()
