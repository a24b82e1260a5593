"""What an import left out or had to guess, as the preview and the command say it."""

from collections import defaultdict
from collections.abc import Iterable
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext, gettext_noop

# For each cause, further lines are named by their number alone.
QUOTED = 100
_EXCERPT = 80


class Cause(StrEnum):
    """In the order shown: first what is most likely to be a loss."""

    GUESSED_NAME = gettext_noop("To check: taken for a character's name")
    GUESSED_VALUE = gettext_noop("To check: could be read in another way")
    OTHER_MAXIMUM = gettext_noop("To check: the game works out another maximum, and keeps its own")
    SWALLOWED = gettext_noop("To check: quotation marks join several lines into one cell")
    TAB = gettext_noop("Left out: a tab that is hidden, or holds no sheets of this game")
    NO_VALUES = gettext_noop("Left out: a name with no value of the game")
    UNCLEAR = gettext_noop("Left out: not a value that the game can use")
    NO_DAMAGE = gettext_noop("Left out: a weapon that has no dice and is not in the catalogue")
    TOTAL = gettext_noop("Left out: a row of totals")
    NO_HEADING = gettext_noop("Left out: a cell with no heading")
    REPEATED = gettext_noop("Left out: already given")
    ASIDE = gettext_noop("Left out: words beside a value")
    UNKNOWN = gettext_noop("Left out: the game has no such value")
    UNSEEN = gettext_noop("Left out: struck out, or not shown as text")
    PROSE = gettext_noop("Left out: titles and prose")


class Remark(NamedTuple):
    # 0 for a whole tab.
    row: int
    text: str
    cause: Cause
    tab: str = ""


def worded(remarks: Iterable[Remark]) -> list[tuple[str, list[str]]]:
    """Each cause, with a sentence for each of its lines."""
    by_cause: defaultdict[Cause, list[Remark]] = defaultdict(list)
    for remark in sorted(remarks, key=lambda each: (each.tab, each.row)):
        by_cause[remark.cause].append(remark)
    return [
        (gettext(cause.value), [*map(_quoted, found[:QUOTED]), *_numbered(found[QUOTED:])])
        for cause in Cause
        if (found := by_cause[cause])
    ]


def in_tab(tab: str, sentence: str) -> str:
    return gettext("Tab “%(tab)s”. %(sentence)s") % {"tab": tab, "sentence": sentence} if tab else sentence


def _quoted(remark: Remark) -> str:
    text = remark.text if len(remark.text) <= _EXCERPT else f"{remark.text[:_EXCERPT]}…"
    if not remark.row:
        return text
    return in_tab(remark.tab, gettext("Line %(row)d: “%(text)s”") % {"row": remark.row, "text": text})


def _numbered(remarks: list[Remark]) -> Iterable[str]:
    for tab, found in groupby(remarks, key=lambda each: each.tab):
        rows = dict.fromkeys(each.row for each in found)
        runs = ([row for _, row in run] for _, run in groupby(enumerate(rows), key=lambda at: at[1] - at[0]))
        spans = ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
        yield in_tab(tab, gettext("Further lines: %(rows)s") % {"rows": spans})
