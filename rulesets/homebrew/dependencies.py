"""What the words of a game stand for, under the stats of one sheet."""

from collections.abc import Mapping

from rulesets.homebrew.bounds import Costs
from rulesets.homebrew.naming import spelt
from rulesets.homebrew.system import Kind, System
from rulesets.notation.scope import Scope
from rulesets.notation.tree import Chain, Name, Node, names_in


class Dependencies:
    def __init__(self, system: System, stats: Mapping[str, Node]) -> None:
        """`stats` are by key. Raises Circular if a value leads back to itself."""
        self.formulas: dict[str, Node] = {}
        for word, meaning in system.meanings.items():
            if meaning.kind is Kind.STAT and meaning.key in stats:
                self.formulas[word] = stats[meaning.key]
            elif meaning.kind is Kind.DIE:
                self.formulas[word] = system.dice[meaning.key].pool
        for gauge in system.gauges.values():
            top = Name(f"{gauge.word}.max")
            self.formulas[top.key] = gauge.maximum
            # A new sheet's level comes from both.
            self.formulas[gauge.word] = Chain(top, (("+", gauge.start),)) if gauge.start else top
        names: dict[str, Node | None] = {word: self.formulas.get(word) for word in system.meanings}
        spellings = {word: spelt(meaning.name) for word, meaning in system.meanings.items()}
        self.scope = Scope(names | {f"target.{word}": Name(word) for word in names}, spellings)
        self.costs = Costs(self.formulas)
        self._aimed: set[str] = set()
        for word in self.costs.order:
            if self.reads_the_target(self.formulas[word]):
                self._aimed.add(word)

    def reads_the_target(self, node: Node) -> bool:
        return any(name.key.startswith("target.") or name.key in self._aimed for name in names_in(node))
