"""Works out formulas for an actor and a target, keeping the sums that reports show."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction

from rulesets.homebrew.bounds import bare, chooses
from rulesets.homebrew.definition import Face
from rulesets.homebrew.fighter import Fighter
from rulesets.homebrew.profile import profile_of
from rulesets.homebrew.system import Die, Gauge, Kind, System
from rulesets.notation import limits
from rulesets.notation.results import Piece, Recorder, Working
from rulesets.notation.tree import Call, Chain, Name, Node, Number, Value, pools_in


def _no_dice(faces: int) -> int:
    raise limits.PastLimit("no_dice")


class Reckoning(Recorder):
    """The formulas of one rule, which share its limits. Raises PastLimit."""

    def __init__(
        self,
        system: System,
        actor: Fighter,
        target: Fighter | None = None,
        throw: Callable[[int], int] = _no_dice,
    ) -> None:
        super().__init__(throw, lambda word: 0)
        self._system, self._actor, self._target = system, actor, target or actor
        # The rule's own words: its rolls, the amount, what a check reads.
        self.given: dict[str, Value | Node] = {}
        # The game's own dice that were rolled, until the caller has told them.
        self.shown: list[tuple[Die, Face]] = []
        self._in_a_stat = self.read_a_secret = False
        # The rolls that read a hidden sheet and no dice, and so were not told.
        self._secrets: set[str] = set()

    def worked(self, node: Node, word: str = "") -> tuple[Value, Working]:
        """With a `word`, later formulas can read the result by it."""
        self.read_a_secret = False
        if isinstance(node, Number):
            value = node.value
            working = Working(_shown(value))
        else:
            value = self.record(node)
            working = self.sums(node, _shown(value), hidden=self.read_a_secret)
        if word:
            self.given[word] = value
            if working.hidden and not working.dice:
                self._secrets.add(word)
        return value, working

    def named(self, name: Name) -> Value:
        word, actor, target = name.key, self._actor, self._target
        if word in self.given and not self._in_a_stat:
            given = self.given[word]
            self.read_a_secret |= word in self._secrets
            return given if isinstance(given, int | Fraction) else self._within(given, actor, target)
        if word not in self._system.meanings:
            word, actor, target = word[len("target.") :], target, actor
        meaning = self._system.meanings[word]
        kind, key = meaning.kind, meaning.key
        if actor.person.hidden and kind in (Kind.STAT, Kind.LEVEL, Kind.MAXIMUM):
            self.read_a_secret = True
        if kind is Kind.STAT:
            node = profile_of(self._system, actor.stats).stats[key]
            value = node.value if isinstance(node, Number) else self._within(node, actor, target)
            return value + modifier(self._system, actor, key) if actor.afflictions or actor.defence else value
        if kind is Kind.CONDITION:
            return int(actor.lasting(key) is not None)
        if kind is Kind.LEVEL:
            return actor.levels.get(key, 0)
        if kind is Kind.MAXIMUM:
            return maximum(self._system, actor, self._system.gauges[key])
        if kind is Kind.DIE:
            return self.throw_die(self._system.dice[key])
        if kind is Kind.DEFENCE:
            return int(actor.defence == key)
        if kind is Kind.GM_BONUS:
            return actor.gm_modifier or 0
        return actor.round if kind is Kind.ROUND else meaning.rank

    def throw_die(self, die: Die) -> int:
        noted = len(self._dice)
        face, value = die.showing(self.amount(die.pool))
        del self._dice[noted:]
        self.shown.append((die, face))
        return value

    def _within(self, node: Node, actor: Fighter, target: Fighter) -> Value:
        """A stat's formula speaks of its owner, whose target is the other one."""
        before = self._actor, self._target, self._in_a_stat
        self._actor, self._target, self._in_a_stat = actor, target, True
        try:
            return self.value(node)
        finally:
            self._actor, self._target, self._in_a_stat = before

    def label(self, name: Name) -> str:
        meaning = self._system.meanings.get(bare(name.key))
        return meaning.name if meaning and name.key not in self.given else name.typed.replace("_", " ")

    def pieces(self, node: Node, *, alone: bool = False) -> Iterator[Piece]:
        if isinstance(node, Chain) and node.rest[0][0] in ("+", "-"):
            return self._terms(node)
        if isinstance(node, Call) and chooses(node):
            return self._choice(node, alone=alone)
        return super().pieces(node, alone=alone)

    def _terms(self, node: Chain) -> Iterator[Piece]:
        """A name that is worth 0 is left out, and one below 0 turns its sign."""
        yield from self.pieces(node.first)
        for sign, term in node.rest:
            if not isinstance(term, Name):
                yield (" + " if sign == "+" else " − "), ""
                yield from self.pieces(term)
            elif value := self._values[id(term)]:
                yield (
                    f" {'+' if (sign == '+') == (value > 0) else '−'} {_shown(max(value, -value))}",
                    self.label(term),
                )

    def _choice(self, node: Call, *, alone: bool) -> Iterator[Piece]:
        """The part that was chosen, after the dice that chose it."""
        test, *parts = node.parts
        chosen = next((part for part in parts if id(part) in self._values), parts[0])
        rolled = bool(pools_in(test))
        enclosed = not alone and (rolled or isinstance(chosen, Chain))
        yield "(" * enclosed, ""
        if rolled:
            yield from self.pieces(test, alone=True)
            yield " → ", ""
        yield from self.pieces(chosen, alone=alone or enclosed)
        yield ")" * enclosed, ""


def _shown(value: Value) -> int | float:
    return int(value) if value.denominator == 1 else round(float(value), 2)


def modifier(system: System, fighter: Fighter, stat: str) -> Value:
    """What conditions and the standing defence add to it."""
    total: Value = 0
    for each in fighter.afflictions:
        if affliction := system.afflictions.get(each.key):
            total += affliction.stats.get(stat, 0)
    if defence := system.defences.get(fighter.defence or ""):
        total += defence.stats.get(stat, 0)
    return total


def read(system: System, fighter: Fighter, node: Node, given: dict[str, Value] | None = None) -> Value:
    """A formula with no dice and no target. Raises PastLimit."""
    if isinstance(node, Number):
        return node.value
    reckoning = Reckoning(system, fighter)
    reckoning.given.update(given or {})
    return reckoning.value(node)


def read_or_limit(system: System, fighter: Fighter, node: Node) -> Value:
    """For what every page asks, which cannot wait for a GM: past the limit, it is the limit."""
    try:
        return read(system, fighter, node)
    except limits.PastLimit:
        return limits.MAX_NUMBER


def maximum(system: System, fighter: Fighter, gauge: Gauge) -> int:
    if gauge.key in fighter.sheet.maxima:
        return fighter.sheet.maxima[gauge.key]
    profile = profile_of(system, fighter.stats)
    if gauge.key in profile.maxima:
        return profile.maxima[gauge.key]
    top = min(max(math.floor(read_or_limit(system, fighter, gauge.maximum)), 0), limits.MAX_NUMBER)
    if f"{gauge.word}.max" in profile.fixed and not fighter.sheet.maxima:
        profile.maxima[gauge.key] = top
    return top
