"""One worker at a time on a row. A lease runs out by itself, so a killed worker blocks nothing for long."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Model, Q, QuerySet
from django.utils import timezone

# Well over one request's deadline: nearly all of it is left before each request.
DURATION = timedelta(minutes=2)


class LeaseLost(Exception):
    """Another worker has taken over. This one must neither send nor write any more."""


@dataclass
class Lease:
    row: QuerySet[Any]
    column: str
    # Also the proof of ownership: whoever takes over writes a later time.
    until: datetime

    # Columns that are written as it is released.
    parting: dict[str, Any] = field(default_factory=dict)

    def renew(self, **values: Any) -> None:
        """Writes these columns too, which only the holder may."""
        if not self.renew_if(Q(), **values):
            raise LeaseLost

    def renew_if(self, condition: Q, **values: Any) -> bool:
        until = timezone.now() + DURATION
        if moved := self._move_to(until, condition, values):
            self.until = until
        return moved

    def keep(self) -> None:
        """Spares a query while the lease is new, when nobody can have taken it. Not before a post leaves."""
        if self.until - timezone.now() < DURATION * 7 / 8:
            self.renew()

    def release(self) -> None:
        self._move_to(None, Q(), self.parting)

    def _move_to(self, until: datetime | None, condition: Q, values: dict[str, Any]) -> bool:
        own = self.row.filter(condition, **{self.column: self.until})
        return bool(own.update(**values, **{self.column: until}))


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
