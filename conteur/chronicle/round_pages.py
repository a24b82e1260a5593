"""Which of a fight's rounds a page shows, so that the 200th costs little more than the second."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from django.http import QueryDict

from conteur.forms import number_in

ROUNDS_PER_PAGE = 4
# Most fights are no longer, and read best in one piece.
MOST_SHOWN_WHOLE = 10
BARS_IN_A_CHART = 10


@dataclass(frozen=True)
class RoundPage:
    """By rank, from 0, among the takes that are over."""

    start: int
    stop: int
    count: int

    @property
    def is_whole(self) -> bool:
        return self.stop - self.start == self.count

    @property
    def earlier(self) -> int:
        """The `from` of the page before."""
        return max(self.start - ROUNDS_PER_PAGE, 0)

    @property
    def has_later(self) -> bool:
        return self.stop < self.count


def page_of_rounds(entries: Sequence[int | None], query: QueryDict | None) -> RoundPage:
    """The latest, unless `from` is a rank, `at` an entry, or `from=all`. `entries` has each take's own."""
    count = len(entries)
    if query is None or count <= MOST_SHOWN_WHOLE or query.get("from") == "all":
        return RoundPage(0, count, count)
    start = number_in(query.get("from"))
    if start is None and (entry := number_in(query.get("at"))) is not None:
        told = [(pk, rank) for rank, pk in enumerate(entries) if pk]
        start = told[max(bisect_right(told, (entry, count)) - 1, 0)][1] if told else 0
    last = max(count - ROUNDS_PER_PAGE, 0)
    start = last if start is None else min(start, last)
    return RoundPage(start, min(start + ROUNDS_PER_PAGE, count), count)


def spaced(rounds: Sequence[int]) -> list[int]:
    """Evenly, with the first and the last."""
    if len(rounds) <= BARS_IN_A_CHART:
        return list(rounds)
    return [rounds[bar * (len(rounds) - 1) // (BARS_IN_A_CHART - 1)] for bar in range(BARS_IN_A_CHART)]
