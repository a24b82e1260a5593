"""Works a formula out, with exact fractions."""

import math
import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from rulesets.notation import limits
from rulesets.notation.tree import (
    COMPARISONS,
    Brackets,
    Call,
    Chain,
    FaceTest,
    Name,
    Node,
    Number,
    Pool,
    Unary,
    Value,
)

OPERATORS: Mapping[str, Callable[[Value, Value], Value]] = {
    **COMPARISONS,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda left, right: Fraction(left, right) if right else 0,
    "//": lambda left, right: left // right if right else 0,
    "and": lambda left, right: bool(left and right),
    "or": lambda left, right: bool(left or right),
}
FUNCTIONS: Mapping[str, Callable[[list[Value]], Value]] = {
    "min": min,
    "max": max,
    "abs": lambda parts: max(parts[0], -parts[0]),
    "floor": lambda parts: math.floor(parts[0]),
    "ceil": lambda parts: math.ceil(parts[0]),
    "round": lambda parts: math.floor(parts[0] + Fraction(1, 2)),
}


@dataclass(slots=True)
class RolledDie:
    value: int
    # What an exploding die added up, first roll included.
    parts: list[int]
    kept: bool = True
    # In a count: 1 for a success, -1 for a failure.
    score: int = 0


@dataclass(slots=True)
class RolledPool:
    faces: int
    dice: list[RolledDie] = field(default_factory=list)
    rerolled: list[int] = field(default_factory=list)
    total: int = 0


class Evaluation:
    """The formulas of one rule, which share its limits. Raises Mistake past any of them.

    `throw` gives a face of a die with that many. `meaning` gives the value of a name's key, or the formula
    that it stands for, which is worked out afresh at each use.
    """

    def __init__(self, throw: Callable[[int], int], meaning: Callable[[str], Value | Node]) -> None:
        self._throw, self._meaning = throw, meaning
        self.steps = self._throws = self._depth = 0

    def amount(self, node: Node) -> int:
        return math.floor(self.value(node))

    def value(self, node: Node) -> Value:
        self.steps += 1
        if self.steps > limits.MAX_STEPS or self._depth >= limits.MAX_DEPTH:
            raise limits.PastLimit("steps")
        if isinstance(node, Number):
            return node.value
        self._depth += 1
        try:
            return self._compound(node)
        finally:
            self._depth -= 1

    def _compound(self, node: Name | Pool | Unary | Chain | Call | Brackets) -> Value:
        match node:
            case Name():
                meant = self._meaning(node.key)
                return meant if isinstance(meant, int | Fraction) else self.value(meant)
            case Chain():
                value = self.value(node.first)
                for sign, operand in node.rest:
                    # The unary plus makes a number of a test's True or False.
                    value = +OPERATORS[sign](value, self.value(operand))
                    limits.check_number(value)
                return value
            case Pool():
                return self.roll(node).total
            case Unary():
                value = self.value(node.operand)
                return -value if node.operator == "-" else int(not value)
            case Brackets():
                return self.value(node.inner)
            case Call():
                return self._call(node)

    def _call(self, call: Call) -> Value:
        first, *others = call.parts
        if call.function == "if":
            return self.value(others[0] if self.value(first) else others[1])
        if call.function == "pick":
            return self.value(others[min(max(self.amount(first), 1), len(others)) - 1])
        return FUNCTIONS[call.function]([self.value(part) for part in call.parts])

    def roll(self, pool: Pool) -> RolledPool:
        count = self.amount(pool.count)
        limits.check_dice(count)
        rolled = RolledPool(self.amount(pool.faces))
        limits.check_faces(rolled.faces)
        if pool.explosion and not pool.explosion.when and rolled.faces == 1:
            raise limits.endless()
        rolled.dice = [self._die(pool, rolled) for _ in range(count)]
        if keep := pool.keep:
            amount = max(self.amount(keep.amount), 0)
            ranked = sorted(rolled.dice, key=lambda die: die.value, reverse=keep.highest)
            for die in ranked[:amount] if keep.drops else ranked[amount:]:
                die.kept = False
        kept = [die for die in rolled.dice if die.kept]
        for test, score in ((pool.successes, 1), (pool.failures, -1)):
            if test:
                passes = self._test(test)
                for die in kept:
                    die.score += score * passes(die.value)
        rolled.total = sum(die.score if pool.successes else die.value for die in kept)
        return rolled

    def _die(self, pool: Pool, rolled: RolledPool) -> RolledDie:
        face = self._face(pool, rolled)
        while pool.reroll and self._test(pool.reroll.when)(face):
            rolled.rerolled.append(face)
            face = self._face(pool, rolled)
            if pool.reroll.once:
                break
        parts = [face]
        if explosion := pool.explosion:
            explodes = self._test(explosion.when or FaceTest("=", Number(rolled.faces)))
            while explodes(face):
                face = self._face(pool, rolled)
                parts.append(face - explosion.penetrating)
        value = sum(parts)
        if pool.at_least is not None:
            value = max(value, pool.at_least)
        if pool.at_most is not None:
            value = min(value, pool.at_most)
        return RolledDie(value, parts)

    def _face(self, pool: Pool, rolled: RolledPool) -> int:
        self._throws += 1
        if self._throws > limits.MAX_THROWS:
            raise limits.PastLimit("throws")
        return self._throw(rolled.faces) - (2 if pool.fate else 0)

    def _test(self, test: FaceTest) -> Callable[[int], bool]:
        holds, threshold = COMPARISONS[test.comparison], self.value(test.threshold)
        return lambda face: holds(face, threshold)
