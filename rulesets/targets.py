"""Whom a fighter goes for: by an order that the fight may have overtaken, or by a tactic."""

from rulesets import common_events as events
from rulesets.fight import F, R, Tactic
from rulesets.orders.model import Order
from rulesets.play import Play


def attack_target(play: Play[F, R], attacker: F, order: Order) -> F | None:
    """The order's target or, if it fell first, the nearest enemy."""
    named = play.fighters[order.target] if order.target else None
    if named and named.standing:
        return named
    nearest = play.ground.nearest_enemy(attacker)
    if named and nearest:
        play.tell(events.Retargeted(attacker.person, named.person, nearest.person))
    elif not nearest:
        pass_moot(play, attacker, order)
    return nearest


def standing_target(play: Play[F, R], fighter: F, order: Order) -> F | None:
    """The target of an order that is passed, not moved, if it fell first."""
    target = play.fighters[order.target] if order.target else play.ground.nearest_enemy(fighter)
    if target and target.standing:
        return target
    pass_moot(play, fighter, order)
    return None


def pass_moot(play: Play[F, R], fighter: F, order: Order) -> None:
    if order.typed:  # Nobody posted a tactic's orders, so nobody wonders what became of them.
        play.tell(events.OrderMoot(fighter.person, order.typed))


def tactic_target(play: Play[F, R], fighter: F, rank: int) -> F | None:
    """`rank` is the fighter's place in their side: it spreads a band over enemies who are equally near."""
    if fighter.tactic is Tactic.WEAKEST:
        return play.ground.weakest_enemy(fighter)
    if fighter.tactic is Tactic.LAST_ATTACKER and fighter.last_attacker:
        attacker = play.fighters[fighter.last_attacker]
        if attacker.standing and attacker.side != fighter.side:
            return attacker
    return play.ground.nearest_enemy(fighter, rank)
