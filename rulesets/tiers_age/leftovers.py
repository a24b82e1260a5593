"""The orders that a round had no action for: they are dropped, and the report says why (TA-9)."""

from rulesets import common_events
from rulesets.events import Event
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order
from rulesets.tiers_age import action_events as events
from rulesets.tiers_age.initiative import actions, sits_out
from rulesets.tiers_age.other_actions import surrender
from rulesets.tiers_age.turn import Turn


def settle_leftovers(turn: Turn) -> None:
    """Giving up needs no action."""
    if any(order.verb == Verb.YIELD for order in turn.orders):
        surrender(turn.scene, turn.fighter)
        return
    lines: dict[str, Event] = {}
    for place, order in enumerate(turn.orders):
        if order.verb != Verb.PASS:
            lines.setdefault(order.typed, _why_dropped(turn, order, place))
    turn.scene.events += lines.values()


def _why_dropped(turn: Turn, order: Order, place: int) -> Event:
    fight, fighter = turn.scene.fight, turn.fighter
    if sits_out(fight, fighter):
        return events.TooSlow(fighter.person, order.typed)
    if not actions(fight, fighter):
        return events.UnableTo(fighter.person, order.typed)
    begun = any(order is other for other in turn.begun)
    if place < turn.lost_to_defence:
        return events.DefendedInstead(fighter.person, order.typed, begun)
    return (events.OrderCutShort if begun else common_events.OrderDropped)(fighter.person, order.typed)
