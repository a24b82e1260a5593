"""Fights and nights go on while forums fail and processes are killed.

CONTEUR_SOAK_ROUNDS sets the length, and CONTEUR_SOAK_SEED the misfortunes.
"""

import os
import random
import re
import time
from collections import Counter
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import chain

import pytest
from django.db import connection

from campaign import calendar
from conteur.demo.driver import BOT, GM
from forumsync.models import OutgoingPost, PostVersion
from forumsync.outbound import outbox
from forumsync.outbound.references import references_in
from referee.models import Notice
from referee.processing import play_again
from tests.club import Club
from tests.imitations.discourse import Discourse
from tests.imitations.mybb import Mybb
from tests.ledgers import assert_sheets_agree_with_the_log
from tests.practice import Drop, Maintenance, Practice, Stall, Status, running_practice
from tests.soak.fleet import Fleet

pytestmark = [pytest.mark.soak, pytest.mark.django_db(transaction=True)]

SOFTWARE = [Practice, Mybb, Practice, Discourse] * 5
BOARDS = len(SOFTWARE)
ROUNDS = int(os.environ.get("CONTEUR_SOAK_ROUNDS", "100")) // BOARDS
SEED = int(os.environ.get("CONTEUR_SOAK_SEED", "1"))
TIRELESS = {"max_hp": 10_000, "skills": {"melee": 40}}
# Each misfortune of the processes is followed by this many rounds of peace, so that play gets on.
ROUNDS_BETWEEN_BLOWS = 8
LONGEST_STANDSTILL = 90
# Seconds. Longer than the wait for a second read, so that the reply form has to tell.
CACHED_FOR = 2


class Game:
    """One board, whose player answers each report that shows in the topic."""

    def __init__(self, practice):
        self.club, self.practice = Club(practice, report_style="story"), practice
        self.answered = self.asked = 0
        self.club.fight(self.club.hero("Aldric", TIRELESS), foe={"max_hp": 10_000}, deadline_days=None)
        self.club.hero("Brune", TIRELESS | {"bleeding": ["+1"]})
        calendar.set_pace(self.club.campaign.main_clock, 0)

    def told(self, pattern):
        with self.practice.board.lock:
            texts = [post.text for post in self.practice.board.posts.values() if post.author.name == BOT]
        return [found for text in texts for found in re.findall(pattern, text)]

    def take_a_turn(self):
        """True if it posted."""
        if self.answered == ROUNDS or len(self.told(r"Round (\d+) ·")) < self.answered:
            return False
        self.answered += 1
        self.earlier = self.practice.old_copy()
        self.club.say("Aldric", f"Coup {self.answered}.\n!attaque Gobelin")
        self.club.say(GM, f"Nuit {self.answered}.\n!nuit")
        return True

    def settle_doubts(self):
        """Where a reply may be added to the bot's last post, the GM looks for it in the topic."""
        if type(self.practice) is Practice:
            return
        for post in self.club.campaign_thread.thread.outgoing_posts.filter(status="unsure"):
            if post.reference not in self.told(post.reference) and outbox.send_again(post):
                self.asked += 1

    def is_over(self):
        posts = self.club.campaign_thread.thread.outgoing_posts
        played = len(self.told(r"Round (\d+) ·")) >= ROUNDS and self.club.campaign.main_clock.day > ROUNDS
        return played and not posts.filter(status__in=OutgoingPost.UNFINISHED).exists()


def forum_faults(game, chance):
    practice, inject = game.practice, game.practice.inject
    faults = [Drop(), Drop(after=True), Status(500), Status(502, after=True), Stall(2), Stall(2, after=True)]
    closed = Maintenance(chance.choice([200, 503]))
    yield "reply failed", lambda: inject(chance.choice(faults))
    yield "page failed", lambda: inject(chance.choice(faults), "GET", chance.choice(["/t", "/post"]))
    yield "session lost", lambda: inject(practice.board.expire_sessions)
    yield (
        "answer lost behind a cache",
        lambda: _lose_an_answer_behind_a_cache(practice, chance.random() < 0.7),
    )
    yield "old copy", partial(_show_an_old_copy, game)
    yield "maintenance in a read", lambda: inject(closed, "GET", "/t", times=2)
    yield "maintenance at a reply", lambda: inject(replace(closed, after=chance.random() < 0.5))
    yield "maintenance at login", lambda: (inject(closed, path="/login"), practice.board.expire_sessions())


def _show_an_old_copy(game):
    """As the bot answers the turn's posts, the topic goes back to before them."""
    game.practice.inject(partial(game.practice.cache_topics, CACHED_FOR, game.earlier), "GET", "/post")


def _lose_an_answer_behind_a_cache(practice, stored):
    practice.inject(partial(practice.cache_topics, CACHED_FOR), "GET", "/post")
    practice.inject(Drop(after=stored))


def blows(fleet, game):
    workers = partial(fleet.kill, "serve", "worker")
    yield "killed as a post arrives", lambda: game.practice.inject(workers)
    yield "killed at the reply form", lambda: game.practice.inject(workers, method="GET", path="/post")
    yield "killed during a read", lambda: game.practice.inject(workers, method="GET", path="/t")
    for rank, role in enumerate(fleet.roles):
        yield f"{role} killed", partial(fleet.kill_one, rank)
    if fleet.large:
        yield "queue emptied", fleet.empty_the_queue
    else:
        yield "writes refused", partial(_refuse_writes, fleet)


def _refuse_writes(fleet):
    fleet.limit_file_size(4096)
    time.sleep(1.5)
    fleet.limit_file_size()


def play(games, fleet, chance):
    dealt, turns, progress_at, next_blow = Counter(), 0, time.monotonic(), ROUNDS_BETWEEN_BLOWS
    while not all(game.is_over() for game in games):
        for game in games:
            game.settle_doubts()
            if game.take_a_turn():
                turns, progress_at = turns + 1, time.monotonic()
                if chance.random() < 0.4:
                    name, fault = min(forum_faults(game, chance), key=lambda fault: dealt[fault[0]])
                    fault()
                    dealt[name] += 1
                if turns > BOARDS and turns >= next_blow:
                    least_tried = sorted(blows(fleet, game), key=lambda blow: dealt[blow[0]])
                    time.sleep(chance.random() / 2)
                    least_tried[0][1]()
                    dealt[least_tried[0][0]] += 1
                    next_blow = turns + ROUNDS_BETWEEN_BLOWS + turns // 50
        fleet.revive()
        # Two kills may happen to fall on one post. The GM then has it played again.
        for notice in Notice.objects.filter(kind=Notice.Kind.SET_ASIDE, settled=False):
            play_again(notice)
        unsent = OutgoingPost.objects.filter(status__in=OutgoingPost.UNFINISHED).values_list(
            "status", "trouble"
        )
        assert time.monotonic() - progress_at < LONGEST_STANDSTILL, list(unsent)
        time.sleep(0.2)
    return dealt


def test_every_order_and_night_is_played_once_and_every_report_posted_once(tmp_path):
    with ExitStack() as stack:
        games = [Game(stack.enter_context(running_practice(software))) for software in SOFTWARE]
        fleet = Fleet(stack.enter_context((tmp_path / "processes.log").open("w")))
        stack.callback(fleet.stop)
        dealt = play(games, fleet, random.Random(SEED))
    asked = sum(game.asked for game in games)
    print(f"{BOARDS * ROUNDS} rounds on {connection.vendor}, the GM asked {asked} times: {dict(dealt)}")
    assert dealt.keys() == dict([*blows(fleet, games[0]), *forum_faults(games[0], random.Random())]).keys()
    assert not PostVersion.objects.filter(deleted=True).exists()
    numbers = list(range(1, ROUNDS + 1))
    for game in games:
        club = game.club
        assert list(map(int, game.told(r"Round (\d+) ·"))) == numbers
        references = list(chain(*map(references_in, game.told(r"(?s).+"))))
        assert sorted(references) == sorted(
            club.campaign_thread.thread.outgoing_posts.values_list("reference", flat=True)
        )
        played = club.encounter.rounds.filter(number__gt=0).exclude(entry=None)
        assert [(each.number, each.take, each.submissions.count()) for each in played] == [
            (n, 1, 1) for n in numbers
        ]
        assert [day.night.day for day in club["Brune"].days.order_by("pk")] == numbers
        assert (club["Brune"].sheet.hp, len(game.told("Brune saigne"))) == (10_000 - ROUNDS, ROUNDS)
        assert_sheets_agree_with_the_log(club.campaign)
