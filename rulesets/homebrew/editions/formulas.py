"""The names in a formula's text, found by the parser and replaced where they stand."""

from collections.abc import Mapping

from rulesets.homebrew.naming import spelt
from rulesets.notation.parser import Parser, name_key
from rulesets.notation.scanner import Scanner
from rulesets.notation.tree import Node
from rulesets.phrases import Mistake


class _Finder(Parser):
    def __init__(self, text: str) -> None:
        super().__init__(Scanner(text))
        # Each word, and where it is. `cible.PV.max` has the word `pv`.
        self.found: list[tuple[str, int, int]] = []
        try:
            self.whole()
        except Mistake:  # A sheet may hold `1,5`, or a word with a space.
            self.found = []

    def name(self) -> Node:
        start, node = self.text.at, super().name()
        first, *others = self.text.plain[start : self.text.at].split(".")
        if others and first in ("target", "cible"):
            start, first = start + len(first) + 1, others[0]
        self.found.append((name_key(first), start, start + len(first)))
        return node


def words_in(formula: str) -> set[str]:
    return {word for word, _, _ in _Finder(formula).found}


def reworded(formula: str, names: Mapping[str, str]) -> str:
    """`names` has the new names by the old words. They change at once, so two can be swapped."""
    finder = _Finder(formula)
    found = [each for each in finder.found if each[0] in names]
    text = finder.text.typed if found else formula
    for word, start, end in reversed(found):
        text = text[:start] + spelt(names[word]) + text[end:]
    return text
