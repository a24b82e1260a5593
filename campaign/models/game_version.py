from django.db import models
from django.utils import timezone

from campaign.models.campaign import Campaign


class GameVersion(models.Model):
    """A board's own game as it was once saved. Fights do not point here: each holds its own copy."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="game_versions")
    number = models.PositiveIntegerField()
    file = models.TextField()
    # As in the house rules, so that a restored version finds its things under their later names.
    stored_keys = models.JSONField(default=dict)
    author = models.CharField(max_length=200, blank=True)
    # Null for the game that the campaign began with.
    at = models.DateTimeField(null=True, default=timezone.now)
    # One a line, in the campaign's language.
    changes = models.TextField(blank=True)
    # What it did to sheets, which may name hidden NPCs.
    remarks = models.TextField(blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_version_per_number")]

    def __str__(self) -> str:
        return f"{self.campaign} #{self.number}"
