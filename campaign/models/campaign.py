import secrets
from contextlib import suppress
from datetime import time
from typing import TYPE_CHECKING, Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models, transaction
from django.utils.translation import gettext_lazy as _

from campaign import choices, story_dates
from campaign.games import games, voice_for
from rulesets import storage
from rulesets.downtime.records import NO_LISTS, Lists
from rulesets.ruleset import AnyRuleset
from rulesets.sheets import HouseRules
from rulesets.voice import Voice

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    from campaign.models.clock import Clock


def new_link_token() -> str:
    return secrets.token_urlsafe(16)


def _colour(name: "StrOrPromise") -> "models.CharField[str, str]":
    return models.CharField(name, max_length=7, blank=True)


class Campaign(models.Model):
    class Audience(models.TextChoices):
        PUBLIC = "public", _("everyone")
        LINK = "link", _("those who have the private link")
        GMS = "gms", _("the GMs only")

    class ReportStyle(models.TextChoices):
        STORY = "story", _("story, with the rolls folded")
        PLAIN = "plain", _("plain, with every sum")

    name = models.CharField(_("name"), max_length=120)
    ruleset = models.CharField(_("game"), max_length=40, choices=choices.rulesets)
    language = models.CharField(
        _("language"),
        max_length=10,
        choices=choices.languages,
        default="fr",
        help_text=_("The bot writes in this language. Orders work in French and in English."),
    )
    time_zone = models.CharField(
        _("time zone"), max_length=60, choices=choices.time_zones, default="Europe/Paris"
    )
    gms = models.ManyToManyField(
        settings.AUTH_USER_MODEL, through="Seat", related_name="campaigns", verbose_name=_("game masters")
    )
    review = models.BooleanField(
        _("hold each report for review"),
        default=False,
        help_text=_("The death or mutilation of a player's character is held in any case."),
    )
    report_style = models.CharField(_("style"), max_length=10, choices=ReportStyle, default=ReportStyle.STORY)
    fold_sums = models.BooleanField(
        _("fold the sums"),
        default=False,
        help_text=_("In the plain style: reports give totals, with the dice in a spoiler."),
    )
    frame = models.TextField(
        _("frame"),
        blank=True,
        help_text=_("Your BBCode or HTML, with {report} where the report goes. Leave empty for none."),
    )
    title_colour = _colour(_("colour of titles"))
    name_colour = _colour(_("colour of names"))
    harm_colour = _colour(_("colour of wounds"))
    relief_colour = _colour(_("colour of recoveries"))
    on_holiday = models.BooleanField(
        _("on holiday"), default=False, help_text=_("Deadlines and automatic nights stand still.")
    )
    night_hour = models.TimeField(_("hour of the night"), default=time(4))
    audience = models.CharField(
        _("who can read the chronicle"), max_length=10, choices=Audience, default=Audience.LINK
    )
    show_prose = models.BooleanField(
        _("show players' posts in the chronicle"),
        default=False,
        help_text=_("Ask them first if the forum is for members only."),
    )
    grace_seconds = models.PositiveIntegerField(
        _("grace period"),
        default=120,
        help_text=_("In seconds: how long a round waits after its last order, so that a typo can be fixed."),
    )
    months = models.TextField(
        _("months"),
        blank=True,
        max_length=4000,
        help_text=_("One a line, with its number of days: “Frostmonth 30”. Leave empty to count days."),
    )
    first_date = models.CharField(
        _("date of day 1"), max_length=100, blank=True, help_text=_("Such as “12 Frostmonth 3018”.")
    )
    era = models.CharField(_("era"), max_length=60, blank=True, help_text=_("Written after the year."))
    stored_rules = models.JSONField(editable=False)
    # Null until the GM lists something.
    stored_lists = models.JSONField(null=True, editable=False)
    link_token = models.CharField(max_length=40, unique=True, default=new_link_token, editable=False)

    class Meta:
        verbose_name = _("campaign")
        verbose_name_plural = _("campaigns")
        ordering = ["name__alphabetical", "pk"]

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        if not self.stored_rules:
            self.rules = self.game.rules_type().localised(self.voice().translate)
        with transaction.atomic():
            super().save(**options)
            self.clocks.get_or_create(is_main=True)
            for clock in self.clocks.all():
                clock.save(update_fields=["next_night_at"])  # The hour or the zone may have changed.

    @property
    def game(self) -> AnyRuleset:
        """As this campaign plays it today. A fight keeps its own: see `Round.game`."""
        game = games()[self.ruleset]
        if game.made_of_its_rules and self.stored_rules:
            with suppress(*storage.UNREADABLE):  # Whatever reads `rules` will say so.
                return game.under(storage.load(game.rules_type, self.stored_rules, game))
        return game

    @property
    def rules(self) -> HouseRules:
        rules: HouseRules = storage.load(self.game.rules_type, self.stored_rules, self.game)
        return rules

    @rules.setter
    def rules(self, rules: HouseRules) -> None:
        self.stored_rules = storage.dump(self.game.rules_type, rules, self.game)

    @property
    def lists(self) -> Lists:
        lists: Lists = storage.load(Lists, self.stored_lists) if self.stored_lists else NO_LISTS
        return lists

    @lists.setter
    def lists(self, lists: Lists) -> None:
        self.stored_lists = storage.dump(Lists, lists)

    def date_of(self, day: int) -> str:
        """Empty if the campaign only counts days."""
        calendar = story_dates.readable(self.months, self.first_date, self.era)
        return calendar.date_of(day) if calendar else ""

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def main_clock(self) -> "Clock":
        return self.clocks.get(is_main=True)

    def voice(self, language: str | None = None, *, reveal: bool = False) -> Voice:
        return voice_for(self.game, language or self.language, reveal=reveal)


class Seat(models.Model):
    """A GM's place in a campaign."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats", verbose_name=_("campaign"))
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="seats", verbose_name=_("game master")
    )
    sees_secrets = models.BooleanField(
        _("sees the secrets"),
        default=True,
        help_text=_("Untick for a co-GM who also plays: hidden NPCs, held results and notes stay hidden."),
    )
    wants_mail = models.BooleanField(_("is told by e-mail"), default=False)
    # The keys of the inbox's items that they have been told of.
    mailed = models.JSONField(default=list, editable=False)

    class Meta:
        verbose_name = _("game master")
        verbose_name_plural = _("game masters")
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_per_user")]

    def __str__(self) -> str:
        return str(self.user)
