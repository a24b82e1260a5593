"""A post's orders for the round: taken, replaced, withdrawn, or too late."""

from collections.abc import Sequence

from combat import deadlines
from combat.models import Encounter, Round
from combat.orders import docket_of, submit
from referee import reviews
from referee.models import Notice, Reading
from referee.orders.sitting import Author
from referee.orders.timing import crossed_the_report
from rulesets.orders.keys import ASIDES, DIRECTIONS, Verb
from rulesets.orders.model import Order, Refusal
from rulesets.spelling import fold


def is_move(order: Order | Refusal) -> bool:
    return order.verb not in ASIDES or order.verb in DIRECTIONS or order.verb == Verb.CANCEL


def in_time(author: Author, round_: Round | None, counted_in: Round | None) -> bool:
    """`counted_in` is the round that took an earlier version of the post."""
    if round_ is None or round_.frozen:
        return False
    if counted_in:  # A new take of the same round hears the post again.
        return (counted_in.encounter_id, counted_in.number) == (round_.encounter_id, round_.number)
    return not crossed_the_report(author.post, round_)


def take(author: Author, round_: Round, orders: Sequence[Order], refusals: Sequence[Refusal]) -> None:
    # A line with no known verb may be prose, and does not call off an order that was understood.
    docket = docket_of(round_)
    mistaken = {
        refusal.actor
        for refusal in refusals
        if refusal.actor in round_.start.fighters
        and (refusal.verb or not docket.has_spoken(refusal.actor or ""))
    }
    submit(
        round_, orders, author=author.name, source=author.post.remote_id, mistaken=set(filter(None, mistaken))
    )
    encounter = round_.encounter
    if encounter.paused == Encounter.Pause.SILENCE and not deadlines.a_side_is_silent(round_):
        encounter.paused = ""
        encounter.save(update_fields=["paused"])


def rule_on_draft(author: Author, round_: Round, orders: Sequence[Order], earlier: Reading) -> None:
    if fresh := [order for order in orders if order.typed not in earlier.moves]:
        author.sitting.flush()
        reviews.give_orders(round_, fresh, author.name)


def turn_away(author: Author, round_: Round) -> None:
    if round_.frozen:
        line = author.words.say(
            "Round {number} is played and waits for the GM. Post your order after its report.",
            number=round_.number,
        )
    else:
        line = author.words.say(
            "This order came before the latest report. Post it again if it stands for round {number}.",
            number=round_.number,
        )
    author.answer(line)


def note_late_edit(author: Author, earlier: Reading, moves: list[str]) -> None:
    """It changes nothing, but the GM sees it. One notice follows a post through all its edits."""
    if list(map(fold, moves)) == list(map(fold, earlier.moves)):
        return
    found = {"kind": Notice.Kind.LATE_EDIT, "post": author.post, "settled": False}
    now = {"text": "\n".join(moves)}
    first = {**now, "before": "\n".join(earlier.moves), "round": earlier.round}
    author.campaign.notices.update_or_create(**found, defaults=now, create_defaults=first)
