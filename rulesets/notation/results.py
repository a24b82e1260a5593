"""A free roll once it is made, with the working that is shown beside its total."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rulesets.notation.evaluation import Evaluation, RolledDie, RolledPool
from rulesets.notation.roll_line import FreeRoll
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
    names_in,
)

# Some text, then the key of the stat that it shows, if it shows one.
Piece = tuple[str, str]

# No line has room for more.
_MOST_DICE_SHOWN = 60
_SIGNS = {"-": "−", "*": "×", "/": "÷", "//": "÷", "<=": "≤", ">=": "≥", "!=": "≠"}


@dataclass(frozen=True, slots=True)
class Working:
    # Only a roll that a game's rule names may be left with decimals.
    total: int | float
    dice: tuple[str, ...] = ()
    pieces: tuple[Piece, ...] = ()
    # Faces that were dropped, or rolled again.
    dropped: tuple[int, ...] = ()
    # It would give a hidden fighter's sheet away.
    hidden: bool = False


@dataclass(frozen=True, slots=True)
class Target:
    sign: str
    working: Working
    passed: bool


@dataclass(frozen=True, slots=True)
class Result:
    working: Working
    target: Target | None = None
    comment: str = ""


def results(
    roll: FreeRoll, throw: Callable[[int], int], stat: Callable[[str], Value | Node], *, hidden: bool
) -> Iterator[Result]:
    for _ in range(roll.times):
        working, target = Recorder(throw, stat).working(roll.formula, hidden=hidden), None
        if roll.target:
            comparison, node = roll.target
            against = Recorder(throw, stat).working(node, hidden=hidden)
            passed = COMPARISONS[comparison](int(working.total), int(against.total))
            target = Target(sign(comparison), against, passed)
        yield Result(working, target, roll.comment)


class Recorder(Evaluation):
    """Notes what each node gave, by identity: two `1d6` are equal, and roll apart."""

    def __init__(self, throw: Callable[[int], int], stat: Callable[[str], Value | Node]) -> None:
        super().__init__(throw, stat)
        self._values: dict[int, Value] = {}
        self._pools: dict[int, RolledPool] = {}
        self._dice: list[str] = []
        self._dropped: list[int] = []
        self._whole: Node | None = None

    def working(self, node: Node, *, hidden: bool) -> Working:
        self._whole = node
        total, pieces = self.amount(node), list[Piece]()
        for text, stat in self._pieces(node, alone=True):
            pieces.append((pieces.pop()[0] + text if pieces and not pieces[-1][1] else text, stat))
        dropped = tuple(self._dropped[:_MOST_DICE_SHOWN])
        return Working(total, tuple(self._dice), tuple(pieces), dropped, hidden and bool(names_in(node)))

    def value(self, node: Node) -> Value:
        value = self._values[id(node)] = super().value(node)
        return value

    def roll(self, pool: Pool) -> RolledPool:
        rolled = self._pools[id(pool)] = super().roll(pool)
        self._dice.append(self._notation(pool, rolled))
        self._dropped += [*rolled.rerolled, *(die.value for die in rolled.dice if not die.kept)]
        return rolled

    def _pieces(self, node: Node, *, alone: bool = False) -> Iterator[Piece]:
        """`alone`: its own sum needs no brackets."""
        if id(node) not in self._values:
            yield "…", ""
            return
        match node:
            case Number():
                yield figure(node.value), ""
            case Name():
                yield figure(self._values[id(node)]), node.key
            case Pool():
                yield self._faces(node, bare=node is self._whole if node.successes else alone), ""
            case Unary():
                yield "−" if node.operator == "-" else "¬", ""
                yield from self._pieces(node.operand)
            case Chain():
                yield from self._pieces(node.first)
                for operator, term in node.rest:
                    yield f" {sign(operator)} ", ""
                    yield from self._pieces(term)
            case Brackets(label=""):
                yield "(", ""
                yield from self._pieces(node.inner, alone=True)
                yield ")", ""
            case Brackets():
                yield from self._pieces(node.inner, alone=alone)
                yield f" {node.label}", ""
            case Call():
                for index, part in enumerate(node.parts):
                    yield "; " if index else f"{node.function}(", ""
                    yield from self._pieces(part, alone=True)
                yield ")", ""

    def _faces(self, pool: Pool, *, bare: bool) -> str:
        kept = [die for die in self._pools[id(pool)].dice if die.kept]
        shown = [_die(die) for die in kept[:_MOST_DICE_SHOWN]] + ["…"] * (len(kept) > _MOST_DICE_SHOWN)
        text = (", " if pool.successes else " + ").join(shown).replace("+ −", "− ") or "0"
        return text if bare or (" " not in text and not pool.successes) else f"({text})"

    def _notation(self, pool: Pool, rolled: RolledPool) -> str:
        count = "" if len(rolled.dice) == 1 else len(rolled.dice)
        text = f"{count}d{'F' if pool.fate else rolled.faces}"
        if reroll := pool.reroll:
            text += f"{'ro' if reroll.once else 'r'}{self._face_test(reroll.when)}"
        if explosion := pool.explosion:
            text += f"e{self._face_test(explosion.when)}" if explosion.when else "!"
            text += "p" * explosion.penetrating
        for word, bound in (("mi", pool.at_least), ("ma", pool.at_most)):
            text += "" if bound is None else f"{word}{bound}"
        if keep := pool.keep:
            text += f"{'d' if keep.drops else 'k'}{'h' if keep.highest else 'l'}"
            text += figure(self._values[id(keep.amount)])
        if pool.successes:
            text += sign(pool.successes.comparison) + figure(self._values[id(pool.successes.threshold)])
        return text + (f"f{self._face_test(pool.failures)}" if pool.failures else "")

    @staticmethod
    def _face_test(test: FaceTest) -> str:
        threshold = figure(test.threshold.value) if isinstance(test.threshold, Number) else "…"
        return sign(test.comparison).removeprefix("=") + threshold


def _die(die: RolledDie) -> str:
    exploded = len(die.parts) > 1 and sum(die.parts) == die.value
    text = "! + ".join(map(figure, die.parts)) if exploded else figure(die.value)
    return text + {1: "✓", -1: "✗"}.get(die.score, "")


def figure(value: Value) -> str:
    return (str(value) if type(value) is int else f"{float(value):g}").replace("-", "−")


def sign(operator: str) -> str:
    return _SIGNS.get(operator, operator)
