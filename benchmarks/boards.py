"""Practice boards full of threads, as the bot has left them after a read."""

import time
from collections.abc import Iterable
from contextlib import ExitStack
from datetime import timedelta
from itertools import pairwise
from wsgiref.types import StartResponse, WSGIEnvironment

from django.db import transaction
from django.utils import timezone

from benchmarks.histories import copy_of
from campaign.models import Campaign
from conteur.demo.driver import GM, CampaignDriver
from conteur.demo.forum.board import Board
from conteur.demo.forum.server import board_application
from conteur.web_server import serve_wsgi
from forumsync import checks
from forumsync.inbound import routine
from forumsync.inbound.threads import read_thread
from forumsync.models import OutgoingPost, Post, PostVersion, Thread
from queries.saving import save_all
from referee import fights
from referee.models import CampaignThread

SHEET = {"max_hp": 500, "skills": {"melee": 8}, "weapons": [{"name": "épée", "damage": "1d6"}]}
OPENING, ORDER, PROSE = "Le vent se lève.", "Il frappe.\n!attaque Gobelin", "Il hésite."


class StagedBoard:
    """With one campaign. It notes when each request comes."""

    def __init__(self, stack: ExitStack) -> None:
        self.board, self.requests = Board(), list[float]()
        self._application = board_application(self.board)
        campaign = Campaign.objects.create(name="Le gué", ruleset="telvalto", grace_seconds=0)
        url = stack.enter_context(serve_wsgi(self, threads=1))
        self.driver = CampaignDriver(self.board, url, campaign, "secret")
        self._goblin = self.driver.creature("Gobelin", SHEET)
        self.fights: list[tuple[CampaignThread, str]] = []

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        self.requests.append(time.monotonic())
        return self._application(environ, start_response)

    @property
    def shortest_gap(self) -> float:
        return min(later - earlier for earlier, later in pairwise(self.requests))

    @transaction.atomic
    def add_fight(self, section: int = 1) -> None:
        """In a thread of its own, where the first round awaits its hero."""
        driver, rank = self.driver, len(self.fights)
        campaign_thread = driver.open_thread(f"Combat {rank}", OPENING)
        driver.topic(campaign_thread).section = section
        hero = driver.character(f"Héros {rank}", SHEET)
        fights.start(driver.prepare("Le gué", {"a": {hero: 1}, "b": {self._goblin: 1}}), campaign_thread, GM)
        campaign_thread.thread.store(starts_after=driver.topic(campaign_thread).last_post.id)
        campaign_thread.thread.outgoing_posts.update(status=OutgoingPost.Status.SENT, sent_at=timezone.now())
        self.fights.append((campaign_thread, hero.name))

    def log_in(self) -> None:
        """On a live site, the bot has a session, and has read robots.txt."""
        checks.try_login(self.fights[0][0].thread.forum)

    def fill_up(self, per_section: int) -> None:
        """Reads the fights' threads, then copies the first of each sub-forum until that has so many."""
        samples: dict[int, list[Thread]] = {}
        for campaign_thread, _ in self.fights:
            assert read_thread(campaign_thread.thread_id)
            campaign_thread.thread.refresh_from_db()
            samples.setdefault(self.driver.topic(campaign_thread).section, []).append(campaign_thread.thread)
        for section, threads in samples.items():
            self._add_copies(threads[0], section, per_section - len(threads))

    @transaction.atomic
    def _add_copies(self, sample: Thread, section: int, count: int) -> None:
        driver, post = self.driver, sample.posts.get()
        topics = [self.board.add_topic(sample.title, driver.member(GM), OPENING) for _ in range(count)]
        for topic in topics:
            topic.section = section
        threads = Thread.objects.bulk_create(
            copy_of(sample, topic_id=each.id, url=driver.address_of(each), starts_after=each.last_post.id)
            for each in topics
        )
        posts = Post.objects.bulk_create(
            copy_of(post, thread_id=thread.pk, remote_id=thread.starts_after) for thread in threads
        )
        PostVersion.objects.bulk_create(PostVersion(post=each, text=OPENING) for each in posts)
        CampaignThread.objects.bulk_create(
            CampaignThread(campaign=driver.campaign, thread=each) for each in threads
        )

    def post(self, fight: int, text: str) -> None:
        self.driver.post(*self.fights[fight], text)


def spread_full_reads(threads: list[Thread], poll_interval: int) -> None:
    """As on a site that has run for hours: a share of them falls in any minute."""
    span, now = poll_interval * routine.FULL_READ_AFTER.start, timezone.now()
    for rank, thread in enumerate(threads):
        thread.full_read_at = now + timedelta(seconds=rank * 97 % span)
    save_all(threads, ["full_read_at"])
