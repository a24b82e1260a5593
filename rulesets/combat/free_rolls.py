"""`!jet` and `!test`: rolls that change nothing, at any time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from rulesets import common_events as events
from rulesets.dice import Dice, MissingFace
from rulesets.events import Event
from rulesets.fight import F, Fight, R
from rulesets.notation.results import Result, results
from rulesets.notation.roll_line import read_rolls
from rulesets.notation.tree import Node
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order
from rulesets.orders.stats import Stats
from rulesets.people import Person
from rulesets.phrases import Mistake, Phrase
from rulesets.play import Outcome, Play
from rulesets.rolls import roll
from rulesets.ruleset import Ruleset
from rulesets.text.spelling import fold, is_a_slip_for


class _NoDice(Mistake):
    pass


def roll_freely(
    game: Ruleset[F, R], camp: Fight[F, R], order: Order, dice: Dice, author: str
) -> Outcome[F, R]:
    """`author` names the roller when they play nobody. Raises Mistake where the roll passes a limit."""
    play = Play(game, camp, dice)
    fighter = play.fighters.get(order.actor or "")
    who = fighter.person if fighter else Person("", author)
    if order.targets:
        _check_each(play, order)
    elif order.dice:
        # The dice were typed in the open, so even a hidden NPC's show in full.
        result = roll(dice, Person(who.id, who.name), "test", order.dice)
        play.tell(events.RolledFreely(who, result, order.text))
    elif order.rolls:
        try:
            play.tell(events.RolledFormulas(who, _results(play, fighter, who, order.rolls)))
        except _NoDice:
            if not (fighter and order.thing):
                raise
            _check(play, fighter, order)
    elif fighter:
        _check(play, fighter, order)
    return play.outcome()


def in_public(told: Sequence[Event]) -> list[Event]:
    """All that the thread learns of a secret roll."""
    rollers = [each.who for each in told if isinstance(each, events.CheckSettled)]
    first = next(person for event in told for person in event.people())
    return [events.RolledSecretly(who) for who in rollers or [first]]


def call_for(camp: Fight[F, R], call: Order) -> Event:
    people = tuple(camp.fighters[key].person for key in call.targets)
    return events.CheckCalled(people, call.thing, None if call.secret else call.number, call.modifier)


def answering(call: Order, order: Order) -> Order | None:
    """The check that the GM called for, if this roll is it: bare, or of the same skill."""
    is_plain = not (order.dice or order.target or order.targets) and (order.thing or not order.rolls)
    if not is_plain or not order.actor or (order.thing and not is_a_slip_for(order.thing, call.thing)):
        return None
    return replace(
        order,
        verb=Verb.CHECK,
        thing=call.thing,
        number=order.number if call.number is None else call.number,
        modifier=call.modifier + order.modifier,
        secret=call.secret or order.secret,
        targets=(order.actor,),
        rolls="",
    )


def tally(told: Iterable[Event]) -> list[Event]:
    """Nothing for one character, nor where there was nothing to pass."""
    settled = [each for each in told if isinstance(each, events.CheckSettled) and each.passed is not None]
    passed = tuple(each.who for each in settled if each.passed)
    return [events.GroupChecked(passed, len(settled))] if settled[1:] else []


def _check_each(play: Play[F, R], order: Order) -> None:
    for fighter in (play.fighters[key] for key in order.targets):
        result = play.game.modified_check(play, fighter, order.thing, order.number, order.modifier)
        _note_if_lacking(play, fighter, order.thing)
        reached = None if order.number is None else result >= order.number
        play.tell(events.CheckSettled(fighter.person, result if isinstance(result, bool) else reached))
    play.events += tally(play.events)


def _check(play: Play[F, R], fighter: F, order: Order) -> None:
    game, opponent = play.game, play.fighters.get(order.target or "")
    if not order.modifier and not opponent:
        game.check(play, fighter, order.thing, order.number)
        _note_if_lacking(play, fighter, order.thing)
        return
    own = game.modified_check(play, fighter, order.thing, order.number, order.modifier)
    _note_if_lacking(play, fighter, order.thing)
    if opponent:
        theirs = game.modified_check(play, opponent, order.opposing_skill, None, 0)
        _note_if_lacking(play, opponent, order.opposing_skill)
        winner = fighter if own > theirs else opponent
        play.tell(events.ContestSettled(None if own == theirs else winner.person))


def _note_if_lacking(play: Play[F, R], fighter: F, skill: str) -> None:
    known = (*play.game.vocabulary.skills, *play.game.figure(fighter).skills)
    if fold(skill) not in map(fold, known) and not fighter.person.hidden:
        play.tell(events.NotOnSheet(fighter.person, skill))


def totals(told: Iterable[Event]) -> Iterator[tuple[Person, int]]:
    """Each free roll among these events, with who made it."""
    for event in told:
        if isinstance(event, events.RolledFreely | events.Checked):
            yield event.who, event.roll.total
        elif isinstance(event, events.RolledFormulas):
            yield from ((event.who, int(result.working.total)) for result in event.results)


def _results(play: Play[F, R], fighter: F | None, who: Person, line: str) -> tuple[Result, ...]:
    game, made = play.game, list[Result]()

    def stat(name: str) -> int | Node:
        if fighter is None or (value := game.stat(play.rules, fighter, name)) is None:
            raise Mistake(Phrase("In this game, a roll cannot read the sheet. Write the number, or !check."))
        return value

    def throw(faces: int) -> int:
        return play.dice.roll(who.id, "test", faces)

    for each in read_rolls(line, Stats(game.vocabulary, game.figure(fighter) if fighter else None)):
        try:
            made += results(each, throw, stat, hidden=who.hidden)
        except Mistake as mistake:
            # Which limit was passed would tell how high the stat is.
            if who.hidden and each.reads_sheet and not isinstance(mistake, MissingFace):
                raise Mistake(Phrase("This roll cannot be made with this sheet.")) from None
            raise
        if not made[-1].working.dice:
            raise _NoDice(
                Phrase("“{text}” names no dice. Write !roll 2d6+1, or !check for a skill.", text=line)
            )
    return tuple(made)
