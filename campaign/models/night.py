from django.db import models
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.models.character import Activity, Character
from campaign.models.clock import Clock
from campaign.models.log import Entry


class Night(models.Model):
    """The end of one story day on one clock."""

    class Status(models.TextChoices):
        FALLING = "falling", _("under way")
        OVER = "over", _("over")
        UNDONE = "undone", pgettext_lazy("a night", "undone")

    clock = models.ForeignKey(Clock, models.CASCADE, related_name="nights", verbose_name=_("story clock"))
    day = models.PositiveIntegerField(_("story day"))
    status = models.CharField(
        _("status"), max_length=10, choices=Status, default=Status.FALLING, db_index=True
    )
    started_at = models.DateTimeField(_("date"), default=timezone.now)
    author = models.CharField(_("author"), max_length=200, blank=True)
    # Nights played in a row are told together, once the last is over.
    told = models.BooleanField(default=False, editable=False)
    undone_by = models.OneToOneField(
        Entry, models.RESTRICT, null=True, editable=False, related_name="undone_night"
    )

    class Meta:
        verbose_name = _("night")
        verbose_name_plural = _("nights")
        constraints = [
            models.UniqueConstraint(
                fields=["clock", "day"], condition=~models.Q(status="undone"), name="one_night_per_day"
            )
        ]

    def __str__(self) -> str:
        return gettext("Night of day %(day)d") % {"day": self.day}


class DowntimeDay(models.Model):
    """How one character spent one story day. Its row is the proof that their night was played."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="days")
    character = models.ForeignKey(Character, models.CASCADE, related_name="days")
    activity = models.CharField(max_length=10, choices=Activity)
    said_by = models.CharField(max_length=200, blank=True)
    # How many days that choice still had to run, so that an undo can give this one back.
    days_left = models.PositiveIntegerField(null=True)
    # The sheet could not be played. The GM is told, and the others' night goes on.
    failed = models.BooleanField(default=False)
    # Null when there was nothing to roll.
    entry = models.OneToOneField(Entry, models.CASCADE, null=True, related_name="downtime_day")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["night", "character"], name="one_day_per_character")]

    def __str__(self) -> str:
        return f"{self.character} · {self.night}"
