"""A formula as a player would say it, whether it gives a number or asks a question."""

from collections.abc import Mapping

from rulesets.homebrew import naming
from rulesets.homebrew.bounds import bare
from rulesets.homebrew.description.percentages import is_a_share, scaled
from rulesets.homebrew.description.text import bracketed, joined, listed, number
from rulesets.homebrew.system import Kind, Meaning, System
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
    constant,
)
from rulesets.phrases import N_, Phrase

_SIGNS = {"-": "−", "*": "×", "/": "÷", ">=": "≥", "<=": "≤"}
_COMPARED = {
    "=": N_("{left} is {right}"),
    "!=": N_("{left} is not {right}"),
    "<": N_("{left} is less than {right}"),
    "<=": N_("{left} is at most {right}"),
    ">": N_("{left} is more than {right}"),
    ">=": N_("{left} is at least {right}"),
}
_SCALED = {"-": N_("{base} less {rate}{percent}"), "+": N_("{base} plus {rate}{percent}")}
_OPPOSITES = {"=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_FUNCTIONS = {
    "min": N_("the lowest of {parts}"),
    "max": N_("the highest of {parts}"),
    "abs": N_("{parts}, without its sign"),
    "floor": N_("{parts}, rounded down"),
    "ceil": N_("{parts}, rounded up"),
}
_HAS = {
    (Kind.CONDITION, True): N_("{who} has “{name}”"),
    (Kind.CONDITION, False): N_("{who} does not have “{name}”"),
    (Kind.DEFENCE, True): N_("{who} defends with “{name}”"),
    (Kind.DEFENCE, False): N_("{who} does not defend with “{name}”"),
}


class Reader:
    def __init__(self, system: System, own: Mapping[str, Phrase] | None = None) -> None:
        """`own` says a rule's own words, such as its rolls."""
        self.system, self.own = system, dict(own or {})

    def value(self, node: Node) -> Phrase:
        if self._asks(node := _bare(node)):
            return Phrase("1 if {test}, otherwise 0", test=self.test(node))
        match node:
            case Number():
                return number(node.value)
            case Name():
                return self._name(node)
            case Pool():
                return self._dice(node)
            case Unary():
                return joined(("−", self.term(node.operand)), "")
            case Chain():
                return self._chain(node)
            case _:
                return self._call(node)

    def term(self, node: Node) -> Phrase:
        """As part of something longer: in brackets, unless it is plain where it ends."""
        inner = _bare(node)
        is_long = (
            isinstance(inner, Call) or (isinstance(inner, Pool) and inner.successes) or self._asks(inner)
        )
        is_grouped = (isinstance(node, Brackets) and isinstance(inner, Chain)) or scaled(inner)
        return bracketed(self.value(inner)) if is_long or is_grouped else self.value(inner)

    def test(self, node: Node, *, holds: bool = True) -> Phrase:
        match node := _bare(node):
            case Unary(operator="not"):
                return self.test(node.operand, holds=not holds)
            case Chain(rest=[(sign, right)]) if sign in COMPARISONS:
                template = _COMPARED[sign if holds else _OPPOSITES[sign]]
                return Phrase(template, left=self.term(node.first), right=self.term(right))
            case Chain(rest=[("and" | "or" as sign, _), *_]):
                parts = [
                    bracketed(self.test(each, holds=holds))
                    if _is_mixed(each)
                    else self.test(each, holds=holds)
                    for each in (node.first, *(operand for _, operand in node.rest))
                ]
                if (sign == "and") == holds:
                    return Phrase("{tests}", tests=parts)
                return Phrase("{tests:or}", tests=parts)
            case Name() if (meaning := self._meaning(node)) and (meaning.kind, holds) in _HAS:
                who = Phrase("the target") if node.key != bare(node.key) else Phrase("the character")
                return Phrase(_HAS[meaning.kind, holds], who=who, name=meaning.name)
        return Phrase(_COMPARED["!=" if holds else "="], left=self.term(node), right=0)

    def _chain(self, chain: Chain) -> Phrase:
        if found := scaled(chain):
            template, rest = _SCALED[found.sign], found.rest
            first = Phrase(template, base=self.term(found.base), rate=self.term(found.rate), percent="%")
            first = bracketed(first) if rest else first
        elif is_a_share(chain):
            rate, whole, rest = self.term(chain.first), self.term(chain.rest[0][1]), chain.rest[2:]
            first = Phrase("{rate}{percent} of {whole}", rate=rate, whole=whole, percent="%")
        else:
            first, rest = self.term(chain.first), chain.rest
        return joined(
            (first, *(each for sign, term in rest for each in (_SIGNS.get(sign, sign), self.term(term))))
        )

    def _meaning(self, name: Name) -> Meaning | None:
        return None if name.key in self.own else self.system.meanings.get(bare(name.key))

    def _asks(self, node: Node) -> bool:
        match node:
            case Chain(rest=[(sign, _), *_]):
                return sign in (*COMPARISONS, "and", "or")
            case Name() if meaning := self._meaning(node):
                return (meaning.kind, True) in _HAS
        return isinstance(node, Unary) and node.operator == "not"

    def _name(self, node: Name) -> Phrase:
        if not (meaning := self._meaning(node)):
            return self.own[node.key]
        match meaning.kind:
            case Kind.ROUND:
                return Phrase("the round's number")
            case Kind.WORD:
                return Phrase("“{name}”", name=meaning.name)
            case Kind.DIE:
                return Phrase("the die “{name}”", name=meaning.name)
            case Kind.GM_BONUS:
                name = Phrase("GM's bonus")
            case Kind.MAXIMUM:
                name = Phrase("maximum {name}", name=self.system.gauges[meaning.key].name)
            case _:
                name = Phrase.verbatim(meaning.name)
        return name if node.key == bare(node.key) else Phrase("the target's {name}", name=name)

    def _figure(self, node: Node) -> Phrase:
        return self.value(node) if isinstance(node, Number) else bracketed(self.value(node))

    def _dice(self, pool: Pool) -> Phrase:
        dice, notes = joined((self._figure(pool.count), "d", self._figure(pool.faces)), ""), []
        if pool.explosion and pool.explosion.penetrating:
            notes.append(Phrase("a highest face is rolled again and added, less 1"))
        elif pool.explosion:
            notes.append(Phrase("a highest face is rolled again and added"))
        if keep := pool.keep:
            if constant(keep.amount) == 1:
                notes.append(Phrase("keep the highest") if keep.highest else Phrase("keep the lowest"))
            else:
                kept = N_("keep the {n} highest") if keep.highest else N_("keep the {n} lowest")
                notes.append(Phrase(kept, n=self._figure(keep.amount)))
        dice = joined((dice, " [", listed(notes), "]"), "") if notes else dice
        if not (test := pool.successes):
            return dice
        needed = joined((_SIGNS.get(test.comparison, test.comparison), self.term(test.threshold)))
        return Phrase("the number of dice {needed} among {dice}", needed=needed, dice=dice)

    def _call(self, call: Call) -> Phrase:
        first, *others = call.parts
        if call.function == "if":
            yes, no = map(self.term, others)
            return Phrase("{yes} if {test}, otherwise {no}", yes=yes, test=self.test(first), no=no)
        if call.function != "pick":
            return Phrase(_FUNCTIONS[call.function], parts=[self.term(each) for each in call.parts])
        meaning = self._meaning(name) if isinstance(name := _bare(first), Name) else None
        words = self.system.stats[meaning.key].words if meaning and meaning.kind is Kind.STAT else ()
        ranks = [*words, *map(str, range(len(words) + 1, len(others) + 1))]
        # A rank past the last takes the last.
        rows = (
            joined((rank, "→", self.term(others[min(n, len(others) - 1)]))) for n, rank in enumerate(ranks)
        )
        return Phrase("a value set by {what}: {rows}", what=self.term(first), rows=listed(rows))


def check_words(system: System) -> dict[str, Phrase]:
    said = ((naming.TESTED, Phrase("the tested stat")), (naming.DIFFICULTY, Phrase("the difficulty")))
    return {word: name for words, name in said for word in system.words_for(words)}


def _bare(node: Node) -> Number | Name | Pool | Unary | Chain | Call:
    return _bare(node.inner) if isinstance(node, Brackets) else node


def _is_mixed(node: Node) -> bool:
    """Whether it has an `and` or an `or` of its own, under any `not`."""
    if isinstance(node := _bare(node), Unary):
        return node.operator == "not" and _is_mixed(node.operand)
    return isinstance(node, Chain) and node.rest[0][0] in ("and", "or")
