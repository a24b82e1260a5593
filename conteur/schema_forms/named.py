"""Values by name, such as skills: an input for each name that the game knows, and rows for the GM's own."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import pgettext

from conteur.schema_forms.inputs import Boxes, Line, Text
from conteur.schema_forms.parts import UNSAID, Draft, Inputs, Part, Spot, row_keys, spare_key
from rulesets.phrases import Labelled, Phrase
from rulesets.schema.kinds import Table
from rulesets.text.spelling import fold
from rulesets.text.validation import MISSING
from rulesets.voice import Voice


@dataclass(frozen=True)
class Named(Part):
    table: Table
    value: Line
    # For the names whose value is of another kind.
    own_parts: Mapping[str, Line]

    def fill(self, value: Any, name: str) -> Inputs:
        values = value or {}
        own = [key for key in values if key not in self.table.keys]
        inputs = {name: [str(position) for position in range(len(own))]}
        for key in self.table.keys:
            inputs |= self._part(key).fill(values.get(key), f"{name}-{key}")
        for position, key in enumerate(own):
            inputs[f"{name}-{position}-name"] = [key]
            inputs |= self.value.fill(values[key], f"{name}-{position}-value")
        return inputs

    def is_blank(self, name: str, draft: Draft) -> bool:
        known = any(draft.text(f"{name}-{key}").strip() for key in self.table.keys)
        return not known and not self._own_rows(name, draft)

    def parse(self, spot: Spot, draft: Draft) -> dict[str, Any]:
        typed = {
            str(key): self._part(key).read(self._known(spot, key, draft), draft) for key in self.table.keys
        }
        values = {key: value for key, value in typed.items() if value is not UNSAID and value is not None}
        for row in self._own_rows(spot.name, draft):
            self._read_own(spot, row, values, draft)
        return values

    def draw(self, spot: Spot, draft: Draft) -> str:
        rows = self._own_rows(spot.name, draft)
        return draft.render(
            "named",
            spot,
            cells=[self._part(key).draw(self._known(spot, key, draft), draft) for key in self.table.keys],
            pairs=[self._pair(spot, row, draft) for row in rows],
            spare=self.table.open and self._pair(spot, spare_key(spot.name, draft), draft, spare=True),
            removal_help=pgettext("record", "To remove a row, empty both its boxes."),
            another_label=pgettext("record", "Another row"),
        )

    def draw_beside(self, spot: Spot, boxes: Boxes, boxes_at: Spot, draft: Draft) -> str:
        """A list's boxes, each with its number of days."""
        rows = []
        for key, label, checked in boxes.boxes(boxes_at, draft):
            at = self._known(spot, key, draft)
            box = {"list_name": draft.html_name + boxes_at.name, "key": key, "checked": checked}
            words = {"label": label, "title": spot.label, "unit": pgettext("record", "days")}
            rows.append(draft.render("days", at, value=draft.text(at.name), **box, **words))
        return draft.render("timed", replace(boxes_at, help=spot.help), rows=rows)

    def words(self, value: Any, voice: Voice) -> str:
        return ", ".join(f"{self._label(key, voice)} {self.value.words(value[key], voice)}" for key in value)

    def changes(self, before: Any, after: Any, trail: tuple[str, ...], voice: Voice) -> Iterator[str]:
        for key in dict.fromkeys((*self.own_parts, *before, *after)):
            within = (*trail, self._label(key, voice))
            yield from self._part(key).changes(before.get(key), after.get(key), within, voice)

    def _part(self, key: str) -> Line:
        return self.own_parts.get(key, self.value)

    def _label(self, key: str, voice: Voice) -> str:
        known = next((each for each in self.table.keys if each == key), None)
        if known is None:
            return str(capfirst(self.table.former[key])) if key in self.table.former else key
        return str(capfirst(voice(known) if isinstance(known, Labelled) else voice.translate(known)))

    def _known(self, spot: Spot, key: str, draft: Draft) -> Spot:
        return spot.child(key, str(key), self._label(key, draft.voice), (spot.initial or {}).get(key))

    def _own_rows(self, name: str, draft: Draft) -> list[str]:
        return [
            row
            for row in row_keys(name, draft)
            if self.table.open and any(draft.text(f"{name}-{row}-{box}").strip() for box in ("name", "value"))
        ]

    def _read_own(self, spot: Spot, row: str, values: dict[str, Any], draft: Draft) -> None:
        typed = draft.text(f"{spot.name}-{row}-name").strip()
        key = self._key_for(typed, spot, draft.voice)
        name_at, value_at = (
            spot.child(f"{row}-{box}", key, typed or pgettext("record", "unnamed"))
            for box in ("name", "value")
        )
        taken = values.keys() if key in (spot.initial or ()) else {fold(each) for each in values}
        if key in values or fold(key) in taken:
            draft.blame(name_at, pgettext("record", "This name is already in the list."))
        elif cause := self.table.name_fault(key) if key else Phrase(MISSING):
            draft.blame(name_at, cause)
        elif self.value.is_blank(value_at.name, draft):
            draft.blame(value_at, Phrase(MISSING))
        else:
            values[key] = self.value.read(value_at, draft)

    def _key_for(self, typed: str, spot: Spot, voice: Voice) -> str:
        """A name that the game knows, typed as its label, is stored under the key that the rules read."""
        if typed in (spot.initial or ()):
            return typed
        known = (key for key in self.table.keys if fold(typed) in (fold(key), fold(self._label(key, voice))))
        return str(next(known, typed))

    def _pair(self, spot: Spot, row: str, draft: Draft, *, spare: bool = False) -> str:
        name_label = pgettext("record", "Other name") if spare else pgettext("record", "Name")
        cells = [
            Text().draw(spot.child(f"{row}-name", row, name_label), draft),
            self.value.draw(spot.child(f"{row}-value", row, pgettext("record", "Value")), draft),
        ]
        at = replace(spot, name=f"{spot.name}-{row}")
        return draft.render(
            "pair", at, list_name=draft.html_name + spot.name, key=row, spare=spare, cells=cells
        )
