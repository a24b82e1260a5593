"""A post's orders for the round: taken, replaced, withdrawn, or too late."""

from collections.abc import Collection, Sequence

from django.utils.translation import gettext

from combat import deadlines
from combat.deadlines import LEAVING
from combat.directions import idle_lifts
from combat.models import Round
from combat.orders import docket_of, submit
from referee import reviews
from referee.models import Notice, ProcessedPost
from referee.orders.author import Author
from referee.orders.timing import crossed_the_report
from rulesets.docket import Docket
from rulesets.orders.keys import ASIDES, DIRECTIONS, Verb
from rulesets.orders.model import Order, Refusal
from rulesets.text.spelling import fold


def is_move(order: Order | Refusal) -> bool:
    return order.verb not in ASIDES or order.verb in DIRECTIONS or order.verb == Verb.CANCEL


def in_time(author: Author, round_: Round | None, counted_in: Round | None) -> bool:
    """`counted_in` is the round that took an earlier version of the post."""
    if round_ is None or round_.frozen:
        return False
    if counted_in:  # A new take of the same round hears the post again.
        return (counted_in.encounter_id, counted_in.number) == (round_.encounter_id, round_.number)
    return not crossed_the_report(author.post, round_)


def take(
    author: Author,
    round_: Round,
    orders: Sequence[Order],
    refusals: Sequence[Refusal],
    answered: Collection[str] = (),
) -> None:
    """`answered` are the lines that have had their answer, in an earlier version of the post."""
    # A line with no known verb may be prose, and does not call off an order that was understood.
    docket, orders = docket_of(round_), _without_idle_lifts(author, round_, orders, answered)
    mistaken = {
        refusal.actor
        for refusal in refusals
        if refusal.actor in round_.start.fighters
        and (refusal.verb or not docket.has_spoken(refusal.actor or ""))
    }
    submit(
        round_, orders, author=author.name, source=author.post.remote_id, mistaken=set(filter(None, mistaken))
    )
    deadlines.end_silence(round_)
    for order in (order for order in orders if order.typed not in answered):
        if order.verb == Verb.CANCEL:
            _answer_cancel(author, round_, order, docket)
        elif order.verb in LEAVING:
            _answer_leaving(author, round_)
        else:
            _answer_ruling(author, order)


def _without_idle_lifts(
    author: Author, round_: Round, orders: Sequence[Order], answered: Collection[str] = ()
) -> list[Order]:
    idle = idle_lifts(round_, orders)
    for order, cause in idle.items():
        if order.typed not in answered:
            author.refuse(order.typed, author.words.voice(cause))
    return [order for order in orders if order not in idle]


def _answer_ruling(author: Author, order: Order) -> None:
    if order.ruling and order.ruling.harms and not order.ruling.target:
        line = author.words.say(
            "Your ruling harms, and names no target, so the report will wait for your approval. "
            "Check there on whom it falls, or edit your post to add “on NAME”."
        )
        author.answer(line)
        author.await_an_edit()


def _answer_cancel(author: Author, round_: Round, order: Order, before: Docket) -> None:
    words, actor = author.words, order.actor
    if not (before.has_spoken(actor) if actor else before.directions):
        author.refuse(order.typed, gettext("There is nothing to cancel."))
    elif actor is None:
        author.answer(words.say("Your rulings, penalties and conditions for this round are cancelled."))
    elif not docket_of(round_).has_spoken(actor):  # Otherwise the same post gives the new order.
        values = {"who": author.character(actor).person, "number": round_.label}
        author.answer(words.say("The orders of {who} for round {number} are cancelled.", **values))


def _answer_leaving(author: Author, round_: Round) -> None:
    if deadlines.is_conceded(round_) and round_.deadline_at:
        line = author.words.say(
            "Noted. The round is played when the other side has answered, or on {deadline} at the latest.",
            deadline=author.words.moment(round_.deadline_at),
        )
        author.answer(line)


def rule_on_draft(author: Author, round_: Round, directions: Sequence[Order]) -> None:
    """They take the place of those that the post held before. Its fighters' orders are frozen, and stay."""
    source = author.post.remote_id
    given = round_.submissions.filter(source=source).first()
    before = given.orders if given else []
    directions = _without_idle_lifts(author, round_, directions)
    if directions != [order for order in before if order.verb in DIRECTIONS]:
        frozen = [order for order in before if order.verb not in DIRECTIONS]
        reviews.direct(round_, [*frozen, *directions], author.name, source)
        for order in (order for order in directions if order not in before):
            _answer_ruling(author, order)


def turn_away(author: Author, round_: Round) -> None:
    if round_.frozen:
        line = author.words.say(
            "Round {number} is played and waits for the GM. Post your order after its report.",
            number=round_.label,
        )
    else:
        line = author.words.say(
            "This order came before the latest report. Post it again if it stands for round {number}.",
            number=round_.label,
        )
    author.answer(line)


def note_late_edit(author: Author, earlier: ProcessedPost, moves: list[str]) -> None:
    """It changes nothing, but the GM sees it. One notice follows a post through all its edits."""
    if list(map(fold, moves)) == list(map(fold, earlier.moves)):
        return
    found = {"kind": Notice.Kind.LATE_EDIT, "post": author.post, "settled": False}
    now = {"text": "\n".join(moves)}
    first = {**now, "before": "\n".join(earlier.moves), "round": earlier.round}
    author.campaign.notices.update_or_create(**found, defaults=now, create_defaults=first)
