from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import time_machine
from django.db import connection
from django.utils import timezone

from tests.forumsync.table import Table


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now()) as traveller:
        yield traveller


@pytest.fixture
def table(db, practice, clock):
    """The topic is adopted, and not read yet."""
    return Table(practice, clock)


@pytest.fixture
def game(table):
    """The topic has been read once, so the bot is logged in and new posts are played."""
    assert table.read()
    table.practice.requests.clear()
    return table


@pytest.fixture
def at_once():
    """Runs each job in a worker thread of its own, and returns their results."""

    def work(job):
        with closing(connection):
            return job()

    def run(*jobs):
        with ThreadPoolExecutor(len(jobs)) as workers:
            return list(workers.map(work, jobs))

    return run
