"""How much a campaign stores. Finding out reads all of it."""

from collections import Counter
from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.db.models import Aggregate, Count, QuerySet, Sum, TextField
from django.db.models.functions import Cast, Length
from django.utils import timezone

from campaign.models import Campaign, Change, Entry
from combat.models import Round
from forumsync.models import PostVersion
from referee.models import Quota

WEIGHED_EVERY = timedelta(hours=1)
# So that a task stays short. The others follow within minutes.
MOST_AT_ONCE = 25
# The columns that hold most of a campaign, and the way from their rows to it.
_BULK: list[tuple[QuerySet[Any], str, tuple[str, ...]]] = [
    (PostVersion.objects.all(), "post__thread__campaign_thread__campaign", ("text",)),
    (Entry.objects.all(), "campaign", ("stored_events",)),
    (Change.objects.all(), "entry__campaign", ("before", "after")),
    (Round.objects.all(), "encounter__campaign", ("stored_start", "stored_end", "stored_dice")),
]


def totals(
    campaigns: Collection[Campaign], rows: QuerySet[Any], path: str, total: Aggregate | None = None
) -> Counter[int]:
    """By campaign, to which `path` leads. By default it counts the rows."""
    grouped = rows.filter(**{f"{path}__in": campaigns}).order_by().values_list(path)
    return Counter({pk: number or 0 for pk, number in grouped.annotate(total=total or Count("pk"))})


def sizes_of(campaigns: Collection[Campaign]) -> Counter[int]:
    sizes: Counter[int] = Counter()
    for rows, path, columns in _BULK:
        for column in columns:
            sizes += totals(campaigns, rows, path, Sum(Length(Cast(column, TextField()))))
    return sizes


def weigh(campaign: Campaign) -> None:
    size = sizes_of([campaign])[campaign.pk]
    Quota.objects.filter(campaign=campaign).update(size=size, weighed_at=timezone.now())


def weigh_those_due() -> None:
    now = timezone.now()
    due = Quota.objects.exclude(most_megabytes=None).exclude(weighed_at__range=(now - WEIGHED_EVERY, now))
    for quota in due.select_related("campaign").order_by("weighed_at")[:MOST_AT_ONCE]:
        weigh(quota.campaign)
