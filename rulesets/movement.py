"""Moving along the line, as both games do it. Each game says how far, and at what cost."""

from collections.abc import Callable

from rulesets import common_events as events
from rulesets.conditions import Condition
from rulesets.fight import F, R
from rulesets.play import Play
from rulesets.rolls import Roll


def spot_towards(play: Play[F, R], fighter: F, target: F, at_most: int) -> int:
    """Where closing in ends: within reach of the target, or after `at_most`."""
    step = max(0, min(at_most, fighter.distance_to(target) - play.rules.reach))
    return fighter.position + (step if target.position > fighter.position else -step)


def spot_away(play: Play[F, R], fighter: F, distance: int) -> int:
    """Away from the nearest enemy. From the very same spot, each side has its own way back."""
    enemy = play.ground.nearest_enemy(fighter)
    if enemy and enemy.position != fighter.position:
        backwards = enemy.position > fighter.position
    else:
        backwards = enemy is None or fighter.side < enemy.side
    return fighter.position + (-distance if backwards else distance)


def advance(play: Play[F, R], fighter: F, target: F, spot: int) -> None:
    distance = abs(spot - fighter.position)
    play.tell(events.Advanced(fighter.person, target.person, distance, play.game.in_paces))
    play.ground.move(fighter, spot)


def retreat(play: Play[F, R], fighter: F, spot: int) -> None:
    play.tell(events.Retreated(fighter.person, abs(spot - fighter.position), play.game.in_paces))
    play.ground.move(fighter, spot)


def flee(play: Play[F, R], fighter: F, can_chase: Callable[[F], bool], run: Callable[[F], Roll]) -> bool:
    """Whether the fighter gets away, from the nearest enemy who can give chase. A tie goes to the pursuer."""
    enemies = (each for each in play.fighters.values() if each.side != fighter.side and each.standing)
    if pursuer := min(filter(can_chase, enemies), key=fighter.distance_to, default=None):
        chase = events.Chased(fighter.person, pursuer.person, run(fighter), run(pursuer))
        play.tell(chase)
        if chase.caught:
            return False
    play.tell(events.Fled(fighter.person))
    play.gain(fighter, Condition.FLED)
    return True


def reaches(play: Play[F, R], fighter: F, target: F, reach: int) -> bool:
    """Whether the target is near enough. If not, the report says so."""
    distance = fighter.distance_to(target)
    if distance > reach:
        play.tell(events.OutOfReach(fighter.person, target.person, distance, play.game.in_paces))
    return distance <= reach
