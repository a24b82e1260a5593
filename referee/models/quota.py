from django.core.validators import MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign.models import Campaign


class Quota(models.Model):
    """What the site's host allows a campaign. One that has none is not limited."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="quota")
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
