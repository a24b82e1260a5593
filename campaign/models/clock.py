from datetime import UTC, date, datetime, timedelta
from typing import Any

from django.core.validators import MaxValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaign.models.campaign import Campaign


class Clock(models.Model):
    """The story's calendar. Each campaign has a main one; a group that lives apart can have its own."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="clocks", verbose_name=_("campaign"))
    name = models.CharField(_("group"), max_length=80, blank=True)
    is_main = models.BooleanField(default=False, editable=False)
    day = models.PositiveIntegerField(_("story day"), default=1, editable=False)
    pace = models.PositiveIntegerField(
        _("real days per story day"),
        default=1,
        validators=[MaxValueValidator(365)],
        help_text=_("1 for a night every night, 7 for one a week, 0 for only when you ask."),
    )
    # The local date is what counts: a change of the clocks can neither skip it nor repeat it.
    next_night_on = models.DateField(null=True, editable=False)
    next_night_at = models.DateTimeField(_("next night"), null=True, editable=False, db_index=True)
    # Nights asked for, or come due, that a worker has yet to finish.
    nights_owed = models.PositiveIntegerField(default=0, editable=False, db_index=True)
    asked_by = models.CharField(max_length=200, blank=True, editable=False)
    # Lost to an outage, beyond the one that is caught up. The GM decides on them.
    nights_missed = models.PositiveIntegerField(default=0, editable=False)
    risk_accepted = models.BooleanField(_("automatic nights may make wounds worse"), default=False)
    awaits_consent = models.BooleanField(default=False, editable=False)

    class Meta:
        verbose_name = _("story clock")
        verbose_name_plural = _("story clocks")
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(is_main=True), name="one_main_clock"
            )
        ]

    def __str__(self) -> str:
        return f"{self.campaign} · {self.name}" if self.name else str(self.campaign)

    def save(self, **options: Any) -> None:
        self._schedule()
        if options.get("update_fields") is not None:
            options["update_fields"] = {*options["update_fields"], "next_night_on", "next_night_at"}
        super().save(**options)

    def nightfall_on(self, day: date) -> datetime:
        return datetime.combine(day, self.campaign.night_hour, self.campaign.zone).astimezone(UTC)

    @property
    def latest_nightfall_on(self) -> date:
        """The date on which the night's hour last came."""
        now = timezone.now()
        today = now.astimezone(self.campaign.zone).date()
        return today if self.nightfall_on(today) <= now else today - timedelta(days=1)

    def _schedule(self) -> None:
        if not self.pace or self.campaign.on_holiday:
            self.next_night_on = self.next_night_at = None
            return
        # A quicker pace brings the date forward. A later hour must not, or tonight would fall twice.
        fresh = self.latest_nightfall_on + timedelta(days=self.pace)
        if self.next_night_on is None or self.next_night_on > fresh + timedelta(days=1):
            self.next_night_on = fresh
        self.next_night_at = self.nightfall_on(self.next_night_on)
