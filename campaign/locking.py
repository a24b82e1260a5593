"""One writer a campaign. Above this package, the lock is taken by `referee.unit_of_work`."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import transaction
from django.db.models import QuerySet

from campaign.models import Campaign
from queries.prepared import prepared
from queries.remembering import remembering

_held: ContextVar[frozenset[int]] = ContextVar("locked campaigns", default=frozenset())


class NotLocked(RuntimeError):
    """A programming error: the change was made outside a unit of work."""


@contextmanager
def locked(campaign: Campaign) -> Iterator[None]:
    """A transaction, which waits for the campaign's other writers and then reads its row again."""
    with transaction.atomic(), remembering():
        if not (found := _locked_row(campaign.pk)):
            raise Campaign.DoesNotExist(f"campaign {campaign.pk} was deleted")
        for column in Campaign._meta.concrete_fields:
            setattr(campaign, column.attname, getattr(found[0], column.attname))
        # As `refresh_from_db` does.
        campaign._state.fields_cache.clear()
        vars(campaign).pop("_prefetched_objects_cache", None)
        token = _held.set(_held.get() | {campaign.pk})
        try:
            yield
        finally:
            _held.reset(token)


@prepared
def _locked_row(campaign: int) -> QuerySet[Campaign]:
    return Campaign.objects.filter(pk=campaign).order_by().select_for_update(no_key=True)


def require_lock(campaign: Campaign) -> None:
    if campaign.pk not in _held.get():
        raise NotLocked(f"campaign {campaign.pk} is changed outside a unit of work")
