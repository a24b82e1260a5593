"""A list of records, as a card each."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import pgettext

from conteur.schema_forms.groups import Group
from conteur.schema_forms.parts import NOTHING, Draft, Inputs, Part, Spot, headed, row_keys, spare_key
from rulesets.schema import kinds
from rulesets.sheets import Record
from rulesets.voice import Voice


@dataclass(frozen=True)
class Rows(Part):
    row: Group

    def fill(self, value: Any, name: str) -> Inputs:
        inputs = {name: [str(position) for position in range(len(value or ()))]}
        for position, record in enumerate(value or ()):
            inputs |= self.row.fill(record, f"{name}-{position}")
        return inputs

    def is_blank(self, name: str, draft: Draft) -> bool:
        return not self._keys(name, draft) and not any(draft.all(f"{name}-_pick"))

    def parse(self, spot: Spot, draft: Draft) -> list[Any]:
        keys = [key for key in self._keys(spot.name, draft) if not draft.text(f"{spot.name}-{key}-_remove")]
        keys.sort(key=lambda key: not draft.text(f"{spot.name}-{key}-_first"))
        rows = [self.row.read(self._spot(spot, key, at, draft), draft) for at, key in enumerate(keys)]
        offers, picks = self._offers(spot, draft), self._picks(spot, draft)
        if any(pick not in offers for pick in picks):
            draft.blame(spot, pgettext("record", "The catalogue has changed. Choose from it again."))
        return [*rows, *(offers[pick] for pick in picks if pick in offers)]

    def draw(self, spot: Spot, draft: Draft) -> str:
        keys, spare = self._keys(spot.name, draft), spare_key(spot.name, draft)
        draft.inputs |= self.row.fill(None, f"{spot.name}-{spare}")
        offers = self._offers(spot, draft)
        return draft.render(
            "rows",
            spot,
            cards=[self._card(spot, key, position, draft) for position, key in enumerate(keys)],
            spare=self._card(spot, spare, len(keys), draft, spare=True),
            offers=[(key, capfirst(self.row.words(record, draft.voice))) for key, record in offers.items()],
            picks=[*(pick for pick in self._picks(spot, draft) if pick in offers), ""],
            pick_label=pgettext("record", "Add from the catalogue"),
            another_label=pgettext("record", "Another row"),
        )

    def words(self, value: Any, voice: Voice) -> str:
        return ", ".join(self._title(record, voice) for record in value)

    def changes(self, before: Any, after: Any, trail: tuple[str, ...], voice: Voice) -> Iterator[str]:
        pairs = paired(self.row.schema, before, after)
        for old, record in enumerate(before):
            title = self._title(record, voice)
            if old in pairs:
                yield from self.row.changes(record, after[pairs[old]], (*trail, title), voice)
            else:
                yield headed(trail, pgettext("record", "%(name)s removed") % {"name": title})
        for new in sorted(set(range(len(after))) - set(pairs.values())):
            title = self._title(after[new], voice)
            yield headed(trail, pgettext("record", "%(name)s added") % {"name": title})
        order = [pairs[old] for old in sorted(pairs)]
        if order != sorted(order):
            names = self.words(after, voice)
            yield headed(trail, pgettext("record", "now in the order %(names)s") % {"names": names})

    def _title(self, record: Record, voice: Voice) -> str:
        return self.row.words(record, voice) or pgettext("record", "unnamed")

    def _keys(self, name: str, draft: Draft) -> list[str]:
        keys = row_keys(name, draft)
        return [key for key in keys if key.isdecimal() or not self.row.is_blank(f"{name}-{key}", draft)]

    def _spot(self, spot: Spot, key: str, position: int, draft: Draft) -> Spot:
        known = key.isdecimal() and int(key) < len(spot.initial or ())
        initial = spot.initial[int(key)] if known else None
        title = draft.text(f"{spot.name}-{key}-name").strip()
        if not title:
            title = self._title(initial, draft.voice) if initial else pgettext("record", "unnamed")
        return spot.child(key, position, title, initial)

    def _card(self, spot: Spot, key: str, position: int, draft: Draft, *, spare: bool = False) -> str:
        at = self._spot(spot, key, position, draft)
        removed, first = (bool(draft.text(f"{at.name}-{box}")) for box in ("_remove", "_first"))
        return draft.render(
            "card",
            at,
            title=pgettext("record", "Add") if spare else capfirst(at.label),
            list_name=draft.html_name + spot.name,
            key=key,
            spare=spare,
            cells=self.row.cells(at, draft),
            open=draft.has_fault_within(at),
            removed=removed,
            first=first,
            remove_label=pgettext("record", "Remove"),
            first_label=pgettext("record", "Move to the top") if position else "",
        )

    def _offers(self, spot: Spot, draft: Draft) -> dict[str, Record]:
        """Keyed by name too, so that a catalogue edited meanwhile never gives the wrong record."""
        records = draft.catalogues.get(str(spot.place[-1]), ())
        return {f"{at}:{getattr(record, 'name', NOTHING)}": record for at, record in enumerate(records)}

    @staticmethod
    def _picks(spot: Spot, draft: Draft) -> list[str]:
        return [pick for pick in draft.all(f"{spot.name}-_pick") if pick]


def paired(schema: kinds.Group, before: tuple[Record, ...], after: tuple[Record, ...]) -> dict[int, int]:
    """Which old row became which new one: the same row, else one of the same name, else one renamed."""
    pairs: dict[int, int] = {}
    free = dict(enumerate(after))
    for alike in (Record.__eq__, _same_name, partial(_only_renamed, schema)):
        for old, record in enumerate(before):
            if old in pairs:
                continue
            new = next((at for at, other in free.items() if alike(record, other)), None)
            if new is not None:
                pairs[old] = new
                del free[new]
    return pairs


def _same_name(one: Record, other: Record) -> bool:
    return getattr(one, "name", None) == getattr(other, "name", None)


def _only_renamed(schema: kinds.Group, one: Record, other: Record) -> bool:
    """Rows that hold little but a name, or only defaults, are all alike: they are not paired."""
    rest, others = (
        {field.key: value for field, value in schema.stated(row) if field.key != "name"}
        for row in (one, other)
    )
    return bool(rest) and rest == others
