"""What the rules leave to the GM: nothing here is invented, it is all the GM's word being carried out."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace

from rulesets import common_events as events
from rulesets.combat import casting, status_effects
from rulesets.combat.powers import Power
from rulesets.conditions import Condition
from rulesets.downtime import remedies
from rulesets.downtime.records import StatusEffect
from rulesets.fight import F, LongAction, R
from rulesets.formulas import Formula
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order, Ruling
from rulesets.people import Person
from rulesets.phrases import Phrase
from rulesets.play import Play


def apply_directions(play: Play[F, R], directions: Iterable[Order]) -> None:
    for order in directions:
        fighter = play.fighters[order.target or ""]
        if order.ruling:
            play.rulings.setdefault(fighter.id, deque()).append(order.ruling)
        elif order.verb == Verb.PENALTY:
            fighter.gm_modifier = order.number or 0
            play.tell(events.ModifierGiven(fighter.person, fighter.gm_modifier))
        elif order.dice and fighter.has(Condition.DEAD):
            play.tell(events.OrderMoot(fighter.person, order.typed))
        elif order.dice:
            _change_health(play, fighter, order, order.dice)
        elif order.verb == Verb.IMPOSE:
            impose(play, fighter, Condition(order.option), order.status_effect)
        elif order.verb == Verb.LIFT:
            play.tell(events.ConditionLifted(fighter.person, Condition(order.option)))
            status_effects.lift(play, fighter, Condition(order.option))


def _change_health(play: Play[F, R], fighter: F, order: Order, amount: Formula) -> None:
    """Nobody deals it, so whoever it befalls rolls the dice."""
    heals, told = order.verb == Verb.RESTORE, len(play.events)
    play.tell(events.HealthDecreed(fighter.person, heals, order.text))
    (play.game.heal if heals else play.game.harm)(play, fighter, fighter, amount)
    play.events[told:] = [
        replace(each, source=None) if isinstance(each, events.Hurt) else each for each in play.events[told:]
    ]


def nothing_to_lift(who: Person, condition: Condition) -> Phrase:
    return Phrase(
        "{who} is not {condition} as the round begins. "
        "For how it ends, use “Change the outcome” in the tracker.",
        who=who,
        condition=condition,
    )


def harm_foretold(ruling: Ruling, victim: Person) -> list[Phrase]:
    """Before any die is rolled."""
    said = []
    if ruling.difficulty is not None:
        said.append(Phrase("If the test against {difficulty} succeeds:", difficulty=ruling.difficulty))
    if ruling.damage:
        said.append(Phrase("{who} will take {dice} damage.", who=victim, dice=str(ruling.damage)))
    if ruling.condition:
        said.append(Phrase("{who} will be {condition}.", who=victim, condition=ruling.condition))
    return said


def improvise(play: Play[F, R], fighter: F, order: Order, powers: Iterable[Power] = ()) -> None:
    """A spell, an order or a free-form action: by the sheet where the GM wrote it there, else by a ruling."""
    power = casting.power_in(powers, order)
    if not power and (remedy := remedies.remedy_in(fighter, order)):
        remedies.use(play, fighter, order, remedy)
        return
    order = casting.aimed(play, fighter, order, power) if power else order
    if power and casting.is_hindered(play, fighter, order, power):
        return
    _announce(play, fighter, order)
    # A request is played again with its ruling, from the same state, so this is paid once.
    if power:
        casting.pay(play, fighter, power)
    if power and not passes(play, fighter, power.as_ruling()):
        return
    if power and power.has_effect and (order.target or not power.is_hostile):
        casting.take_effect(play, fighter, order, power)
    elif ruling := play.ruling_on(fighter, order):
        follow(play, fighter, order, ruling)


def follow(play: Play[F, R], fighter: F, order: Order, ruling: Ruling) -> None:
    if ruling.rounds > 1 and play.fight.round and not ruling.denied:
        fighter.long_action = LongAction(order, ruling, ruling.rounds - 1)
        play.tell(events.LongActionGoesOn(fighter.person, ruling.rounds - 1))
    else:
        carry_out(play, fighter, order, ruling)


def continue_long_action(play: Play[F, R], fighter: F, action: LongAction) -> None:
    if action.rounds_left > 1:
        fighter.long_action = replace(action, rounds_left=action.rounds_left - 1)
        play.tell(events.LongActionGoesOn(fighter.person, action.rounds_left - 1))
    else:
        fighter.long_action = None
        play.tell(events.LongActionEnded(fighter.person, action.order.typed))
        carry_out(play, fighter, action.order, action.ruling)


def interrupt(play: Play[F, R], fighter: F) -> None:
    if fighter.long_action:
        play.tell(events.LongActionDropped(fighter.person, fighter.long_action.order.typed))
        fighter.long_action = None


def _announce(play: Play[F, R], fighter: F, order: Order) -> None:
    if order.verb in (Verb.CAST, Verb.USE):
        target = play.fighters[order.target].person if order.target else None
        others = tuple(play.fighters[key].person for key in order.targets[1:])
        play.tell(events.Invoked(fighter.person, order.thing, target, others))
    elif order.verb == Verb.COMMAND:
        play.tell(events.Commanded(fighter.person, order.text))
    elif order.verb == Verb.SEARCH:
        play.tell(events.Searched(fighter.person, order.text))
    else:
        play.tell(events.Attempted(fighter.person, order.text or order.typed.lstrip("! ")))


def carry_out(play: Play[F, R], fighter: F, order: Order, ruling: Ruling) -> None:
    if ruling.denied:
        play.tell(events.Denied())
    elif ruling.difficulty is None and not ruling.text:
        play.tell(events.Allowed())
    succeeded = not ruling.denied and passes(play, fighter, ruling)
    if ruling.text and (succeeded or ruling.denied):
        play.tell(events.Narrated(ruling.text))
    if succeeded:
        _apply_effects(play, fighter, order, ruling)


def passes(play: Play[F, R], fighter: F, ruling: Ruling) -> bool:
    return ruling.difficulty is None or play.game.passes(play, fighter, ruling)


def _apply_effects(play: Play[F, R], fighter: F, order: Order, ruling: Ruling) -> None:
    is_redirected = ruling.target not in (None, order.target)
    reached = (
        [play.fighters[ruling.target or ""]] if is_redirected else casting.targets_of(play, fighter, order)
    )
    for target in (each for each in reached if not each.has(Condition.DEAD)):
        if ruling.damage:
            play.game.harm(play, fighter, target, ruling.damage)
        if ruling.healing and not target.has(Condition.DEAD):
            play.game.heal(play, fighter, target, ruling.healing)
        if ruling.condition:
            impose(play, target, ruling.condition, ruling.status_effect)


def impose(play: Play[F, R], fighter: F, condition: Condition, terms: StatusEffect | None = None) -> None:
    play.tell(events.ConditionImposed(fighter.person, condition, terms=terms))
    status_effects.impose(play, fighter, condition, terms)
