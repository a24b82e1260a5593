"""A rule: its rolls, its outcomes and its effects."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import count, takewhile
from typing import Any

from django.utils.translation import gettext, pgettext

from conteur.dashboard.builder.parts.boxes.base import Box, Group, OptionalGroup, Posted
from conteur.dashboard.builder.parts.boxes.effects import Effect
from conteur.dashboard.builder.parts.boxes.formulas import Amount, Comparison
from conteur.dashboard.builder.parts.boxes.inputs import Guessed, Option, Required, Text
from conteur.dashboard.builder.parts.boxes.limits import most
from conteur.dashboard.builder.parts.boxes.names import Names
from conteur.dashboard.builder.parts.boxes.own_names import OwnName, follow_renames, own_names_in
from conteur.dashboard.builder.parts.boxes.rows import Rows
from rulesets.homebrew import definition, naming


class _Outcomes(Rows):
    @property
    def next_rank(self) -> int:
        """Nothing after the last resort would ever come out."""
        return len(self.rows) - bool(self.rows and not self.rows[-1].children()["when"].in_use)


class Rule(OptionalGroup):
    def __init__(
        self,
        names: Names,
        given: Callable[[], Sequence[Option]] = tuple,
        *,
        nightly: bool = False,
        heals: bool = False,
    ) -> None:
        """`given` are the names that it is handed. The rest says what a new effect starts as."""
        self._given, self._nightly, self._heals = given, nightly, heals
        self.names = replace(names, own=self._own)
        self.rolls = Rows(self._roll, gettext("Add a roll"), most(definition.Rule, "rolls"), self._new_roll)
        outcomes = _Outcomes(
            self._outcome,
            gettext("Add an outcome"),
            most(definition.Rule, "outcomes"),
            self._new_outcome,
            gettext("Remove the outcome"),
        )
        super().__init__("rule", {"rolls": self.rolls, "outcomes": outcomes, "effects": self._effects()})

    def read(self, posted: Posted, path: str) -> None:
        super().read(posted, path)
        follow_renames(self, self.names)

    def _own(self, before: Box | None = None) -> list[Option]:
        earlier = takewhile(lambda row: row is not before, self.rolls.rows)
        return [*self._given(), *(name.option() for row in earlier for name in own_names_in(row))]

    def unused_name(self, name: str) -> str:
        taken = {naming.word_for(each.value) for each in self._own()}
        numbered = (f"{name} {number}" if number > 1 else name for number in count(1))
        words = ((each, naming.word_for(each)) for each in numbered)
        return next(each for each, word in words if word not in taken and not self.names.is_taken(word))

    def _roll(self) -> Box:
        names = replace(self.names, own=lambda: self._own(row))
        row: Box = Group(
            "roll", {"name": OwnName(gettext("The roll's name")), "formula": Amount(names, rolled=True)}
        )
        return row

    def _new_roll(self) -> Mapping[str, Any]:
        return {"name": self.unused_name(pgettext("a roll's first name", "roll")), "formula": "1d20"}

    def _outcome(self) -> Box:
        fails = Guessed(
            gettext("Success or failure"),
            gettext("as its name suggests"),
            gettext("a failure"),
            gettext("a success"),
        )
        boxes = {
            "when": Comparison(self.names, gettext("In any other case"), gettext("If")),
            "name": Required(gettext("The outcome's name"), placeholder=gettext("hit, miss…")),
            "says": Text(gettext("Its sentence in the report")),
            "fails": fails,
            "effects": self._effects(),
        }
        return Group("outcome", boxes)

    def _new_outcome(self) -> Mapping[str, Any]:
        return {"when": f"{self._own()[-1].value} >= 10"} if self.rolls.rows else {}

    def _effects(self) -> Rows:
        return Rows(
            lambda: Effect(self.names, nightly=self._nightly),
            gettext("Add an effect"),
            most(definition.Rule, "effects"),
            self._new_effect,
            gettext("Remove the effect"),
        )

    def _new_effect(self) -> Mapping[str, Any]:
        gauges = sorted(self.names.system.gauges.values(), key=lambda each: not each.vital)
        return {"gain" if self._heals else "lose": gauges[0].name if gauges else "", "by": "1d6"}
