"""Actions that nobody gets to play."""

from collections.abc import Iterator
from copy import copy

from rulesets.homebrew import actions
from rulesets.homebrew.fighter import Battle, Fighter
from rulesets.homebrew.system import Action, System
from rulesets.homebrew.trials.action_odds import usual_amount
from rulesets.homebrew.trials.cases import cases
from rulesets.homebrew.trials.fights import Fights
from rulesets.homebrew.trials.findings import Certainty, Finding
from rulesets.homebrew.trials.outcomes import own_words
from rulesets.homebrew.trials.readings import Readings
from rulesets.homebrew.trials.spans import span_of
from rulesets.homebrew.trials.subjects import Subject
from rulesets.homebrew.trials.timing import TimeUsed, stop_past
from rulesets.notation.limits import PastLimit
from rulesets.notation.tree import Chain, Name, Node, Number
from rulesets.phrases import Phrase


def never_played(
    system: System, subject: Subject, action: Action, start: Battle, fights: Fights, time_used: TimeUsed
) -> Finding | None:
    """A technique that none of these sheets has is no fault. Raises OutOfTime."""
    if why := _obstacle(system, subject, action, Readings(system)):
        return Finding(Certainty.CERTAIN, subject.part, Phrase("Nobody can ever use it: {why}.", why=why))
    users = [start.fighters[key] for key in subject.actors]
    if action.name in fights.played or not users:
        return None
    causes = []
    for user in users:
        stop_past(time_used)
        causes.append(_obstacle(system, subject, action, Readings(system, (user, user))))
    if all(causes):
        words = Phrase("None of them can ever use it: {why}.", why=causes[0])
        return Finding(Certainty.THESE_SHEETS, subject.part, words)
    if not fights.runs or action.between_fights:
        return None
    for moment in fights.moments:
        stop_past(time_used)
        try:
            if any(_can_play(system, moment.fighters[user.id], action) for user in users):
                return None
        except PastLimit as past:
            words = Phrase("Its cost or its requirement passes a limit. {cause}", cause=past.phrase)
            return Finding(Certainty.THESE_SHEETS, subject.part, words)
    words = Phrase("In these fights, nobody came to meet its cost and its requirement.")
    return Finding(Certainty.SAMPLE, subject.part, words)


def _can_play(system: System, fighter: Fighter, action: Action) -> bool:
    """In the round that follows this moment."""
    (later := copy(fighter)).round += 1
    allowed = actions.amounts(system, later, action)
    amounts = {usual_amount(system, later, action), *allowed[:1], *allowed[-1:]}
    return later.standing and not all(actions.hindrance(system, later, action, each) for each in amounts)


def _obstacle(system: System, subject: Subject, action: Action, readings: Readings) -> Phrase | None:
    if action.per_fight == 0:
        return Phrase("it is allowed 0 times a fight")
    amount = action.amount
    if amount and max(span_of(amount.lowest, readings).low, 0) > span_of(amount.highest, readings).high:
        return Phrase("its lowest amount is above its highest")
    named, tests = own_words(subject, readings), list(_tests(system, action))
    for test, why in tests:
        if cases([test], named) == [(False,)]:
            return why
    together = cases([test for test, _ in tests], named)
    if together is not None and not any(map(all, together)):
        return Phrase("its cost and its requirement cannot be met together")
    return None


def _tests(system: System, action: Action) -> Iterator[tuple[Node, Phrase]]:
    if action.needs:
        yield action.needs, Phrase("its requirement cannot be met")
    for key, cost in action.cost.items():
        gauge = system.gauges[key]
        # A cost is rounded down.
        above = Chain(Name(gauge.word), (("+", Number(1)),))
        yield (
            Chain(cost, (("<", above),)),
            Phrase("it costs more {gauge} than one can have", gauge=gauge.name),
        )
