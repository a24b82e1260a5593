"""Works out formulas for an actor and a target, keeping the sums that reports show."""

import math
from collections.abc import Callable
from fractions import Fraction

from rulesets.homebrew.definition import Face
from rulesets.homebrew.fighter import Fighter
from rulesets.homebrew.profile import fighter_profile
from rulesets.homebrew.programs import Program, program
from rulesets.homebrew.system import Die, Gauge, Kind, Meaning, System
from rulesets.notation import limits
from rulesets.notation.results import Piece, Recorder, Working
from rulesets.notation.tree import Chain, Name, Node, Number, Pool, Value, names_in

_MOST_PROGRAMS = 20_000
_MOST_DROPPED_SHOWN = 60
_NUMBERS = (int, Fraction)


def _no_dice(faces: int) -> int:
    raise limits.PastLimit("no_dice")


class Reckoning(Recorder):
    """The formulas of one rule, which share its limits. It raises PastLimit, and is then spent."""

    steps = _throws = _depth = 0
    read_a_secret = _in_a_stat = False
    # The sums being written down: what is done, and the text since.
    pieces: list[Piece]
    text = ""
    # The rolls that read a hidden sheet and no dice, and so were not told.
    _secrets: tuple[str, ...] = ()

    def __init__(
        self,
        system: System,
        actor: Fighter,
        target: Fighter | None = None,
        throw: Callable[[int], int] = _no_dice,
    ) -> None:
        self._system, self._throw, self._actor, self._target = system, throw, actor, target or actor
        self._profile = fighter_profile(system, actor.stats)
        self._their_profile = fighter_profile(system, target.stats) if target else self._profile
        self._values, self._pools, self._dice, self._dropped = {}, {}, [], []
        # The rule's own words: its rolls, the amount, what a check reads.
        self.given: dict[str, Value | Node] = {}
        # The game's own dice that were rolled, until the caller has told them.
        self.shown: list[tuple[Die, Face]] = []

    def value(self, node: Node) -> Value:
        made = self._program(node)
        self._depth += made.depth
        value = self._values[id(node)] = made.quiet(self)
        self._depth -= made.depth
        return value

    @property
    def upkeep(self) -> int:
        return self._profile.upkeep + self._their_profile.upkeep

    def holds(self, test: Node) -> bool:
        return bool(self._program(test).quiet(self))

    def worked(self, node: Node, word: str = "") -> tuple[Value, Working]:
        """With a `word`, later formulas can read the result by it."""
        made = self._program(node)
        self.pieces, self.text, self._dice, self._dropped = [], "", [], []
        self.read_a_secret = self._actor.person.hidden
        value = made.shown(self)
        if self.text:
            self.pieces.append((self.text, ""))
        total = int(value) if value.denominator == 1 else round(float(value), 2)
        dropped = tuple(self._dropped[:_MOST_DROPPED_SHOWN]) if self._dropped else ()
        if word:
            self.given[word] = value
            if self.read_a_secret and not self._dice:
                self._secrets += (word,)
        return value, Working(total, tuple(self._dice), tuple(self.pieces), dropped, self.read_a_secret)

    def _program(self, node: Node) -> Program:
        programs = self._system.programs
        if (made := programs.get(id(node))) is None:
            if len(programs) > _MOST_PROGRAMS:
                programs.clear()
            made = programs[id(node)] = program(self._system, node)
        self.steps += made.steps
        if self.steps > limits.MAX_STEPS or self._depth + made.depth > limits.MAX_DEPTH:
            raise limits.PastLimit("steps")
        return made

    # What programs call

    def hides(self, word: str) -> bool:
        return word in self.given and not self._in_a_stat

    def label(self, name: Name) -> str:
        given = self.given.get(name.key)
        tested = names_in(given) if isinstance(given, Chain) else []
        return (*tested, name)[0].typed

    def own(self, word: str) -> Value:
        given = self.given[word]
        if word in self._secrets:
            self.read_a_secret = True
        return given if isinstance(given, _NUMBERS) else self._within(given, theirs=False)

    def stat(self, key: str, theirs: bool) -> Value:
        owner = self._target if theirs else self._actor
        if owner.person.hidden:
            self.read_a_secret = True
        profile = self._their_profile if theirs else self._profile
        if (value := profile.bases.get(key)) is None:
            value = self._within(profile.stats[key], theirs=theirs)
        return value + modifier(self._system, owner, key) if owner.afflictions or owner.defence else value

    def has(self, key: str, theirs: bool) -> int:
        return 0 if (self._target if theirs else self._actor).lasting(key) is None else 1

    def meant(self, meaning: Meaning, theirs: bool) -> Value:
        owner, kind, key = self._target if theirs else self._actor, meaning.kind, meaning.key
        if kind is Kind.CONDITION:
            return self.has(key, theirs)
        if kind is Kind.STAT:
            return self.stat(key, theirs)
        if kind in (Kind.LEVEL, Kind.MAXIMUM):
            self.read_a_secret |= owner.person.hidden
            gauge = self._system.gauges[key]
            return owner.levels.get(key, 0) if kind is Kind.LEVEL else maximum(self._system, owner, gauge)
        if kind is Kind.DIE:
            return self._own_die(self._system.dice[key])
        if kind is Kind.DEFENCE:
            return int(owner.defence == key)
        if kind is Kind.GM_BONUS:
            return owner.gm_modifier or 0
        return owner.round if kind is Kind.ROUND else meaning.rank

    def plain_dice(self, count: int, faces: int, notation: str) -> list[int]:
        self._throws += count
        if self._throws > limits.MAX_THROWS:
            raise limits.PastLimit("throws")
        self._dice.append(notation)
        return [self._throw(faces)] if count == 1 else [self._throw(faces) for _ in range(count)]

    def pool(self, pool: Pool, *, shown: bool, bare: bool) -> int:
        total = self.roll(pool).total
        if shown:
            self.text += self._faces(pool, bare=bare)
        return total

    def _own_die(self, die: Die) -> int:
        noted = len(self._dice)
        face, value = die.showing(self.amount(die.pool))
        del self._dice[noted:]
        self.shown.append((die, face))
        return value

    def _within(self, node: Node, *, theirs: bool) -> Value:
        """A stat's formula speaks of its owner, whose target is the other one."""
        in_a_stat, self._in_a_stat = self._in_a_stat, True
        if theirs:
            self._swap()
        value = self.value(node)
        if theirs:
            self._swap()
        self._in_a_stat = in_a_stat
        return value

    def _swap(self) -> None:
        self._actor, self._target = self._target, self._actor
        self._profile, self._their_profile = self._their_profile, self._profile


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
    if (top := fighter_profile(system, fighter.stats).maxima.get(gauge.key)) is not None:
        return top
    return min(max(math.floor(read_or_limit(system, fighter, gauge.maximum)), 0), limits.MAX_NUMBER)
