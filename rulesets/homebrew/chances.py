"""Every way in which something that rolls dice can go: exactly if they are few, else by a sample."""

import random
from collections.abc import Callable
from fractions import Fraction
from math import prod
from typing import TypeVar

from rulesets.dice import Dice, RandomDice
from rulesets.forecast import Sampled

T = TypeVar("T")


class _Path(Dice):
    """The listed faces, then ones."""

    def __init__(self, faces: list[int]) -> None:
        super().__init__()
        self._faces = iter(faces)

    def _draw(self, roller: str, purpose: str, nth: int, faces: int) -> int:
        return next(self._faces, 1)


def ways(trial: Callable[[Dice], T], most: int, samples: int) -> list[tuple[Fraction, T]]:
    """Each result with its chance. Past `most` ways, it is a `Sampled` list, always the same one."""
    found: list[tuple[Fraction, T]] = []
    faces: list[int] = []
    while len(found) < most:
        result = trial(dice := _Path(faces))
        rolled = dice.rolled
        one_in = prod(die.faces for die in rolled)
        if not found and one_in > most:
            break
        found.append((Fraction(1, one_in), result))
        # As an odometer turns.
        while rolled and rolled[-1].face == rolled[-1].faces:
            rolled.pop()
        if not rolled:
            return found
        faces = [*(die.face for die in rolled[:-1]), rolled[-1].face + 1]
    generator = random.Random(0)
    return Sampled((Fraction(1, samples), trial(RandomDice(generator))) for _ in range(samples))
