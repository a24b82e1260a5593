from django.db import models
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from campaign.models.character import Character
from campaign.models.log import Entry
from rulesets.hurts import HurtKind


class Injury(models.Model):
    """One wound, from the blow to the scar. What is `left` of each kind adds up to the sheet's count."""

    class Place(models.TextChoices):
        HEAD = "head", _("head")
        HEART = "heart", _("chest")
        BELLY = "belly", _("belly")
        BACK = "behind", _("back")
        ARM = "arm", _("arm")
        HAND = "hand", _("hand")
        LEG = "leg", _("leg")

    character = models.ForeignKey(
        Character, models.CASCADE, related_name="injuries", verbose_name=_("character")
    )
    # The key of one of the game's `hurt_kinds`.
    kind = models.CharField(_("kind"), max_length=200)
    amount = models.PositiveIntegerField(_("extent"), default=1)
    left = models.PositiveIntegerField(_("left to heal"), default=1)
    description = models.CharField(_("description"), max_length=200, blank=True)
    place = models.CharField(_("where"), max_length=10, choices=Place, blank=True)
    source = models.CharField(_("dealt by"), max_length=80, blank=True)
    weapon = models.CharField(_("weapon"), max_length=80, blank=True)
    # The round, the night or the GM's change that brought it.
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="injuries")
    healed_on = models.PositiveIntegerField(_("healed on day"), null=True, blank=True)
    scar = models.CharField(_("scar"), max_length=200, blank=True)
    undone = models.BooleanField(default=False, editable=False)

    class Meta:
        verbose_name = _("injury")
        verbose_name_plural = _("injuries")
        ordering = ["pk"]
        indexes = [models.Index(fields=["character"], condition=models.Q(left__gt=0), name="open_injuries")]

    def __str__(self) -> str:
        campaign = self.character.campaign
        return campaign.voice(get_language())(self.hurt_kind.name, about=self.character.person)

    @property
    def hurt_kind(self) -> HurtKind:
        return self.character.campaign.game.hurt_kind(self.kind)


class InjuryStep(models.Model):
    """Something that happened to an injury: it opened, worsened, mended, or was tended."""

    injury = models.ForeignKey(Injury, models.CASCADE, related_name="steps")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="injury_steps")
    # Units gained or, if negative, healed.
    change = models.IntegerField(default=0)
    # Set for care alone. `means` is a skill's key, or a remedy's name.
    healer = models.CharField(max_length=80, blank=True)
    means = models.CharField(max_length=80, blank=True)
    worked = models.BooleanField(null=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.injury} · {self.entry}"
