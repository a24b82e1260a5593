"""What can be known of a formula's cost before any die is rolled."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from graphlib import TopologicalSorter

from rulesets.notation import limits
from rulesets.notation.evaluation import Evaluation
from rulesets.notation.tree import Call, Name, Node, Pool, children, constant, names_in

# Maxima are worked out again after each effect, so they are kept short.
MAX_STEPS_OF_A_MAXIMUM = 500


@dataclass(frozen=True, slots=True)
class Cost:
    steps: int = 0
    depth: int = 0
    dice: int = 0

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(self.steps + other.steps, max(self.depth, other.depth), self.dice + other.dice)

    def check(self, steps: int = limits.MAX_STEPS) -> None:
        if self.steps > steps or self.depth >= limits.MAX_DEPTH:
            raise limits.PastLimit("steps")
        if self.dice > limits.MAX_THROWS:
            raise limits.PastLimit("throws")


def dearest(costs: Iterable[Cost]) -> Cost:
    listed = [Cost(), *costs]
    return Cost(*(max(getattr(each, part) for each in listed) for part in ("steps", "depth", "dice")))


def bare(word: str) -> str:
    return word.removeprefix("target.")


def chooses(node: Node) -> bool:
    return isinstance(node, Call) and node.function in ("if", "pick")


class Costs:
    """`formulas` are what words stand for, and lead to no circle."""

    def __init__(self, formulas: Mapping[str, Node]) -> None:
        self._of_words: dict[str, Cost] = {}
        uses = {word: [bare(name.key) for name in names_in(node)] for word, node in formulas.items()}
        # Each comes after those that it reads.
        self.order = [word for word in TopologicalSorter(uses).static_order() if word in formulas]
        for word in self.order:
            self._of_words[word] = self.of(formulas[word])

    def of(self, node: Node | None) -> Cost:
        """At worst, but for dice that are rolled again or counted in play."""
        if node is None:
            return Cost()
        parts = [self.of(child) for child in children(node)]
        if isinstance(node, Name):
            parts = [self._of_words.get(bare(node.key), Cost())]
        elif chooses(node):
            parts = [parts[0], dearest(parts[1:])]
        inner = sum(parts, Cost())
        dice = (constant(node.count) or 0) if isinstance(node, Pool) else 0
        return Cost(inner.steps + 1, inner.depth + 1, inner.dice + dice)


def try_out(node: Node, evaluation: Callable[[], Evaluation], is_fixed: Callable[[Name], bool]) -> bool:
    """Works out what is sure to be worked out and never varies, so that it raises now. Is all of it so?"""
    if isinstance(node, Name):
        return is_fixed(node)
    parts = children(node)
    sure = parts[:1] if chooses(node) else parts
    fixed = [try_out(part, evaluation, is_fixed) for part in sure]
    if isinstance(node, Pool):
        if fixed[0]:
            limits.check_dice(evaluation().amount(node.count))
        if fixed[1]:
            limits.check_faces(faces := evaluation().amount(node.faces))
            if faces == 1 and node.explosion:
                raise limits.endless()
        return False
    if chooses(node) or not all(fixed):
        return False
    evaluation().value(node)
    return True
