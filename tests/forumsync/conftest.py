from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
import time_machine
from django.db import connection
from django.utils import timezone

from tests.forumsync.practice_thread import PracticeThread
from tests.practice import running_practice


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now()) as traveller:
        yield traveller


@pytest.fixture
def adopted(db, practice, clock):
    """The topic is adopted, and not read yet."""
    return PracticeThread(practice, clock)


@pytest.fixture
def game(adopted):
    """The topic has been read once, so the bot is logged in and new posts are played."""
    assert adopted.read()
    adopted.practice.requests.clear()
    return adopted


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


@pytest.fixture
def played_on(db, clock):
    """Gives a `game` on a forum of this software."""
    with ExitStack() as stack:

        def played_on(software, **settings):
            game = PracticeThread(stack.enter_context(running_practice(software, **settings)), clock)
            assert game.read(), game.thread.trouble_text
            game.practice.requests.clear()
            return game

        yield played_on
