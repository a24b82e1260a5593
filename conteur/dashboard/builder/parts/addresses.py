"""Where each part is in the game's file, and how it is taken out and put back."""

import hashlib
import json
from dataclasses import dataclass
from typing import Any

from conteur.dashboard.builder.parts.kinds import GENERAL, Listed, Single
from rulesets.homebrew import file, naming
from rulesets.homebrew.system import System
from rulesets.text.validation import Place

_GENERAL_KEYS = ("name", "about", "language", "pace", "initiative", "flight", "difficulty")


@dataclass(frozen=True)
class Address:
    sort: Listed | Single
    # Of one of a list. None for a new one.
    key: str | None = None

    @property
    def is_new(self) -> bool:
        return isinstance(self.sort, Listed) and self.key is None

    def is_in(self, system: System) -> bool:
        return isinstance(self.sort, Single) or self.is_new or self.key in self.sort.among(system)

    def value_in(self, system: System) -> Any:
        tables = file.tables_of(system.definition)
        if self.sort is GENERAL:
            return {key: tables[key] for key in _GENERAL_KEYS if key in tables}
        if isinstance(self.sort, Single):
            return tables.get(self.sort.kind)
        return dict(zip(self.sort.among(system), _rows(tables, self.sort), strict=True)).get(self.key or "")

    def fingerprint(self, system: System) -> str:
        return hashlib.sha256(json.dumps(self.value_in(system), sort_keys=True).encode()).hexdigest()[:20]

    def changed(self, system: System, value: Any, before: str | None = None) -> tuple[dict[str, Any], Place]:
        """The whole file with that value, and the value's place in it.

        With `before`, it moves ahead of the one that has that key, or to the end if none has.
        """
        tables = file.tables_of(system.definition)
        if self.sort is GENERAL:
            return {key: each for key, each in tables.items() if key not in _GENERAL_KEYS} | value, ()
        if isinstance(self.sort, Single):
            return tables | {self.sort.kind: value}, (self.sort.kind,)
        by_key: dict[str | None, Any] = dict(
            zip(self.sort.among(system), _rows(tables, self.sort), strict=True)
        )
        keys = list(by_key := by_key | {self.key: value})
        if before and before != self.key:
            keys.remove(self.key)
            keys.insert(keys.index(before) if before in keys else len(keys), self.key)
        rows = [by_key[key] for key in keys]
        if self.sort.table == "stats":
            return tables | {"stats": {row["name"]: row["value"] for row in rows}}, ("stats", value["name"])
        return tables | {self.sort.table: rows}, (self.sort.table, keys.index(self.key))

    def within(self, own: Place, place: Place) -> Place | None:
        """What is left of `place` inside the part at `own`, or None if it is elsewhere."""
        if self.sort is GENERAL:
            return place if place and place[0] in _GENERAL_KEYS else None
        return place[len(own) :] if place[: len(own)] == own else None


def _rows(tables: dict[str, Any], listed: Listed) -> list[Any]:
    if listed.table == "stats":
        return [{"name": name, "value": value} for name, value in tables.get("stats", {}).items()]
    return list(tables.get(listed.table, ()))


def key_named(system: System, listed: Listed, name: str) -> str | None:
    word = naming.word_for(name)
    return next(
        (key for key, each in listed.among(system).items() if naming.word_for(each.name) == word), None
    )
