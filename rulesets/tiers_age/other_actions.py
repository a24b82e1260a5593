"""Care, spells, battle orders and the like, as actions of a round (TA-11, TA-14)."""

from functools import partial

from rulesets import common_events, rulings
from rulesets.conditions import Condition
from rulesets.orders.model import Order
from rulesets.tiers_age import action_events as events
from rulesets.tiers_age import care, footwork, remedies, wrestling
from rulesets.tiers_age.fighter import Fighter, Scene
from rulesets.tiers_age.restraint import dares, forfeit
from rulesets.tiers_age.turn import Deed, Pace, Turn


def tend(turn: Turn, order: Order) -> Deed | None:
    """`!soigne`, `!utilise` and `!incante`. Care and remedies need the patient within reach."""
    scene, fighter = turn.scene, turn.fighter
    target = scene.fighters[order.target or fighter.id]
    if target.has(Condition.FLED):
        return turn.skip(order)
    remedies.unpack(scene, fighter, order)
    if obstacle := care.obstacle(scene.rules, fighter, target, order):
        scene.tell(obstacle)
        return None
    if care.is_by_hand(fighter, order) and fighter.distance_to(target) > scene.rules.reach:
        return footwork.close_in(turn, order, target)
    deed = Deed(partial(care.tend, scene, fighter, order))
    if not any(power.name == order.thing and power.is_hostile for power in fighter.sheet.powers):
        return deed
    if not dares(turn):  # A hostile spell is an offensive action.
        return None
    victim = target if order.target else scene.ground.nearest_enemy(fighter)
    return (victim and forfeit(turn, victim)) or deed


def improvise(turn: Turn, order: Order) -> Deed:
    return Deed(partial(rulings.improvise, turn.scene, turn.fighter, order))


def command(turn: Turn, order: Order) -> Deed:
    """To a large band, a battle order takes two actions."""
    scene, fighter = turn.scene, turn.fighter
    if fighter.commanding or len(turn.band) - 1 <= scene.rules.large_band:
        fighter.commanding = False
        return improvise(turn, order)
    fighter.commanding = True
    turn.go_on_with(order)
    return Deed(partial(scene.tell, events.BeganCommand(fighter.person)))


def escape(turn: Turn, order: Order) -> Deed | None:
    if turn.fighter.has(Condition.HELD):
        return Deed(partial(wrestling.try_to_escape, turn.scene, turn.fighter), Pace.STRUGGLE)
    # From a holder, `!libère` means letting go, which any deed does.
    return Deed(lambda: None) if turn.fighter.holding else turn.skip(order)


def give_up(turn: Turn, _order: Order) -> Deed:
    return Deed(partial(surrender, turn.scene, turn.fighter), Pace.MOVE)


def surrender(scene: Scene, fighter: Fighter) -> None:
    scene.tell(common_events.Yielded(fighter.person))
    scene.gain(fighter, Condition.GAVE_UP)
