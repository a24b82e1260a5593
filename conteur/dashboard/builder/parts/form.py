"""The form of one part: it saves the game with that part changed, or shows why it cannot."""

import json
import re
from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.errors import NotAllowed
from campaign.models import Campaign
from conteur.dashboard.actions import ActionForm, ActionPage
from conteur.dashboard.builder.editions.pages import warn, where
from conteur.dashboard.builder.editions.saving import save_game
from conteur.dashboard.builder.games import overview, own_rules
from conteur.dashboard.builder.parts.addresses import Address, key_named
from conteur.dashboard.builder.parts.boxes.base import Box
from conteur.dashboard.builder.parts.boxes.formulas import Formula
from conteur.dashboard.builder.parts.boxes.inputs import Kept, Text
from conteur.dashboard.builder.parts.boxes.names import Names
from conteur.dashboard.builder.parts.boxes.new_name import NewName
from conteur.dashboard.builder.parts.boxes.parts import boxes_for
from conteur.dashboard.builder.parts.boxes.rows import Rows
from conteur.dashboard.builder.parts.cautions import cautions
from conteur.dashboard.builder.parts.kinds import Listed
from conteur.dashboard.builder.parts.links import link_to
from referee.unit_of_work import unit_of_work
from rulesets.homebrew import file
from rulesets.homebrew.faults import FaultyGame
from rulesets.homebrew.system import System

# Past so many rolls, outcomes and effects, spare terms would make the page too heavy for a phone.
MANY_ROWS = 40
_NAME = "part"
_STEP = re.compile(r"(add|remove|up) (\S+) ([0-9]{1,3})")


class _Boxes(forms.Widget):
    box: Box

    def render(self, *arguments: Any, **options: Any) -> Any:
        return str(self.box)


class PartForm(ActionForm):
    main = True
    done = _("Saved. A fight in progress keeps the rules that it started with.")

    as_shown = forms.CharField(widget=forms.HiddenInput, required=False)
    boxes = forms.Field(widget=_Boxes, required=False)

    def __init__(self, action_page: ActionPage, campaign: Campaign, address: Address, start: Any) -> None:
        """`start` is the value that it shows at first."""
        system = own_rules(campaign).system
        super().__init__(action_page, _NAME, {"as_shown": address.fingerprint(system)})
        self.campaign, self.address, self.say = campaign, address, campaign.voice(action_page.language)
        rows = sum(name.endswith(("-name", "-change")) for name in self.data) or _rows_in(start)
        self.names = Names(system, roomy=rows <= MANY_ROWS)
        self.box = cast(_Boxes, self.fields["boxes"].widget).box = boxes_for(
            address.sort.kind, self.names, self.say
        )
        # A description of the place, its page, and the cause.
        self.elsewhere: list[tuple[str, str, str]] = []
        self.is_stale = False
        if isinstance(address.sort, Listed):
            self.box.boxes["name"] = NewName(address.sort, self.names) if address.is_new else Kept()
            self._offer_places(address.sort, system)
        self.box.load(start)
        if self.is_bound:
            self.box.read(self.data, _NAME)
            self._take_step()
        self.box.number(_NAME)

    def _offer_places(self, listed: Listed, system: System) -> None:
        others = [(key, each.name) for key, each in listed.among(system).items() if key != self.address.key]
        if others:
            choices = [("", gettext("last") if self.address.is_new else gettext("where it is"))]
            choices += [(key, gettext("before “%(name)s”") % {"name": name}) for key, name in others]
            choices += [] if self.address.is_new else [("#last", gettext("last"))]
            self.fields["before"] = forms.CharField(widget=forms.Select(choices=choices), required=False)

    def _take_step(self) -> None:
        """A button that adds, moves or removes a row saves nothing."""
        self.stays = "_step" in self.data
        for box in self.box.walk():
            if isinstance(box, Formula):
                box.catch_up()
        if step := _STEP.fullmatch(self.data.get("_step", "")):
            self.box.number(_NAME)
            rows = next((each for each in self.box.walk() if each.path == step[2]), None)
            if isinstance(rows, Rows):
                rows.take(step[1], int(step[3]))

    def text_fields(self) -> str:
        texts = {box.path: box.label for box in self.box.walk() if isinstance(box, Text)}
        return json.dumps(texts, ensure_ascii=False)

    @property
    def faulty(self) -> list[Box]:
        return [box for box in self.box.walk() if box.faults]

    def carry_out(self) -> str | None:
        if self.stays:
            return None
        value = self.box.value()
        if not self.faulty:
            with unit_of_work(self.campaign):
                self._save(own_rules(self.campaign).system, value)
        for box in self.faulty:
            box.faults = [each if isinstance(each, str) else self.say(each) for each in box.faults]
        if self.faulty or self.elsewhere:
            raise NotAllowed(gettext("The game cannot be saved until this is mended:"))
        return self._next_page(value)

    def _save(self, system: System, value: Any) -> None:
        self._refuse_if_stale(system)
        tables, own = self.address.changed(system, value, self.cleaned_data.get("before"))
        try:
            lowered = save_game(self.campaign, file.defined(tables), self.action_page.author)
            warn(self.action_page.request, [*self._cautions(system, value), *lowered])
        except FaultyGame as faulty:
            for fault in faulty.faults:
                if (inside := self.address.within(own, fault.place)) is not None:
                    self.box.find(inside).faults.append(fault.cause)
                else:
                    place = where(tables, fault.place, self.say) or gettext("The game as a whole")
                    link = link_to(self.campaign, tables, fault.place)
                    self.elsewhere.append((place, link, self.say(fault.cause)))

    def _cautions(self, before: System, value: Any) -> list[str]:
        sort, key, after = self.address.sort, self.address.key, own_rules(self.campaign).system
        if isinstance(sort, Listed):
            key = key or key_named(after, sort, value["name"])
        return list(cautions(self.campaign, before, after, sort.kind, key))

    def _refuse_if_stale(self, system: System) -> None:
        """What changed in other parts is kept, and needs no word."""
        if not self.address.is_in(system):
            raise NotAllowed(gettext("This was removed from the game meanwhile."))
        if (now := self.address.fingerprint(system)) != self.cleaned_data["as_shown"]:
            self.data = cast(QueryDict, self.data).copy()
            self.data[self.add_prefix("as_shown")], self.is_stale = now, True
            raise NotAllowed(
                gettext("This was changed since you opened it. Save again to replace it with yours.")
            )

    def _next_page(self, value: Any) -> str:
        sort, pk, then = self.address.sort, self.campaign.pk, self.data.get("_then")
        if isinstance(sort, Listed) and then == "add":
            return reverse(f"admin:game_add_{sort.kind}", args=[pk])
        if isinstance(sort, Listed) and then == "stay":
            key = self.address.key or key_named(own_rules(self.campaign).system, sort, value["name"])
            return reverse(f"admin:game_{sort.kind}", args=[pk, key]) + "#trial"
        return f"{overview(self.campaign)}#{sort.kind}"


def _rows_in(value: Any) -> int:
    if isinstance(value, dict):
        return sum(map(_rows_in, value.values()))
    return sum(1 + _rows_in(row) for row in value if isinstance(row, dict)) if isinstance(value, list) else 0
