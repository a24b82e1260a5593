"""Every place at which a game's tables name one of its things."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from rulesets.homebrew import naming
from rulesets.homebrew.editions.formulas import words_in
from rulesets.text.validation import Place

Tables = dict[str, Any]

_FORMULAS = {
    *("initiative", "flight", "difficulty", "max", "min", "start", "needs", "known_when", "formula", "when"),
    *("by", "turns", "days", "out", "wins", "score"),
}
_EFFECTS = ("lose", "gain", "give", "lift")
_GIVEN_TO_A_CHECK = {naming.TESTED[0], naming.DIFFICULTY[0]}


class How(Enum):
    FORMULA = auto()
    # An effect's gauge or condition, or an overflow.
    VALUE = auto()
    # A cost's gauge, or the stat of a bonus.
    KEY = auto()


@dataclass(frozen=True)
class Mention:
    place: Place
    how: How
    text: str

    @property
    def words(self) -> set[str]:
        if self.how is not How.FORMULA:
            return {naming.word_for(self.text)}
        return words_in(self.text) - (_GIVEN_TO_A_CHECK if self.place[0] == "check" else set())

    @property
    def whole(self) -> Place:
        """What goes if the thing that it names is no longer there."""
        return self.place[:-1] if self.how is How.VALUE and self.place[-1] in _EFFECTS else self.place


def mentions(tables: Tables) -> list[Mention]:
    stats = tables.get("stats", {})
    found = [Mention(("stats", name), How.FORMULA, x) for name, x in stats.items() if isinstance(x, str)]
    return [*found, *_within({key: each for key, each in tables.items() if key != "stats"}, ())]


def _within(holder: Any, place: Place) -> Iterator[Mention]:
    for step, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        here = (*place, step)
        if step in ("cost", "stats"):
            for name, text in value.items():
                yield from [Mention((*here, name), How.FORMULA, text)] * (step == "cost")
                yield Mention((*here, name), How.KEY, name)
        elif isinstance(value, dict | list):
            yield from _within(value, here)
        elif step in _FORMULAS:
            yield Mention(here, How.FORMULA, value)
        elif step in (*_EFFECTS, "overflow"):
            yield Mention(here, How.VALUE, value)


def holder_of(tables: Tables, place: Place) -> Any:
    holder: Any = tables
    for step in place[:-1]:
        holder = holder[step]
    return holder


def declarations(tables: Tables, kind: str, word: str) -> list[Place]:
    """Where the thing itself is written. Only a word can be in several places."""
    stats = tables.get("stats", {})
    if kind == "stat":
        return [("stats", name) for name in stats if naming.word_for(name) == word]
    if kind == "word":
        return [
            ("stats", name, rank)
            for name, listed in stats.items()
            if isinstance(listed, list)
            for rank, each in enumerate(listed)
            if naming.word_for(each) == word
        ]
    return [(kind, n) for n, row in enumerate(tables.get(kind, ())) if naming.word_for(row["name"]) == word]
