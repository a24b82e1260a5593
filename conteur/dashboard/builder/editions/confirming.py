"""The preview of a new version, and the form that saves what it showed."""

from functools import cached_property
from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.models import Campaign
from combat.models import Encounter
from conteur.dashboard.actions import ActionForm, ActionPage
from conteur.dashboard.builder.editions.changes import changes
from conteur.dashboard.builder.editions.pages import warn
from conteur.dashboard.builder.editions.plan import Plan
from conteur.dashboard.builder.editions.saving import moved_on, save_revision
from conteur.dashboard.builder.games import overview
from rulesets.homebrew.editions.revision import Revision
from rulesets.homebrew.editions.things import called


class Confirm(ActionForm):
    """`game_editions/preview.html` shows it, as `confirm`. Nothing is lost unless a box is ticked."""

    main = True
    # Where to go afterwards, if not to the game's overview.
    then = ""
    edition = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, action_page: ActionPage, name: str, campaign: Campaign, revision: Revision) -> None:
        super().__init__(action_page, name, {"edition": revision.former.edition})
        self.campaign, self.voice = campaign, campaign.voice(action_page.language)
        self.revision, self.plan = revision, Plan(campaign, revision)
        self.unreadable = self.plan.unreadable(self.voice)
        if self.kept:
            self.fields["erase"] = forms.BooleanField(
                label=_("Erase these values from the sheets"),
                help_text=_(
                    "Otherwise they stay out of sight, and come back if you add the same name again."
                ),
                required=False,
            )
        if self.unreadable:
            self.fields["reset"] = forms.BooleanField(
                label=_("Replace the values that cannot be read with those of a new sheet"),
                error_messages={"required": _("Tick this box, or change those sheets first.")},
            )

    @cached_property
    def kept(self) -> list[tuple[str, list[str]]]:
        """For each thing that goes, the sheets that hold it."""
        found = ((thing, name, self.plan.holders(thing)) for thing, name in self.revision.gone.items())
        return [(self.voice(called(thing.kind, name)), holders) for thing, name, holders in found if holders]

    def preview(self) -> dict[str, Any]:
        return {
            "changes": changes(self.revision, self.voice),
            "rewritten": self.plan.rewritten(),
            "lowered": self.plan.lowered(self.voice),
            "fights": self.campaign.encounters.filter(status=Encounter.Status.RUNNING),
        }

    def carry_out(self) -> str | None:
        if self.cleaned_data["edition"] != (edition := self.revision.former.edition):
            # No error, which would send a form with no visible field back to an empty page.
            warn(self.action_page.request, [moved_on()])
            self.data, self.stays = cast(QueryDict, self.data).copy(), True
            self.data[self.add_prefix("edition")] = str(edition)
            return None
        lowered = save_revision(
            self.campaign,
            self.revision,
            self.action_page.author,
            erase=self.revision.gone if self.cleaned_data.get("erase") else (),
            reset=bool(self.cleaned_data.get("reset")),
        )
        warn(self.action_page.request, lowered)
        if not self.revision.changes_nothing:
            self.done = gettext("Saved as version %(number)d.") % {"number": self.revision.rules.edition}
        return self.then or overview(self.campaign)
