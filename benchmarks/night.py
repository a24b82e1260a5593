"""A night against the released commit's, then one for 10,000 wounded against one for 1,000."""

import gc
import sys
import tracemalloc

from benchmarks.released import released_tree, running, time_ratio
from benchmarks.site import throw_away_site
from benchmarks.timing import seconds_of, within

TIMED_NIGHTS = 2


def night_for(count: int) -> tuple[float, int]:
    from campaign import calendar, log
    from campaign.models import Campaign, Character, Entry
    from referee.nights import run_clock
    from referee.unit_of_work import background_work

    campaign = Campaign.objects.create(name=str(count), ruleset="telvalto")
    wounded = campaign.game.sheet_type.model_validate({"max_hp": 500, "hp": 100})
    soldiers = [Character(campaign=campaign, name=f"Soldat {rank}") for rank in range(count)]
    for soldier in soldiers:
        soldier.sheet = wounded
    with background_work(campaign):
        Character.objects.bulk_create(soldiers)
        log.save([log.draft(campaign, Entry.Kind.CREATED, (), {each: wounded}, day=1) for each in soldiers])
    del soldiers

    def night() -> None:
        calendar.ask_for_nights(campaign.main_clock, 1, "")
        run_clock(campaign.main_clock)

    gc.collect()
    gc.freeze()
    seconds = min(seconds_of(night) for _ in range(TIMED_NIGHTS))
    # Only what is still in use counts: left alone, Python lets a few megabytes of garbage gather.
    usual = gc.get_threshold()
    gc.collect()
    gc.set_threshold(2000, 1, 1)
    tracemalloc.start()  # On a further night, since tracing slows it.
    night()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    gc.set_threshold(*usual)
    assert campaign.entries.filter(kind="night", heals=True).count() == (TIMED_NIGHTS + 1) * count
    print(f"{count} wounded: {seconds:.1f} s, peak {peak / 1e6:.1f} MB", flush=True)
    return seconds, peak


def main() -> bool:
    with released_tree() as tree, running("night", 500) as now, running("night", 500, tree) as released:
        ratio = time_ratio(now, released, laps=7)
    with throw_away_site():
        small, large = night_for(1000), night_for(10_000)
    return all(
        [
            within(f"500 wounded ({now}), over the released commit's ({released})", ratio, 1 / 3),
            within("time, 10,000 over 1,000", large[0] / small[0], 12),
            within("memory, 10,000 over 1,000", large[1] / small[1], 1.5),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
