"""The page that takes a game's file, or its pasted text."""

from contextlib import suppress
from typing import Any, NamedTuple

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.models import Campaign
from conteur.dashboard.actions import ActionForm, ActionPage, text_box
from conteur.dashboard.builder.editions.pages import show, where
from conteur.dashboard.builder.editions.replacing import ReplaceGame
from conteur.dashboard.builder.games import own_rules
from referee.models import Setup
from rulesets.homebrew import file
from rulesets.homebrew.editions.places import line_of
from rulesets.homebrew.faults import FaultyGame
from rulesets.scenario import toml
from rulesets.scenario.faults import FaultyScenario
from rulesets.voice import Voice

_QUOTED = 160


class ListedFault(NamedTuple):
    line: int | None
    place: str
    cause: str
    quoted: str


class Upload(ActionForm):
    label = _("Show what would change")
    stays = True
    file = forms.FileField(label=_("The game's file"), required=False, allow_empty_file=True)
    text = text_box(_("Or its text"), rows=8, required=False, strip=False)

    def __init__(self, action_page: ActionPage, campaign: Campaign) -> None:
        super().__init__(action_page, "upload")
        self.voice = campaign.voice(action_page.language)
        self.faults: list[ListedFault] = []
        # Once it is known to be a game.
        self.game = ""
        if action_page.request.POST.get("_action") == "replace":  # The confirmation carries the text back.
            self.is_bound = True
            self.data = {self.add_prefix("text"): action_page.request.POST.get("replace-text", "")}

    def clean(self) -> None:
        sent, text = self.cleaned_data.get("file"), ""
        # Enough to know that it is too long, whatever its encoding.
        content = sent.read(2 * file.MAX_BYTES + 2) if sent else self.cleaned_data.get("text", "").encode()
        if self.errors:
            return
        if not content.strip():
            empty = gettext("This file is empty.") if sent else gettext("Choose a file, or paste its text.")
            raise forms.ValidationError(empty)
        try:
            text = file.decoded(content)
            self.data = {self.add_prefix("text"): text}  # So that it can be mended here.
            file.read(text)
            self.game = text
        except FaultyGame as faulty:
            self.faults = _listed(faulty, text, self.voice)
            raise forms.ValidationError(gettext("Mend the mistakes listed above, and try again.")) from None

    def carry_out(self) -> None:
        """The page shows the preview."""


def page(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    own_rules(campaign)
    action_page, setup = ActionPage(request), Setup.objects.filter(campaign=campaign).first()
    wizard = reverse(f"admin:setup_{setup.reached}", args=[campaign.pk]) if setup else ""
    form, confirm = Upload(action_page, campaign), None
    if form.is_valid():
        confirm = ReplaceGame(action_page, campaign, form.game)
        confirm.fields["text"] = forms.CharField(widget=forms.HiddenInput, initial=form.game)
        confirm.then = wizard
    form.main = confirm is None
    return show(
        action_page, "upload", gettext("Upload a game"), campaign, form=form, confirm=confirm, wizard=wizard
    )


def _listed(faulty: FaultyGame, text: str, voice: Voice) -> list[ListedFault]:
    tables: dict[str, Any] = {}
    with suppress(FaultyScenario):
        tables = toml.tables(text)
    lines = text.split("\n")
    listed = []
    for fault in faulty.faults:
        line = line_of(fault, lines, tables)
        # A fault with no place quotes its line itself.
        quoted = lines[line - 1].strip()[:_QUOTED] if line and fault.place else ""
        listed.append(ListedFault(line, where(tables, fault.place, voice), voice(fault.cause), quoted))
    return sorted(listed, key=lambda each: each.line or 0)
