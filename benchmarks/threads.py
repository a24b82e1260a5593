"""Fifty practice boards, with the usual 3 s gap, whose threads all come due at once.

`lists`: 5,000 threads, with two workers on PostgreSQL and Redis. CONTEUR_BENCH_DATABASE_URL names a server
on which a database may be created.
`serve`: 500 threads that must each be read, on `conteur serve`'s defaults.
"""

import os
import socket
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack
from datetime import datetime
from typing import TYPE_CHECKING

from django.db.models import Max
from django.utils import timezone

from benchmarks.site import throw_away_site
from benchmarks.timing import within

if TYPE_CHECKING:
    from benchmarks.boards import StagedBoard

BOARDS, GAP, POLL_INTERVAL = 50, 3, 120
PATIENCE = 150
CELERY = [sys.executable, "-m", "celery", "--quiet", "-A", "conteur.celery"]
WORKER = [*CELERY, "worker", "--pool", "threads", "--concurrency", "24"]


def lists(stack: ExitStack) -> bool:
    """On each board, two sub-forums of fifty threads. Two have an order that ends a round, and two prose."""
    database = os.environ.get("CONTEUR_BENCH_DATABASE_URL", "postgres://127.0.0.1/conteur_bench")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    stack.enter_context(throw_away_site(database, CELERY_BROKER_URL=f"redis://127.0.0.1:{port}/0"))
    from benchmarks.boards import ORDER, PROSE, StagedBoard, spread_full_reads
    from forumsync.models import Thread

    run(stack, ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""])
    boards = [StagedBoard(stack) for _ in range(BOARDS)]
    for board in boards:
        for section in (1, 1, 2, 2):
            board.add_fight(section)
        board.fill_up(per_section=50)
        for fight, text in enumerate((ORDER, PROSE, ORDER, PROSE)):
            board.post(fight, text)
    spread_full_reads(list(Thread.objects.all()), POLL_INTERVAL)
    return measure(stack, boards, [WORKER, WORKER, [*CELERY, "beat"]])


def serve(stack: ExitStack) -> bool:
    """Each thread has a fight in progress. In five, one has an order that ends its round, and one prose."""
    stack.enter_context(throw_away_site())
    from benchmarks.boards import ORDER, PROSE, StagedBoard

    boards = [StagedBoard(stack) for _ in range(BOARDS)]
    for number, board in enumerate(boards):
        for fight in range(10):
            board.add_fight()
            if text := {0: ORDER, 1: PROSE}.get((number + fight) % 5):
                board.post(fight, text)
        board.log_in()
    return measure(stack, boards, [[sys.executable, "-m", "conteur", "serve", "--port", "0"]])


def run(stack: ExitStack, command: list[str]) -> None:
    process = stack.enter_context(subprocess.Popen(command, stdout=subprocess.DEVNULL))
    stack.callback(process.kill)


def start(stack: ExitStack, boards: "list[StagedBoard]", commands: list[list[str]]) -> datetime:
    from forumsync.models import Forum, Thread
    from referee.models import Heartbeat

    Forum.objects.update(request_gap=GAP, poll_interval=POLL_INTERVAL, paused=True)
    for command in commands:
        run(stack, command)
    until = time.monotonic() + PATIENCE
    while not Heartbeat.is_beating() and time.monotonic() < until:
        time.sleep(0.2)
    for board in boards:
        board.requests.clear()
    started = timezone.now()
    Thread.objects.update(next_read_at=started, routine_read_at=started)
    Forum.objects.update(paused=False)
    return started


def measure(stack: ExitStack, boards: "list[StagedBoard]", commands: list[list[str]]) -> bool:
    from benchmarks.boards import ORDER, PROSE
    from forumsync.models import OutgoingPost, PostVersion, Thread

    started, until = start(stack, boards, commands), time.monotonic() + PATIENCE
    reports = OutgoingPost.objects.filter(queued_at__gt=started, is_answer=False)
    news = PostVersion.objects.filter(text__in=(ORDER, PROSE))
    unread = Thread.objects.exclude(last_read_at__gte=started)
    while reports.count() < 2 * BOARDS or news.count() < 4 * BOARDS or unread.exists():
        assert time.monotonic() < until, (
            f"{unread.count()} threads are unread, with {reports.count()} reports"
        )
        time.sleep(1)
    read = dict(news.filter(text=ORDER).values_list("post__thread", "seen_at"))
    delays = [
        (queued - read[thread]).total_seconds()
        for thread, queued in reports.values_list("thread", "queued_at")
    ]
    last = max(news.latest("seen_at").seen_at, Thread.objects.aggregate(last=Max("last_read_at"))["last"])
    requests, gap = sum(len(each.requests) for each in boards), min(each.shortest_gap for each in boards)
    what = f"{Thread.objects.count()} threads and all their news read, in {requests} requests"
    print(f"shortest gap between two requests to a board: {gap:.2f} s{'' if gap >= GAP else '  MISSED'}")
    slow = statistics.quantiles(delays, n=20)[-1]
    return all(
        [
            gap >= GAP,
            within(what, (last - started).total_seconds(), 60, " s"),
            within("read to queued, 95th percentile", slow, 1, " s"),
        ]
    )


def main(*names: str) -> bool:
    """A process holds one site."""
    if not names:
        runs = [
            subprocess.run([sys.executable, "-m", __spec__.name, name], check=False)
            for name in ("lists", "serve")
        ]
        return not any(each.returncode for each in runs)
    with ExitStack() as stack:
        return {"lists": lists, "serve": serve}[names[0]](stack)


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
