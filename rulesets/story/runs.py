"""A line of a story, as runs of text that stand out or can be done without."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, IntEnum, auto

from rulesets.phrases import Phrase

_NUMBER = re.compile(r"\d+")


class Stress(Enum):
    NONE = auto()
    # A creature's name, in which a number is no figure.
    CREATURE = auto()
    NAME = auto()
    STRONG = auto()
    HARM = auto()
    RELIEF = auto()


class Need(IntEnum):
    """How much a figure is needed. A crowded report gives up the lowest first."""

    ASIDE = auto()
    OTHER_MAXIMUM = auto()
    HIDDEN_TOLL = auto()
    OTHER_GAUGE = auto()
    TOLL = auto()
    MAXIMUM = auto()
    ESSENTIAL = auto()


@dataclass(frozen=True)
class Figure:
    """A value for a phrase: words that a crowded report may leave to its fold."""

    words: object
    need: Need
    instead: Phrase | str = ""


@dataclass(frozen=True)
class Run:
    text: str
    stress: Stress = Stress.NONE
    need: Need = Need.ESSENTIAL
    # It is only there once the figures of this need are given up.
    stands_in: bool = False


Line = tuple[Run, ...]


def text_of(line: Line) -> str:
    return "".join(run.text for run in line if not run.stands_in)


def numbers_in(line: Line) -> int:
    counted = (run for run in line if run.stress not in (Stress.NAME, Stress.CREATURE) and not run.stands_in)
    return sum(len(_NUMBER.findall(run.text)) for run in counted)


def keeping(line: Line, least: Need = Need.ASIDE) -> Line:
    """Without the figures that are needed less than that."""
    return tuple(replace(run, stands_in=False) for run in line if (run.need >= least) != run.stands_in)


def least_need(lines: Sequence[Line], most_numbers: int) -> Need:
    """What to keep, for the lines to hold no more numbers than that."""
    fits = (need for need in Need if sum(numbers_in(keeping(line, need)) for line in lines) <= most_numbers)
    return next(fits, Need.ESSENTIAL)


def capitalised(line: Line) -> Line:
    if not line:
        return line
    return (replace(line[0], text=line[0].text[:1].upper() + line[0].text[1:]), *line[1:])


def joined(lines: Iterable[Line], between: str = " ") -> Line:
    return tuple(run for line in lines if line for run in (Run(between), *line))[1:]
