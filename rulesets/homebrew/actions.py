"""Whether an action can be played, on whom, and at what cost."""

import math
from dataclasses import replace
from typing import NamedTuple

from rulesets import common_events, rulings
from rulesets.homebrew import effects, events
from rulesets.homebrew.definition import Reach
from rulesets.homebrew.events import Obstacle
from rulesets.homebrew.fighter import Fighter, Scene
from rulesets.homebrew.reckoning import read
from rulesets.homebrew.rule import Referee
from rulesets.homebrew.system import Action, System
from rulesets.notation.limits import PastLimit
from rulesets.notation.tree import Value
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order

PREFIX = "own:"


class Hindrance(NamedTuple):
    obstacle: Obstacle
    detail: str = ""


def action_of(system: System, order: Order) -> Action | None:
    """Between fights, the verb is `!utilise`, and the action is its option."""
    verb = order.option or order.verb
    return system.actions.get(verb.removeprefix(PREFIX)) if verb.startswith(PREFIX) else None


def order_for(action: Action, actor: Fighter, target: Fighter | None, amount: int | None = None) -> Order:
    named = target.id if target and action.reach in (Reach.ENEMY, Reach.ALLY) else None
    if action.between_fights:
        return Order(Verb.USE, actor.id, named, action.name, PREFIX + action.key, amount)
    return Order(PREFIX + action.key, actor.id, named, number=amount)


def knows(system: System, fighter: Fighter, action: Action) -> bool:
    if not action.technique or action.key in fighter.sheet.techniques:
        return True
    return action.known_when is not None and bool(read(system, fighter, action.known_when))


def given_for(action: Action, amount: int | None) -> dict[str, Value]:
    return {action.amount.word: amount or 0} if action.amount else {}


def amounts(system: System, fighter: Fighter, action: Action) -> range:
    if not action.amount:
        return range(0)
    lowest = math.ceil(read(system, fighter, action.amount.lowest))
    return range(max(lowest, 0), math.floor(read(system, fighter, action.amount.highest)) + 1)


def costs(system: System, fighter: Fighter, action: Action, amount: int | None) -> dict[str, int]:
    given = given_for(action, amount)
    return {key: max(math.floor(read(system, fighter, node, given)), 0) for key, node in action.cost.items()}


def worn_out(fighter: Fighter, action: Action) -> Hindrance | None:
    """What forbids it at the fighter's next turn, whatever happens until then."""
    if action.per_fight is not None and fighter.uses.get(action.key, 0) >= action.per_fight:
        return Hindrance(Obstacle.SPENT)
    if action.key in fighter.last_used and fighter.played < fighter.last_used[action.key] + action.cooldown:
        return Hindrance(Obstacle.COOLDOWN)
    return None


def hindrance(system: System, fighter: Fighter, action: Action, amount: int | None) -> Hindrance | None:
    """Raises PastLimit."""
    if action.technique and not knows(system, fighter, action):
        return Hindrance(Obstacle.UNKNOWN)
    if (action.cooldown or action.per_fight is not None) and (worn := worn_out(fighter, action)):
        return worn
    if action.amount and amount not in (allowed := amounts(system, fighter, action)):
        bounds = f"{allowed.start}–{allowed.stop - 1}" if allowed and not fighter.person.hidden else ""
        return Hindrance(Obstacle.AMOUNT, bounds)
    if action.needs and not read(system, fighter, action.needs, given_for(action, amount)):
        return Hindrance(Obstacle.NEEDS)
    for key, cost in costs(system, fighter, action, amount).items() if action.cost else ():
        if cost > fighter.levels[key]:
            return too_dear(system, fighter, key, cost)
    return None


def too_dear(system: System, fighter: Fighter, gauge: str, cost: int) -> Hindrance:
    name = system.gauges[gauge].name
    return Hindrance(Obstacle.COST, name if fighter.person.hidden else f"{cost} {name}")


def enemies_of(play: Scene, fighter: Fighter) -> list[Fighter]:
    return [each for each in play.fighters.values() if each.side != fighter.side and each.standing]


def act(referee: Referee, actor: Fighter, action: Action, order: Order) -> bool:
    """False if the fighter had to pass."""
    play, system = referee.play, referee.system
    try:
        if hindered := hindrance(system, actor, action, order.number):
            play.tell(events.Hindered(actor.person, action.name, *hindered))
            return False
        bill = costs(system, actor, action, order.number) if action.cost else {}
    except PastLimit as past:
        referee.hold(actor, past, order)
        return False
    if not (targets := _targets(play, actor, action, order)):
        play.tell(common_events.OrderMoot(actor.person, order.typed or action.name))
        return False
    named, hostile = None if len(targets) > 1 else targets[0].person, action.reach.hostile
    sentence = action.says if named or not events.names_the_target(action.says) else ""
    play.tell(events.Acted(actor.person, action.name, named, hostile, sentence))
    if action.amount:
        play.tell(events.AmountGiven(action.amount.name, order.number or 0))
    if bill or action.cooldown or action.per_fight:
        _pay(referee, actor, action, bill)
    referee.means = action.name
    for target in targets:
        if not named:
            if referee.is_spent(actor, order):
                break
            play.tell(events.Reached(target.person))
        told = len(play.events)
        if hostile:
            target.last_attacker = actor.id
        referee.run(action.rule, actor, target, "action", given_for(action, order.number), order)
        if len(play.events) == told and not action.ruled and (not named or not sentence):
            play.tell(events.NoEffect())
    if action.ruled:
        _ask_the_gm(play, actor, order, targets[0] if named else None)
    return True


def _targets(play: Scene, actor: Fighter, action: Action, order: Order) -> list[Fighter]:
    named = play.fighters.get(order.target or "")
    match action.reach:
        case Reach.ENEMY:
            if named and named.standing:
                return [named]
            first = enemies_of(play, actor)[:1]
            if named and first:
                play.tell(common_events.Retargeted(actor.person, named.person, first[0].person))
            return first
        case Reach.ENEMIES:
            return enemies_of(play, actor)
        case Reach.ALLIES:
            return [each for each in play.fighters.values() if each.side == actor.side and each.standing]
        case Reach.ALLY:
            return [named or actor]
    return [actor]


def _pay(referee: Referee, actor: Fighter, action: Action, bill: dict[str, int]) -> None:
    play, system = referee.play, referee.system
    if action.per_fight is not None:
        actor.uses = actor.uses | {action.key: actor.uses.get(action.key, 0) + 1}
    if action.cooldown and actor.in_a_fight:
        actor.last_used = actor.last_used | {action.key: actor.round}
    for key, cost in bill.items():
        if cost:
            actor.levels = actor.levels | {key: actor.levels[key] - cost}
            play.tell(events.Paid(actor.person, system.gauges[key].name, cost))
            if system.gauges[key].wound:
                play.note_hurt(actor, key, cost)
    if bill:
        effects.settle(play, system, actor)


def _ask_the_gm(play: Scene, actor: Fighter, order: Order, target: Fighter | None) -> None:
    order = replace(order, target=target.id if target else None)
    if ruling := play.ruling_on(actor, order, target=target):
        rulings.follow(play, actor, order, ruling)
