"""The orders that a round has received, and those that it still waits for."""

from collections.abc import Collection, Sequence

from combat.models import Round, Submission
from combat.state import current_fight
from rulesets import engine, storage
from rulesets.docket import Docket
from rulesets.orders.model import Order


def submit(
    round_: Round,
    orders: Sequence[Order],
    *,
    author: str,
    source: int | None = None,
    mistaken: Collection[str] = (),
) -> None:
    """Takes a post's orders, in place of what the same post said before. No orders withdraws it.

    `deadlines.schedule` is to be called once all the posts at hand are in.
    """
    values = {
        "author": author[:200],
        "stored_orders": storage.dump(list[Order], list(orders)),
        "mistaken": sorted(mistaken),
    }
    same_post = round_.submissions.filter(source=source) if source else round_.submissions.none()
    if not orders and not mistaken:
        if not same_post.delete()[0]:
            return
    elif not same_post.update(**values):
        Submission.objects.create(round=round_, source=source, **values)
    round_.ready_at = None  # The grace period starts again.
    round_.save(update_fields=["ready_at"])


def docket_of(round_: Round) -> Docket:
    return Docket.of(submission.orders for submission in round_.submissions.all())


def still_awaited(round_: Round) -> dict[str, int]:
    """Who has yet to give their orders, and how many actions each has."""
    docket, mistaken = Docket(), set[str]()
    for submission in round_.submissions.all():
        orders = submission.orders
        docket.add_post(orders)
        mistaken = (mistaken - {order.actor for order in orders}) | set(submission.mistaken)
    awaited = engine.awaited(round_.encounter.campaign.game, current_fight(round_))
    return {key: actions for key, actions in awaited.items() if key in mistaken or not docket.has_spoken(key)}
