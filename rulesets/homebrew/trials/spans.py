"""Between which numbers a formula stays, whatever the dice. A span may be too wide, never too narrow."""

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from rulesets.notation.tree import Brackets, Call, Chain, Name, Node, Number, Pool, Unary, Value

# A float only where it is infinite.
Bound = Value | float


class Span(NamedTuple):
    low: Bound
    high: Bound
    # It only ever is a whole number.
    whole: bool = True

    def plus(self, other: "Span") -> "Span":
        return _kept_small(self.low + other.low, self.high + other.high, self.whole and other.whole)

    def times(self, other: "Span") -> "Span":
        ends = [a * b if a and b else 0 for a in self[:2] for b in other[:2]]
        return _kept_small(min(ends), max(ends), self.whole and other.whole)

    def rounded(self, way: Callable[[Bound], int] = math.floor) -> "Span":
        low, high = (end if isinstance(end, float) else way(end) for end in self[:2])
        return Span(low, high)

    def as_amount(self) -> "Span":
        """Rounded down, and never below 0."""
        return Span(max(self.low, 0), max(self.high, 0)).rounded()


ANY = Span(-math.inf, math.inf, whole=False)
COUNT = Span(0, math.inf)
TRUTH = Span(0, 1)
_HUGE = 10**30


def exactly(value: Value) -> Span:
    return Span(value, value, value.denominator == 1)


def either(spans: Iterable[Span]) -> Span:
    lows, highs, wholes = zip(*spans, strict=True)
    return Span(min(lows), max(highs), all(wholes))


def _kept_small(low: Bound, high: Bound, whole: bool) -> Span:
    """Stats that multiply each other would otherwise give numbers of millions of digits."""
    ends = (end for end in (low, high) if not isinstance(end, float))
    if any(abs(end.numerator) > _HUGE or end.denominator > _HUGE for end in ends):
        return ANY._replace(whole=whole)
    return Span(low, high, whole)


def span_of(node: Node, named: Callable[[str], Span]) -> Span:
    match node:
        case Number():
            return exactly(node.value)
        case Name():
            return named(node.key)
        case Brackets():
            return span_of(node.inner, named)
        case Unary():
            return span_of(node.operand, named).times(exactly(-1)) if node.operator == "-" else TRUTH
        case Chain():
            span = span_of(node.first, named)
            for sign, operand in node.rest:
                span = _joined(span, sign, span_of(operand, named))
            return span
        case Call():
            return _called(node.function, [span_of(part, named) for part in node.parts])
        case Pool():
            return _rolled(node, named)


def _joined(left: Span, sign: str, right: Span) -> Span:
    if sign in ("+", "-"):
        return left.plus(right if sign == "+" else right.times(exactly(-1)))
    if sign == "*":
        return left.times(right)
    if sign == "/" and not right.low <= 0 <= right.high:
        low, high = (0 if isinstance(end, float) else 1 / Fraction(end) for end in (right.high, right.low))
        return left.times(Span(low, high, whole=False))
    return ANY if sign in ("/", "//") else TRUTH


def _called(function: str, parts: list[Span]) -> Span:
    first, *others = parts
    if function in ("min", "max"):
        best = min if function == "min" else max
        return Span(best(each.low for each in parts), best(each.high for each in parts), either(parts).whole)
    if function == "abs":
        return Span(max(first.low, -first.high, 0), max(first.high, -first.low), first.whole)
    if function in ("floor", "ceil"):
        return first.rounded(math.floor if function == "floor" else math.ceil)
    if function == "pick":
        low, high = (int(min(max(end, 1), len(others))) for end in first[:2])
        return either(others[low - 1 : high])
    return either(others) if function == "if" else ANY


def _rolled(pool: Pool, named: Callable[[str], Span]) -> Span:
    """A game's dice have none of the further options of a free roll."""
    count = span_of(pool.count, named).as_amount()
    if pool.keep:
        count = _called("min", [count, span_of(pool.keep.amount, named).as_amount()])
    highest = math.inf if pool.explosion else max(span_of(pool.faces, named).rounded().high, 1)
    if not (test := pool.successes):
        return count.times(Span(1, highest))
    needed = span_of(test.threshold, named)
    can_pass = {">=": highest >= needed.low, ">": highest > needed.low}.get(test.comparison, True)
    return Span(0, count.high if can_pass else 0)
