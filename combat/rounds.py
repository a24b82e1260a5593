"""Resolving a round: first as a draft, which touches nothing, then for good."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from campaign.locking import require_lock
from campaign.models import Entry
from combat import deadlines, ending
from combat.directions import harm_to_preview
from combat.history import record
from combat.models import Encounter, Round, Submission
from combat.models.encounter import cast_of
from combat.orders import docket_of, still_awaited, submissions_of
from combat.shelf import unshelve
from combat.sparing import sparing_amendments
from combat.state import current_fight
from queries.prepared import prepared
from rulesets import storage
from rulesets.combat.takes import Take, play_take
from rulesets.dice import Die
from rulesets.fight import Fight
from rulesets.play import Request


def freeze(round_: Round, seed_number: int | None = None) -> None:
    """Takes no more orders, and drafts the round."""
    _note_the_silent(round_)
    draft(round_, seed_number)


def play(round_: Round) -> bool:
    """Freezes it. True if it needs no review: the caller then commits it, which saves the draft."""
    _note_the_silent(round_)
    _work_out(round_, None)
    if needs_the_gm(round_):
        round_.save()
        return False
    return True


def _note_the_silent(round_: Round) -> None:
    """They follow their player's tactic, if any."""
    silent = deadlines.awaited_characters(round_, still_awaited(round_))
    # Whoever only failed to change their orders plays the earlier ones.
    given = docket_of(round_).orders
    round_.silent = {each.key: each.fallback_tactic for each in silent if each.key not in given}


def take_of(round_: Round, start: Fight[Any, Any]) -> Take:
    posts = tuple(tuple(post.orders) for post in submissions_of(round_)) if round_.number else ()
    first = round_.encounter.first_side or None
    return Take(round_.number, round_.take, start, posts, tuple(round_.amendments), first)


def draft(round_: Round, seed_number: int | None = None) -> None:
    """Drafting again, with a further ruling or amendment, keeps the dice.

    Any other die comes from the seed in force, unless `seed_number` names an earlier one.
    """
    _work_out(round_, seed_number)
    round_.save()


def _work_out(round_: Round, seed_number: int | None) -> None:
    encounter, game = round_.encounter, round_.game
    require_lock(encounter.campaign)
    fight = current_fight(round_)
    seeds = encounter.seeds[:seed_number]
    rolled = {**{die.label: round_.seed_number for die in round_.dice}, **round_.kept_dice}
    earlier = {label: number for label, number in rolled.items() if number < len(seeds)}
    kept = {label: seeds[number - 1] for label, number in earlier.items()}
    outcome, dice = play_take(game, take_of(round_, fight), seeds[-1], kept)
    round_.seed_number, round_.kept_dice = len(seeds), earlier
    round_.stored_start = storage.dump_fight(game, fight)
    round_.stored_end = storage.dump_fight(game, outcome.fight)
    round_.stored_events = storage.dump_events(outcome.events, game)
    round_.stored_dice = storage.dump(list[Die], dice, game)
    round_.stored_requests = storage.dump(list[Request], list(outcome.requests), game)
    round_.status, round_.wake_at = Round.Status.RULING if outcome.requests else Round.Status.HELD, None


def is_stale(round_: Round) -> bool:
    """Whether a sheet or the cast has changed since the draft."""
    now = storage.dump_fight(round_.game, current_fight(round_))
    # An earlier release may have stored the same fight with fewer fields.
    return now != round_.stored_start and now != storage.dump_fight(round_.game, round_.start)


def needs_the_gm(round_: Round) -> bool:
    encounter = round_.encounter
    if (
        round_.hold
        or round_.status == Round.Status.RULING
        or (encounter.campaign.review and not encounter.duel)
    ):
        return True
    return bool(gravely_struck(round_) or harm_to_preview(round_))


def gravely_struck(round_: Round) -> list[str]:
    """The names of the players' characters whom the draft kills or maims."""
    if round_.encounter.without_consequence:
        return []
    game, before = round_.game, round_.start.fighters
    return [
        fighter.person.name
        for key, fighter in round_.end.fighters.items()
        if not fighter.npc and sparing_amendments(game, before[key], fighter)
    ]


def commit(round_: Round, author: str = "") -> Round | None:
    """Writes a fresh draft to the log and the sheets. Returns the next round, unless the fight is over."""
    encounter, fight, game = round_.encounter, round_.end, round_.game
    cast = encounter.cast()
    kind = Entry.Kind.ROUND if round_.number else Entry.Kind.FIGHT_STARTED
    sheets = {
        each.character: None
        if encounter.without_consequence
        else game.sheet_of(fight.fighters[each.character.key])
        for each in cast
    }
    round_.entry = record(encounter, kind, sheets, round_.events, author=author, text=round_.narration)
    cast_of.keep(encounter, cast)
    round_.status = Round.Status.RESOLVED
    round_.save()
    if fight.over:
        ending.end(encounter)
        return None
    return open_round(encounter, fight)


def open_round(encounter: Encounter, fight: Fight[Any, Any], kept: Iterable[Submission] = ()) -> Round:
    """A round that was tried before gets a new take, and so new dice. It starts with the `kept` orders."""
    require_lock(encounter.campaign)
    game = encounter.campaign.game.under(fight.rules)
    round_ = Round(
        encounter=encounter,
        number=fight.round,
        take=len(_takes(encounter.pk, fight.round)) + 1,
        turn=str(game.turn(fight) or ""),
        stored_start=storage.dump_fight(game, fight),
        **unshelve(encounter, fight.round),
    )
    posts = [
        Submission(round=round_, source=each.source, author=each.author, stored_orders=each.stored_orders)
        for each in kept
    ]
    # Its times are set now, since the post that opens it gives its deadline.
    if posts:
        round_.save()
        Submission.objects.bulk_create(posts)
        deadlines.schedule(round_)
    else:
        submissions_of.keep(round_, [])
        deadlines.set_times(round_)
        round_.save()
    return round_


@prepared
def _takes(encounter: int, number: int) -> QuerySet[Round, int]:
    return Round.objects.filter(encounter=encounter, number=number).values_list("take", flat=True)
