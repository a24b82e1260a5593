"""Importing sheets: first a preview, then all of them or none."""

from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from django import forms
from django.contrib import messages
from django.core import signing
from django.core.exceptions import ValidationError
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.errors import NotAllowed
from campaign.models import Campaign
from conteur.chronicle.facts import sheet_facts
from conteur.dashboard.actions import ActionForm, ActionPage, text_box
from conteur.sheets import saving
from conteur.sheets.exporting import blank_post
from conteur.sheets.grids import read_grid
from conteur.sheets.headings import Headings
from conteur.sheets.merging import Options
from conteur.sheets.planning import Plan
from conteur.sheets.records import MAX_BYTES, Grid, SheetFaults
from referee.models import Setup
from referee.unit_of_work import unit_of_work
from rulesets.people import ANYONE

# How many new sheets are shown whole. Every change to one that is already there is shown.
PREVIEWED = 50
# Django takes 2.5 MiB of fields in a request. This leaves room for the changes of a second preview.
_LONGEST_CARRIED = 2_400_000
_SALT = "conteur.import"
_CHOICES = ("health", "replace_lists")


class Preview(ActionForm):
    label = _("Show what would be imported")
    main = stays = True
    file = forms.FileField(label=_("A spreadsheet (CSV, XLSX or ODS)"), required=False)
    text = text_box(
        _("Or sheets as they stand on the forum"),
        8,
        help_text=_("A line for each value, such as “Strength: 4”. Each sheet starts with “Name: …”."),
        required=False,
        max_length=MAX_BYTES // 10,
    )
    bestiary = forms.BooleanField(label=_("These are creatures, for the bestiary"), required=False)

    def __init__(self, action_page: ActionPage, confirm: "Confirm") -> None:
        super().__init__(action_page, "preview", {"bestiary": "bestiary" in action_page.request.GET})
        self.confirm = confirm

    def clean(self) -> None:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "")
        if self.errors:
            return
        if bool(file) == bool(text):
            raise ValidationError(gettext("Give a file, or paste sheets: one or the other."))
        campaign, options = self.confirm.campaign, Options(bestiary=self.cleaned_data["bestiary"])
        headings = Headings(campaign.game)
        try:
            grid = read_grid(file.read(MAX_BYTES + 1) if file else text.encode(), headings)
            grid = _without_unread_text(grid, headings)
            self.confirm.propose(grid, Plan(campaign, grid, options))
        except SheetFaults as faults:
            raise ValidationError(faults.lines) from None

    def carry_out(self) -> None:
        """Reading was all there was to do."""


class Confirm(ActionForm):
    """It carries the file and what the GM was shown, signed, and saves nothing that they were not shown."""

    label = _("Import them")
    main = True
    shown = forms.CharField(widget=forms.HiddenInput)
    health = forms.BooleanField(
        label=_("Take wounds and conditions from the file too"),
        help_text=_("You will see the result before it is saved."),
        required=False,
    )
    replace_lists = forms.BooleanField(
        label=_("Remove the weapons and other things that the file does not list"),
        help_text=_("You will see the result before it is saved."),
        required=False,
    )

    def __init__(self, action_page: ActionPage, campaign: Campaign) -> None:
        super().__init__(action_page, "confirm")
        self.campaign = campaign
        self.plan: Plan | None = None
        # What the file's first reading left out, in words: the grid alone no longer tells it.
        self.remarks: list[tuple[str, list[str]]] = []

    def propose(self, grid: Grid, plan: Plan) -> None:
        """Raises SheetFaults."""
        self.remarks = self.remarks or plan.batch.worded_remarks
        shown = {"grid": grid.records, "options": asdict(plan.options), "changes": sorted(plan.fingerprints)}
        signed = signing.dumps(shown | {"remarks": self.remarks}, salt=_SALT, compress=True)
        if not self.is_bound and len(signed) > _LONGEST_CARRIED:
            raise SheetFaults(gettext("These sheets hold too much text. Import them in several parts."))
        self.plan, self.initial["shown"] = plan, signed
        if self.is_bound:
            self.data = {**dict(self.data.items()), self.add_prefix("shown"): signed}
        for name, would_change in zip(_CHOICES, (plan.health_kept, plan.rows_kept), strict=True):
            if not would_change and not getattr(plan.options, name):
                del self.fields[name]

    def carry_out(self) -> str | None:
        try:
            shown = signing.loads(self.cleaned_data["shown"], salt=_SALT)
        except signing.BadSignature:
            raise NotAllowed(gettext("Things have moved on since this page was shown. Look again.")) from None
        grid, earlier, self.remarks = Grid.of(shown["grid"]), Options(**shown["options"]), shown["remarks"]
        options = replace(earlier, **{name: self.cleaned_data[name] for name in _CHOICES})
        with unit_of_work(self.campaign):
            try:
                plan = Plan(self.campaign, grid, options)
            except SheetFaults as faults:
                self._propose_as_before(grid, earlier)
                raise NotAllowed(" ".join(faults.lines)) from None
            if plan.fingerprints <= set(shown["changes"]):
                return self._save(plan)
        if options == earlier:
            notice = gettext("A sheet has changed since the preview. Nothing is imported yet: look again.")
        else:
            notice = gettext("Nothing is imported yet. Here is what would change with your choice.")
        messages.warning(self.action_page.request, notice)
        self.propose(grid, plan)
        self.stays = True
        return None

    def new_sheets(self) -> list[dict[str, Any]]:
        game, voice = self.campaign.game, self.campaign.voice(self.action_page.language)
        return [
            {"planned": each, "facts": rank < PREVIEWED and sheet_facts(game, each.read.sheet, voice, ANYONE)}
            for rank, each in enumerate(self.plan.added if self.plan else [])
        ]

    def _propose_as_before(self, grid: Grid, options: Options) -> None:
        """So that the GM can untick what the file does not allow, without giving it again."""
        with suppress(SheetFaults):
            self.propose(grid, Plan(self.campaign, grid, options))

    def _save(self, plan: Plan) -> str:
        self.done, sheet_import = saving.save(plan, self.action_page.author)
        if sheet_import:
            link = reverse("admin:undo_import", args=[sheet_import.pk])
            self.done = format_html('{} <a href="{}">{}</a>', self.done, link, gettext("Undo this import"))
        if not plan.options.bestiary and Setup.objects.filter(campaign=self.campaign).exists():
            return reverse("admin:setup_players", args=[self.campaign.pk])
        listing = reverse(f"admin:campaign_{'creature' if plan.options.bestiary else 'character'}_changelist")
        return f"{listing}?campaign__id__exact={self.campaign.pk}"


def _without_unread_text(grid: Grid, headings: Headings) -> Grid:
    """A column of life stories need only be named, and would otherwise go to the GM's phone and back."""
    titles = {cell.heading for cells in grid.records for cell in cells}
    unread = {title for title in titles if not headings.key(title)}
    records = [
        [cell._replace(text=cell.text[:1]) if cell.heading in unread else cell for cell in cells]
        for cells in grid.records
    ]
    return replace(grid, records=records)


def page(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    action_page, headings = ActionPage(request), Headings(campaign.game)
    confirm = Confirm(action_page, campaign)
    return action_page.show(
        "sheets/import",
        gettext("Import sheets"),
        campaign=campaign,
        preview=Preview(action_page, confirm),
        confirm=confirm,
        columns=[headings.heading(key, action_page.language) for key in headings.usual()],
        copies=[("blank", "BBCode", blank_post(headings, campaign.language))],
        recent=campaign.sheet_imports.annotate(count=Count("sheets")).filter(count__gt=0).order_by("-pk"),
    )
