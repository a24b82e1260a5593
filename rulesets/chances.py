"""The exact chances of a roll of dice."""

from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import prod
from operator import sub

from rulesets.formulas import Formula


def chances(formula: Formula, at_least: int, at_most: int) -> dict[int, Fraction]:
    """Each total's chance, with those beyond a bound counted as that bound."""
    ways = _ways(formula.groups)
    lowest = formula.bonus + sum(count if count > 0 else count * faces for count, faces in formula.groups)
    every = prod(faces ** abs(count) for count, faces in formula.groups)
    between = range(max(at_least + 1, lowest), min(at_most, lowest + len(ways)))
    counts = {at_least: sum(ways[: max(0, at_least + 1 - lowest)])}
    counts |= {total: ways[total - lowest] for total in between}
    counts[at_most] = counts.get(at_most, 0) + every - sum(counts.values())
    return {total: Fraction(count, every) for total, count in counts.items() if count}


@lru_cache(maxsize=16)
def _ways(groups: tuple[tuple[int, int], ...]) -> tuple[int, ...]:
    """In how many ways each total comes up, from the lowest. A subtracted die has the same shape."""
    ways = [1]
    for count, faces in groups:
        for _ in range(abs(count)):
            running = list(accumulate(ways + [0] * (faces - 1)))
            ways = list(map(sub, running, [0] * faces + running))
    return tuple(ways)
