"""A night for 10,000 wounded characters against one for 1,000: its time, and its peak of memory."""

import gc
import sys
import time
import tracemalloc

from django.db import transaction

from benchmarks.site import throw_away_site
from benchmarks.timing import within


def night_for(count: int) -> tuple[float, int]:
    from campaign import calendar, log
    from campaign.models import Campaign, Character
    from referee.nights import run_clock

    campaign = Campaign.objects.create(name=str(count), ruleset="telvalto")
    wounded = campaign.game.sheet_type.model_validate({"max_hp": 500, "hp": 100})
    with transaction.atomic():
        for rank in range(count):
            log.add_character(Character(campaign=campaign, name=f"Soldat {rank}"), wounded)

    def night() -> None:
        calendar.ask_for_nights(campaign.main_clock, 1, "")
        run_clock(campaign.main_clock)

    started = time.process_time()
    night()
    seconds = time.process_time() - started
    # Only what is still in use counts: left alone, Python lets a few megabytes of garbage gather.
    usual = gc.get_threshold()
    gc.freeze()
    gc.collect()
    gc.set_threshold(2000, 1, 1)
    tracemalloc.start()  # On a second night, since tracing slows it.
    night()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    gc.set_threshold(*usual)
    assert campaign.entries.filter(kind="night", heals=True).count() == 2 * count
    print(f"{count} wounded: {seconds:.1f} s, peak {peak / 1e6:.1f} MB", flush=True)
    return seconds, peak


def main() -> bool:
    with throw_away_site():
        small, large = night_for(1000), night_for(10_000)
    return all(
        [
            within("time, 10,000 over 1,000", large[0] / small[0], 12),
            within("memory, 10,000 over 1,000", large[1] / small[1], 1.5),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
