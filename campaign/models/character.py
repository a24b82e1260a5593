import secrets
from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaign import choices
from campaign.models.campaign import Campaign
from campaign.models.clock import Clock
from queries.prepared import prepared
from rulesets import engine, storage
from rulesets.combat.status_effects import night_tolls
from rulesets.conditions import Condition
from rulesets.fight import Entrant, Fighter
from rulesets.people import Article, Gender, Person
from rulesets.sheets import Sheet


def new_key() -> str:
    return secrets.token_hex(5)


@prepared
def _days(campaign: int, clock: int | None) -> "models.QuerySet[Clock, int]":
    which = models.Q(is_main=True) if clock is None else models.Q(pk=clock)
    return Clock.objects.filter(which, campaign=campaign).values_list("day", flat=True)


class UnreadableSheet(ValueError):
    def __init__(self, character: "Character") -> None:
        super().__init__(f"the sheet of character {character.pk} does not read")
        self.character = character


class Activity(models.TextChoices):
    REST = "rest", _("resting")
    ACTIVE = "active", _("active")


class Character(models.Model):
    class State(models.TextChoices):
        WELL = "well", _("unhurt")
        WOUNDED = "wounded", _("wounded")
        DYING = "dying", _("dying")
        DEAD = "dead", _("dead")

    SHEET_FIELDS = ("stored_sheet", "state", "vitality", "undertaken")

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="characters", verbose_name=_("campaign")
    )
    # Events and dice name a character by this, which survives a renaming and a move to another site.
    key = models.CharField(max_length=20, default=new_key, editable=False)
    name = models.CharField(_("name"), max_length=80)
    gender = models.CharField(
        _("gender"),
        max_length=1,
        choices=choices.genders,
        default=Gender.UNSTATED.value,
        help_text=_("For the grammar of reports."),
    )
    article = models.CharField(
        _("named in reports"), max_length=10, choices=choices.articles, default=Article.GUESSED.value
    )
    nicknames = models.CharField(
        _("nicknames"),
        max_length=200,
        blank=True,
        help_text=_("Other names for orders, separated by commas."),
    )
    player_name = models.CharField(
        _("player"),
        max_length=200,
        blank=True,
        help_text=_("Only a reminder: it gives no right to post orders."),
    )
    npc = models.BooleanField(_("non-player character"), default=False)
    shown = models.BooleanField(
        _("show this NPC's figures"),
        default=False,
        help_text=_("Otherwise players see its rolls as totals, and its health in words."),
    )
    sealed = models.BooleanField(
        _("keep this NPC's sheet sealed"),
        default=False,
        help_text=_(
            "For a hidden NPC who is to come back. Nothing of its sheet goes into a closed fight's record, "
            "so players can only check that fight in part."
        ),
    )
    # Drawn from the bestiary for one fight: no night is played for it, and no order names it elsewhere.
    extra = models.BooleanField(_("extra"), default=False, editable=False)
    retired = models.BooleanField(
        _("retired"), default=False, help_text=_("Kept in the history, but no longer in play.")
    )
    description = models.TextField(
        _("description"), blank=True, max_length=5000, help_text=_("Players read it in the chronicle.")
    )
    notes = models.TextField(_("GM's notes"), blank=True, help_text=_("Players never see these."))
    stored_sheet = models.JSONField(editable=False)
    # These three follow the sheet, so that lists can sort and filter.
    undertaken = models.CharField(max_length=10, choices=Activity, blank=True, editable=False)
    state = models.CharField(_("health"), max_length=10, choices=State, default=State.WELL, editable=False)
    vitality = models.FloatField(default=1, editable=False)
    fallback_tactic = models.CharField(
        _("if the player is silent"),
        max_length=20,
        choices=choices.tactics,
        blank=True,
        help_text=_("Played at a deadline. Without one, the character defends and passes."),
    )
    away_until = models.DateTimeField(_("player away until"), null=True, blank=True)
    clock = models.ForeignKey(
        Clock,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="characters",
        verbose_name=_("group"),
        help_text=_("Leave empty to follow the campaign's clock."),
    )
    activity = models.CharField(_("spends the day"), max_length=10, choices=Activity, default=Activity.REST)
    activity_days = models.PositiveIntegerField(
        _("for how many days"), null=True, blank=True, help_text=_("Leave empty for until further notice.")
    )
    activity_after = models.CharField(max_length=10, choices=Activity, default=Activity.REST, editable=False)
    activity_said_by = models.CharField(max_length=200, blank=True, editable=False)

    class Meta:
        verbose_name = _("character")
        verbose_name_plural = _("characters")
        ordering = ["npc", "name__alphabetical", "pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_character_per_key")]

    def __str__(self) -> str:
        return self.name

    @property
    def sheet(self) -> Sheet:
        game = self.campaign.game
        try:
            sheet: Sheet = storage.load(game.sheet_type, self.stored_sheet, game)
        except storage.UNREADABLE as error:
            raise UnreadableSheet(self) from error
        return sheet

    @sheet.setter
    def sheet(self, sheet: Sheet) -> None:
        """For a new character. Later changes go through `campaign.log.record`."""
        game = self.campaign.game
        self.stored_sheet = storage.dump(game.sheet_type, sheet, game)
        self.vitality = game.vitality(sheet)
        self.undertaken = ""
        if sheet.undertaking:
            self.undertaken = Activity.ACTIVE if sheet.undertaking.active else Activity.REST
        if Condition.DEAD in sheet.conditions:
            self.state = self.State.DEAD
        elif Condition.DYING in sheet.conditions:
            self.state = self.State.DYING
        else:
            hurts = game.hurts(sheet)
            curable = any(hurts.get(kind.name) for kind in game.hurt_kinds if not kind.lasting)
            self.state = (
                self.State.WOUNDED if curable or sheet.conditions or night_tolls(sheet) else self.State.WELL
            )

    @property
    def day(self) -> int:
        """The story day that this character is living."""
        return _days(self.campaign_id, self.clock_id)[0]

    @property
    def todays_activity(self) -> Activity:
        """What the sheet has undertaken comes before the standing choice."""
        return Activity(self.undertaken or self.activity)

    @property
    def away(self) -> bool:
        return self.away_until is not None and self.away_until > timezone.now()

    @property
    def hidden(self) -> bool:
        return self.npc and not self.shown

    @property
    def person(self) -> Person:
        return Person(self.key, self.name, Gender(self.gender), self.hidden)

    def entrant(self, **placement: Any) -> Entrant:
        nicknames = tuple(filter(None, map(str.strip, self.nicknames.split(","))))
        return Entrant(self.person, self.sheet, npc=self.npc, nicknames=nicknames, **placement)

    def fighter(self) -> Fighter:
        """This character as the rules see them outside any fight."""
        fighter: Fighter = engine.fighter_from(self.campaign.game, self.entrant())
        return fighter
