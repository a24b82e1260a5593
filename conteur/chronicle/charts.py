"""Charts as SVG paths, in a box of 100 by 100 that the page stretches. Their labels are HTML."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rulesets.forecast import WEEK, Forecast

# A bar leaves this share of its slot empty, on each side.
_GAP = 0.12
# Even a value of 0 shows as a sliver, so that it is not taken for a missing one.
_SLIVER = 3


@dataclass(frozen=True)
class Chart:
    path: str
    first: int
    last: int
    # The area under `path`, for a line.
    area: str = ""


def bars(values: Sequence[float | None]) -> str:
    """A bar for each value from 0 to 1, and a gap for each None."""
    slot = 100 / len(values)
    return "".join(
        f"M{(rank + _GAP) * slot:.2f} 100V{100 - max(_SLIVER, value * 100):.1f}"
        f"H{(rank + 1 - _GAP) * slot:.2f}V100z"
        for rank, value in enumerate(values)
        if value is not None
    )


def recovery_chart(outlook: Forecast) -> Chart | None:
    """The chance of being healed after each night, until it is nearly certain."""
    chances = outlook.healed_by
    if not chances or chances[-1] < 0.01:
        return None
    sure = next((day for day, chance in enumerate(chances, 1) if chance >= 0.99), len(chances))
    shown = chances[: max(sure, WEEK)]
    return Chart(bars(shown), 1, len(shown))


def steps(points: Iterable[tuple[int, float]], until: int) -> Chart:
    """A value from 0 to 1 by story day. A day's several values share its width."""
    ordered = sorted(points, key=lambda point: point[0])
    first, last = ordered[0][0], max(until, ordered[-1][0])
    per_day, seen, moves = Counter(day for day, _ in ordered), Counter[int](), []
    for day, value in ordered:
        across = (day - first + seen[day] / per_day[day]) / (last + 1 - first)
        seen[day] += 1
        moves.append(f"H{across * 100:.2f}V{100 - value * 100:.1f}")
    line = f"M0 {100 - ordered[0][1] * 100:.1f}{''.join(moves[1:])}H100"
    return Chart(line, first, last, area=f"{line}V100H0z")
