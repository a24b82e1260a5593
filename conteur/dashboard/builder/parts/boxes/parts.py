"""The boxes of each part of a game. Those that have a name are given its box by their form."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.utils.translation import gettext

from conteur.dashboard.builder.parts.boxes.actions import Action
from conteur.dashboard.builder.parts.boxes.base import Box, Group, OptionalGroup
from conteur.dashboard.builder.parts.boxes.formulas import Amount, Comparison
from conteur.dashboard.builder.parts.boxes.inputs import (
    Guessed,
    Input,
    Menu,
    Option,
    Prose,
    Required,
    Tick,
    Whole,
    Words,
)
from conteur.dashboard.builder.parts.boxes.limits import most
from conteur.dashboard.builder.parts.boxes.names import Names
from conteur.dashboard.builder.parts.boxes.rows import Pairs, Rows
from conteur.dashboard.builder.parts.boxes.rules import Rule
from rulesets.homebrew import definition, naming
from rulesets.homebrew.system import Kind
from rulesets.text.validation import Place


def boxes_for(kind: str, names: Names, say: Callable[[Any], str]) -> Group:
    makers: dict[str, Callable[[], Group]] = {
        "general": lambda: _general(names, say),
        "stat": lambda: _Stat(names),
        "gauge": lambda: _gauge(names),
        "condition": lambda: _condition(names),
        "defence": lambda: _defence(names),
        "die": _die,
        "action": lambda: Action(names, say),
        "each_turn": lambda: Rule(names),
        "rest": lambda: Rule(names, nightly=True, heals=True),
        "active": lambda: Rule(names, nightly=True, heals=True),
        "check": lambda: Rule(names, lambda: _tested(names)),
        "victory": lambda: _Victory(names),
    }
    return makers[kind]()


def _general(names: Names, say: Callable[[Any], str]) -> Group:
    languages = [Option(code, str(name)) for code, name in settings.LANGUAGES]
    boxes = {
        "name": Required(gettext("The game's name")),
        "about": Prose(gettext("What players should know of it")),
        "language": Menu(gettext("The language of its words"), languages),
        "pace": Menu(gettext("Its pace"), [Option(each.value, say(each)) for each in definition.Pace]),
        "initiative": Amount(names, optional=True, rolled=True),
        "flight": Amount(names, optional=True, rolled=True),
        "difficulty": Amount(names.diceless, optional=True),
    }
    return Group("general", boxes)


class _Stat(Group):
    """Its value is `{"name": …, "value": …}`, which the file has as one line."""

    def __init__(self, names: Names) -> None:
        sorts = [
            Option("amount", gettext("a number, dice or a sum"), "amount"),
            Option("words", gettext("one word from a list"), "words"),
        ]
        boxes = {
            "sort": Menu(gettext("What it holds"), sorts),
            "amount": Amount(names, "0"),
            "words": Words(gettext("Its words"), placeholder=gettext("fire, water, earth")),
        }
        super().__init__("stat", boxes)

    def load(self, value: Any) -> None:
        held = (value or {}).get("value")
        sort = "words" if isinstance(held, list) else "amount"
        super().load((value or {}) | {"sort": sort, sort: held})

    @property
    def _held(self) -> Box:
        return self["words" if self["sort"].value() == "words" else "amount"]

    def value(self) -> Any:
        return {"name": self["name"].value(), "value": self._held.value()}

    def find(self, place: Place) -> Box:
        return self._held.find(())


def _wound() -> Guessed:
    return Guessed(
        gettext("Among the injuries"), gettext("as Conteur sees fit"), gettext("always"), gettext("never")
    )


def _gauge(names: Names) -> Group:
    boxes = {
        "max": Amount(names.diceless, "10"),
        "start": Amount(names.diceless, optional=True),
        "vital": Tick(gettext("At 0, the character is out of the fight")),
        "overflow": names.menu_of(
            Kind.LEVEL, gettext("The gauge that takes the rest"), gettext("no other gauge")
        ),
        "wound": _wound(),
    }
    return Group("gauge", boxes)


def _modifiers(names: Names) -> Pairs:
    def row() -> Box:
        amount = Input(gettext("Changes by"), size="4", placeholder="+2, -1")
        return Group("modifier", {"name": names.menu_of(Kind.STAT, gettext("Stat")), "amount": amount})

    return Pairs(row, gettext("Change a stat"), most(definition.Condition, "stats"))


def _condition(names: Names) -> Group:
    boxes = {
        "stats": _modifiers(names),
        "blocks": Tick(gettext("The character cannot act")),
        "each_turn": Rule(names),
        "each_night": Rule(names, nightly=True),
        "wound": _wound(),
    }
    return Group("condition", boxes)


def _defence(names: Names) -> Group:
    return Group("defence", {"stats": _modifiers(names), "words": Words(gettext("Other words for it"))})


class _Faces(Rows):
    def load(self, value: Any) -> None:
        super().load(value or [None, None])

    def value(self) -> Any:
        return super().value() or []


def _die() -> Group:
    def face() -> Box:
        boxes = {
            "says": Required(gettext("What the face says")),
            "weight": Whole(gettext("It counts as"), "1"),
            "value": Whole(gettext("It is worth"), signed=True),
        }
        return Group("face", boxes)

    return Group("die", {"faces": _Faces(face, gettext("Add a face"), most(definition.Die, "faces"))})


def _tested(names: Names) -> list[Option]:
    labels = {naming.TESTED: gettext("the stat that is tested"), naming.DIFFICULTY: gettext("the difficulty")}
    return [
        Option(names.either(words), label, group=gettext("In this rule")) for words, label in labels.items()
    ]


class _Victory(OptionalGroup):
    def __init__(self, names: Names) -> None:
        boxes = {
            "out": Comparison(names, gettext("in no other case"), gettext("also if")),
            "wins": Comparison(names, gettext("in no other case"), gettext("also if")),
            "rounds": Whole(gettext("The last round")),
            "score": _Score(names.diceless, definition.Victory().score),
        }
        super().__init__("victory", boxes)


class _Score(Amount):
    def value(self) -> Any:
        """Left as it comes, it does not make a rule for victory."""
        return None if (score := super().value()) == self.default else score
