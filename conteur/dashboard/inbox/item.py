from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.db.models import Model, QuerySet

from campaign.models import Campaign
from conteur.dashboard.desk import Task

# Of each kind, the oldest are shown. The others take their place as they are settled.
MOST_OF_A_KIND = 10

Row = TypeVar("Row", bound=Model)


@dataclass
class Item:
    # The same for as long as it is the same matter, so that it is mailed once.
    key: str
    campaign: Campaign | None
    title: str
    lines: Sequence[str] = ()
    tasks: Sequence[Task] = ()
    # Each with its label.
    links: Sequence[tuple[str, str]] = ()
    # A template among `dashboard/inbox/`, and what it needs.
    template: str = ""
    more: Mapping[str, Any] = field(default_factory=dict)
    urgent: bool = False


def oldest(rows: QuerySet[Row]) -> QuerySet[Row]:
    return rows.order_by("pk")[:MOST_OF_A_KIND]
