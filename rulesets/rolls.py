"""A roll with every term of its sum, as events keep it."""

from collections.abc import Iterable
from dataclasses import dataclass

from rulesets.dice import Dice
from rulesets.formulas import Formula
from rulesets.people import Person
from rulesets.phrases import N_, Labelled, Phrase

# An amount, and the key of its reason among the game's `reasons` ("" for the plain skill or bonus).
Modifier = tuple[int, str]


# Before a name that a GM wrote, in place of a key.
OWN_REASON = "for:"


def own_reason(name: str) -> str:
    return OWN_REASON + name


class CommonReason(Labelled):
    GM = "gm", N_("by the GM")
    PRONE = "prone", N_("on the ground")


@dataclass(frozen=True, slots=True)
class Roll:
    total: int
    dice: Formula
    faces: tuple[int, ...]
    modifiers: tuple[Modifier, ...] = ()
    hidden: bool = False

    @property
    def natural(self) -> int:
        return self.faces[0]


@dataclass(frozen=True, slots=True)
class Grouped:
    """A roll as a value for a phrase, with each group of dice in brackets: `(3 + 3) + 3`."""

    roll: Roll


def verdict(passed: bool) -> Phrase:
    return Phrase("a success") if passed else Phrase("a failure")


def roll(
    dice: Dice,
    roller: Person,
    purpose: str,
    formula: Formula,
    modifiers: Iterable[Modifier] = (),
    *,
    at_least: int | None = None,
) -> Roll:
    # Plain loops: every die of every fight passes here, and comprehensions cost more.
    faces: tuple[int, ...] = ()
    for count, sides in formula.groups:
        for _ in range(abs(count)):
            face = dice.roll(roller.id, purpose, sides)
            faces += (face if count > 0 else -face,)
    total = sum(faces) + formula.bonus
    counted: tuple[Modifier, ...] = ()
    for modifier in modifiers:
        if modifier[0]:
            total += modifier[0]
            counted += (modifier,)
    if at_least is not None and total < at_least:
        total = at_least
    return Roll(total, formula, faces, counted, roller.hidden)
