"""Moving, fleeing, going down and getting up: an action each (TA-11). Nobody moves on the ground (TA-26)."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from rulesets import common_events, movement
from rulesets.conditions import Condition
from rulesets.orders.model import Order
from rulesets.rolls import Roll
from rulesets.tiers_age import action_events as events
from rulesets.tiers_age.checks import trait_check
from rulesets.tiers_age.fighter import Fighter, Scene
from rulesets.tiers_age.skills import Trait
from rulesets.tiers_age.turn import Deed, Pace, Turn


def advance(turn: Turn, order: Order) -> Deed | None:
    scene, fighter = turn.scene, turn.fighter
    target = scene.fighters[order.target] if order.target else scene.ground.nearest_enemy(fighter)
    if not target or fighter.distance_to(target) <= scene.rules.reach:
        return turn.skip(order)
    gap = fighter.distance_to(target) - scene.rules.reach
    paces = _stride(turn, order, min(order.number or fighter.sheet.running, gap))
    return _move(turn, partial(_step_towards, scene, fighter, target, paces))


def close_in(turn: Turn, order: Order, target: Fighter) -> Deed | None:
    """An order out of reach moves first."""
    scene, fighter = turn.scene, turn.fighter
    if not fighter.can_move or not fighter.sheet.running:
        movement.reaches(scene, fighter, target, scene.rules.reach)
        return None
    turn.resume_next(order)
    return _move(turn, partial(_step_towards, scene, fighter, target, fighter.sheet.running))


def retreat(turn: Turn, order: Order) -> Deed | None:
    paces = _stride(turn, order, order.number or turn.fighter.sheet.running)
    spot = movement.spot_away(turn.scene, turn.fighter, paces)
    return _move(turn, partial(movement.retreat, turn.scene, turn.fighter, spot))


def flee(turn: Turn, _order: Order) -> Deed | None:
    scene, fighter = turn.scene, turn.fighter

    def can_chase(enemy: Fighter) -> bool:
        near = enemy.distance_to(fighter) <= scene.rules.reach + enemy.sheet.running
        free = enemy.can_move and not enemy.holding and not enemy.long_action
        return scene.rules.contested_flight and near and free

    def run(runner: Fighter) -> Roll:
        return trait_check(scene.rules, runner.sheet, Trait.GRACE).roll(scene, runner, "flight")

    return _move(turn, partial(movement.flee, scene, fighter, can_chase, run))


def stand_up(turn: Turn, order: Order) -> Deed | None:
    def rise() -> None:
        turn.fighter.lose(Condition.PRONE)
        turn.scene.tell(common_events.StoodUp(turn.fighter.person))

    if turn.fighter.has(Condition.PRONE):
        return Deed(rise, Pace.MOVE)
    return turn.skip(order)


def go_prone(turn: Turn, order: Order) -> Deed | None:
    def dive() -> None:
        turn.fighter.gain(Condition.PRONE)
        turn.scene.tell(common_events.WentProne(turn.fighter.person))

    if not turn.fighter.has(Condition.PRONE):
        return Deed(dive, Pace.MOVE)
    return turn.skip(order)


def _stride(turn: Turn, order: Order, wanted: int) -> int:
    """A move longer than the running score goes on in the next action."""
    running = turn.fighter.sheet.running
    if wanted > running > 0 and turn.fighter.can_move:
        turn.resume_next(replace(order, number=wanted - running))
    return min(wanted, running)


def _move(turn: Turn, step: Callable[[], object]) -> Deed | None:
    scene, fighter = turn.scene, turn.fighter

    def slip_away() -> None:
        step()
        # Being seized in the same instant does not stop the move (TA-5).
        if fighter.held_by and fighter.distance_to(scene.fighters[fighter.held_by]) > scene.rules.reach:
            scene.break_hold_on(fighter)
            scene.tell(common_events.BrokeFree(fighter.person))

    if fighter.can_move:
        return Deed(slip_away, Pace.MOVE)
    scene.tell(common_events.CannotMove(fighter.person))
    return None


def _step_towards(scene: Scene, fighter: Fighter, target: Fighter, paces: int) -> None:
    spot = movement.spot_towards(scene, fighter, target, paces)
    if spot == fighter.position:
        scene.tell(events.CameToMeet(fighter.person, target.person))
    else:
        movement.advance(scene, fighter, target, spot)
