"""A fight's state. Fields hold immutable values only, so that a shallow copy of a fighter is a whole one."""

from dataclasses import dataclass
from typing import Generic, Self, TypeVar

from rulesets.conditions import LASTING, OUT_OF_FIGHT, Condition
from rulesets.orders.model import Order, Ruling
from rulesets.people import Person
from rulesets.phrases import N_, Labelled
from rulesets.sheets import Gear, HouseRules, Sheet


class Tactic(Labelled):
    NEAREST = "nearest", N_("attacks the nearest enemy")
    WEAKEST = "weakest", N_("attacks the weakest enemy")
    LAST_ATTACKER = "last_attacker", N_("strikes back at the last attacker")
    HOLD = "hold", N_("holds its ground")


@dataclass(frozen=True)
class Entrant:
    """A character as they enter a fight, or a day of downtime."""

    person: Person
    sheet: Sheet
    side: str = ""
    npc: bool = False
    position: int = 0
    # With a tactic, a fighter is not waited for, and plays by it unless someone posts for them.
    tactic: Tactic | None = None
    conditions: tuple[Condition, ...] = ()
    nicknames: tuple[str, ...] = ()


@dataclass(frozen=True)
class LongAction:
    order: Order
    ruling: Ruling
    rounds_left: int


@dataclass(eq=False, kw_only=True)
class Fighter:
    """What fighters have in every game. A game's subclass adds its own, wounds first."""

    person: Person
    sheet: Sheet
    side: str
    npc: bool
    position: int
    tactic: Tactic | None
    nicknames: tuple[str, ...] = ()
    conditions: tuple[Condition, ...] = ()
    # Weapons are known by their place in `weapons`.
    in_hand: int | None = None
    dropped: tuple[int, ...] = ()
    held_by: str | None = None
    holding: str | None = None
    last_attacker: str | None = None
    long_action: LongAction | None = None
    # The GM's bonus or penalty to this round's attacks. None until the GM gives one.
    gm_modifier: int | None = None

    def __copy__(self) -> Self:
        """Each step of a fight copies every fighter, and the generic way is slow."""
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        return twin

    @property
    def id(self) -> str:
        return self.person.id

    @property
    def standing(self) -> bool:
        return OUT_OF_FIGHT.isdisjoint(self.conditions)

    @property
    def weapons(self) -> tuple[Gear, ...]:
        return ()

    @property
    def health(self) -> float:
        """Higher is healthier. Tactics compare it to find the weakest."""
        raise NotImplementedError

    def take_sheet(self, sheet: Sheet) -> None:
        """Starts from this sheet: on entering, and when the GM edits it. A game adds its wounds."""
        before = [weapon.name for weapon in self.weapons]
        self.sheet = sheet
        self.lose(*LASTING)
        self.conditions += sheet.conditions
        if [weapon.name for weapon in self.weapons] != before:
            self.in_hand, self.dropped = 0 if self.weapons else None, ()
            self.lose(Condition.DISARMED, Condition.SHEATHED)

    def has(self, condition: Condition) -> bool:
        return condition in self.conditions

    def gain(self, condition: Condition) -> None:
        if condition not in self.conditions:
            self.conditions += (condition,)

    def lose(self, *conditions: Condition) -> None:
        self.conditions = tuple([kept for kept in self.conditions if kept not in conditions])

    def distance_to(self, other: "Fighter") -> int:
        return abs(self.position - other.position)


F = TypeVar("F", bound=Fighter)
R = TypeVar("R", bound=HouseRules)


@dataclass(eq=False)
class Fight(Generic[F, R]):
    rules: R
    fighters: dict[str, F]
    # In the order in which they act, where the game has one.
    sides: tuple[str, ...]
    # The round under way: 0 before the first, and in downtime.
    round: int = 0
    over: bool = False
    winner: str | None = None
    # A duel that the first wound ends.
    first_blood: bool = False

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        twin.fighters = {key: fighter.__copy__() for key, fighter in self.fighters.items()}
        return twin
