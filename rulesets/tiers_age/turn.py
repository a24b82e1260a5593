"""One fighter's round: the orders still to play, and the actions left to play them (TA-6 to TA-9)."""

from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from rulesets import targets
from rulesets.events import Event
from rulesets.orders.model import Order
from rulesets.tiers_age.fighter import Fighter, Scene
from rulesets.tiers_age.sheet import Stance


class Pace(IntEnum):
    """Simultaneous deeds are carried out in this order, so that none changes what another meets (TA-5)."""

    BLOW = 0
    STRUGGLE = 1
    OTHER = 2
    MOVE = 3


class Deed(NamedTuple):
    """An action that a fighter has committed. Whatever befalls them meanwhile, it is carried out."""

    carry_out: Callable[[], None]
    pace: Pace = Pace.OTHER


@dataclass
class Turn:
    scene: Scene
    fighter: Fighter
    # Everyone's turn this round, by fighter.
    turns: Mapping[str, "Turn"]
    # The standing fighters of this side as the round began, and this one's place among them.
    band: list[Fighter]
    rank: int
    left: int
    # Defences that cost no action, with `separate_defence_pool`.
    pool: int
    orders: deque[Order] = field(default_factory=deque)
    by_tactic: bool = False
    saved: int = 0
    lost_to_defence: int = 0
    acted: bool = False
    # The orders that an action has gone to. Two lines may be equal, so they are told apart by identity.
    begun: list[Order] = field(default_factory=list)
    # What committing has already told this round, so that no line comes twice.
    said: set[Event] = field(default_factory=set)
    # Committed in this instant, and still to be carried out.
    deed: Deed | None = None

    def resume_next(self, order: Order) -> None:
        """This action only prepares the order, which takes the next."""
        if not self.by_tactic:
            self.orders.appendleft(order)
            self.begun.append(order)

    def resume_when_free(self, order: Order) -> None:
        if not self.by_tactic:
            self.orders.append(order)

    def go_on_with(self, order: Order) -> None:
        """For a job of several actions. What is left of it as the round ends waits for the next (TA-11)."""
        if self.left and not (self.orders and self.orders[0].verb == order.verb):
            self.resume_next(order)

    def skip(self, order: Order) -> Deed | None:
        """Passes an order that has nothing left to do."""
        targets.pass_moot(self.scene, self.fighter, order)
        return None

    def pay_for_defence(self) -> bool:
        """A saved action goes first (TA-9); an unplayed one comes off the end of the round (TA-8)."""
        if self.saved:
            self.saved -= 1
        elif self.pool:
            self.pool -= 1
        elif self.left and self._defends_with_actions:
            self.left -= 1
            self.lost_to_defence += 1
        else:
            return False
        return True

    @property
    def _defends_with_actions(self) -> bool:
        return not self.scene.rules.separate_defence_pool and self.fighter.sheet.defence is not Stance.SAVED
