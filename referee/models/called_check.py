from django.db import models

from campaign.models import Character, Entry
from referee.models.campaign_thread import CampaignThread
from rulesets import storage
from rulesets.orders.model import Order


class CalledCheck(models.Model):
    """One character's part in a check that the GM has called for. The rows go once all have rolled."""

    call = models.ForeignKey(Entry, models.CASCADE, related_name="called_checks")
    campaign_thread = models.ForeignKey(CampaignThread, models.CASCADE, related_name="called_checks")
    character = models.ForeignKey(Character, models.CASCADE, related_name="called_checks")
    stored_order = models.JSONField()
    answer = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.character} · {self.call}"

    @property
    def order(self) -> Order:
        order: Order = storage.load(Order, self.stored_order, self.campaign_thread.campaign.game)
        return order
