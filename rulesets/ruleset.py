"""What a game supplies. `rulesets.engine` plays any subclass; docs/rulesets.md walks through writing one."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic

from rulesets import common_events
from rulesets.conditions import LASTING, Condition
from rulesets.docket import Docket
from rulesets.events import Event, events_in
from rulesets.fight import F, Fight, R
from rulesets.formulas import Formula
from rulesets.orders.model import Order
from rulesets.orders.stage import Figure, Vocabulary
from rulesets.phrases import Labelled, Phrase
from rulesets.play import Play
from rulesets.rolls import Roll
from rulesets.sheets import Sheet


class Ruleset(ABC, Generic[F, R]):
    key: ClassVar[str]
    name: ClassVar[str]
    vocabulary: ClassVar[Vocabulary]
    sheet_type: ClassVar[type[Sheet]]
    rules_type: type[R]
    fighter_type: type[F]
    # The game's own events by kind, from `events_in`, and the reasons that its rolls give for modifiers.
    own_events: ClassVar[Mapping[str, type[Event]]] = {}
    reasons: ClassVar[Sequence[Labelled]] = ()
    # The purposes of its dice, by which a scenario scripts them.
    purposes: ClassVar[frozenset[str]] = frozenset()
    # Distances are metres unless the game counts paces.
    in_paces: ClassVar[bool] = False

    def __init__(self) -> None:
        self.events = events_in(common_events) | dict(self.own_events)

    # The fight

    def begin(self, play: Play[F, R], first: str | None) -> None:
        """Settles what comes before round 1. `first` is the side that the GM lets start."""

    def open_round(self, play: Play[F, R]) -> None:
        """Plays what the start of a round decides, before any order is asked for."""

    @abstractmethod
    def actions(self, fight: Fight[F, R], fighter: F) -> int:
        """How many actions a standing fighter can order this round. Nobody waits for one with none."""

    @abstractmethod
    def play_round(self, play: Play[F, R], docket: Docket) -> None: ...

    def objection(self, rules: R, fighter: F, order: Order) -> Phrase | None:
        """Why this order can never be played, if so. It is asked as the post is read."""
        return None

    # Downtime

    def tend(self, play: Play[F, R], healer: F, order: Order) -> None:
        """Plays `!soigne` or `!utilise` outside a fight."""

    def spend_night(self, play: Play[F, R], sleeper: F, *, active: bool) -> None:
        """Plays the end of a day of rest or of activity. It tells nothing if there is nothing to roll."""

    # What the GM's rulings do

    @abstractmethod
    def test(self, play: Play[F, R], fighter: F, skill: str, modifier: int = 0) -> Roll: ...

    @abstractmethod
    def harm(self, play: Play[F, R], source: F, target: F, damage: Formula) -> None: ...

    @abstractmethod
    def heal(self, play: Play[F, R], source: F, target: F, amount: Formula) -> None: ...

    def impose(self, play: Play[F, R], fighter: F, condition: Condition) -> None:
        if condition is Condition.HELD and (holder := play.ground.nearest_enemy(fighter)):
            play.hold(holder, fighter)
        elif condition in (Condition.DISARMED, Condition.SHEATHED) and fighter.in_hand is not None:
            if condition is Condition.DISARMED:
                fighter.dropped += (fighter.in_hand,)
            fighter.in_hand = None
        play.gain(fighter, condition)

    def lift(self, play: Play[F, R], fighter: F, condition: Condition) -> None:
        if (
            condition in (Condition.DISARMED, Condition.SHEATHED)
            and fighter.has(condition)
            and fighter.weapons
        ):
            fighter.in_hand = fighter.dropped[-1] if fighter.dropped else 0
            fighter.dropped = fighter.dropped[:-1]
        play.lose(fighter, condition)

    def on_release(self, fighter: F) -> None:
        """Ends whatever lasts only as long as a hold on this fighter."""

    # How a fighter is seen

    def figure(self, fighter: F) -> Figure:
        weapons = tuple(weapon.name for weapon in fighter.weapons)
        return Figure(fighter.person, fighter.side, fighter.standing, fighter.nicknames, weapons)

    def sheet_of(self, fighter: F) -> Sheet:
        """The sheet that the fighter would leave the fight with."""
        lasting = tuple(condition for condition in LASTING if fighter.has(condition))
        return fighter.sheet.model_copy(update={"conditions": lasting})

    @abstractmethod
    def wounds(self, fighter: F, *, in_figures: bool) -> list[Phrase]:
        """The fighter's health for a report: in figures, or in words that give nothing away."""

    def is_maimed(self, fighter: F) -> bool:
        """Whether this fight gave the fighter a wound that a GM would want to look at."""
        return False

    def summary(self, fighter: F) -> dict[str, Any]:
        """The game's own keys in `conteur simulate --json`."""
        return {}


AnyRuleset = Ruleset[Any, Any]
