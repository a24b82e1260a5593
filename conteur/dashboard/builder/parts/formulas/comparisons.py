"""A test as a row of clauses: `jet >= 10 et non sonné` is a comparison, then a name that must not hold."""

from collections.abc import Sequence
from typing import Any

from conteur.dashboard.builder.parts.formulas.sums import flattened, sum_from, terms_of
from rulesets.notation.tree import COMPARISONS, Chain, Node, Unary

Clause = dict[str, Any]

# What stands before the first clause, where `and` or `or` stands before the others.
IF = "if"
# Besides the comparisons.
BETWEEN, HOLDS, FAILS = "between", "holds", "fails"
_FRENCH = {"and": "et", "or": "ou", "not": "non"}


def clauses_of(node: Node) -> list[Clause]:
    """Raises Beyond."""
    clauses: list[Clause] = []
    for join, operand in flattened(node, ("or",), ("and",)):
        clause = {"join": join or IF, **_clause(operand)}
        if clauses and _closes_a_range(clauses[-1], clause):
            clauses[-1] |= {"is": BETWEEN, "upper": clause["right"]}
        else:
            clauses.append(clause)
    return clauses


def _clause(node: Node) -> Clause:
    match node:
        case Chain(left, ((comparison, right),)) if comparison in COMPARISONS:
            return {"left": terms_of(left), "is": comparison, "right": terms_of(right)}
        case Unary("not", operand):
            return {"left": terms_of(operand), "is": FAILS}
    return {"left": terms_of(node), "is": HOLDS}


def _closes_a_range(last: Clause, clause: Clause) -> bool:
    return (last["is"], clause["join"], clause["is"]) == (">=", "and", "<=") and last["left"] == clause[
        "left"
    ]


def formula_from(clauses: Sequence[Clause], french: bool) -> str:
    """A clause with no `join` is a spare one. Raises Unfinished."""
    parts = []
    for rank, clause in enumerate(clauses):
        if clause["join"]:
            parts += [_word(clause["join"], french), _text(clause, french, rank)]
    return " ".join(parts[1:])


def _text(clause: Clause, french: bool, rank: int) -> str:
    def side(key: str) -> str:
        return sum_from(clause[key], french, (rank, key))

    left, comparison = side("left"), clause["is"]
    if comparison == HOLDS:
        return left
    if comparison == FAILS:
        return f"{_word('not', french)} {f'({left})' if ' ' in left else left}"
    if comparison == BETWEEN:
        return f"{left} >= {side('right')} {_word('and', french)} {left} <= {side('upper')}"
    return f"{left} {comparison} {side('right')}"


def _word(word: str, french: bool) -> str:
    return _FRENCH.get(word, word) if french else word
