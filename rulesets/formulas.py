"""A plain sum of dice, such as a weapon's `2d6+1`: the part of the notation whose odds are known exactly."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from pydantic_core import core_schema

from rulesets.notation import limits
from rulesets.notation.limits import MAX_DICE as MAX_DICE
from rulesets.notation.limits import MAX_FACES as MAX_FACES
from rulesets.notation.parser import parse
from rulesets.notation.scanner import FormulaMistake
from rulesets.notation.tree import Chain, Node, Pool, Unary, constant
from rulesets.phrases import Mistake, Phrase
from rulesets.text.spelling import fold

MAX_BONUS = 10_000
MAX_LENGTH = 200


@dataclass(frozen=True, slots=True)
class Formula:
    # Each group is (how many, faces). A negative count is subtracted.
    groups: tuple[tuple[int, int], ...] = ()
    bonus: int = 0

    # The same few weapons are read with every sheet.
    @classmethod
    @lru_cache(maxsize=1024)
    def parse(cls, text: str) -> "Formula":
        limits.check_length(text, MAX_LENGTH)
        if (node := _parsed(fold(text))) and (formula := cls.of(node)):
            return formula
        if re.search(r"[0-9] ?[x*/] ?[0-9]", fold(text)):
            raise Mistake(Phrase("“{text}”: dice can only be added and subtracted, as in 2d6+1.", text=text))
        raise Mistake(Phrase("“{text}” is not a roll of dice. Write it like 2d6+1.", text=text))

    @classmethod
    def of(cls, node: Node) -> "Formula | None":
        """None unless it only adds and subtracts plain dice and whole numbers."""
        groups, bonus = [], 0
        for sign, term in _signed_terms(node):
            if (number := constant(term)) is not None:
                bonus += sign * number
            elif group := _plain_dice(term):
                groups.append((sign * group[0], group[1]))
            else:
                return None
        limits.check_dice(sum(abs(count) for count, _ in groups))
        if abs(bonus) > MAX_BONUS:
            raise Mistake(Phrase("A roll adds or subtracts {limit} at most.", limit=MAX_BONUS))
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


def _parsed(text: str) -> Node | None:
    """A limit is named as it is. The notation's other mistakes would offer what a plain sum cannot hold."""
    try:
        return parse(text)
    except FormulaMistake:
        return None


def _signed_terms(node: Node) -> Iterator[tuple[int, Node]]:
    chain = node if isinstance(node, Chain) and node.rest[0][0] in ("+", "-") else Chain(node, ())
    first = chain.first
    yield (-1, first.operand) if isinstance(first, Unary) and first.operator == "-" else (1, first)
    yield from ((1 if operator == "+" else -1, term) for operator, term in chain.rest)


def _plain_dice(node: Node) -> tuple[int, int] | None:
    if not isinstance(node, Pool) or node != Pool(node.count, node.faces):
        return None
    count, faces = constant(node.count), constant(node.faces)
    return None if count is None or faces is None else (count, faces)
