"""The orders of a fighter who plays by a tactic."""

from rulesets import targets
from rulesets.conditions import Condition
from rulesets.fight import Tactic
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order
from rulesets.telvalto.fighter import Fighter, Scene
from rulesets.telvalto.sheet import Feat


def tactic_orders(scene: Scene, fighter: Fighter, rank: int) -> tuple[Order, ...]:
    target = targets.tactic_target(scene, fighter, rank)
    if not target:
        return ()
    weapon = fighter.weapon or scene.rules.fists
    shortfall = fighter.distance_to(target) - scene.rules.range_of(weapon)
    if fighter.has(Condition.PRONE) and (shortfall > 0 or Feat.GROUND_FIGHTING not in fighter.sheet.feats):
        return (Order(Verb.STAND),)
    if fighter.weapons and not fighter.weapon:
        return (Order(Verb.PICKUP),)
    attack = Order(Verb.ATTACK, target=target.id)
    if shortfall <= 0:
        return (attack,)
    if fighter.tactic is Tactic.HOLD:
        return ()
    advance = Order(Verb.ADVANCE, target=target.id, number=shortfall)
    return (advance, attack) if shortfall <= scene.rules.move else (advance,)
