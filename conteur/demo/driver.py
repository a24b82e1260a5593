"""Plays a campaign on a practice forum, post by post, through the code that a worker runs."""

from collections.abc import Mapping
from typing import Any

from django.utils import timezone

from campaign import log
from campaign.models import Campaign, Character, Creature
from combat.models import Encounter
from combat.participants import add_creatures
from conteur.demo.forum.board import Board, Member, Post, Topic
from forumsync.adoption import adopt_topic, forum_at
from forumsync.models import Thread
from forumsync.outbound import outbox
from referee import forum_access
from referee.models import Account, CampaignThread
from referee.nights import run_clock
from referee.processing import process_thread
from rulesets.dice import Dice
from rulesets.text.spelling import fold

GM = "Maître du jeu"
BOT = "Conteur"

# Who is on each side, and how many of each.
Sides = Mapping[str, Mapping[Character, int] | Mapping[Creature, int]]


class CampaignDriver:
    """A GM and players. Each player's account bears their character's name."""

    def __init__(self, board: Board, url: str, campaign: Campaign, password: str) -> None:
        self.board, self.url, self.campaign, self.password = board, url, campaign, password
        # For nights that come out the same each time.
        self.night_dice: Dice | None = None

    def member(self, name: str) -> Member:
        return self.board.member_named(name) or self.board.add_member(name, self.password, staff=name == GM)

    def address_of(self, topic: Topic) -> str:
        return self.url + topic.path

    def open_thread(self, title: str, opening: str, **options: bool) -> CampaignThread:
        topic = self.board.add_topic(title, self.member(GM), opening)
        thread = adopt_topic(self.address_of(topic))
        thread.store(starts_after=0, title=title)
        forum, bot = thread.forum, self.member(BOT)
        with forum_access.asking(self.campaign):
            forum_access.require(self.campaign, forum, keeps=lambda forum: True)
        if not forum.has_account:
            forum.name, forum.bot_username, forum.bot_password = self.board.name, bot.name, bot.password
            forum.request_gap, forum.poll_interval, forum.hourly_cap = 0, 1, 0
            forum.save()
        campaign_thread = self.campaign.campaign_threads.create(thread=thread, **options)
        self.account(GM, is_gm=True)
        return campaign_thread

    def account(self, name: str, **fields: bool) -> Account:
        forum = forum_at(f"{self.url}/", "")
        known = {"forum": forum, "member_id": str(self.member(name).id)}
        return self.campaign.accounts.get_or_create(**known, defaults={"name": name, **fields})[0]

    def character(self, name: str, sheet: Mapping[str, Any], **fields: object) -> Character:
        """Its key is its name, so that a fight's seed alone decides the dice."""
        character = Character(campaign=self.campaign, name=name, key=fold(name)[:20], **fields)
        log.add_character(character, self.campaign.game.sheet_type.model_validate(sheet), author=GM)
        if not character.npc:
            self.account(name).characters.add(character)
        return character

    def creature(self, name: str, sheet: Mapping[str, Any], **fields: str) -> Creature:
        creature = Creature(campaign=self.campaign, name=name, **fields)
        creature.sheet = self.campaign.game.sheet_type.model_validate(sheet)
        creature.save()
        return creature

    def prepare(self, name: str, sides: Sides, **fields: object) -> Encounter:
        encounter = self.campaign.encounters.create(name=name, **fields)
        for side, members in sides.items():
            for member, number in members.items():
                if isinstance(member, Character):
                    encounter.participants.create(character=member, side=side)
                else:
                    add_creatures(encounter, member, number, side, author=GM)
        for rank, participant in enumerate(encounter.cast()):
            if participant.character.extra:
                participant.character.key = f"{self.campaign.encounters.count()}-{rank}"
                participant.character.save(update_fields=["key"])
        return encounter

    def topic(self, campaign_thread: CampaignThread) -> Topic:
        return self.board.topics[campaign_thread.thread.topic_id or 0]

    def post(self, campaign_thread: CampaignThread, name: str, text: str) -> Post:
        return self.board.add_post(self.topic(campaign_thread), self.member(name), text)

    def settle(self, campaign_thread: CampaignThread) -> None:
        """Does now what the next ticks would do."""
        Thread.objects.filter(pk=campaign_thread.thread_id).update(next_read_at=timezone.now())
        process_thread(campaign_thread.thread_id)
        for clock in self.campaign.clocks.all():
            run_clock(clock, self.night_dice)
        outbox.send_pending(campaign_thread.thread.forum_id)
