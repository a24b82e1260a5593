from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign import choices
from campaign.models.campaign import Campaign
from rulesets.story import own_sentences
from rulesets.story.beats import Outcome


class OwnSentence(models.Model):
    """The GM's words for an outcome, which a story tells in place of its own."""

    MOST = 200

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="own_sentences", verbose_name=_("campaign")
    )
    outcome = models.CharField(_("when"), max_length=20, choices=choices.outcomes)
    weapon = models.CharField(
        _("only with this weapon"),
        max_length=80,
        blank=True,
        help_text=_("“sword” also covers “long sword”. In your own system, an action's name."),
    )
    text = models.CharField(
        _("sentence"),
        max_length=300,
        help_text=_("For example: {who}'s steel **bites** {target}"),
    )

    class Meta:
        verbose_name = _("sentence")
        verbose_name_plural = _("sentences")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text

    @property
    def sentence(self) -> own_sentences.OwnSentence:
        return own_sentences.OwnSentence(Outcome(self.outcome), self.text, self.weapon)
