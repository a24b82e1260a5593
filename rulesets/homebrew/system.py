"""A game once it is checked, with its formulas parsed and its names resolved.

A name has a `word`, by which formulas ask for it, and a `key`, under which sheets store it. They are
the same until it is renamed, when it keeps its key.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING

from rulesets.homebrew.definition import Definition, Face, Reach
from rulesets.notation.tree import Node, Value

if TYPE_CHECKING:
    from rulesets.homebrew.profile import Profile
    from rulesets.homebrew.programs import Program


class Kind(Enum):
    STAT = auto()
    LEVEL = auto()
    MAXIMUM = auto()
    CONDITION = auto()
    DEFENCE = auto()
    # One of the words that a stat can be. It is worth its place in the list.
    WORD = auto()
    DIE = auto()
    ROUND = auto()
    GM_BONUS = auto()


@dataclass(frozen=True, slots=True)
class Meaning:
    """What a word means in a formula."""

    kind: Kind
    key: str
    name: str
    rank: int = 0


class Change(Enum):
    LOSE = "lose"
    GAIN = "gain"
    GIVE = "give"
    LIFT = "lift"


@dataclass(frozen=True, slots=True)
class Effect:
    change: Change
    # Of the gauge or the condition.
    key: str
    # An amount, or a length. None for a condition that lasts until it is lifted.
    size: Node | None = None
    in_days: bool = False
    on_self: bool = False

    @property
    def in_turns(self) -> bool:
        return self.change is Change.GIVE and self.size is not None and not self.in_days


@dataclass(frozen=True, slots=True)
class Roll:
    name: str
    word: str
    formula: Node


@dataclass(frozen=True, slots=True)
class Outcome:
    name: str
    when: Node | None
    says: str
    effects: tuple[Effect, ...]
    fails: bool


@dataclass(frozen=True, slots=True)
class Rule:
    rolls: tuple[Roll, ...] = ()
    outcomes: tuple[Outcome, ...] = ()
    effects: tuple[Effect, ...] = ()

    def every_effect(self) -> Iterator[Effect]:
        for outcome in self.outcomes:
            yield from outcome.effects
        yield from self.effects


@dataclass(frozen=True, slots=True)
class Amount:
    name: str
    word: str
    lowest: Node
    highest: Node


@dataclass(frozen=True, slots=True)
class Action:
    key: str
    name: str
    words: tuple[str, ...]
    reach: Reach
    rule: Rule
    cost: Mapping[str, Node]
    needs: Node | None
    cooldown: int
    per_fight: int | None
    says: str
    help: str
    technique: bool
    known_when: Node | None
    amount: Amount | None
    ruled: bool
    between_fights: bool


@dataclass(frozen=True, slots=True)
class Stat:
    key: str
    name: str
    # As the file has it, and parsed.
    text: str
    default: Node
    words: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Gauge:
    key: str
    name: str
    word: str
    maximum: Node
    start: Node | None
    vital: bool
    overflow: str | None
    wound: bool


@dataclass(frozen=True, slots=True)
class Affliction:
    """One of the game's own conditions. `Condition` is for those that all games share."""

    key: str
    name: str
    stats: Mapping[str, Value]
    blocks: bool
    each_turn: Rule | None
    each_night: Rule | None
    wound: bool


@dataclass(frozen=True, slots=True)
class Defence:
    key: str
    name: str
    words: tuple[str, ...]
    stats: Mapping[str, Value]


@dataclass(frozen=True, slots=True)
class Die:
    key: str
    name: str
    faces: tuple[Face, ...]
    # One die, with as many faces as the weights add up to.
    pool: Node

    def valued_faces(self) -> Iterator[tuple[Face, int]]:
        """A face with no value of its own is worth its place."""
        for place, face in enumerate(self.faces, 1):
            yield face, place if face.value is None else face.value

    def showing(self, thrown: int) -> tuple[Face, int]:
        """The face, and its value."""
        for face, value in self.valued_faces():
            thrown -= face.weight
            if thrown <= 0:
                return face, value
        raise ValueError(f"{self.name} has no such face")


@dataclass(frozen=True, slots=True)
class Victory:
    out: Node | None = None
    wins: Node | None = None
    rounds: int | None = None
    score: Node | None = None


@dataclass(eq=False)
class System:
    """Its tables are by key, in the order of the file. Nothing changes it once it is compiled."""

    definition: Definition
    meanings: dict[str, Meaning] = field(default_factory=dict)
    stats: dict[str, Stat] = field(default_factory=dict)
    gauges: dict[str, Gauge] = field(default_factory=dict)
    afflictions: dict[str, Affliction] = field(default_factory=dict)
    defences: dict[str, Defence] = field(default_factory=dict)
    dice: dict[str, Die] = field(default_factory=dict)
    actions: dict[str, Action] = field(default_factory=dict)
    initiative: Node | None = None
    flight: Node | None = None
    difficulty: Node | None = None
    each_turn: Rule | None = None
    rest: Rule | None = None
    active: Rule | None = None
    check: Rule | None = None
    victory: Victory = Victory()
    # The formulas that may roll no dice, and those that have no target, which a sheet must not undo.
    diceless: list[Node] = field(default_factory=list)
    targetless: list[Node] = field(default_factory=list)
    # Every word that some formula reads.
    read: set[str] = field(default_factory=set)
    # What is worked out once, by the `id` of a formula and of a sheet's stats.
    programs: dict[int, "Program"] = field(default_factory=dict, repr=False)
    profiles: dict[int, tuple[Mapping[str, str], "Profile"]] = field(default_factory=dict, repr=False)

    def words_for(self, words: tuple[str, str]) -> tuple[str, ...]:
        """One of Conteur's own names, in English and in French. The French gives way to the game's own."""
        return words[:1] if words[1] in self.meanings else words

    def rules_of_a_fight(self) -> Iterator[Rule]:
        yield from (action.rule for action in self.actions.values())
        each_turn = (self.each_turn, *(each.each_turn for each in self.afflictions.values()))
        yield from filter(None, (*each_turn, self.check))

    def effects_of_a_fight(self) -> Iterator[Effect]:
        return (effect for rule in self.rules_of_a_fight() for effect in rule.every_effect())

    def every_effect(self) -> Iterator[Effect]:
        yield from self.effects_of_a_fight()
        yield from (effect for rule in self.rules_of_a_night() for effect in rule.every_effect())

    def rules_of_a_night(self) -> Iterator[Rule]:
        yield from filter(None, (self.rest, self.active, *(a.each_night for a in self.afflictions.values())))
