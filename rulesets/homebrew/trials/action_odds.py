"""What one action is likely to do, from one sheet to another."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from math import prod
from typing import Any, NamedTuple

from rulesets.dice import Dice, RandomDice
from rulesets.events import Event
from rulesets.forecast import Sampled
from rulesets.homebrew import actions, effects, events
from rulesets.homebrew.chances import ways
from rulesets.homebrew.definition import Reach
from rulesets.homebrew.fighter import Battle, Fighter, Lasting
from rulesets.homebrew.game import Homebrew
from rulesets.homebrew.reckoning import maximum
from rulesets.homebrew.rule import Referee
from rulesets.homebrew.system import Action, Change, Outcome, System
from rulesets.homebrew.trials.contenders import Contender, lined_up
from rulesets.homebrew.trials.timing import OutOfTime, TimeUsed, unhurried
from rulesets.notation.limits import CAUSES
from rulesets.notation.tree import Number
from rulesets.phrases import Phrase
from rulesets.play import Play

MOST_WAYS = 2000
# A way that is rarer than this comes of dice that explode, whose ways have no end.
_RAREST = 10**6
SAMPLES = 1500
# How many seeds are tried for a sample line in which something happens.
_MOST_LINES = 12


class Shift(NamedTuple):
    """Something that the action does. `name` is the gauge's or the condition's."""

    who: str
    change: Change
    name: str


@dataclass(frozen=True)
class ActionOdds:
    # In the rule's order. None stands for no outcome holding, and is there only if that happens.
    chances: list[tuple[Outcome | None, Fraction]]
    # The mean amount a use, as rolled and with failures counted. For a condition, the chance of giving it.
    means: dict[Shift, Fraction]
    # By whose it is and its name, each gauge's maximum, to measure those amounts against.
    maxima: dict[tuple[str, str], int]
    sample: Sequence[Event]
    # What the figures take for granted, and what went wrong.
    notes: list[Phrase]
    # None if every way was counted.
    samples: int | None
    # The outcomes may be counted even so, since their rolls alone have fewer ways.
    exact_chances: bool


class _Use(NamedTuple):
    # The outcome's, in its rule.
    place: int | None
    events: list[Event]


_Uses = list[tuple[Fraction, _Use]]


class _Watcher(Referee):
    outcome: Outcome | None = None

    def run(self, *arguments: Any, **options: Any) -> Outcome | None:
        self.outcome = super().run(*arguments, **options)
        return self.outcome


def action_odds(
    game: Homebrew, key: str, actor: Contender, target: Contender, time_used: TimeUsed = unhurried
) -> ActionOdds:
    """Raises PastLimit if the action's cost or its amount cannot be worked out."""
    system, action = game.system, game.system.actions[key]
    sides = {"a": [actor], "b": [target]} if action.reach.hostile else {"a": [actor, target]}
    fight = lined_up(game, sides)
    for fighter in fight.fighters.values():
        fighter.round, fighter.initiative, fighter.conditions = 1, 0, ()
    user = fight.fighters["0"]
    receiver = user if action.reach is Reach.SELF else fight.fighters["1"]
    notes = [] if action.reach.hostile else list(_put_in_need(system, action, receiver))
    amount = usual_amount(system, user, action)
    if action.amount:
        notes.append(Phrase("These figures are for {name} = {n}.", name=action.amount.name, n=amount))
    if hindered := actions.hindrance(system, user, action, amount):
        why = events.why_not(user.person, action.name, *hindered)
        notes.append(Phrase("{why} The figures suppose that it is played all the same.", why=why))
    use = _use_of(game, fight, action, receiver, amount)
    aim = _use_of(game, fight, _harmless(action), receiver, amount)
    sample = _telling_use(action, use, time_used).events
    # The events of a hidden sheet keep a gain as it was rolled, whatever the maximum leaves of it.
    for fighter in fight.fighters.values():
        fighter.person = replace(fighter.person, hidden=True)
    uses = aims = _counted(use, time_used, 0.5)
    if uses is None:
        aims = _counted(aim, time_used, 0.7) if action.rule.outcomes else None
        uses = _sampled(use, time_used)
    notes += _caveats(action, uses)
    samples = len(uses) if isinstance(uses, Sampled) else None
    maxima = {
        (each.person.name, gauge.name): maximum(system, each, gauge)
        for each in (user, receiver)
        for gauge in system.gauges.values()
    }
    return ActionOdds(
        _chances(action, aims or uses), _means(uses), maxima, sample, notes, samples, aims is not None
    )


def usual_amount(system: System, fighter: Fighter, action: Action) -> int | None:
    """The lowest that does something. Raises PastLimit."""
    if not action.amount:
        return None
    allowed = actions.amounts(system, fighter, action)
    return 1 if 1 in allowed else allowed.start


def _put_in_need(system: System, action: Action, friend: Fighter) -> Iterator[Phrase]:
    """Care would show nothing on someone who is well."""
    aimed = [each for each in action.rule.every_effect() if not each.on_self or action.reach is Reach.SELF]
    for key in dict.fromkeys(each.key for each in aimed if each.change is Change.GAIN):
        gauge = system.gauges[key]
        if friend.levels[key] > (half := (maximum(system, friend, gauge) + 1) // 2):
            friend.levels = friend.levels | {key: half}
            yield Phrase("{who} starts with {n} {gauge}.", who=friend.person, n=half, gauge=gauge.name)
    for key in dict.fromkeys(each.key for each in aimed if each.change is Change.LIFT):
        effects.put(friend, Lasting(key))
        yield Phrase("{who} starts under “{name}”.", who=friend.person, name=system.afflictions[key].name)


def _use_of(
    game: Homebrew, fight: Battle, action: Action, receiver: Fighter, amount: int | None
) -> Callable[[Dice], _Use]:
    """With nothing to forbid it, and on one target."""
    user = fight.fighters["0"]
    bill = actions.costs(game.system, user, action, amount)
    free = replace(
        action,
        reach=Reach.ALLY if action.reach is Reach.ALLIES else action.reach,
        cost={key: Number(cost) for key, cost in bill.items()},
        needs=None,
        per_fight=None,
        technique=False,
        amount=action.amount and replace(action.amount, lowest=Number(0), highest=Number(amount or 0)),
    )
    user.levels = user.levels | {key: max(cost, user.levels[key]) for key, cost in bill.items()}
    order = actions.order_for(free, user, receiver, amount)
    # By identity, since two outcomes may be alike in every way.
    places = {id(each): place for place, each in enumerate(action.rule.outcomes)}

    def use(dice: Dice) -> _Use:
        play = Play(game, fight, dice)
        actions.act(watcher := _Watcher(play, game.system), play.fighters["0"], free, order)
        return _Use(places.get(id(watcher.outcome)), play.events)

    return use


def _telling_use(action: Action, use: Callable[[Dice], _Use], time_used: TimeUsed) -> _Use:
    for seed in range(_MOST_LINES):
        found = use(RandomDice(random.Random(seed)))
        if found.place is None or not action.rule.outcomes[found.place].fails or time_used() > 0.2:
            break
    return found


def _harmless(action: Action) -> Action:
    outcomes = tuple(replace(each, effects=()) for each in action.rule.outcomes)
    return replace(action, rule=replace(action.rule, outcomes=outcomes, effects=()))


def _counted(use: Callable[[Dice], _Use], time_used: TimeUsed, share: float) -> _Uses | None:
    """None if the ways are too many to count before that share of the time is gone."""

    def timed(dice: Dice) -> _Use:
        found = use(dice)
        # With no dice, this one use is the whole count.
        if dice.rolled and (time_used() > share or prod(die.faces for die in dice.rolled) > _RAREST):
            raise OutOfTime
        return found

    with suppress(OutOfTime):
        return ways(timed, MOST_WAYS, samples=0) or None
    return None


def _sampled(use: Callable[[Dice], _Use], time_used: TimeUsed) -> _Uses:
    generator = random.Random(0)
    drawn = [use(RandomDice(generator))]
    while len(drawn) < SAMPLES and time_used() < 1:
        drawn.append(use(RandomDice(generator)))
    return Sampled((Fraction(1, len(drawn)), each) for each in drawn)


def _chances(action: Action, uses: _Uses) -> list[tuple[Outcome | None, Fraction]]:
    shares: dict[int | None, Fraction] = defaultdict(Fraction)
    for chance, use in uses:
        shares[use.place] += chance
    chances = [(each, shares[place]) for place, each in enumerate(action.rule.outcomes)]
    return [*chances, (None, shares[None])] if chances and shares[None] else [*chances]


def _means(uses: _Uses) -> dict[Shift, Fraction]:
    means: dict[Shift, Fraction] = defaultdict(Fraction)
    for chance, use in uses:
        for shift, size in _shifts(use.events).items():
            means[shift] += chance * size
    return {shift: mean for shift, mean in means.items() if mean}


def _caveats(action: Action, uses: _Uses) -> Iterator[Phrase]:
    told = (event for _, use in uses for event in use.events)
    for limit in sorted({each.limit for each in told if isinstance(each, events.RuleFailed)}):
        yield Phrase("The rule can pass a limit, and then does nothing. {cause}", cause=CAUSES[limit])
    if action.ruled:
        yield Phrase("The GM then says what comes of it, which these figures leave out.")


def _shifts(told: Sequence[Event]) -> dict[Shift, int]:
    sizes: dict[Shift, int] = defaultdict(int)
    for event in told:
        match event:
            case events.GaugeLost():
                sizes[Shift(event.who.name, Change.LOSE, event.gauge)] += int(event.working.total)
            case events.Overflowed():
                sizes[Shift(event.who.name, Change.LOSE, event.gauge)] -= event.amount
                sizes[Shift(event.who.name, Change.LOSE, event.next)] += event.amount
            case events.GaugeGained():
                sizes[Shift(event.who.name, Change.GAIN, event.gauge)] += int(event.working.total)
            case events.AfflictionGiven():
                sizes[Shift(event.who.name, Change.GIVE, event.name)] = 1
    return sizes
