"""The orders that a round has received, and those that it still waits for."""

from collections.abc import Collection, Sequence

from django.db.models import QuerySet

from campaign.locking import require_lock
from combat.models import Round, Submission
from combat.state import current_fight
from queries.prepared import prepared
from queries.remembering import remembered
from rulesets import engine, storage
from rulesets.docket import Docket
from rulesets.orders.keys import DIRECTIONS, Verb
from rulesets.orders.model import Order


@remembered("combat_submission")
def submissions_of(round_: Round) -> Sequence[Submission]:
    submissions = _submissions(round_.pk)
    for submission in submissions:
        submission.round = round_
    return submissions


@prepared
def _submissions(round_: int) -> QuerySet[Submission]:
    return Submission.objects.filter(round=round_)


def submit(
    round_: Round,
    orders: Sequence[Order],
    *,
    author: str,
    source: int | None = None,
    mistaken: Collection[str] = (),
) -> None:
    """Takes a post's orders, in place of what the same post said before. No orders withdraws it."""
    require_lock(round_.encounter.campaign)
    values = {
        "author": author[:200],
        "stored_orders": storage.dump(list[Order], list(orders), round_.game),
        "mistaken": sorted(mistaken),
    }
    before = submissions_of(round_)
    earlier = next((post for post in before if source and post.source == source), None)
    if not orders and not mistaken:
        if earlier is None:
            return
        earlier.delete()
    elif earlier:
        round_.submissions.filter(pk=earlier.pk).update(**values)
        changed = [order for order in orders if order not in earlier.orders]
        _put_after_rivals(round_, earlier.pk, changed, set(mistaken).difference(earlier.mistaken))
    else:
        submissions_of.keep(round_, [*before, round_.submissions.create(source=source, **values)])
    if round_.ready_at:
        round_.ready_at = None  # The grace period starts again.
        round_.save(update_fields=["ready_at"])


def _put_after_rivals(round_: Round, edited_pk: int, changed: Sequence[Order], mistaken: set[str]) -> None:
    """The latest edit counts: it moves past the later posts that would override it, and past no other."""
    edited, *later = round_.submissions.filter(pk__gte=edited_pk)
    fighters = mistaken | {order.actor for order in changed if order.actor}
    rivals = [
        rank
        for rank, post in enumerate(later, 1)
        if fighters & {*post.mistaken, *(order.actor for order in post.orders)}
        or any(_overrides(other, order) for other in post.orders for order in changed)
    ]
    if rivals:
        moved = [edited, *later[rivals[-1] :]]
        round_.submissions.filter(pk__in=[post.pk for post in moved]).delete()
        for post in moved:
            post.pk = None
        Submission.objects.bulk_create(moved)


def _overrides(later: Order, direction: Order) -> bool:
    """Rulings do not override each other, since each answers the next request, and wounds add up."""
    if direction.verb not in DIRECTIONS:
        return False
    if later.verb == Verb.CANCEL:
        return later.actor is None
    return (
        later.verb in DIRECTIONS
        and later.target == direction.target
        and not (later.ruling or direction.ruling or later.dice or direction.dice)
    )


def docket_of(round_: Round) -> Docket:
    return Docket.of(submission.orders for submission in submissions_of(round_))


def still_awaited(round_: Round) -> dict[str, int]:
    """Who has yet to give their orders, and how many actions each has."""
    docket, mistaken = Docket(), set[str]()
    for submission in submissions_of(round_):
        orders = submission.orders
        docket.add_post(orders)
        mistaken = (mistaken - {order.actor for order in orders}) | set(submission.mistaken)
    awaited = engine.awaited(round_.encounter.campaign.game, current_fight(round_))
    return {key: actions for key, actions in awaited.items() if key in mistaken or not docket.has_spoken(key)}
