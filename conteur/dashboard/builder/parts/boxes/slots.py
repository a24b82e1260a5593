"""The menus of one term, and of one clause."""

from collections.abc import Sequence

from django.utils.translation import gettext, pgettext

from conteur.dashboard.builder.parts.boxes.base import Box, Group, Posted
from conteur.dashboard.builder.parts.boxes.inputs import Input, Menu, Option
from conteur.dashboard.builder.parts.boxes.names import Names
from conteur.dashboard.builder.parts.boxes.rows import Slots
from conteur.dashboard.builder.parts.formulas.comparisons import BETWEEN, FAILS, HOLDS, IF
from conteur.dashboard.builder.parts.formulas.sums import DICE, FORMULA, LESS, MORE, PICK, POOL, SHARE, TYPED

_OPERATORS = (("+", "+"), ("-", "−"), ("*", "×"), ("/", "÷"))


class Naming(Input):
    """It may hold the name of a roll, and follows it when it is renamed."""


class _What(Menu, Naming):
    def __init__(self, kinds: Sequence[Option], names: Names) -> None:
        super().__init__(gettext("Value"), lambda: [*kinds, *names.options()], TYPED, names.key)
        self._kinds = [each.value for each in kinds]

    def read(self, posted: Posted, path: str) -> None:
        """Any name is taken, for the game to judge. A kind that is not offered has no inputs."""
        super().read(posted, path)
        if self.text.startswith("#") and self.text not in self._kinds:
            self.text = TYPED


class _Values(Naming):
    """With no script, the page cannot follow the menu before it: it gives the words of every stat."""

    def __init__(self, names: Names) -> None:
        super().__init__(gettext("The values, in order"), placeholder="5 ; 10 ; 20")
        self.worded = [each for each in names.system.stats.values() if each.words]


def terms(names: Names, leads: Sequence[str] = (), shown: int = 3) -> Slots:
    return Slots(lambda rank: _term(names, () if rank else leads, rank), "op", shown if names.roomy else 1)


def _term(names: Names, leads: Sequence[str], rank: int) -> Group:
    typed = gettext("a number or dice") if names.dice else gettext("a number")
    first = [Option(TYPED, typed, "typed")]
    last = [
        Option(POOL, gettext("as many dice as"), "by die"),
        Option(PICK, gettext("depending on"), "by values"),
        Option(FORMULA, gettext("write a formula instead")),
    ]
    if DICE in leads:
        first = [Option(DICE, pgettext("in a formula's menu", "dice"), "count die"), *first]
    first += [each for each in last if each.value in leads]
    boxes: dict[str, Box] = {
        "what": _What(first, names),
        "typed": _short(typed, placeholder="3, 1d6…" if names.dice else "…"),
    }
    if rank:
        operators = [Option("", "+…"), *(Option(value, sign, "rest") for value, sign in _OPERATORS)]
        percent = {"percent": "%"}
        operators += [
            Option(LESS, gettext("less … %(percent)s") % percent, "rest"),
            Option(MORE, gettext("plus … %(percent)s") % percent, "rest"),
            Option(SHARE, gettext("%(percent)s of") % percent, "rest"),
            Option("max", gettext("but no less than"), "rest"),
            Option("min", gettext("but no more than"), "rest"),
        ]
        boxes["op"] = Menu(gettext("Add, subtract, multiply or divide"), operators)
    if PICK in leads:
        boxes["by"] = terms(names, shown=2 if POOL in leads else 1)
        boxes["values"] = _Values(names)
    if DICE in leads:
        boxes |= _dice()
    return Group("term", boxes)


def _short(label: str, default: str = "", **attributes: str) -> Input:
    return Naming(label, default, size="4", autocapitalize="none", autocomplete="off", **attributes)


def _dice() -> dict[str, Box]:
    ways = [
        Option("", gettext("added up")),
        Option("kh", gettext("keeping the highest"), "number"),
        Option("kl", gettext("keeping the lowest"), "number"),
        Option(">=", gettext("counting those of at least"), "number"),
        Option("<=", gettext("counting those of at most"), "number"),
        Option("!", gettext("rolled again on the highest face")),
        Option("!p", gettext("rolled again on the highest face, less 1")),
    ]
    return {
        "count": _short(gettext("Number of dice"), "1"),
        "faces": _short(gettext("Number of faces"), "20"),
        "how": Menu(gettext("How the dice are read"), ways),
        "number": _short(gettext("a number"), "1"),
    }


def clauses(names: Names, never: str, only_if: str) -> Slots:
    first = [
        Option("", never),
        Option(IF, only_if, "rest"),
        Option(FORMULA, gettext("write a formula instead")),
    ]
    later = [
        Option("", gettext("and/or…")),
        Option("and", pgettext("between two tests", "and"), "rest"),
        Option("or", pgettext("between two tests", "or"), "rest"),
    ]
    return Slots(lambda rank: _clause(names, later if rank else first), "join", 2 if names.roomy else 1)


def _clause(names: Names, joins: Sequence[Option]) -> Group:
    comparisons = [
        Option(">=", gettext("is at least"), "right"),
        Option(">", gettext("is above"), "right"),
        Option("<=", gettext("is at most"), "right"),
        Option("<", gettext("is below"), "right"),
        Option("=", gettext("equals"), "right"),
        Option("!=", gettext("differs from"), "right"),
        Option(BETWEEN, gettext("is between"), "right upper"),
        Option(HOLDS, gettext("applies")),
        Option(FAILS, gettext("does not apply")),
    ]
    boxes = {
        "join": Menu(gettext("When"), joins),
        "left": terms(names),
        "is": Menu(gettext("Comparison"), comparisons),
        "right": terms(names),
        "upper": terms(names, shown=1),
    }
    return Group("clause", boxes)
