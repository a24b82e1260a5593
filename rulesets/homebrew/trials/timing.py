"""A trial is drawn in a request, so it stops when its time is up. The clock is the caller's."""

import random
from collections.abc import Callable

from rulesets.dice import RandomDice

# The share of the time allowed that has gone, which passes 1 when it is up.
TimeUsed = Callable[[], float]


class OutOfTime(Exception):
    pass


def unhurried() -> float:
    return 0


def stop_past(time_used: TimeUsed, share: float = 1) -> None:
    if time_used() > share:
        raise OutOfTime


class TimedDice(RandomDice):
    """They stop a fight in the middle of a round, since each turn begins by naming its dice."""

    def __init__(self, generator: random.Random, time_used: TimeUsed, share: float) -> None:
        super().__init__(generator)
        self._time_used, self._share = time_used, share

    def during(self, actor: str, action: int) -> None:
        stop_past(self._time_used, self._share)
        super().during(actor, action)
