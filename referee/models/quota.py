from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign.models import Campaign

# As `filesizeformat` counts.
MEGABYTE = 1024 * 1024
# Its GMs are warned from this share of its largest size on.
NEARLY_FULL = 0.9
# For a query on quotas, as `Quota.holds_it_up`.
HOLDING_UP = models.Q(suspended=True) | models.Q(size__gt=models.F("most_megabytes") * MEGABYTE)


class Quota(models.Model):
    """What the site's host allows a campaign. One that has none is not limited."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="quota")
    most_megabytes = models.PositiveBigIntegerField(
        _("largest size, in MB"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(1_000_000)],
        help_text=_(
            "It is weighed every hour. Past this, it is suspended until you raise the limit. "
            "Leave empty for none."
        ),
    )
    # In bytes. Only a campaign whose size is limited is weighed.
    size = models.PositiveBigIntegerField(default=0, editable=False)
    weighed_at = models.DateTimeField(null=True, editable=False)
    most_topics = models.PositiveIntegerField(
        _("most topics and sub-forums"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
        help_text=_("Followed or watched at once. Those that it has already stay. Leave empty for no limit."),
    )
    suspended = models.BooleanField(
        _("suspended"),
        default=False,
        help_text=_("The bot reads and posts nothing for it, and no night falls. Its GMs keep their pages."),
    )
    reason = models.CharField(_("reason, which its GMs read"), max_length=300, blank=True)

    def __str__(self) -> str:
        return str(self.campaign)

    @property
    def most_size(self) -> int:
        return (self.most_megabytes or 0) * MEGABYTE

    @property
    def is_outgrown(self) -> bool:
        return 0 < self.most_size < self.size

    @property
    def holds_it_up(self) -> bool:
        return self.suspended or self.is_outgrown
