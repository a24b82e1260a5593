"""The orders that are no attack. In contact, most give the enemy a free one (TV-10)."""

from rulesets import common_events, hands, targets
from rulesets.conditions import Condition
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order
from rulesets.telvalto import opportunity, recovery
from rulesets.telvalto.opportunity import lower_guard
from rulesets.telvalto.turn import Turn


def move(turn: Turn, order: Order) -> None:
    scene, fighter = turn.scene, turn.fighter
    if turn.moved:
        turn.drop(order)
        return
    distance = min(order.number or scene.rules.move, scene.rules.move)
    if order.verb == Verb.RETREAT:
        turn.moved = True
        opportunity.pull_away(scene, fighter, distance)
        return
    target = scene.fighters[order.target] if order.target else scene.ground.nearest_enemy(fighter)
    if not target or fighter.distance_to(target) <= scene.rules.reach:
        targets.pass_moot(scene, fighter, order)
    else:
        turn.moved = True
        opportunity.approach(scene, fighter, target, distance, on_its_own=True)


def flee(turn: Turn, _order: Order) -> None:
    opportunity.flee(turn.scene, turn.fighter)


def give_up(turn: Turn, _order: Order) -> None:
    turn.scene.tell(common_events.Yielded(turn.fighter.person))
    turn.scene.gain(turn.fighter, Condition.GAVE_UP)


def ready_weapon(turn: Turn, order: Order) -> None:
    place = hands.weapon_to_ready(turn.fighter, order.thing, from_ground=order.verb == Verb.PICKUP)
    if order.thing and hands.weapon_named(turn.fighter, order.thing) is None:
        improvise(turn, order)  # Only the GM knows what else lies about.
    elif place is None:
        targets.pass_moot(turn.scene, turn.fighter, order)
    else:
        take_in_hand(turn, order, place)


def take_in_hand(turn: Turn, order: Order, place: int) -> None:
    """Picking up is a simple action; drawing takes the whole turn."""
    drawing = place not in turn.fighter.dropped
    if drawing and turn.moved:
        turn.drop(order)
    elif lower_guard(turn.scene, turn.fighter):
        turn.moved |= drawing
        hands.ready(turn.scene, turn.fighter, place)


def drop_weapon(turn: Turn, order: Order) -> None:
    if turn.fighter.weapon and order.thing in ("", turn.fighter.weapon.name):
        hands.drop(turn.scene, turn.fighter, willingly=True)
    else:
        targets.pass_moot(turn.scene, turn.fighter, order)


def reload(turn: Turn, order: Order) -> None:
    scene, fighter = turn.scene, turn.fighter
    if fighter.in_hand not in fighter.unloaded:
        targets.pass_moot(scene, fighter, order)
    elif lower_guard(scene, fighter) and fighter.weapon:
        fighter.unloaded = tuple(place for place in fighter.unloaded if place != fighter.in_hand)
        scene.tell(common_events.Reloaded(fighter.person, fighter.weapon.thing))


def go_prone(turn: Turn, order: Order) -> None:
    if turn.fighter.has(Condition.PRONE):
        targets.pass_moot(turn.scene, turn.fighter, order)
    else:
        turn.fighter.gain(Condition.PRONE)
        turn.scene.tell(common_events.WentProne(turn.fighter.person))


def stand_up(turn: Turn, order: Order) -> None:
    if not turn.fighter.has(Condition.PRONE):
        targets.pass_moot(turn.scene, turn.fighter, order)
    elif lower_guard(turn.scene, turn.fighter):
        turn.fighter.lose(Condition.PRONE, Condition.IN_PAIN)
        turn.scene.tell(common_events.StoodUp(turn.fighter.person))


def heal(turn: Turn, order: Order) -> None:
    scene, healer = turn.scene, turn.fighter
    patient = scene.fighters[order.target or healer.id]
    if patient.has(Condition.FLED):
        targets.pass_moot(scene, healer, order)
    elif turn.close_in(patient) and lower_guard(scene, healer):
        recovery.first_aid(scene, healer, patient)


def improvise(turn: Turn, order: Order) -> None:
    if lower_guard(turn.scene, turn.fighter):
        recovery.improvise(turn.scene, turn.fighter, order)
