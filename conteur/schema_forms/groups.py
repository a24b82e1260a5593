"""A record's fields, side by side."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from conteur.schema_forms.inputs import Boxes
from conteur.schema_forms.named import Named
from conteur.schema_forms.parts import UNSAID, Draft, Inputs, Part, Spot
from rulesets.schema import kinds
from rulesets.voice import Voice


@dataclass(frozen=True)
class Member:
    field: kinds.Field
    part: Part

    @property
    def key(self) -> str:
        return self.field.key

    @property
    def default(self) -> Any:
        return None if self.field.required else self.field.default

    def value_in(self, record: Any) -> Any:
        return self.default if record is None else getattr(record, self.key)


@dataclass(frozen=True)
class Group(Part):
    members: tuple[Member, ...]
    schema: kinds.Group
    optional: bool = False

    def fill(self, value: Any, name: str) -> Inputs:
        inputs: Inputs = {}
        for member in self.members:
            inputs |= member.part.fill(member.value_in(value), f"{name}-{member.key}")
        return inputs

    def is_blank(self, name: str, draft: Draft) -> bool:
        return all(self._is_untouched(member, f"{name}-{member.key}", draft) for member in self.members)

    def parse(self, spot: Spot, draft: Draft) -> dict[str, Any] | None:
        if self.optional and self._is_absent(spot, draft):
            return None
        internal = (field.key for field in self.schema.fields if field.internal)
        kept = {key: getattr(spot.initial, key) for key in internal if spot.initial is not None}
        typed = {member.key: member.part.read(at, draft) for member, at in self._spots(spot, draft.voice)}
        return kept | {key: value for key, value in typed.items() if value is not UNSAID}

    def cells(self, spot: Spot, draft: Draft) -> list[str]:
        parts = {member.key: (member.part, at) for member, at in self._spots(spot, draft.voice)}
        cells = {}
        for key, (part, at) in parts.items():
            boxes, boxes_at = parts.get(part.table.days_of if isinstance(part, Named) else "", (None, at))
            if isinstance(part, Named) and isinstance(boxes, Boxes):
                cells[part.table.days_of] = part.draw_beside(at, boxes, boxes_at, draft)
            elif key not in cells:
                cells[key] = part.draw(at, draft)
        return list(cells.values())

    def draw(self, spot: Spot, draft: Draft) -> str:
        return draft.render("group", spot, cells=self.cells(spot, draft))

    def words(self, value: Any, voice: Voice) -> str:
        said = (member.part.words(v, voice) for member in self.members if (v := member.value_in(value)))
        return getattr(value, "name", "") or ", ".join(said)

    def changes(self, before: Any, after: Any, trail: tuple[str, ...], voice: Voice) -> Iterator[str]:
        if before is None or after is None:
            yield from super().changes(before, after, trail, voice)
            return
        for member in self.members:
            within = (*trail, voice.translate(member.field.label))
            yield from member.part.changes(member.value_in(before), member.value_in(after), within, voice)

    def _is_absent(self, spot: Spot, draft: Draft) -> bool:
        """A record of nothing but defaults looks like none at all: it stays what it was."""
        was_blank = self.fill(spot.initial, "") == self.fill(None, "")
        return self.is_blank(spot.name, draft) and (spot.initial is None or not was_blank)

    @staticmethod
    def _is_untouched(member: Member, name: str, draft: Draft) -> bool:
        offered = member.part.fill(member.default, name)
        return member.part.is_blank(name, draft) or all(draft.all(key) == offered[key] for key in offered)

    def _spots(self, spot: Spot, voice: Voice) -> Iterator[tuple[Member, Spot]]:
        for member in self.members:
            at = spot.child(
                member.key,
                member.key,
                voice.translate(member.field.label),
                member.value_in(spot.initial),
                help=voice.translate(member.field.help),
                default=member.default,
                required=member.field.required,
            )
            yield member, at
