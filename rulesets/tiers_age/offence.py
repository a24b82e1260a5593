"""The orders that go for an enemy, and all that can stop one before a die is rolled."""

from collections.abc import Callable
from functools import partial

from rulesets import hands, movement, targets
from rulesets.conditions import Condition
from rulesets.orders.keys import Option
from rulesets.orders.model import Order
from rulesets.tiers_age import footwork, handling, intimidation, wrestling
from rulesets.tiers_age.attack import Blow, strike
from rulesets.tiers_age.fighter import Fighter
from rulesets.tiers_age.restraint import dares, forfeit
from rulesets.tiers_age.turn import Deed, Pace, Turn


def attack(turn: Turn, order: Order) -> Deed | None:
    scene, attacker = turn.scene, turn.fighter
    if not dares(turn) or not (target := targets.attack_target(scene, attacker, order)):
        return None
    place = weapon_meant(attacker, order)
    if place is not None and place != attacker.in_hand:
        turn.resume_next(order)
        return handling.take_in_hand(turn, place)
    if place is not None and attacker.unloaded:
        turn.resume_when_free(order)
        return handling.work_on_reloading(turn, place)
    weapon = None if place is None else attacker.weapon
    if weapon and weapon.ranged:
        if not movement.reaches(scene, attacker, target, scene.rules.range_of(weapon)):
            return None
    elif attacker.distance_to(target) > scene.rules.reach:
        return footwork.close_in(turn, order, target)
    blow = Blow.of(scene.rules, attacker, target, place, order.option)
    return _unless_forfeit(turn, target, partial(strike, turn, blow), Pace.BLOW)


def weapon_meant(attacker: Fighter, order: Order) -> int | None:
    """Its place on the sheet, or None for bare hands. A weapon on the ground is used only if named."""
    if order.option == Option.BARE_HANDS:
        return None
    if order.thing:
        return hands.weapon_named(attacker, order.thing)
    if attacker.has(Condition.SHEATHED):
        return hands.weapon_to_ready(attacker, "", from_ground=False)
    return attacker.in_hand


def wrestle(turn: Turn, order: Order) -> Deed | None:
    scene, fighter = turn.scene, turn.fighter
    if not dares(turn) or not (target := targets.standing_target(scene, fighter, order)):
        return None
    move = wrestling.MOVES[order.verb]
    if wrestling.is_pointless(move, target):
        return turn.skip(order)
    if fighter.distance_to(target) > scene.rules.reach:
        return footwork.close_in(turn, order, target)
    return _unless_forfeit(turn, target, partial(wrestling.wrestle, scene, fighter, target, move))


def intimidate(turn: Turn, order: Order) -> Deed | None:
    if not dares(turn) or not (target := targets.standing_target(turn.scene, turn.fighter, order)):
        return None
    return _unless_forfeit(turn, target, partial(intimidation.intimidate, turn.scene, turn.fighter, target))


def _unless_forfeit(turn: Turn, target: Fighter, act: Callable[[], None], pace: Pace = Pace.STRUGGLE) -> Deed:
    return forfeit(turn, target) or Deed(act, pace)
