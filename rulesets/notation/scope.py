"""The mistakes that show only once a formula's names are known."""

from collections.abc import Collection, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rulesets.notation.limits import PastLimit
from rulesets.notation.parser import KEYWORDS, name_key, parse
from rulesets.notation.tree import Call, Name, Node, names_in, pools_in, walk
from rulesets.phrases import Mistake, Phrase


def check_name(typed: str) -> None:
    """Refuses a name that no formula could use."""
    key = name_key(typed)
    try:
        usable = "." not in key and key not in KEYWORDS and parse(key) == Name(key)
    except Mistake:
        usable = False
    if not usable:
        raise Mistake(Phrase("Formulas cannot use “{name}” as a name. Choose another.", name=typed))


def diceless_parts(node: Node, *, dice: bool) -> list[Node]:
    """All of it or, where it may roll `dice`, the test of each `if`."""
    if not dice:
        return [node]
    return [each.parts[0] for each in walk(node) if isinstance(each, Call) and each.function == "if"]


class Circular(Mistake):
    def __init__(self, keys: Sequence[str], spellings: Mapping[str, str]) -> None:
        path = " → ".join(spellings.get(key, key) for key in keys)
        super().__init__(
            Phrase("A value cannot depend on itself: {path}. Give one of them a number.", path=path)
        )
        self.keys = keys


class Scope:
    """The names that formulas may use, by key: each with the formula that it stands for, if it has one."""

    def __init__(self, names: Mapping[str, Node | None], spellings: Mapping[str, str] | None = None) -> None:
        """Refuses a formula that leads back to itself. `spellings` are how messages write the keys."""
        self._names, self._spellings = names, spellings or {}
        self._random: set[str] = set()
        uses = {key: [name.key for name in names_in(node)] for key, node in names.items() if node}
        try:
            for key in TopologicalSorter(uses).static_order():
                if (node := names.get(key)) and self.rolls_dice(node):
                    self._random.add(key)
        except CycleError as cycle:
            raise Circular(cycle.args[1][::-1], self._spellings) from None

    def rolls_dice(self, node: Node) -> bool:
        return bool(pools_in(node)) or any(name.key in self._random for name in names_in(node))

    def check(self, node: Node, *, dice: bool = True, also: Collection[str] = ()) -> None:
        """Without `dice`, it must give the same value each time. `also` are further keys, for numbers."""
        for name in names_in(node):
            if name.key not in self._names and name.key not in also:
                raise self._unknown(name, [*also, *self._names])
        for part in filter(self.rolls_dice, diceless_parts(node, dice=dice)):
            if any(pool.successes for pool in pools_in(part)):
                raise Mistake(
                    Phrase(
                        "No dice can be rolled here, and 2d6 >= 7 would count the dice that reach 7. "
                        "To compare a total, name the roll first, then use its name."
                    )
                )
            raise PastLimit("no_dice")

    def _unknown(self, name: Name, known: list[str]) -> Mistake:
        joined = [key for key in known if key.startswith(f"{name.key}_")]
        nearest = process.extractOne(name.key, known, scorer=OSA.distance, score_cutoff=2)
        if meant := joined[0] if joined else nearest and nearest[0]:
            owner = name.typed.partition(".")[0] + "." if name.key.startswith("target.") else "target."
            own = meant.removeprefix("target.")
            meant = owner * (own != meant) + self._spellings.get(own, own)
            return Mistake(Phrase("“{name}” is unknown. Did you mean {meant}?", name=name.typed, meant=meant))
        return Mistake(Phrase("“{name}” is unknown. Add it to the game, or correct it.", name=name.typed))
