"""Several of a GM's own choices in one cell, as people list them: `fever (3 days), lame and blind`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from conteur.sheets.cells import CellReader, split
from rulesets.phrases import Labelled
from rulesets.schema.kinds import Choice, Kind, ListOf

_OTHER_SEPARATORS = re.compile(r"[;/•·+&]| [-–] | (?:et|and) ", re.IGNORECASE)
_DAYS = re.compile(r"(?:encore |pour |for )?([0-9]{1,9}) ?(?:j|jours?|d|days?)\b", re.IGNORECASE)
_AFTER_DAYS = re.compile(r"^(?: restants?| left| de repos| of rest)*[ ,;)\]]*")
_MOST_WORDS = 10
# Where words about a choice may start.
_ASIDE = re.compile(r"[(\[:]| (?=[0-9])")


class Chosen(NamedTuple):
    # None if the text is no choice.
    option: Labelled | None
    days: int | None
    # What was not understood.
    rest: str


def own_choices(kind: Kind | None) -> Choice | None:
    """Those of a list, if they are in a GM's own words."""
    if isinstance(kind, ListOf) and isinstance(kind.item, Choice):
        return kind.item if kind.item.verbatim else None
    return None


def choices_in(text: str, kind: Choice, reader: CellReader) -> Iterator[Chosen]:
    """A name that holds a separator is tried whole first."""
    for item in filter(None, [text] if reader.option(kind, text) else split(text, ",")):
        whole = chosen(item, kind, reader)
        if whole.option and not whole.rest:
            yield whole
            continue
        parts = [chosen(part, kind, reader) for part in _OTHER_SEPARATORS.split(item) if part.strip()]
        if sum(bool(part.option) for part in parts) > bool(whole.option):
            yield from parts
        else:
            yield from _end_to_end(item.split(), kind, reader) or [whole]


def _end_to_end(words: list[str], kind: Choice, reader: CellReader) -> list[Chosen]:
    """A cell with a line for each has lost its line breaks. Nothing, unless every word is in a name."""
    found, at = [], 0
    while at < len(words):
        for end in range(min(at + _MOST_WORDS, len(words)), at, -1):
            if (each := chosen(" ".join(words[at:end]), kind, reader)).option and not each.rest:
                break
        else:
            return []
        found.append(each)
        at = end
    return found


def chosen(text: str, kind: Choice, reader: CellReader) -> Chosen:
    text = text.strip()
    if option := reader.option(kind, text) or reader.option(kind, text.strip(" .*-")):
        return Chosen(option, None, "")
    if (cut := _ASIDE.search(text, 1)) and (option := reader.option(kind, text[: cut.start()].strip())):
        aside = text[cut.start() :].strip(" .:()[]")
        if days := _DAYS.match(aside):
            return Chosen(option, int(days[1]), _AFTER_DAYS.sub("", aside[days.end() :]))
        return Chosen(option, None, aside)
    return Chosen(None, None, text)
