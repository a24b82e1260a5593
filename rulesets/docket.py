"""A round's orders, gathered from its posts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from rulesets.orders.keys import ASIDES, DIRECTIONS, Verb
from rulesets.orders.model import Order


@dataclass
class Docket:
    # By fighter, in the order in which they posted.
    orders: dict[str, tuple[Order, ...]] = field(default_factory=dict)
    # Each fighter's latest `!défense`, which erases nothing.
    stances: dict[str, Order] = field(default_factory=dict)
    directions: tuple[Order, ...] = ()

    @classmethod
    def of(cls, posts: Iterable[Sequence[Order]]) -> "Docket":
        docket = cls()
        for orders in posts:
            docket.add_post(orders)
        return docket

    def add_post(self, orders: Sequence[Order]) -> None:
        """A post's fighting orders replace those that the same fighter posted earlier."""
        posted: dict[str, tuple[Order, ...]] = {}
        for order in orders:
            if order.verb in DIRECTIONS:
                self.directions += (order,)
            elif order.verb == Verb.CANCEL:
                posted.pop(order.actor or "", None)
                self._cancel(order.actor)
            elif order.actor is None or order.verb in ASIDES:
                continue
            elif order.verb == Verb.DEFEND:
                self.stances[order.actor] = order
            else:
                posted[order.actor] = (*posted.get(order.actor, ()), order)
        for actor, own in posted.items():
            if self.orders.get(actor) != own:  # The same post sent twice keeps its place.
                self.orders.pop(actor, None)
                self.orders[actor] = own

    def has_spoken(self, fighter_id: str) -> bool:
        return fighter_id in self.orders or fighter_id in self.stances

    def _cancel(self, actor: str | None) -> None:
        if actor is None:
            self.directions = ()
        else:
            self.orders.pop(actor, None)
            self.stances.pop(actor, None)
