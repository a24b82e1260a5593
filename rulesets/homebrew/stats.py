"""A stat as a free roll reads it: `!jet 1d20+Force`."""

from dataclasses import replace

from rulesets.homebrew.bounds import bare
from rulesets.homebrew.fighter import Fighter
from rulesets.homebrew.profile import profile_of
from rulesets.homebrew.reckoning import modifier, read
from rulesets.homebrew.system import Kind, System
from rulesets.notation.tree import Brackets, Call, Chain, Name, Node, Number, Pool, Unary
from rulesets.phrases import Mistake, Phrase


def for_a_free_roll(system: System, fighter: Fighter, key: str) -> Node | None:
    """Its formula with every name worked out, and its dice left to roll. Raises Mistake."""
    if die := system.dice.get(key):
        raise Mistake(Phrase("“{name}” is rolled alone: !roll {name}.", name=die.name))
    if key not in system.stats:
        return None
    node = _unnamed(system, fighter, profile_of(system, fighter.stats).stats[key])
    added = modifier(system, fighter, key)
    return Chain(node, (("+", Number(added)),)) if added else node


def _unnamed(system: System, fighter: Fighter, node: Node) -> Node:
    def inner(part: Node) -> Node:
        return _unnamed(system, fighter, part)

    match node:
        case Name():
            meaning = system.meanings[bare(node.key)]
            is_rolled = meaning.kind in (Kind.STAT, Kind.DIE)
            stat = for_a_free_roll(system, fighter, meaning.key) if is_rolled else None
            return stat or Number(read(system, fighter, node))
        case Pool(keep=keep, successes=test):
            return replace(
                node,
                count=inner(node.count),
                faces=inner(node.faces),
                keep=keep and replace(keep, amount=inner(keep.amount)),
                successes=test and replace(test, threshold=inner(test.threshold)),
            )
        case Unary():
            return replace(node, operand=inner(node.operand))
        case Chain():
            return Chain(inner(node.first), tuple((sign, inner(term)) for sign, term in node.rest))
        case Call():
            return replace(node, parts=tuple(map(inner, node.parts)))
        case Brackets():
            return replace(node, inner=inner(node.inner))
    return node
