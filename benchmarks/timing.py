"""Timing and verdicts, shared by the benchmarks."""

import time
from collections.abc import Callable


def best_times(*works: Callable[[], object], rounds: int = 15) -> list[float]:
    """The least CPU time of each, in seconds. They take turns, so that a busy machine slows all alike."""
    best = [float("inf")] * len(works)
    for _ in range(rounds):
        for rank, work in enumerate(works):
            started = time.process_time()
            work()
            best[rank] = min(best[rank], time.process_time() - started)
    return best


def within(what: str, measured: float, target: float, unit: str = "×") -> bool:
    met = measured <= target
    print(f"{what}: {measured:.2f}{unit} (target {target:g}{unit}){'' if met else '  MISSED'}", flush=True)
    return met
