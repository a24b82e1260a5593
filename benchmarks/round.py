"""A one-against-one round, from the read to the queued report, and a poll that finds nothing."""

import statistics
import sys

from benchmarks.released import released_tree, running, time_ratio
from benchmarks.timing import within

# A page holds five orders and their reports. What a round must read depends on its place in it.
LAPS, TURNS = 11, 5
SHORT, LONG = 45, 5005


def main() -> bool:
    with (
        released_tree() as tree,
        running("round", SHORT) as now,
        running("round", SHORT, tree) as released,
    ):
        round_ratio = time_ratio(now, released, LAPS, TURNS)
    with running("idle poll", LONG) as long, running("idle poll", SHORT) as short:
        poll_ratio = time_ratio(long, short, LAPS, TURNS)
    return all(
        [
            within(f"a round ({now}), over the released commit's ({released})", round_ratio, 0.5),
            within(f"a round's queries (at most {max(now.queries)})", statistics.mean(now.queries), 50, ""),
            within(f"an idle poll at {LONG} posts ({long}), over one at {SHORT} ({short})", poll_ratio, 1.1),
            within("an idle poll's queries", max(long.queries + short.queries), 8, ""),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
