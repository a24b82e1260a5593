from collections.abc import Iterable
from typing import TYPE_CHECKING

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign import choices
from campaign.models import Campaign, Character, Entry
from campaign.models.campaign import new_link_token
from combat.sides import side_among
from queries.prepared import prepared
from queries.remembering import remembered
from rulesets.conditions import Condition
from rulesets.dice import new_seed, seal_of
from rulesets.fight import Entrant, Tactic

if TYPE_CHECKING:
    from combat.models.round import Round

FARTHEST = 100_000


class Encounter(models.Model):
    class Status(models.TextChoices):
        PREPARED = "prepared", _("prepared")
        RUNNING = "running", _("in progress")
        ENDED = "ended", _("ended")
        # The seed is public, so nothing can be undone any more.
        CLOSED = "closed", _("closed")

    class Pause(models.TextChoices):
        GM = "gm", _("paused by the GM")
        SILENCE = "silence", _("paused, as a whole side is silent")

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="encounters", verbose_name=_("campaign")
    )
    name = models.CharField(_("name"), max_length=120)
    status = models.CharField(
        _("status"), max_length=10, choices=Status, default=Status.PREPARED, editable=False, db_index=True
    )
    first_side = models.CharField(
        _("side that starts"), max_length=60, blank=True, help_text=_("Leave empty to let the rules decide.")
    )
    deadline_days = models.PositiveIntegerField(
        _("days to answer"),
        default=7,
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(365)],
        help_text=_("After that, the round is played without the silent. Leave empty for no deadline."),
    )
    first_blood = models.BooleanField(
        _("to first blood"), default=False, help_text=_("Whoever is wounded concedes.")
    )
    duel = models.BooleanField(_("duel"), default=False, editable=False)
    # Played on copies of the sheets.
    without_consequence = models.BooleanField(_("without consequence"), default=False, editable=False)
    paused = models.CharField(_("paused"), max_length=10, choices=Pause, blank=True, editable=False)
    entries = models.ManyToManyField(Entry, related_name="encounters", editable=False)
    # Names the page of this fight's dice, the only one that a post may link to.
    dice_token = models.CharField(max_length=40, unique=True, default=new_link_token, editable=False)
    # Gives the dice that are still to be rolled. See `combat.seeds` for these three.
    seed = models.CharField(max_length=64, default=new_seed, editable=False)
    retired_seeds = models.JSONField(default=list, editable=False)
    seed_source = models.CharField(max_length=64, default=new_seed, editable=False)
    # The game's `version` when the fight started.
    rules_version = models.PositiveIntegerField(default=1, editable=False)
    # By round's number. See `combat.shelf`.
    shelved = models.JSONField(default=dict, editable=False)
    started_at = models.DateTimeField(_("started"), null=True, editable=False)
    ended_at = models.DateTimeField(_("end"), null=True, editable=False)

    class Meta:
        verbose_name = _("fight")
        verbose_name_plural = _("fights")
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def seeds(self) -> list[str]:
        """Oldest first."""
        return [*self.retired_seeds, self.seed]

    @property
    def seal(self) -> str:
        """The one in the fight's first post. It never changes, so the keys of reports are made from it."""
        return seal_of(self.seeds[0])

    @property
    def later_seals(self) -> list[str]:
        return [seal_of(seed) for seed in self.seeds[1:]]

    @property
    def public_seed(self) -> str:
        """The one that `seal` promised."""
        return next(iter(self.public_seeds), "")

    @property
    def public_seeds(self) -> list[str]:
        return self.seeds if self.status == self.Status.CLOSED else []

    @property
    def current_round(self) -> "Round | None":
        return self.rounds.unfinished().first()

    def side_that_starts(self, cast: Iterable["Participant"]) -> str:
        """Empty for the rules to decide, as they do if nobody is left on the side that was chosen."""
        return (self.first_side and side_among(self.first_side, (each.side for each in cast))) or ""

    def cast(self) -> list["Participant"]:
        return list(cast_of(self))


@remembered("combat_participant", "campaign_character")
def cast_of(encounter: Encounter) -> list["Participant"]:
    participants = _participants(encounter.pk)
    sides: dict[str, None] = {}
    for participant in participants:
        participant.encounter = encounter
        if not encounter.duel:  # There, each side bears its fighter's name.
            participant.side = side_among(participant.side, sides) or participant.side
            sides[participant.side] = None
        if participant.character.campaign_id == encounter.campaign_id:
            participant.character.campaign = encounter.campaign  # Spares a query for each.
    return participants


@prepared
def _participants(encounter: int) -> models.QuerySet["Participant"]:
    return Participant.objects.filter(encounter=encounter).select_related("character").order_by("pk")


class Participant(models.Model):
    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="participants")
    character = models.ForeignKey(
        Character, models.RESTRICT, related_name="participations", verbose_name=_("character")
    )
    side = models.CharField(_("side"), max_length=60)
    position = models.IntegerField(
        _("position"),
        default=0,
        validators=[MinValueValidator(-FARTHEST), MaxValueValidator(FARTHEST)],
        help_text=_("The ground is a line: two fighters at 0 and 12 are 12 apart."),
    )
    tactic = models.CharField(
        _("tactic"),
        max_length=20,
        choices=choices.tactics,
        blank=True,
        help_text=_("Played unless someone posts for this fighter. Without one, the round waits for them."),
    )
    # The keys of the conditions in which they enter the fight.
    conditions = models.JSONField(_("starts"), default=list, blank=True)
    engaged = models.BooleanField(default=False, editable=False)

    class Meta:
        verbose_name = _("fighter")
        verbose_name_plural = _("fighters")
        constraints = [
            models.UniqueConstraint(fields=["encounter", "character"], name="once_per_fight"),
            models.UniqueConstraint(
                fields=["character"], condition=models.Q(engaged=True), name="one_fight_at_a_time"
            ),
        ]

    def __str__(self) -> str:
        return str(self.character)

    def entrant(self) -> Entrant:
        return self.character.entrant(
            side=self.side,
            position=self.position,
            tactic=Tactic(self.tactic) if self.tactic else None,
            conditions=tuple(map(Condition, self.conditions)),
        )
