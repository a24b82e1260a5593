from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign import choices
from campaign.models.campaign import Campaign
from rulesets import storage
from rulesets.fight import Tactic
from rulesets.people import Article, Gender
from rulesets.sheets import Sheet


class Creature(models.Model):
    """A page of the bestiary: the model from which a fight's extras are drawn."""

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="creatures", verbose_name=_("campaign")
    )
    name = models.CharField(_("name"), max_length=70)
    gender = models.CharField(
        _("gender"),
        max_length=1,
        choices=choices.genders,
        default=Gender.MASCULINE.value,
        help_text=_("For the grammar of reports."),
    )
    article = models.CharField(
        _("named in reports"), max_length=10, choices=choices.articles, default=Article.GUESSED.value
    )
    tactic = models.CharField(
        _("tactic"), max_length=20, choices=choices.tactics, default=Tactic.NEAREST.value
    )
    sealed = models.BooleanField(
        _("keep its sheet sealed"),
        default=False,
        help_text=_(
            "Nothing of its sheet goes into a closed fight's record, "
            "so players can only check that fight in part."
        ),
    )
    notes = models.TextField(_("GM's notes"), blank=True, help_text=_("Players never see these."))
    stored_sheet = models.JSONField(editable=False)

    class Meta:
        verbose_name = _("creature")
        verbose_name_plural = _("bestiary")
        ordering = ["name__alphabetical", "pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def sheet(self) -> Sheet:
        sheet: Sheet = storage.load(self.campaign.game.sheet_type, self.stored_sheet, self.campaign.game)
        return sheet

    @sheet.setter
    def sheet(self, sheet: Sheet) -> None:
        self.stored_sheet = storage.dump(self.campaign.game.sheet_type, sheet, self.campaign.game)
