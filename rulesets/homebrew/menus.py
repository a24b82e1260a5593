"""The orders that make sense now, and their chances, for the order builder."""

from fractions import Fraction

from rulesets.dice import Dice
from rulesets.forecast import Sampled
from rulesets.homebrew import actions, tactics, turns
from rulesets.homebrew.chances import ways
from rulesets.homebrew.definition import Reach
from rulesets.homebrew.fighter import Battle, Fighter
from rulesets.homebrew.reckoning import Reckoning
from rulesets.homebrew.system import System
from rulesets.notation.limits import PastLimit
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order

_MOST_WAYS = 400
_MOST_AMOUNTS = 5


def choices(system: System, fight: Battle, fighter: Fighter) -> list[Order]:
    if not fighter.standing:
        return []
    orders, everyone = [], fight.fighters.values()
    for action, highest in () if turns.blocking(system, fighter) else tactics.affordable(system, fighter):
        targets: list[Fighter | None] = [None]
        if action.reach is Reach.ENEMY:
            targets = [each for each in everyone if each.side != fighter.side and each.standing]
        elif action.reach is Reach.ALLY:
            targets = [
                each for each in everyone if each.side == fighter.side and (each.standing or each.felled)
            ]
        amounts: list[int | None] = [None]
        if highest is not None:
            lower = range(actions.amounts(system, fighter, action).start, highest)[: _MOST_AMOUNTS - 1]
            amounts = [*lower, highest]
        orders += [actions.order_for(action, fighter, each, amount) for each in targets for amount in amounts]
    others = [key for key in system.defences if key != fighter.defence]
    orders += [Order(Verb.DEFEND, fighter.id, option=actions.PREFIX + key) for key in others]
    return orders + [Order(verb, fighter.id) for verb in (Verb.PASS, *turns.LEAVING)]


def hit_chance(system: System, fight: Battle, fighter: Fighter, order: Order) -> Fraction | None:
    """Of an outcome that is no failure, where it is exact and reads no hidden sheet."""
    action, target = actions.action_of(system, order), fight.fighters.get(order.target or "")
    if not action or not target or action.reach is not Reach.ENEMY or len(action.rule.outcomes) < 2:
        return None
    secrets = []

    def succeeds(dice: Dice) -> bool:
        reckoning = Reckoning(system, fighter, target, lambda faces: dice.roll("", "", faces))
        reckoning.given.update(actions.given_for(action, order.number))
        for roll in action.rule.rolls:
            reckoning.given[roll.word] = reckoning.value(roll.formula)
        held = (each for each in action.rule.outcomes if each.when is None or reckoning.value(each.when))
        outcome = next(held, None)
        secrets.append(reckoning.read_a_secret)
        return outcome is not None and not outcome.fails

    try:
        found = ways(succeeds, _MOST_WAYS, samples=0)
    except PastLimit:
        return None
    if isinstance(found, Sampled) or any(secrets) or not any(each.fails for each in action.rule.outcomes):
        return None
    return sum((chance for chance, success in found if success), Fraction(0))
