"""The players' pages in a campaign of 100,000 entries against one of 1,000."""

import sys
from functools import partial

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from benchmarks.site import throw_away_site
from benchmarks.timing import by_turns, within


def campaign_of(size: int) -> dict[str, str]:
    """Returns its pages."""
    from benchmarks.histories import long_history
    from conteur.chronicle.links import SiteLinks

    campaign = long_history(size)
    links, story = SiteLinks(campaign), SiteLinks(campaign).page("story")
    return {
        "first page": story,
        "last page": f"{story}?before=end",
        "a fight": links.fight(campaign.encounters.earliest("pk")),
        "a character": links.character(campaign.characters.earliest("pk")),
        "search, a common word": f"{story}?q=gobelin",
        "search, a word that is nowhere": f"{story}?q=licorne",
    }


def a_long_fight_costs_little(client: Client) -> bool:
    from benchmarks.histories import long_fight
    from conteur.chronicle.links import SiteLinks

    urls = [SiteLinks(fight.campaign).fight(fight) for fight in map(long_fight, (2, 200))]
    sizes = [len(client.get(url).content) // 1000 for url in urls]
    late, early, ratio = by_turns(partial(client.get, urls[1]), partial(client.get, urls[0]), 41)
    what = f"a fight at round 200, over round 2 (ms: {round(early * 1e3)}, {round(late * 1e3)}; kB: {sizes})"
    return within(what, ratio, 1.5)


def main() -> bool:
    with throw_away_site():
        small, large, client, met = campaign_of(1000), campaign_of(100_000), Client(), []
        for name in small:
            counts = []
            for url in (small[name], large[name]):
                with CaptureQueriesContext(connection) as queries:
                    assert client.get(url).status_code == 200
                counts.append(len(queries))
            turns = 3 if name.startswith("search") else 15
            *times, ratio = by_turns(
                partial(client.get, large[name]), partial(client.get, small[name]), turns
            )
            what = f"{name} (ms: {[round(each * 1e3) for each in reversed(times)]}, queries: {counts})"
            if name.startswith("search"):
                print(f"{what}: {ratio:.2f}×")
            else:
                met.append(within(what, ratio, 1.5) and counts[0] == counts[1])
        met.append(a_long_fight_costs_little(client))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
