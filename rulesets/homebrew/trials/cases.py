"""Which of some tests can hold together.

A comparison is read as "this sum of terms, against a number". The numbers cut each sum's span into a
few pieces, and every choice of pieces is tried. Sums are taken to be unrelated, so a case may be found
that cannot come about, but none that can is missed.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise, product

from rulesets.homebrew.trials.spans import Span, exactly, span_of
from rulesets.notation.tree import COMPARISONS, Brackets, Chain, Name, Node, Number, Unary, Value

# Cases times comparisons.
_MOST_STEPS = 60_000

# By term, its factor. The plain number is under None.
_Terms = dict[Node | None, Fraction]
_Sum = tuple[tuple[Node, Fraction], ...]
_Test = Callable[[dict[int, Value]], bool]


def cases(tests: Sequence[Node | None], named: Callable[[str], Span]) -> list[tuple[bool, ...]] | None:
    """For each case, whether each test holds, as a missing one does. None if they are too many."""
    reader = _Reader(named)
    read = [reader.test(each or Number(1)) for each in tests]
    points = [list(_points(_span(terms, named), reader.cuts[n])) for terms, n in reader.sums.items()]
    if math.prod(map(len, points)) * reader.comparisons > _MOST_STEPS:
        return None
    choices = (dict(enumerate(values)) for values in product(*points))
    return list({tuple(test(choice) for test in read): None for choice in choices})


class _Reader:
    def __init__(self, named: Callable[[str], Span]) -> None:
        self._named = named
        # Each sum has a number, by which its cuts and its values are known.
        self.sums: dict[_Sum, int] = {}
        self.cuts: dict[int, set[Fraction]] = defaultdict(set)
        self.comparisons = 0

    def test(self, node: Node) -> _Test:
        match node:
            case Brackets():
                return self.test(node.inner)
            case Unary(operator="not"):
                inner = self.test(node.operand)
                return lambda values: not inner(values)
            case Chain(rest=(("and" | "or" as sign, _), *_)):
                parts = [self.test(part) for part in (node.first, *(each for _, each in node.rest))]
                return lambda values: (all if sign == "and" else any)(part(values) for part in parts)
            case Chain(rest=((sign, right),)) if sign in COMPARISONS:
                return self._comparison(_added(_terms(node.first), _terms(right), -1), sign)
        return self._comparison(_terms(node), "!=")

    def _comparison(self, terms: _Terms, sign: str) -> _Test:
        """Of the terms with 0. They are scaled and sorted, so that `a > b` and `b < a` share one sum."""
        self.comparisons += 1
        number, holds, named = terms.pop(None, Fraction(0)), COMPARISONS[sign], []
        for term in sorted(filter(None, terms), key=_key):
            low, high, _ = span_of(term, self._named)
            if low == high:  # As a stat is, on a given sheet.
                number += terms[term] * Fraction(low)
            elif terms[term]:
                named.append((term, terms[term]))
        scale = named[0][1] if named else Fraction(1)
        which = self.sums.setdefault(tuple((term, n / scale) for term, n in named), len(self.sums))
        self.cuts[which].add(cut := -number / scale)
        if scale > 0:
            return lambda values: holds(values[which], cut)
        return lambda values: holds(cut, values[which])


def _key(term: Node) -> str:
    return term.key if isinstance(term, Name) else repr(term)


def _terms(node: Node) -> _Terms:
    match node:
        case Number():
            return {None: Fraction(node.value)}
        case Brackets():
            return _terms(node.inner)
        case Unary(operator="-"):
            return _added({}, _terms(node.operand), -1)
        case Chain(rest=(("+" | "-", _), *_)):
            terms = _terms(node.first)
            for sign, operand in node.rest:
                terms = _added(terms, _terms(operand), 1 if sign == "+" else -1)
            return terms
        case Chain(rest=(("*" | "/" as sign, Number(value)),)) if value:
            return _added({}, _terms(node.first), value if sign == "*" else 1 / Fraction(value))
        case Chain(first=Number(value), rest=(("*", operand),)):
            return _added({}, _terms(operand), value)
    return {node: Fraction(1)}


def _added(terms: _Terms, others: _Terms, factor: Value) -> _Terms:
    return terms | {term: terms.get(term, 0) + factor * n for term, n in others.items()}


def _span(terms: _Sum, named: Callable[[str], Span]) -> Span:
    span = exactly(0)
    for term, factor in terms:
        span = span.plus(span_of(term, named).times(exactly(factor)))
    return span


def _points(span: Span, cuts: set[Fraction]) -> Iterator[Value]:
    """One value for each cut, and one for each stretch between them, as far as the span goes."""
    ends = (Fraction(end) for end in span[:2] if not isinstance(end, float))
    marks = sorted({*cuts, *ends})
    marks = [marks[0] - 2, *marks, marks[-1] + 2]
    for mark, following in pairwise(marks):
        between = math.floor(mark) + 1 if span.whole else (mark + following) / 2
        for value in (mark, between) if between < following else (mark,):
            if span.low <= value <= span.high and (value.denominator == 1 or not span.whole):
                yield value
