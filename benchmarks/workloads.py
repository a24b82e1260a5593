"""What `released` measures. It runs against the released commit too, which has other names for some things.

A workload stages a site, then yields, again and again, the work to be measured.
"""

import gc
import importlib.util
import json
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from itertools import count
from typing import Any

from django.db import connection, transaction
from django.utils import timezone

from benchmarks.site import throw_away_site

Workload = Iterator[Callable[[], object]]

SHEET = {"max_hp": 5000, "skills": {"melee": 8}, "weapons": [{"name": "épée", "damage": "1d6"}]}
PROSE = "Le vent se lève sur la lande, et le gué gronde entre les pierres. " * 12


def _fight(posts: int) -> Iterator[tuple[Any, Any]]:
    """Aldric against a goblin, in a topic of so many posts. Yields its driver, and its campaign's thread."""
    from campaign.models import Campaign
    from conteur.demo.forum.board import Board
    from conteur.demo.forum.server import serve_board
    from referee import fights

    campaign = Campaign.objects.create(name="Le gué", ruleset="telvalto", grace_seconds=0)
    with serve_board(board := Board()) as url:
        driver, open_thread = _driver(board, url, campaign, "secret")
        campaign_thread, hero = open_thread("La lande", PROSE), driver.character("Aldric", SHEET)
        for _ in range(posts - 2):
            driver.post(campaign_thread, "Aldric", PROSE)
        campaign_thread.thread.store(starts_after=driver.topic(campaign_thread).last_post.id)
        sides = {"a": {hero: 1}, "b": {driver.creature("Gobelin", SHEET): 1}}
        fights.start(driver.prepare("Le gué", sides, seed="5" * 64), campaign_thread, "MJ")
        while True:
            driver.settle(campaign_thread)  # The report leaves,
            driver.settle(campaign_thread)  # and a poll sees it.
            _bring_poll_forward(campaign_thread.thread)
            yield driver, campaign_thread


def _bring_poll_forward(thread: Any) -> None:
    now = timezone.now()
    thread.store(next_read_at=now, **{} if _is_released() else {"routine_read_at": now})


def _is_released() -> bool:
    return importlib.util.find_spec("referee.processing") is None


def _driver(*arguments: object) -> tuple[Any, Any]:
    """With its method that opens a thread."""
    if _is_released():
        troupe = import_module("conteur.demo.troupe").Troupe(*arguments)
        return troupe, troupe.open_table
    driver = import_module("conteur.demo.driver").CampaignDriver(*arguments)
    return driver, driver.open_thread


def _processing(thread_id: int) -> Callable[[], object]:
    if _is_released():
        return partial(import_module("referee.attending").attend, thread_id)
    return partial(import_module("referee.processing").process_thread, thread_id)


def round_(posts: int) -> Workload:
    for number, (driver, campaign_thread) in enumerate(_fight(posts)):
        driver.post(campaign_thread, "Aldric", f"{number}. {PROSE}\n!attaque Gobelin")
        yield _processing(campaign_thread.thread_id)
        assert campaign_thread.thread.outgoing_posts.filter(status="pending", report__opens__status="open")


def idle_poll(posts: int) -> Workload:
    for _, campaign_thread in _fight(posts):
        thread, before = campaign_thread.thread, timezone.now()
        yield _processing(thread.pk)
        thread.refresh_from_db()
        assert thread.last_read_at > before
        assert thread.posts.count() == posts


def night(wounded: int) -> Workload:
    from campaign import calendar, log
    from campaign.models import Campaign, Character
    from referee.nights import run_clock

    campaign = Campaign.objects.create(name=str(wounded), ruleset="telvalto")
    sheet = campaign.game.sheet_type.model_validate({"max_hp": 500, "hp": 100})
    with transaction.atomic():
        for rank in range(wounded):
            log.add_character(Character(campaign=campaign, name=f"Soldat {rank}"), sheet)
    for nights in count(1):
        calendar.ask_for_nights(campaign.main_clock, 1, "")
        yield partial(run_clock, campaign.main_clock)
        assert campaign.entries.filter(kind="night", heals=True).count() == nights * wounded


def measured(work: Callable[[], object]) -> tuple[float, int]:
    """Its processor time, without the board's, and its statements, with each BEGIN and savepoint."""
    queries = count()

    def counting(execute: Callable[..., object], *arguments: object) -> object:
        next(queries)
        return execute(*arguments)

    with connection.execute_wrapper(counting):
        started = time.thread_time()
        work()
        return time.thread_time() - started, next(queries)


def main(name: str, size: str) -> None:
    """It plays once for each line that it is sent."""
    with throw_away_site():
        workload = {"round": round_, "idle poll": idle_poll, "night": night}[name](int(size))
        work = next(workload)
        gc.freeze()  # Or a full collection, which takes longer than a round, would strike either at random.
        for _ in sys.stdin:
            figures, work = measured(work), next(workload)
            print(json.dumps(figures), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
