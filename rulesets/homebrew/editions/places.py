"""A place in a game, in its GM's words: `the action “attaque” › outcome “touché” › effect 1`."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import Any

from rulesets.homebrew.definition import MAX_NAME
from rulesets.homebrew.editions.things import called
from rulesets.phrases import Phrase
from rulesets.scenario.faults import Fault
from rulesets.text.validation import Place

TITLES = {
    "initiative": Phrase("the initiative"),
    "flight": Phrase("the rule for fleeing"),
    "difficulty": Phrase("the usual difficulty"),
    "each_turn": Phrase("the rule for each turn"),
    "each_night": Phrase("the rule for each night"),
    "rest": Phrase("the rule for a day of rest"),
    "active": Phrase("the rule for an active day"),
    "check": Phrase("the rule for tests"),
    "victory": Phrase("the rule for victory"),
}
_PARTS = TITLES | {
    "name": Phrase("its name"),
    "cost": Phrase("its cost"),
    "needs": Phrase("what it needs"),
    "known_when": Phrase("who knows it"),
    "amount": Phrase("its amount"),
    "max": Phrase("its maximum"),
    "min": Phrase("its minimum"),
    "start": Phrase("its starting level"),
    "overflow": Phrase("its overflow"),
    "when": Phrase("when it holds"),
    "by": Phrase("its amount"),
    "turns": Phrase("its length"),
    "days": Phrase("its length"),
    "says": Phrase("its sentence"),
}
_ROWS = {
    "rolls": Phrase("roll {name}"),
    "outcomes": Phrase("outcome {name}"),
    "effects": Phrase("effect {name}"),
    "faces": Phrase("face {name}"),
}
_THINGS = ("gauge", "condition", "defence", "die", "action")


def in_words(tables: Any, place: Place) -> list[Phrase]:
    """One for each step. The tables may be a faulty file's, of any shape."""
    return list(_steps(tables, list(place), top=True))


def line_of(fault: Fault, lines: Sequence[str], tables: Any) -> int | None:
    """A fault's `line` is that on which its list opens. Where each row has a line, this is its row's."""
    if not fault.line:
        return None
    holder, opening = tables, "".join(lines[fault.line - 1].split())
    for step, row in pairwise(fault.place):
        holder = _inner(holder, step)
        if opening.endswith(f"{step}=[") and isinstance(row, int) and isinstance(holder, list):
            rest = enumerate((each.strip() for each in lines[fault.line :]), fault.line + 1)
            inside = takewhile(lambda pair: not pair[1].startswith("]"), rest)
            rows = [number for number, text in inside if text.startswith("{")]
            return rows[row] if len(rows) == len(holder) else fault.line
    return fault.line


def _steps(holder: Any, place: list[str | int], *, top: bool = False) -> Iterator[Phrase]:
    match place:
        case ["stats", str(name), *_]:
            yield called("stat", name[:MAX_NAME]) if top else Phrase("its bonus to {name}", name=name)
        case [str(table), int(n), *rest]:
            row = _inner(_inner(holder, table), n)
            name = name[:MAX_NAME] if isinstance(name := _inner(row, "name"), str) else ""
            if table in _ROWS:
                yield Phrase(_ROWS[table].template, name=Phrase("“{name}”", name=name) if name else n + 1)
            else:
                yield (
                    called(table, name) if name and table in _THINGS else Phrase.verbatim(f"{table} {n + 1}")
                )
            yield from _steps(row, rest)
        case [step, *rest] if step != "formula":
            yield _PARTS.get(str(step)) or Phrase.verbatim(str(step)[:MAX_NAME])
            yield from _steps(_inner(holder, step), rest)


def _inner(holder: Any, step: str | int) -> Any:
    try:
        return holder[step]
    except (LookupError, TypeError):
        return None
