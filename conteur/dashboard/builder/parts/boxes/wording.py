"""A formula typed as the menus and the Rules page write it, turned into the file's notation."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from django.conf import settings
from django.utils import translation

from conteur.dashboard.builder.parts.boxes.inputs import Option
from conteur.dashboard.builder.parts.boxes.names import Names
from rulesets.homebrew.bounds import bare
from rulesets.homebrew.naming import word_for
from rulesets.notation.limits import MAX_LENGTH
from rulesets.notation.parser import parse
from rulesets.notation.tree import names_in
from rulesets.phrases import Mistake
from rulesets.text.spelling import fold, normalised

_TIMES = r"(?<=[\d) ])x(?=[\d( ])"
# For a name that the game lacks, so that the fault is about the name.
_OF_THE_TARGET = re.compile(r"(\w+) (?:de la cible|of the target)\b|(?:the )?target['’]s (\w+)", re.I)


def in_notation(text: str, names: Names) -> str:
    """`Armure de la cible x 2` is `cible.Armure * 2`. What the game can read already is left as it is."""
    if not text or len(text) > MAX_LENGTH or _is_sound(text, names):
        return text
    spellings, typed = _spellings(names), _unquoted(text)
    labels = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    formula = typed
    for found in reversed(list(re.finditer(rf"(?<!\w)({labels})(?!\w)|{_TIMES}", _folded(typed)))):
        formula = formula[: found.start()] + spellings.get(found[1], "*") + formula[found.end() :]
    target = "cible" if names.french else "target"
    formula = _OF_THE_TARGET.sub(lambda found: f"{target}.{found[1] or found[2]}", formula)
    return formula if formula != typed or _is_sound(formula, names) else text


def _is_sound(text: str, names: Names) -> bool:
    """Parsing is not enough: `Sang-froid` would be a subtraction."""
    with suppress(Mistake):
        own = {word_for(each.value) for each in names.own()}
        return all(
            bare(each.key) in names.system.meanings or each.key in own for each in names_in(parse(text))
        )
    return False


def _spellings(names: Names) -> dict[str, str]:
    """By each folded label, in any language. A label wins over another's shortened form."""
    labelled = [(_folded(_unquoted(each.label)), each.value) for each in _options(names)]
    spellings = {re.sub(r"^(?:the|le|la) |(?<=max)\.", "", label): value for label, value in labelled}
    spellings |= reversed(labelled)
    # A stat's word may be `2`, which in a formula is the number.
    return {label: value for label, value in spellings.items() if re.search(r"[^\W\d]", label)}


def _options(names: Names) -> Iterator[Option]:
    """Also those that this formula may not use, for the game to say why."""
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            options = replace(names, dice=True, target=True).options()
        yield from options


def _unquoted(text: str) -> str:
    return " ".join(re.sub('[«»“”"]', " ", normalised("NFC", text)).split())


def _folded(text: str) -> str:
    """Letter for letter, so that a match has the same place in the text."""
    return "".join(folded if len(folded := fold(each)) == 1 else each for each in text)
