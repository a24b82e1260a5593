from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaign.models.campaign import Campaign
from campaign.models.character import Character
from rulesets import storage
from rulesets.events import Event


class Entry(models.Model):
    """A line of the event log, which is only ever added to. A GM's note alone can be changed."""

    class Kind(models.TextChoices):
        CREATED = "created", _("new character")
        EDITED = "edited", _("sheet changed by the GM")
        FIGHT_STARTED = "fight_started", _("start of a fight")
        ROUND = "round", _("round")
        FIGHT_STOPPED = "fight_stopped", _("fight ended by the GM")
        FIGHT_JOINED = "fight_joined", _("reinforcements")
        FIGHT_CLOSED = "fight_closed", _("fight closed")
        NIGHT = "night", _("night")
        CARE = "care", _("care")
        ACTION = "action", _("action between fights")
        DECISION = "decision", _("GM's decision")
        BELONGINGS = "belongings", _("belongings")
        EXPERIENCE = "experience", _("experience")
        PLANS = "plans", _("the coming days")
        # The night that ends one of the GM's activities.
        OCCUPATION = "occupation", _("end of an activity")
        ROLL = "roll", _("free roll")
        INJURY = "injury", _("injury changed by the GM")
        NOTE = "note", _("GM's note")
        UNDO = "undo", _("correction")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries", verbose_name=_("campaign"))
    kind = models.CharField(_("kind"), max_length=20, choices=Kind)
    day = models.PositiveIntegerField(_("story day"))
    at = models.DateTimeField(_("date"), default=timezone.now)
    edited_at = models.DateTimeField(null=True, editable=False)
    author = models.CharField(_("author"), max_length=200, blank=True)
    # The address of the forum post that asked for this roll or this care.
    asked_in = models.URLField(max_length=700, blank=True, editable=False)
    stored_events = models.JSONField(editable=False)
    # The GM's own words: a note, a round's narration, the reason for a correction.
    text = models.TextField(_("text"), blank=True)
    secret = models.BooleanField(_("for the GMs only"), default=False)
    without_consequence = models.BooleanField(_("without consequence"), default=False)
    # What it did to someone's sheet, for filters.
    wounds = models.BooleanField(default=False)
    heals = models.BooleanField(default=False)
    kills = models.BooleanField(default=False)
    # What players may read of it, in every language, without accents or capitals.
    search_text = models.TextField(blank=True, editable=False)

    class Meta:
        verbose_name = _("history entry")
        verbose_name_plural = _("history")
        ordering = ["pk"]
        indexes = [
            models.Index(fields=["campaign", "id"], name="entries_in_order"),
            models.Index(fields=["campaign", "day", "id"], name="entries_by_story_day"),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} #{self.pk}"

    def save(self, **options: Any) -> None:
        if not self._state.adding:
            raise TypeError("The event log is only appended to: record a further entry.")
        super().save(**options)

    @property
    def events(self) -> list[Event]:
        return storage.load_events(self.campaign.game, self.stored_events)


class Change(models.Model):
    """A character's part in an entry. Both sheets are null if theirs did not change."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="changes")
    character = models.ForeignKey(Character, models.RESTRICT, related_name="changes")
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)
    # From 1 to 0, after the change.
    vitality = models.FloatField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "entry"], name="one_change_per_entry")]

    def __str__(self) -> str:
        return f"{self.character} · {self.entry}"


class Undoing(models.Model):
    """Marks an entry as undone by a later one. Both stay in the history."""

    undone = models.OneToOneField(Entry, models.CASCADE, related_name="undoing")
    by = models.ForeignKey(Entry, models.CASCADE, related_name="undoings")

    def __str__(self) -> str:
        return f"{self.by} → {self.undone}"
