"""A real Celery worker and beat, in threads of this process."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from celery import beat
from celery.worker import WorkController, state

from conteur.beat import Scheduler
from conteur.celery import app, spare_the_collector

# Most of a task's time goes in waiting for a forum, which costs nothing. See `referee.tasks.MOST_SENDERS`.
THREADS = 32
START_PATIENCE = 60


class _Worker(WorkController):
    def __init__(self, **options: Any) -> None:
        self.ready = threading.Event()
        super().__init__(**options)

    def on_consumer_ready(self, consumer: object) -> None:
        spare_the_collector()
        self.ready.set()


@contextmanager
def run_worker(threads: int = THREADS) -> Iterator[list[threading.Thread]]:
    """Yields the worker's thread and beat's, once both run. Tasks under way are finished on exit."""
    app.loader.import_default_modules()
    app.finalize()
    state.should_stop = None
    worker = _Worker(
        app=app,
        pool="threads",
        concurrency=threads,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
    clock = beat.Service(app, max_interval=1, scheduler_cls=Scheduler)
    running = [
        threading.Thread(target=worker.start, name="worker", daemon=True),
        threading.Thread(target=clock.start, name="beat", daemon=True),
    ]
    running[0].start()
    try:
        if not worker.ready.wait(START_PATIENCE):
            raise TimeoutError(f"The worker did not start. Is the broker at {app.connection().as_uri()} up?")
        running[1].start()
        app.send_task("conteur.tick")
        yield running
    finally:
        clock.stop()
        state.should_stop = 0  # type: ignore[assignment]
        for thread in running:
            if thread.is_alive():
                thread.join(START_PATIENCE)
        state.should_stop = None
