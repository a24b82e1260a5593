"""Formulas as closures, made once for each game: walking their trees would cost more than their dice.

No text reaches Python. A closure only calls the operators and functions of `notation.evaluation`.
"""

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from rulesets.homebrew import naming
from rulesets.homebrew.bounds import Costs, bare, chooses
from rulesets.homebrew.system import Kind, System
from rulesets.notation.evaluation import FUNCTIONS, OPERATORS
from rulesets.notation.limits import MAX_NUMBER, check_number
from rulesets.notation.results import figure, sign
from rulesets.notation.tree import (
    COMPARISONS,
    Brackets,
    Call,
    Chain,
    Name,
    Node,
    Number,
    Pool,
    Unary,
    Value,
    constant,
    pools_in,
)

if TYPE_CHECKING:
    from rulesets.homebrew.reckoning import Reckoning

Run = Callable[["Reckoning"], Value]

# A rule's own words can hide these.
_HIDEABLE = frozenset({*naming.TESTED, *naming.DIFFICULTY, *naming.GM_BONUS})
_MOST_FACES_SHOWN = 60


class Program(NamedTuple):
    # Kept so that no other formula takes its `id`.
    node: Node
    quiet: Run
    # It also writes its sums down.
    shown: Run
    steps: int
    depth: int


def program(system: System, node: Node) -> Program:
    cost = Costs({}).of(node)
    quiet, shown = (_Compiler(system, shown=each).run(node, alone=True, whole=True) for each in (False, True))
    return Program(node, quiet, shown, cost.steps, cost.depth)


class _Compiler:
    def __init__(self, system: System, *, shown: bool) -> None:
        self._system, self._shown = system, shown

    def run(self, node: Node, *, alone: bool = False, whole: bool = False) -> Run:
        """`alone`: its own sum needs no brackets."""
        match node:
            case Number(value=value):
                return self._between(figure(value), lambda on: value)
            case Name():
                return self._labelled(node)
            case Pool():
                return self._pool(node, bare=whole if node.successes else alone)
            case Unary(operator="-"):
                operand = self.run(node.operand)
                return self._between("−", lambda on: -operand(on))
            case Unary():
                operand = self.run(node.operand)
                return self._between("¬", lambda on: int(not operand(on)))
            case Brackets():
                return self._between("(", self.run(node.inner, alone=True), ")")
            case Chain() if not self._shown and node.rest and node.rest[0][0] in COMPARISONS:
                return self._test(node)
            case Chain():
                return _chain(
                    self.run(node.first), [(each, self._term(each, term)) for each, term in node.rest]
                )
            case Call():
                return self._choice(node, alone=alone) if chooses(node) else self._call(node)

    def _between(self, before: str, run: Run, after: str = "") -> Run:
        def written(on: "Reckoning") -> Value:
            on.text += before
            value = run(on)
            on.text += after
            return value

        return written if self._shown and (before or after) else run

    def _test(self, node: Chain) -> Run:
        """A comparison passes no limit."""
        [(operator, other)] = node.rest
        holds, left = COMPARISONS[operator], self.run(node.first)
        if isinstance(other, Number):
            threshold = other.value
            return lambda on: 1 if holds(left(on), threshold) else 0
        right = self.run(other)
        return lambda on: 1 if holds(left(on), right(on)) else 0

    def _term(self, operator: str, node: Node) -> Run:
        if not (self._shown and isinstance(node, Name) and operator in ("+", "-")):
            return self._between(f" {sign(operator)} ", self.run(node))
        read, label = self._name(node), self._label(node)

        def written(on: "Reckoning") -> Value:
            """A name that is worth 0 is left out, and one below 0 turns its sign."""
            if value := read(on):
                turned = " + " if (operator == "+") == (value > 0) else " − "
                on.pieces.append((on.text + turned + figure(max(value, -value)), label or on.label(node)))
                on.text = ""
            return value

        return written

    def _labelled(self, name: Name) -> Run:
        read, label = self._name(name), self._label(name)

        def written(on: "Reckoning") -> Value:
            value = read(on)
            on.pieces.append((on.text + figure(value), label or on.label(name)))
            on.text = ""
            return value

        return written if self._shown else read

    def _label(self, name: Name) -> str:
        """Empty for what a check reads, which bears the name of the stat that is tested."""
        if name.key in naming.TESTED:
            return ""
        meaning = self._system.meanings.get(bare(name.key))
        if meaning and meaning.kind is Kind.MAXIMUM:
            return f"{self._system.gauges[meaning.key].name} max"
        return meaning.name if meaning else name.typed.replace("_", " ")

    def _name(self, name: Name) -> Run:
        word = name.key
        if (meaning := self._system.meanings.get(bare(word))) is None:
            return lambda on: on.own(word)
        key, theirs = meaning.key, word != bare(word)
        if word in _HIDEABLE:
            return lambda on: on.own(word) if on.hides(word) else on.meant(meaning, theirs)
        if meaning.kind is Kind.CONDITION:
            return lambda on: on.has(key, theirs)
        if meaning.kind is Kind.STAT:
            return lambda on: on.stat(key, theirs)
        return lambda on: on.meant(meaning, theirs)

    def _pool(self, pool: Pool, *, bare: bool) -> Run:
        count, faces, shown = constant(pool.count), constant(pool.faces), self._shown
        if not count or not faces or count > _MOST_FACES_SHOWN or pool != Pool(pool.count, pool.faces):
            return lambda on: on.pool(pool, shown=shown, bare=bare)
        notation = f"{count if count > 1 else ''}d{faces}"
        shape = "{}" if bare or count == 1 else "({})"

        def plain(on: "Reckoning") -> Value:
            thrown = on.plain_dice(count, faces, notation)
            if shown:
                on.text += shape.format(" + ".join(map(str, thrown)))
            return sum(thrown)

        return plain

    def _call(self, call: Call) -> Run:
        function = FUNCTIONS[call.function]
        parts = [
            self._between("; " * bool(n), self.run(part, alone=True)) for n, part in enumerate(call.parts)
        ]
        return self._between(f"{call.function}(", lambda on: function([part(on) for part in parts]), ")")

    def _choice(self, call: Call, *, alone: bool) -> Run:
        """It shows the part that was chosen, after the dice that chose it."""
        first, *others = call.parts
        if self._shown and pools_in(first):
            test = self._between("(" * (not alone), self.run(first, alone=True), " → ")
            parts = [self._between("", self.run(each, alone=True), ")" * (not alone)) for each in others]
        else:
            test = _Compiler(self._system, shown=False).run(first)
            enclosed = (Brackets(each) if isinstance(each, Chain) and not alone else each for each in others)
            parts = [self.run(each, alone=alone) for each in enclosed]
        if call.function == "if":
            yes, no = parts
            return lambda on: yes(on) if test(on) else no(on)
        return lambda on: parts[min(max(math.floor(test(on)), 1), len(parts)) - 1](on)


def _chain(first: Run, rest: Sequence[tuple[str, Run]]) -> Run:
    steps, least, most = (
        [(OPERATORS[operator], operand) for operator, operand in rest],
        -MAX_NUMBER,
        MAX_NUMBER,
    )

    def run(on: "Reckoning") -> Value:
        value = first(on)
        for apply, operand in steps:
            # The unary plus makes a number of a test's True or False.
            value = +apply(value, operand(on))
            if type(value) is not int or not least <= value <= most:
                check_number(value)
        return value

    return run
