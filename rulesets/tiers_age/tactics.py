"""The next order of a fighter who plays by a tactic. It is chosen anew for each action."""

from rulesets import targets
from rulesets.conditions import Condition
from rulesets.fight import Tactic
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order
from rulesets.tiers_age.turn import Turn

_ESCAPE, _STAND, _PICKUP, _RELOAD = map(Order, (Verb.ESCAPE, Verb.STAND, Verb.PICKUP, Verb.RELOAD))


def tactic_order(turn: Turn) -> Order | None:
    scene, fighter = turn.scene, turn.fighter
    if fighter.has(Condition.HELD):
        return _ESCAPE
    if fighter.has(Condition.PRONE):
        return _STAND
    if fighter.weapons and not fighter.weapon:
        return _PICKUP
    if fighter.unloaded:
        return _RELOAD
    if not (target := targets.tactic_target(scene, fighter, turn.rank)):
        return None
    shortfall = fighter.distance_to(target) - scene.rules.range_of(fighter.weapon)
    if shortfall <= 0:
        return Order(Verb.ATTACK, target=target.id)
    if fighter.tactic is Tactic.HOLD or not fighter.sheet.running:
        return None
    return Order(Verb.ADVANCE, target=target.id, number=shortfall)
