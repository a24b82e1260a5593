"""Attacks of opportunity (TV-10), and the moves that provoke them."""

from collections.abc import Callable

from rulesets import common_events, movement
from rulesets.conditions import Condition
from rulesets.rolls import Roll
from rulesets.telvalto.attack import strike
from rulesets.telvalto.checks import skill_roll
from rulesets.telvalto.events import Blow
from rulesets.telvalto.fighter import Fighter, Scene
from rulesets.telvalto.sheet import Skill

Among = Callable[[Fighter], bool]


def _anyone(_enemy: Fighter) -> bool:
    return True


def lower_guard(scene: Scene, fighter: Fighter, to: Among = _anyone) -> bool:
    """Gives enemies in contact their free attack. Whether the fighter can still go on."""
    for enemy in map(scene.fighters.__getitem__, fighter.in_contact):
        if fighter.standing and enemy.side != fighter.side and _can_seize_opening(scene, enemy) and to(enemy):
            enemy.free_attacks_made += 1
            strike(scene, enemy, fighter, enemy.melee_weapon, blow=Blow.OPPORTUNITY)
    return fighter.standing


def _can_seize_opening(scene: Scene, enemy: Fighter) -> bool:
    return _is_free(enemy) and enemy.free_attacks_made < scene.rules.opportunity_attacks


def _is_free(enemy: Fighter) -> bool:
    return not (
        enemy.held_by or enemy.holding or enemy.long_action or enemy.loses_next_turn or enemy.immobile
    )


def approach(
    scene: Scene, fighter: Fighter, target: Fighter, at_most: int, *, on_its_own: bool = False
) -> None:
    """Closes in. On the way to another action, only the enemies left behind get a free attack."""
    spot = movement.spot_towards(scene, fighter, target, at_most)

    def left_behind(enemy: Fighter) -> bool:
        return abs(enemy.position - spot) > scene.rules.reach

    if spot != fighter.position and _sets_off(
        scene, fighter, left_behind, _anyone if on_its_own else left_behind
    ):
        movement.advance(scene, fighter, target, spot)


def pull_away(scene: Scene, fighter: Fighter, distance: int) -> None:
    spot = movement.spot_away(scene, fighter, distance)
    if _sets_off(scene, fighter):
        movement.retreat(scene, fighter, spot)


def flee(scene: Scene, fighter: Fighter) -> None:
    def can_chase(enemy: Fighter) -> bool:
        near = enemy.distance_to(fighter) <= scene.rules.reach + scene.rules.move
        return scene.rules.contested_flight and near and _is_free(enemy) and not enemy.has(Condition.PRONE)

    def run(runner: Fighter) -> Roll:
        return skill_roll(scene, runner, "flight", Skill.ACROBATICS)

    if _gets_going(scene, fighter) and movement.flee(scene, fighter, can_chase, run):
        _break_contact(scene, fighter)


def _sets_off(scene: Scene, fighter: Fighter, leaves: Among = _anyone, provokes: Among = _anyone) -> bool:
    if going := _gets_going(scene, fighter, provokes):
        _break_contact(scene, fighter, leaves)
    return going


def _gets_going(scene: Scene, fighter: Fighter, provokes: Among = _anyone) -> bool:
    if not fighter.has(Condition.PRONE) and not lower_guard(scene, fighter, provokes):
        return False
    if fighter.has(Condition.PRONE):  # Already, or by that free attack.
        scene.tell(common_events.CannotMove(fighter.person))
        return False
    return True


def _break_contact(scene: Scene, fighter: Fighter, leaves: Among = _anyone) -> None:
    for other in filter(leaves, map(scene.fighters.__getitem__, fighter.in_contact)):
        fighter.in_contact = tuple(key for key in fighter.in_contact if key != other.id)
        other.in_contact = tuple(key for key in other.in_contact if key != fighter.id)
