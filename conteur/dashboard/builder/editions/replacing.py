"""A whole game in place of the campaign's: an uploaded file, a template, or an earlier version."""

from collections import Counter
from collections.abc import Mapping

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from campaign.models import Campaign
from conteur.dashboard.actions import ActionPage
from conteur.dashboard.builder.editions.confirming import Confirm
from conteur.dashboard.builder.games import own_rules
from rulesets.homebrew.editions.revision import revised
from rulesets.homebrew.editions.things import Thing, called


class ReplaceGame(Confirm):
    """Build it from the same text for the preview and for the post that confirms it. Raises FaultyGame.

    `same` is as for `revised`. Of each other thing that goes, the GM may say that a new one is it, renamed.
    """

    label: StrOrPromise = _("Use this game")

    def __init__(
        self,
        action_page: ActionPage,
        campaign: Campaign,
        text: str,
        same: Mapping[Thing, str] | None = None,
        *,
        name: str = "replace",
    ) -> None:
        rules, posted = own_rules(campaign), action_page.request.POST
        plain = revised(rules, text, same)
        # The preview depends on the answers, so they are read before the form is built.
        menus = {
            f"same-{thing}": (thing, choices)
            for thing in plain.gone
            if (choices := [new for each, new in plain.added.items() if each.kind == thing.kind])
        }
        self._answers = {
            thing: answer
            for field, (thing, choices) in menus.items()
            if (answer := posted.get(f"{name}-{field}", "")) in choices
        }
        revision = revised(rules, text, {**self._answers, **(same or {})}) if self._answers else plain
        super().__init__(action_page, name, campaign, revision)
        # With no sheet, nothing hangs on the answers.
        for field, (thing, choices) in menus.items() if self.plan.sheets else ():
            self.fields[field] = forms.ChoiceField(
                label=capfirst(self.voice(called(thing.kind, plain.gone[thing]))),
                choices=[
                    ("", gettext("is removed")),
                    *((new, gettext("is now called “%(name)s”") % {"name": new}) for new in choices),
                ],
                required=False,
            )
        self.order_fields(list(menus))
        if "reset" in self.fields and menus:
            self.fields["reset"].help_text = gettext(
                "No need, if the new names chosen above explain them all."
            )

    def clean(self) -> None:
        for (_kind, name), count in Counter((each.kind, new) for each, new in self._answers.items()).items():
            if count > 1:
                raise forms.ValidationError(
                    gettext("Two things cannot both become “%(name)s”. Choose one.") % {"name": name}
                )
