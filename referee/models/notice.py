from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaign.models import Campaign, Character, Entry
from combat.models import Round
from forumsync.models import Post
from rulesets import storage
from rulesets.orders.model import Order


class Notice(models.Model):
    """Something for the GM's inbox that no other row shows."""

    class Kind(models.TextChoices):
        LATE_EDIT = "late_edit", _("order changed after its round")
        OBJECTION = "objection", _("objection")
        RULING = "ruling", _("ruling wanted between fights")
        # The game's `warnings` for this character say what is wrong.
        AT_RISK = "at_risk", _("in danger after a fight")
        SECRET_ROLL = "secret_roll", _("secret roll")
        SPENDING = "spending", _("experience to spend")
        # Its `round` is the fight's last.
        LOOT = "loot", _("loot to hand out")
        # Its `text` is the name, and its post holds the sheet.
        NEWCOMER = "newcomer", _("new character")
        FAILED = "failed", _("post that could not be played")
        SET_ASIDE = "set_aside", _("post set aside")

    AWAITING = (Kind.RULING, Kind.SPENDING)
    UNPLAYED = (Kind.FAILED, Kind.SET_ASIDE)

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notices", verbose_name=_("campaign"))
    kind = models.CharField(_("kind"), max_length=20, choices=Kind)
    at = models.DateTimeField(_("date"), default=timezone.now)
    post = models.ForeignKey(Post, models.CASCADE, null=True, related_name="notices")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="notices")
    round = models.ForeignKey(Round, models.SET_NULL, null=True, related_name="notices")
    # Until the GM reveals it.
    secret_roll = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="notices")
    # The player's own words. For an edit, the orders as they are now, and as they were `before`.
    text = models.TextField(blank=True)
    before = models.TextField(blank=True)
    stored_order = models.JSONField(null=True)
    settled = models.BooleanField(_("settled"), default=False)

    class Meta:
        verbose_name = _("notice")
        verbose_name_plural = _("notices")
        ordering = ["pk"]
        indexes = [models.Index(fields=["campaign"], condition=models.Q(settled=False), name="open_notices")]

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def order(self) -> Order:
        """The one that awaits a ruling."""
        order: Order = storage.load(Order, self.stored_order or {}, self.campaign.game)
        return order
