"""A scenario's mistakes, each with its place in the file."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rulesets.phrases import Phrase
from rulesets.ruleset import AnyRuleset
from rulesets.text.validation import Place

_KEY = r"""[\w-]+|"[^"]*"|'[^']*'"""
_STATEMENT = re.compile(rf"\s*+(\[{{0,2}})\s*+((?:{_KEY})(?:\s*\.\s*(?:{_KEY}))*)\s*[\]=]")


@dataclass(frozen=True)
class Fault:
    cause: Phrase
    place: Place = ()
    line: int | None = None
    # The name of the fighter in whose table it is.
    fighter: str = ""
    # Where it is in the game's file rather than the scenario's.
    file: str = ""

    def words(self, file: str) -> Phrase:
        where: list[Phrase | str] = [self.file or file]
        if self.line:
            where.append(Phrase("line {number}", number=self.line))
        if self.place:
            path = "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in self.place)
            where.append(path[1:] + (f" ({self.fighter})" if self.fighter else ""))
        return Phrase("{where:,}: {cause}", where=where, cause=self.cause)


class FaultyScenario(ValueError):
    def __init__(self, faults: Iterable[Fault], game: AnyRuleset | None = None) -> None:
        """`game`, once it is known, has the words for some of the causes."""
        self.faults, self.game = tuple(faults), game
        super().__init__(self.faults)


class Lines:
    """Where each key is written, which `tomllib` does not keep."""

    def __init__(self, text: str) -> None:
        self._numbers: dict[Place, int] = {}
        for number, place in _places(text):
            for depth in range(1, len(place) + 1):
                self._numbers.setdefault(place[:depth], number)

    def of(self, place: Place) -> int | None:
        """For a key that is missing, or inside an inline table, the line of what holds it."""
        holders = (place[:depth] for depth in range(len(place), 0, -1))
        return next((self._numbers[holder] for holder in holders if holder in self._numbers), None)


def _places(text: str) -> Iterator[tuple[int, Place]]:
    table: Place = ()
    rows: Counter[Place] = Counter()
    in_long_text = False
    for number, line in enumerate(text.split("\n"), 1):
        if not in_long_text and (statement := _STATEMENT.match(line)):
            brackets, keys = statement[1], [key.strip("\"'") for key in re.findall(_KEY, statement[2])]
            if brackets:
                table = _table(keys, rows, new_row=brackets == "[[")
            yield number, table if brackets else (*table, *keys)
        in_long_text ^= bool((line.count('"""') + line.count("'''")) % 2)


def _table(keys: list[str], rows: Counter[Place], *, new_row: bool) -> Place:
    table: Place = ()
    for depth, key in enumerate(keys, 1):
        table += (key,)
        rows[table] += new_row and depth == len(keys)
        if rows[table]:
            table += (rows[table] - 1,)
    return table
