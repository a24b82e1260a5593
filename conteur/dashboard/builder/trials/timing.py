"""The clock that keeps a trial within its request."""

import time

from rulesets.homebrew.trials.timing import TimeUsed


def allowing(seconds: float) -> TimeUsed:
    start = time.monotonic()
    return lambda: (time.monotonic() - start) / seconds
