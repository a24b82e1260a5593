"""The GM's rulings and conditions that a round cannot simply take as they come."""

from collections.abc import Sequence

from combat.models import Round, Submission
from combat.orders import submissions_of
from combat.state import current_fight
from rulesets.combat.status_effects import bears
from rulesets.conditions import Condition
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order
from rulesets.phrases import Phrase
from rulesets.rulings import nothing_to_lift


def harm_to_preview(round_: Round) -> list[Submission]:
    """The rulings that harm, but for those that the GM has posted, victim included, for all to read."""
    return [
        post
        for post in submissions_of(round_)
        for order in post.orders
        if order.ruling and order.ruling.harms and (post.source is None or not order.ruling.target)
    ]


def idle_lifts(round_: Round, orders: Sequence[Order]) -> dict[Order, Phrase]:
    """Each `!lift` among these that has nothing to lift, with the reason. They count as the round begins."""
    if not (lifts := [order for order in orders if order.verb == Verb.LIFT]):
        return {}
    given = [*orders, *(order for post in submissions_of(round_) for order in post.orders)]
    imposed = {(order.target, order.option) for order in given if order.verb == Verb.IMPOSE}
    fighters, idle = current_fight(round_).fighters, {}
    for order in lifts:
        fighter, condition = fighters[order.target or ""], Condition(order.option)
        if not bears(fighter, condition) and (order.target, order.option) not in imposed:
            idle[order] = nothing_to_lift(fighter.person, condition)
    return idle
