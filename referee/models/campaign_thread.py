from collections.abc import Iterable

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaign.models import Campaign, Character, Clock, Entry
from combat.models import Encounter, Round
from forumsync.models import Thread
from queries.prepared import prepared
from rulesets.orders.lines import order_lines


@prepared
def _unfinished_rounds(campaign_thread: int) -> models.QuerySet[Round]:
    rounds = Round.objects.unfinished().filter(encounter__fight_thread__table=campaign_thread)
    return rounds.select_related("encounter")


class CampaignThread(models.Model):
    """A forum thread in which a campaign is played."""

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="campaign_threads", verbose_name=_("campaign")
    )
    thread = models.OneToOneField(
        Thread, models.CASCADE, related_name="campaign_thread", verbose_name=_("thread")
    )
    without_consequence = models.BooleanField(
        _("without consequence"),
        default=False,
        help_text=_("For training or a flashback: its fights are played on copies of the sheets."),
    )
    takes_asides = models.BooleanField(
        _("out-of-character topic"),
        default=False,
        help_text=_("Reminders, mistakes and answers from all the campaign's threads go here."),
    )
    takes_nights = models.BooleanField(_("receives the night's digest"), default=False)
    clock = models.ForeignKey(
        Clock,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="campaign_threads",
        verbose_name=_("story clock"),
        help_text=_("Leave empty to follow the campaign's clock."),
    )
    outside_time = models.BooleanField(
        _("outside time"), default=False, help_text=_("No night is asked for here, and no day is spent.")
    )
    # Otherwise it keeps its history, but is neither read nor played.
    followed = models.BooleanField(_("followed"), default=True, editable=False)
    # By post version, how often its play has begun and not ended. Only a killed process leaves one here.
    attempts = models.JSONField(default=dict, editable=False)

    class Meta:
        db_table = "referee_table"
        verbose_name = _("thread")
        verbose_name_plural = _("threads")
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.thread)

    @property
    def fights(self) -> models.QuerySet[Encounter]:
        return self.campaign.encounters.filter(fight_thread__table=self)

    @property
    def story_clock(self) -> Clock:
        return self.campaign.clocks.get(pk=self.clock_id) if self.clock_id else self.campaign.main_clock

    def date(self, entries: Iterable[Entry]) -> None:
        """What is told in a thread that has its own clock happens on that clock's day."""
        if not self.clock_id:
            return
        day = self.story_clock.day
        for entry in (each for each in entries if each.day != day):
            entry.day = day
            Entry.objects.filter(pk=entry.pk).update(day=day)

    @property
    def running_fight(self) -> Encounter | None:
        return self.fights.filter(status=Encounter.Status.RUNNING).first()

    @property
    def current_round(self) -> Round | None:
        if round_ := next(iter(_unfinished_rounds(self.pk)), None):
            round_.encounter.campaign = self.campaign
        return round_

    def order_lines(self, text: str) -> list[str]:
        """With the verbs that the GM made up, as the fight in this thread knows them."""
        game = self.campaign.game
        if game.made_of_its_rules and (round_ := self.current_round):
            game = round_.game
        return order_lines(text, game.vocabulary)


class FightThread(models.Model):
    """The thread in which a fight is, or is to be, played."""

    encounter = models.OneToOneField(Encounter, models.CASCADE, related_name="fight_thread")
    table = models.ForeignKey(
        CampaignThread, models.RESTRICT, related_name="fight_threads", verbose_name=_("thread")
    )

    class Meta:
        db_table = "referee_placement"

    def __str__(self) -> str:
        return f"{self.encounter} · {self.table}"


class Challenge(models.Model):
    """A duel that has been offered, and not yet answered."""

    table = models.ForeignKey(CampaignThread, models.CASCADE, related_name="challenges")
    challenger = models.ForeignKey(Character, models.CASCADE, related_name="+")
    challenged = models.ForeignKey(Character, models.CASCADE, related_name="+")
    first_blood = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "challenger"], name="one_challenge_at_a_time")
        ]

    def __str__(self) -> str:
        return f"{self.challenger} → {self.challenged}"
