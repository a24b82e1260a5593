"""A formula in menus, with a box in which to write it instead."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from django.utils.translation import gettext

from conteur.dashboard.builder.parts.boxes import slots
from conteur.dashboard.builder.parts.boxes.base import Box, Group
from conteur.dashboard.builder.parts.boxes.inputs import Menu, Text
from conteur.dashboard.builder.parts.boxes.names import Names
from conteur.dashboard.builder.parts.boxes.rows import Slots
from conteur.dashboard.builder.parts.boxes.wording import in_notation
from conteur.dashboard.builder.parts.formulas import comparisons, picks, sums
from rulesets.notation.parser import parse
from rulesets.notation.tree import Node
from rulesets.phrases import Mistake, Phrase
from rulesets.text.validation import MISSING, Place


class Written(Text, slots.Naming):
    """While the menus still say what it says, it is the formula: the GM's spelling is kept."""

    def __init__(self) -> None:
        super().__init__(gettext("Formula"), autocapitalize="none", autocomplete="off", spellcheck="false")


class Formula(Group):
    # The input of the first slot by which the menus are left.
    switch: str

    def __init__(self, names: Names, menus: Slots, default: str | None, *, optional: bool) -> None:
        self.names, self.menus, self.written = names, menus, Written()
        self.default, self.optional = default, optional
        super().__init__("formula", {"menus": menus, "written": self.written})

    def _slots_of(self, node: Node) -> list[dict[str, Any]]:
        raise NotImplementedError

    def _text_from(self, rows: Sequence[Mapping[str, Any]]) -> str:
        raise NotImplementedError

    def _is_blank(self) -> bool:
        raise NotImplementedError

    @property
    def is_written(self) -> bool:
        return bool(self.menus.find((0, self.switch)).value() == sums.FORMULA)

    @property
    def in_use(self) -> bool:
        changed = not self._is_blank() and (self.written.text != self.default or self.is_written)
        return changed or any(each.faults for each in self.walk())

    def load(self, value: Any) -> None:
        text = self.default if value is None else value
        self.written.load(text)
        try:
            self.menus.load(None if text is None else self._slots_of(parse(text)))
        except (sums.Beyond, Mistake):
            self.menus.load([{self.switch: sums.FORMULA}])

    def value(self) -> Any:
        if (formula := self._formula()) and (cause := picks.miscount(formula, self.names.system)):
            (self.written if self.is_written else self).faults.append(cause)
        return formula

    def _formula(self) -> str | None:
        if self.is_written:
            if cause := sums.stray_percent(self.written.text):
                self.written.faults.append(cause)
            if not self.written.text and not self.optional:
                self.written.faults.append(Phrase(MISSING))
            return self.written.text or None
        if self.optional and self._is_blank():
            return None
        try:
            return self._from_the_menus()
        except sums.Unfinished as unfinished:
            self.menus.find(unfinished.place).faults.append(unfinished.cause)
            return None

    def _from_the_menus(self) -> str:
        text = self._text_from(self.menus.value())
        with suppress(sums.Beyond, Mistake):
            if text == self._text_from(self._slots_of(parse(self.written.text))):
                return self.written.text
        return text

    def catch_up(self) -> None:
        """Typed text is put in the file's notation. Whoever leaves the menus starts from what they said."""
        for box in [self.written] if self.is_written else self.menus.walk():
            if isinstance(box, slots.Naming) and not isinstance(box, Menu):
                box.text = in_notation(box.text, self.names)
        if not self.is_written and not self._is_blank():
            with suppress(sums.Unfinished):
                self.written.text = self._from_the_menus()

    def find(self, place: Place) -> Box:
        return self.written if self.is_written else self


class Amount(Formula):
    switch = "what"

    def __init__(
        self, names: Names, default: str | None = None, *, optional: bool = False, rolled: bool = False
    ) -> None:
        """One that is `rolled` has its dice in menus too."""
        self.leads = (sums.DICE, sums.POOL, sums.PICK) if rolled else (sums.PICK,)
        super().__init__(names, slots.terms(names, (*self.leads, sums.FORMULA)), default, optional=optional)

    def _slots_of(self, node: Node) -> list[dict[str, Any]]:
        return sums.terms_of(node, self.leads)

    def _text_from(self, rows: Sequence[Any]) -> str:
        return sums.sum_from(rows, self.names.french)

    def _is_blank(self) -> bool:
        first, *others = self.menus.value()
        return first["what"] == sums.TYPED and not first["typed"] and not any(each["op"] for each in others)


class Comparison(Formula):
    switch = "join"

    def __init__(self, names: Names, never: str, only_if: str) -> None:
        """The first menu says `never` for no test at all, or else `only_if`."""
        names = names.diceless
        super().__init__(names, slots.clauses(names, never, only_if), None, optional=True)

    def _slots_of(self, node: Node) -> list[dict[str, Any]]:
        return comparisons.clauses_of(node)

    def _text_from(self, rows: Sequence[Any]) -> str:
        return comparisons.formula_from(rows, self.names.french)

    def _is_blank(self) -> bool:
        return not self.menus.find((0, self.switch)).value()
