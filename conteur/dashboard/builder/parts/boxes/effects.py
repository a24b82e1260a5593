"""One effect, as a sentence: who, what befalls them, and by how much or for how long."""

from typing import Any

from django.utils.translation import gettext, pgettext

from conteur.dashboard.builder.parts.boxes.base import Box, Group
from conteur.dashboard.builder.parts.boxes.formulas import Amount
from conteur.dashboard.builder.parts.boxes.inputs import Menu, Option
from conteur.dashboard.builder.parts.boxes.names import Names
from rulesets.homebrew.system import Kind
from rulesets.text.validation import Place

_SUBJECTS = {"lose": "gauge", "gain": "gauge", "give": "condition", "lift": "condition"}
_UNITS = ("turns", "days")


class Effect(Group):
    def __init__(self, names: Names, *, nightly: bool) -> None:
        self.names = names
        changes = [
            Option("lose", gettext("loses"), "gauge"),
            Option("gain", gettext("gains"), "gauge"),
            Option("give", gettext("gets the condition"), "condition lasts"),
            Option("lift", gettext("is rid of the condition"), "condition"),
        ]
        lasts = [
            Option("for", pgettext("a length of time", "for"), "length"),
            Option("", gettext("until lifted")),
        ]
        units = [Option("turns", gettext("turns")), Option("days", gettext("days"))]
        boxes = {
            "on": Menu(
                gettext("Who"),
                [Option("target", gettext("The target")), Option("self", gettext("The one who acts"))],
            ),
            "change": Menu(gettext("What happens"), changes),
            "by": Amount(names),
            "gauge": names.menu_of(Kind.LEVEL, gettext("Gauge")),
            "condition": names.menu_of(Kind.CONDITION, gettext("Condition")),
            "lasts": Menu(gettext("How long"), lasts),
            "length": Amount(names, "1"),
            "unit": Menu(gettext("Turns or days"), units, _UNITS[nightly]),
        }
        super().__init__("effect", boxes)

    def load(self, value: Any) -> None:
        change = next(each for each in _SUBJECTS if each in value)
        unit = next((each for each in _UNITS if each in value), None)
        lasts = "" if change == "give" and not unit else None
        shown = {"change": change, _SUBJECTS[change]: value[change], "lasts": lasts, "unit": unit}
        super().load(value | shown | {"length": value.get(unit)})

    def value(self) -> Any:
        change = self["change"].value() if self["change"].value() in _SUBJECTS else "lose"
        subject = self[_SUBJECTS[change]]
        effect = {change: subject.value(), "on": self["on"].value()}
        if subject is self["gauge"]:
            effect["by"] = self["by"].value()
        elif change == "give" and self["lasts"].value():
            effect[_UNITS[self["unit"].value() == "days"]] = self["length"].value()
        if not subject.value():
            subject.faults.append(gettext("There is none to choose. Add one to the game first."))
        return effect

    def find(self, place: Place) -> Box:
        key = str(place[0]) if place else ""
        return super().find(("length" if key in _UNITS else _SUBJECTS.get(key, key),))
