"""What a GM does to a round. `round_` is the one that they saw: if the fight has moved on, NotAllowed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from django.utils.translation import get_language, gettext

from campaign.errors import NotAllowed
from combat import retakes, review, rounds
from combat.directions import idle_lifts
from combat.models import Round
from combat.orders import submit
from combat.state import current_fight
from referee import fights, posting, progress
from referee.unit_of_work import UnitOfWork
from referee.words import reports
from rulesets.combat.amendments import Amendment
from rulesets.orders.comments import without_comment
from rulesets.orders.keys import ASIDES, DIRECTIONS, Verb
from rulesets.orders.model import Order
from rulesets.orders.stage import Speaker
from rulesets.reading import Reader


@contextmanager
def _current(seen: Round) -> Iterator[tuple[UnitOfWork, Round]]:
    with fights.working_on(seen.encounter) as work:
        yield work, fights.current_round(seen.encounter, seen)


def read_orders(round_: Round, text: str, language: str) -> tuple[Order, ...]:
    """Reads what the GM types in the admin as if they had posted it."""
    campaign, fight = round_.encounter.campaign, current_fight(round_)
    reading = Reader(campaign.game, fight.rules, fight, lists=campaign.lists).read(text, Speaker(gm=True))
    if reading.refusals:
        raise NotAllowed(" ".join(campaign.voice(language)(refusal.cause) for refusal in reading.refusals))
    if not reading.orders or any(
        order.verb in ASIDES - DIRECTIONS - {Verb.CANCEL} for order in reading.orders
    ):
        raise NotAllowed(gettext("Write a fighter's order, as in “!Goblin: attack Aldric”."))
    # A report may quote a fighter's order, and the GM's comment was not written for the thread.
    return tuple(
        replace(order, typed=without_comment(order.typed).strip()) if order.actor else order
        for order in reading.orders
    )


def give_orders(round_: Round, orders: Sequence[Order], author: str) -> None:
    """Fighters' orders while the round is open; rulings, penalties and conditions until it is approved."""
    with _current(round_) as (_, current):
        if idle := idle_lifts(current, orders):
            raise NotAllowed(" ".join(map(current.encounter.campaign.voice(get_language()), idle.values())))
        if not current.frozen:
            submit(current, orders, author=author)
            return
        if any(order.verb not in DIRECTIONS for order in orders):
            raise NotAllowed(gettext("This round's orders are frozen. Reopen it to change them."))
        direct(current, orders, author)


def direct(round_: Round, orders: Sequence[Order], author: str, source: int | None = None) -> None:
    """On a draft. `source` is the number of the post that gives them."""
    with _current(round_) as (work, current):
        awaited_ruling = current.status == Round.Status.RULING
        review.direct(current, orders, author, source)
        if awaited_ruling and not rounds.needs_the_gm(current):
            progress.publish(work, current, author)


def take_back(round_: Round, submission_id: int) -> None:
    """Withdraws what the GM gave by a form. From a draft, only rulings, penalties and conditions."""
    with _current(round_) as (_, current):
        given = current.submissions.filter(pk=submission_id, source=None).first()
        if given is None:
            raise NotAllowed(gettext("The fight has moved on since. Look at it again."))
        if current.frozen and any(order.verb not in DIRECTIONS for order in given.orders):
            raise NotAllowed(gettext("This round's orders are frozen. Reopen it to change them."))
        given.delete()
        if current.frozen:
            review.redraft(current)


def hold(round_: Round) -> None:
    """Keeps the report for the GM's approval, even once its last ruling is given."""
    with _current(round_) as (_, current):
        review.hold(current)


def narrate(round_: Round, text: str) -> None:
    with _current(round_) as (_, current):
        review.narrate(current, text)


def amend(round_: Round, amendments: Sequence[Amendment]) -> None:
    with _current(round_) as (_, current):
        review.amend(current, amendments)


def approve(round_: Round, author: str) -> bool:
    """False if a sheet has changed the story since the draft: the GM is to look at the new one."""
    with _current(round_) as (work, current):
        review.require_draft(current)
        if rounds.is_stale(current):
            seen = (current.events, reports.round_report(current))
            review.redraft(current)
            if (current.events, reports.round_report(current)) != seen:
                return False
        if current.status == Round.Status.RULING:
            raise NotAllowed(gettext("This round needs a ruling first."))
        progress.publish(work, current, author)
        return True


def reopen(round_: Round, *, reason: str = "", keep_orders: bool = False) -> None:
    with _current(round_) as (work, current):
        again = retakes.reopen(current, keep_orders=keep_orders)
        cause = work.words.say("The GM has round {number} played again, with new dice.", number=again.label)
        work.post(posting.thread_of(current.encounter), reports.correction(again, cause, reason), opens=again)
