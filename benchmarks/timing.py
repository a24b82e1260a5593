"""Timing and verdicts, shared by the benchmarks."""

import gc
import statistics
import time
from collections.abc import Callable
from typing import NamedTuple


class Timing(NamedTuple):
    # Median processor times, in seconds.
    first: float
    second: float
    # The median of the first over the second, turn by turn.
    ratio: float


def seconds_of(work: Callable[[], object]) -> float:
    """Its processor time. Garbage is collected beforehand, or one work would pay for another's."""
    gc.collect(0)
    gc.disable()
    try:
        started = time.process_time()
        work()
        return time.process_time() - started
    finally:
        gc.enable()


def by_turns(first: Callable[[], object], second: Callable[[], object], turns: int = 21) -> Timing:
    """A machine's speed drifts, so each run is held against its neighbour, and not against the best one."""
    pairs = [(seconds_of(first), seconds_of(second)) for _ in range(turns)]
    return Timing(
        *map(statistics.median, zip(*((one, other, one / other) for one, other in pairs), strict=True))
    )


def within(what: str, measured: float, target: float, unit: str = "×") -> bool:
    met = measured <= target
    print(f"{what}: {measured:.3g}{unit} (target {target:.3g}{unit}){'' if met else '  MISSED'}", flush=True)
    return met
