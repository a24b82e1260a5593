"""A sheet's stats, parsed once for all the sheets that have the same."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from rulesets.homebrew import naming
from rulesets.homebrew.bounds import MAX_STEPS_OF_A_MAXIMUM, Costs
from rulesets.homebrew.dependencies import Dependencies
from rulesets.homebrew.faults import unknown
from rulesets.homebrew.parsing import parsed
from rulesets.homebrew.system import Gauge, Kind, Stat, System
from rulesets.notation.evaluation import Evaluation
from rulesets.notation.limits import PastLimit
from rulesets.notation.tree import Node, Number, Value, names_in, pools_in
from rulesets.phrases import Mistake, Phrase

_MOST_REMEMBERED = 500


@dataclass(eq=False)
class Profile:
    stats: dict[str, Node]
    # The words whose value nothing in a fight changes.
    fixed: frozenset[str]
    # Each after those that its maximum and its start read.
    gauges: tuple[Gauge, ...]
    # Those whose maximum can move.
    moving: tuple[Gauge, ...]
    # The stats that this game cannot read as the sheet has them, and why. The game's own stand in.
    faults: dict[str, Phrase]
    # By key, what cannot move: each stat before conditions add to it, and each maximum.
    bases: dict[str, Value]
    maxima: dict[str, int]
    costs: Costs
    # The steps that follow any change: the maxima that can move, and whether the fighter is out.
    upkeep: int


def profile_of(system: System, stats: Mapping[str, str]) -> Profile:
    return _profile(system, tuple(stats.items()))


def fighter_profile(system: System, stats: Mapping[str, str]) -> Profile:
    """Each name in each formula asks, and a fighter's `stats` never change, so they are not even compared."""
    if (known := system.profiles.get(id(stats))) is None:
        if len(system.profiles) > _MOST_REMEMBERED:
            system.profiles.clear()
        known = system.profiles[id(stats)] = stats, profile_of(system, stats)
    return known[1]


@lru_cache(maxsize=1024)
def _profile(system: System, written: tuple[tuple[str, str], ...]) -> Profile:
    stats = {key: stat.default for key, stat in system.stats.items()}
    own, faults = {}, {}
    for key, text in written:
        try:
            if key in stats and text != system.stats[key].text:
                own[key] = _parsed(system, system.stats[key], text)
        except Mistake as mistake:
            faults[key] = mistake.phrase
    stats |= {key: node for key, node in own.items() if isinstance(node, Number)}
    formulas = {key: node for key, node in own.items() if not isinstance(node, Number)}
    try:
        dependencies = _checked(system, stats | formulas, formulas)
        stats |= formulas
    except Mistake:  # One at a time, to know which are at fault.
        for key, node in formulas.items():
            try:
                _checked(system, stats | {key: node}, {key: node})
                stats[key] = node
            except Mistake as mistake:
                faults[key] = mistake.phrase
        dependencies = Dependencies(system, stats)
    return _measured(system, stats, dependencies, faults)


def _parsed(system: System, stat: Stat, text: str) -> Node:
    if not stat.words:
        number = None if "," in text else naming.plain_number(text)
        return parsed(system, text) if number is None else Number(number)
    words = [naming.word_for(word) for word in stat.words]
    if naming.word_for(text) not in words:
        raise Mistake(unknown(text, stat.words))
    return Number(words.index(naming.word_for(text)) + 1)


def _checked(system: System, stats: Mapping[str, Node], own: Mapping[str, Node]) -> Dependencies:
    dependencies = Dependencies(system, stats)
    if not own:
        return dependencies
    for node in own.values():
        dependencies.scope.check(node)
    if any(map(dependencies.scope.rolls_dice, system.diceless)):
        raise Mistake(Phrase("The game reads this stat where no dice can be rolled. Write it with no dice."))
    if any(map(dependencies.reads_the_target, system.targetless)):
        raise Mistake(
            Phrase("The game reads this stat where there is no target. Use the character's own names.")
        )
    for node in stats.values():
        dependencies.scope.check(node)
        dependencies.costs.of(node).check()
    for gauge in system.gauges.values():
        dependencies.costs.of(gauge.maximum).check(MAX_STEPS_OF_A_MAXIMUM)
    return dependencies


def _measured(
    system: System, stats: dict[str, Node], dependencies: Dependencies, faults: dict[str, Phrase]
) -> Profile:
    modified = {key for each in system.afflictions.values() for key in each.stats}
    modified |= {key for each in system.defences.values() for key in each.stats}
    fixed: dict[str, Value] = {
        word: each.rank for word, each in system.meanings.items() if each.kind is Kind.WORD
    }
    gauges, bases = [], {}
    for word in dependencies.costs.order:
        meaning, node = system.meanings[word], dependencies.formulas[word]
        if meaning.kind is Kind.LEVEL:
            gauges.append(system.gauges[meaning.key])
        elif (value := _fixed_value(node, fixed)) is None:
            continue
        elif meaning.kind is Kind.MAXIMUM:
            fixed[word] = max(math.floor(value), 0)
        else:
            bases[meaning.key] = value
            fixed |= {} if meaning.key in modified else {word: value}
    maxima = {each.key: int(fixed[top]) for each in gauges if (top := f"{each.word}.max") in fixed}
    moving = tuple(gauge for gauge in gauges if gauge.key not in maxima)
    costs = dependencies.costs
    upkeep = sum(costs.of(node).steps for node in (system.victory.out, *(each.maximum for each in moving)))
    return Profile(stats, frozenset(fixed), tuple(gauges), moving, faults, bases, maxima, costs, upkeep)


def _fixed_value(node: Node, fixed: Mapping[str, Value]) -> Value | None:
    if pools_in(node) or any(name.key not in fixed for name in names_in(node)):
        return None
    try:
        return Evaluation(int, fixed.__getitem__).value(node)
    except PastLimit:  # The rule that reads it will say so.
        return None
