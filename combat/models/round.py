from collections import deque
from collections.abc import Callable
from functools import cached_property
from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.games import games
from campaign.models import Entry
from combat.models.encounter import Encounter
from rulesets import storage
from rulesets.combat.amendments import Amendment
from rulesets.dice import Die
from rulesets.events import Event
from rulesets.fight import Fight
from rulesets.orders.model import Order
from rulesets.play import Request
from rulesets.ruleset import AnyRuleset


class RoundStatus(models.TextChoices):
    OPEN = "open", _("open to orders")
    # In these two the orders are frozen, and the outcome is a draft that has touched no sheet.
    RULING = "ruling", _("waiting for a ruling")
    HELD = "held", _("waiting for the GM's approval")
    RESOLVED = "resolved", _("resolved")
    DISCARDED = "discarded", _("discarded")
    UNDONE = "undone", _("undone")


UNFINISHED = (RoundStatus.OPEN, RoundStatus.RULING, RoundStatus.HELD)


class LoadedFights:
    """The fights that a round has built, each beside what it was built from, so that none is ever stale.

    They are shared: the rules work on copies, and nothing else changes a fight.
    """

    def __init__(self) -> None:
        self._built: deque[tuple[object, Fight[Any, Any]]] = deque(maxlen=4)

    def get(self, source: object, build: Callable[[], Fight[Any, Any]]) -> Fight[Any, Any]:
        for known, fight in self._built:
            if known == source:
                return fight
        self._built.appendleft((source, fight := build()))
        return fight


class RoundQuerySet(models.QuerySet["Round"]):
    def unfinished(self) -> "RoundQuerySet":
        return self.filter(status__in=UNFINISHED)


class Round(models.Model):
    """One take of one round. Round 0 is the fight's opening: initiative, and no orders."""

    Status = RoundStatus

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="rounds", verbose_name=_("fight"))
    number = models.PositiveIntegerField(_("round"))
    take = models.PositiveIntegerField(_("take"), default=1)
    # Post by post, a row is one turn and those that follow it unasked: `2.3` is the third of round 2.
    turn = models.CharField(max_length=20, blank=True, editable=False)
    status = models.CharField(
        _("status"), max_length=10, choices=RoundStatus, default=RoundStatus.OPEN, db_index=True
    )
    opened_at = models.DateTimeField(default=timezone.now)
    # When the grace period after the last awaited order runs out.
    ready_at = models.DateTimeField(null=True)
    # While the clock is stopped there is no deadline, and `time_left` keeps what remained.
    deadline_at = models.DateTimeField(_("deadline"), null=True)
    time_left = models.DurationField(null=True)
    reminded = models.BooleanField(default=False)
    # An outage earns the players more time, once.
    extended = models.BooleanField(default=False)
    # When the GM asked for it to be played with the orders that it has.
    forced_at = models.DateTimeField(null=True)
    # The GM wants to read this round's report first, whatever the campaign does with the others.
    hold = models.BooleanField(default=False)
    # The earliest of the above, for the tick.
    wake_at = models.DateTimeField(null=True, db_index=True)
    # The tactic ("" for none) of each fighter who was still awaited when the orders froze.
    silent = models.JSONField(default=dict)
    # The fighters whose players were told, this round, that their post held no order.
    hinted = models.JSONField(default=list)
    narration = models.TextField(_("narration"), blank=True)
    stored_amendments = models.JSONField(null=True)
    # Those that a later ruling or sheet has left with nothing to apply to, for the GM to read.
    stored_lapsed = models.JSONField(null=True)
    stored_start = models.JSONField()
    stored_end = models.JSONField(null=True)
    stored_events = models.JSONField(null=True)
    stored_dice = models.JSONField(null=True)
    stored_requests = models.JSONField(null=True)
    # Which of the fight's seeds, counted from 1, was in force when the round was last drafted.
    seed_number = models.PositiveIntegerField(default=1)
    # The same, by label, for each die that a draft took from an earlier seed: none is rolled again.
    kept_dice = models.JSONField(default=dict)
    entry = models.OneToOneField(Entry, models.RESTRICT, null=True, related_name="round")

    objects = RoundQuerySet.as_manager()

    class Meta:
        verbose_name = _("round")
        verbose_name_plural = _("rounds")
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["encounter", "number", "take"], name="one_row_per_take"),
            models.UniqueConstraint(
                fields=["encounter"], condition=models.Q(status__in=UNFINISHED), name="one_round_at_a_time"
            ),
        ]

    def __str__(self) -> str:
        return gettext("Round %(number)s") % {"number": self.label} if self.number else gettext("Opening")

    @property
    def game(self) -> AnyRuleset:
        """As it was when the fight began."""
        game = games()[self.encounter.campaign.ruleset]
        return game.under(self.start.rules) if game.made_of_its_rules else game

    @property
    def label(self) -> str:
        """Its number as players read it."""
        return self.turn or str(self.number)

    @property
    def start(self) -> Fight[Any, Any]:
        return self._load(self.stored_start)

    @property
    def end(self) -> Fight[Any, Any]:
        """After the round, and after what opens the next."""
        return self._load(self.stored_end or self.stored_start)

    def _load(self, stored: dict[str, Any]) -> Fight[Any, Any]:
        # A fight holds its own rules, so today's need not be read.
        return self.loaded.get(
            stored, lambda: storage.load_fight(games()[self.encounter.campaign.ruleset], stored)
        )

    @cached_property
    def loaded(self) -> LoadedFights:
        return LoadedFights()

    @property
    def events(self) -> list[Event]:
        return storage.load_events(self.game, self.stored_events) if self.stored_events else []

    @property
    def dice(self) -> list[Die]:
        return storage.load(list[Die], self.stored_dice, self.game) if self.stored_dice else []

    def seed_number_of(self, die: Die) -> int:
        return int(self.kept_dice.get(die.label, self.seed_number))

    @property
    def amendments(self) -> list[Amendment]:
        stored = self.stored_amendments
        return storage.load(list[Amendment], stored, self.game) if stored else []

    @property
    def lapsed(self) -> list[Amendment]:
        return storage.load(list[Amendment], self.stored_lapsed, self.game) if self.stored_lapsed else []

    @property
    def unfinished(self) -> bool:
        return self.status in UNFINISHED

    @property
    def frozen(self) -> bool:
        return self.status in (RoundStatus.RULING, RoundStatus.HELD)

    @property
    def due(self) -> bool:
        return self.wake_at is not None and self.wake_at <= timezone.now()

    @property
    def requests(self) -> list[Request]:
        return storage.load(list[Request], self.stored_requests, self.game) if self.stored_requests else []


class Submission(models.Model):
    """The orders of one post, or of one of the GM's forms, for one round."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="submissions")
    # The post's number on its forum: an edit replaces the row. Null for a form.
    source = models.PositiveBigIntegerField(null=True)
    author = models.CharField(max_length=200, blank=True)
    stored_orders = models.JSONField()
    # The fighters whose orders in this post were refused, and whom the round waits for again.
    mistaken = models.JSONField(default=list)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["round", "source"], name="one_submission_per_post")]

    def __str__(self) -> str:
        return f"{self.author} · {self.round}"

    @property
    def orders(self) -> list[Order]:
        orders: list[Order] = storage.load(list[Order], self.stored_orders, self.round.game)
        return orders
