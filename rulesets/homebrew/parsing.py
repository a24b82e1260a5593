"""Reads one of a game's formulas, with the remedies that its names suggest."""

import re

from rulesets.homebrew.naming import spelt
from rulesets.homebrew.system import System
from rulesets.notation.limits import MAX_LENGTH
from rulesets.notation.parser import parse
from rulesets.notation.scanner import FormulaMistake
from rulesets.notation.tree import Node
from rulesets.phrases import Mistake, Phrase
from rulesets.text.spelling import fold


def parsed(system: System, text: str) -> Node:
    """Raises Mistake."""
    if len(text) > MAX_LENGTH:
        raise Mistake(
            Phrase("A formula has {limit} characters at most. Name a part of it.", limit=MAX_LENGTH)
        )
    try:
        return parse(text)
    except FormulaMistake:
        folded = fold(text)
        for name in (each.name for word, each in system.meanings.items() if "_" in word and "." not in word):
            if spelt(name) != name and re.search(rf"(?<!\w){re.escape(fold(name))}(?!\w)", folded):
                cause = Phrase("In a formula, “{name}” is written {spelt}.", name=name, spelt=spelt(name))
                raise Mistake(cause) from None
        raise
