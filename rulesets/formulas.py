"""Dice as people write them: `2d6+1`."""

import re
from dataclasses import dataclass
from typing import Any

from pydantic_core import core_schema

from rulesets.phrases import Mistake, Phrase
from rulesets.spelling import fold

MAX_DICE = 100
MAX_FACES = 1000
MAX_BONUS = 10_000
MAX_LENGTH = 200

_TERM = r"(?:([0-9]*) ?d ?([0-9]+|%)|([0-9]+))"
_SIGNED_TERM = re.compile(rf"([+-]?) ?{_TERM}")
_SUM = re.compile(rf"[+-]? ?{_TERM}(?: ?[+-] ?{_TERM})*")


@dataclass(frozen=True, slots=True)
class Formula:
    # Each group is (how many, faces). A negative count is subtracted.
    groups: tuple[tuple[int, int], ...] = ()
    bonus: int = 0

    @classmethod
    def parse(cls, text: str) -> "Formula":
        typed = _checked_sum(text)
        groups, bonus = [], 0
        for sign, count, faces, constant in _SIGNED_TERM.findall(typed):
            if constant:
                bonus += int(sign + constant)
            else:
                groups.append((int(sign + (count or "1")), 100 if faces == "%" else int(faces)))
        _check_limits(groups, bonus)
        return cls(tuple(group for group in groups if group[0]), bonus)

    @classmethod
    def die(cls, faces: int) -> "Formula":
        return cls(((1, faces),))

    def __add__(self, other: "Formula") -> "Formula":
        return Formula(self.groups + other.groups, self.bonus + other.bonus)

    def __str__(self) -> str:
        dice = "".join(f"{count:+}d{faces}" for count, faces in self.groups)
        return (f"{dice}{self.bonus:+}" if self.bonus or not dice else dice).removeprefix("+")

    @classmethod
    def __get_pydantic_core_schema__(cls, _source: Any, _handler: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(
            lambda value: value if isinstance(value, cls) else cls.parse(str(value)),
            serialization=core_schema.to_string_ser_schema(when_used="unless-none"),
        )


def _checked_sum(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise Mistake(Phrase("Dice are written in {limit} characters at most.", limit=MAX_LENGTH))
    typed = fold(text)
    if re.search(r"[0-9] ?[x*/] ?[0-9]", typed):
        raise Mistake(Phrase("“{text}”: dice can only be added and subtracted, as in 2d6+1.", text=text))
    if not _SUM.fullmatch(typed):
        raise Mistake(Phrase("“{text}” is not a roll of dice. Write it like 2d6+1.", text=text))
    return typed


def _check_limits(groups: list[tuple[int, int]], bonus: int) -> None:
    if sum(abs(count) for count, _ in groups) > MAX_DICE:
        raise Mistake(Phrase("A roll has {limit} dice at most.", limit=MAX_DICE))
    if any(not 1 <= faces <= MAX_FACES for _, faces in groups):
        raise Mistake(Phrase("A die has between 1 and {limit} faces.", limit=MAX_FACES))
    if abs(bonus) > MAX_BONUS:
        raise Mistake(Phrase("A roll adds or subtracts {limit} at most.", limit=MAX_BONUS))
