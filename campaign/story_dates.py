"""A campaign's own months and era, by which a story day becomes a date."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext

from campaign.errors import NotAllowed
from rulesets.text.spelling import fold

MOST_MONTHS = 60
USUAL_LENGTH = 30

_MONTH = re.compile(r"(.{1,60}?)(?:[\s:,(=]+(\d{1,3})\s*(?:j|jours?|days?)?\)?)?", re.IGNORECASE)
_DATE = re.compile(
    r"(?:(?:le |the )?(\d{1,3})(?:er|st|nd|rd|th)? (?:of |de )?)?(.+?),?(?: (?:an )?(-?\d{1,6}))?"
)


class Month(NamedTuple):
    name: str
    days: int


class Calendar(NamedTuple):
    months: tuple[Month, ...]
    # Of the story's first day: how many days of its year came before it, and that year if years are counted.
    days_gone: int
    year: int | None
    era: str

    def date_of(self, day: int) -> str:
        years, left = divmod(self.days_gone + day - 1, sum(month.days for month in self.months))
        for month in self.months:
            if left < month.days:
                break
            left -= month.days
        # A month of one day is a festival, and has no number.
        parts = (
            left + 1 if month.days > 1 else "",
            month.name,
            "" if self.year is None else self.year + years,
        )
        return " ".join(str(part) for part in (*parts, self.era) if part != "")


def read(months: str, first_date: str, era: str) -> Calendar | None:
    """None with no months. Raises NotAllowed."""
    lines = [" ".join(line.split()) for line in months.splitlines() if line.strip()]
    if not lines:
        if first_date or era:
            raise NotAllowed(gettext("List the months too, one a line."))
        return None
    if len(lines) > MOST_MONTHS:
        raise NotAllowed(gettext("A year has %(limit)d months at most.") % {"limit": MOST_MONTHS})
    year = tuple(map(_month, lines))
    return Calendar(year, *_start(year, first_date or year[0].name), era)


@lru_cache(maxsize=64)
def readable(months: str, first_date: str, era: str) -> Calendar | None:
    """One that an imported file has spoilt counts as none."""
    with suppress(NotAllowed):
        return read(months, first_date, era)
    return None


def _month(line: str) -> Month:
    found = _MONTH.fullmatch(line)
    if not found or not (days := int(found[2] or USUAL_LENGTH)) or re.search(r"\d|,", found[1]):
        cause = gettext(
            "“%(line)s” is not a month. Write its name, then its number of days, on a line of its own."
        )
        raise NotAllowed(cause % {"line": line[:80]})
    return Month(found[1], days)


def _start(months: tuple[Month, ...], typed: str) -> tuple[int, int | None]:
    found, names = _DATE.fullmatch(fold(typed)), [fold(month.name) for month in months]
    if found and found[2] in names:
        place, day = names.index(found[2]), int(found[1] or 1)
        if 1 <= day <= months[place].days:
            return sum(month.days for month in months[:place]) + day - 1, int(found[3]) if found[3] else None
    cause = gettext("“%(date)s” is not a date of this calendar. Write it like “1 %(month)s 3018”.")
    raise NotAllowed(cause % {"date": typed, "month": months[0].name})
