"""An action: a rule, with how it is ordered and what it takes."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext, pgettext

from conteur.dashboard.builder.parts.boxes.base import Box, Group
from conteur.dashboard.builder.parts.boxes.formulas import Amount, Comparison
from conteur.dashboard.builder.parts.boxes.inputs import Menu, Option, Text, Tick, Whole, Words
from conteur.dashboard.builder.parts.boxes.limits import most
from conteur.dashboard.builder.parts.boxes.names import Names
from conteur.dashboard.builder.parts.boxes.own_names import OwnName, own_names_in
from conteur.dashboard.builder.parts.boxes.rows import AtMostOne, Pairs
from conteur.dashboard.builder.parts.boxes.rules import Rule
from rulesets.homebrew import definition
from rulesets.homebrew.system import Kind


class Action(Rule):
    def __init__(self, names: Names, say: Callable[[Any], str]) -> None:
        super().__init__(replace(names, target=True), self._amount_given)
        self.template, self._sheet = "action", names.diceless
        self._before_rolling = replace(self._sheet, own=self._amount_given)
        self.amount = AtMostOne(
            self._amount,
            gettext("Ask the player for a number"),
            1,
            lambda: {"name": self.unused_name(pgettext("an amount's first name", "amount"))},
        )
        self.boxes |= {
            "target": Menu(
                gettext("Its target"), [Option(each.value, say(each)) for each in definition.Reach]
            ),
            "cost": Pairs(self._cost, gettext("Add a cost"), most(definition.Action, "cost"), self._new_cost),
            "needs": Comparison(self._before_rolling, gettext("at any time"), gettext("only if")),
            "cooldown": Whole(gettext("Rounds to wait"), "0"),
            "per_fight": Whole(gettext("Uses in a fight")),
            "amount": self.amount,
            "technique": Tick(gettext("It is a technique: only for the sheets that list it")),
            "known_when": Comparison(self._sheet, gettext("by no other rule"), gettext("if")),
            "between_fights": Tick(gettext("It can also be used between fights, on oneself or on allies")),
            "ruled": Tick(gettext("After the rolls, the GM is asked what comes of it")),
            "words": Words(gettext("Other words for it")),
            "says": Text(gettext("Its sentence in the report")),
            "help": Text(gettext("What players read of it in the help")),
        }

    def _amount_given(self) -> list[Option]:
        return [name.option() for name in own_names_in(self.amount)]

    def _amount(self) -> Box:
        lowest, highest = (definition.Amount.model_fields[key].default for key in ("min", "max"))
        bounds = {"min": Amount(self._sheet, lowest), "max": Amount(self._sheet, highest)}
        return Group("amount", {"name": OwnName(gettext("The number's name")), **bounds})

    def _cost(self) -> Box:
        gauge = self.names.menu_of(Kind.LEVEL, gettext("Gauge"))
        return Group("cost", {"amount": Amount(self._before_rolling), "name": gauge})

    def _new_cost(self) -> dict[str, str]:
        gauges = sorted(self.names.system.gauges.values(), key=lambda each: each.vital)
        return {"name": gauges[0].name if gauges else "", "amount": "1"}
