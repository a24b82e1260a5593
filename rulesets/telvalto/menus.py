"""What a fighter can do now, and with what chance: for menus."""

from collections.abc import Iterator
from copy import copy
from fractions import Fraction

from rulesets import hands
from rulesets.conditions import Condition
from rulesets.orders.keys import Option, Verb
from rulesets.orders.model import Order
from rulesets.rolls import Modifier
from rulesets.telvalto.attack import CRITICAL, FUMBLE
from rulesets.telvalto.checks import Reason, attack_modifiers, defence_modifiers
from rulesets.telvalto.fighter import Battle, Fighter
from rulesets.telvalto.weapons import Weapon

_FACES = range(1, 21)


def choices(fight: Battle, fighter: Fighter) -> list[Order]:
    if fight.over or not fighter.standing or fighter.loses_next_turn:
        return []
    if fighter.held_by:
        return [Order(Verb.ESCAPE, fighter.id), Order(Verb.YIELD, fighter.id)]
    if fighter.immobile:
        return [Order(Verb.YIELD, fighter.id)]
    others = [f for f in fight.fighters.values() if not f.has(Condition.DEAD) and not f.has(Condition.FLED)]
    enemies = [other for other in others if other.side != fighter.side]
    friends = [other for other in others if other.side == fighter.side]
    moves = (Verb.STAND,) if fighter.has(Condition.PRONE) else (Verb.RETREAT, Verb.PRONE, Verb.FLEE)
    return [
        *(Order(verb, fighter.id, enemy.id) for enemy in enemies for verb in _against(fight, fighter, enemy)),
        *(
            Order(Verb.HEAL, fighter.id, friend.id)
            for friend in friends
            if (friend.bleeding or friend.hp < friend.sheet.max_hp) and _can_close_in(fight, fighter, friend)
        ),
        *_with_gear(fighter),
        *(Order(verb, fighter.id) for verb in (*moves, Verb.PASS, Verb.YIELD)),
    ]


def _can_close_in(fight: Battle, fighter: Fighter, target: Fighter, moves: int = 1) -> bool:
    stride = 0 if fighter.has(Condition.PRONE) else fight.rules.move * moves
    return fighter.distance_to(target) <= fight.rules.reach + stride


def _can_strike(fight: Battle, fighter: Fighter, target: Fighter, weapon: Weapon | None) -> bool:
    if weapon and fighter.in_hand in fighter.unloaded:
        return False
    if weapon and weapon.ranged:
        return fighter.distance_to(target) <= fight.rules.range_of(weapon)
    return _can_close_in(fight, fighter, target)


def _can_charge(fight: Battle, fighter: Fighter, target: Fighter) -> bool:
    can_run = not fighter.has(Condition.PRONE) and fight.rules.leaves_a_run_up(fighter.distance_to(target))
    return can_run and _can_close_in(fight, fighter, target, fight.rules.charge_moves)


def _against(fight: Battle, fighter: Fighter, enemy: Fighter) -> list[Verb]:
    near, held = _can_close_in(fight, fighter, enemy, 0), fighter.holding == enemy.id
    if not enemy.standing:
        return [Verb.FINISH] if near and enemy.helpless else []
    possible = {
        Verb.ATTACK: _can_strike(fight, fighter, enemy, fighter.weapon),
        Verb.CHARGE: _can_charge(fight, fighter, enemy),
        Verb.SHOVE: _can_close_in(fight, fighter, enemy) and not enemy.has(Condition.PRONE),
        Verb.GRAPPLE: near and not held,
        Verb.PIN: held and not enemy.immobile,
        Verb.KNOCKOUT: held,
        Verb.TRIP: held and not enemy.has(Condition.PRONE),
        Verb.SQUEEZE: held and bool(fighter.sheet.squeeze),
        Verb.FINISH: near and enemy.helpless,
        Verb.ADVANCE: not near and not fighter.has(Condition.PRONE),
    }
    return [verb for verb, makes_sense in possible.items() if makes_sense]


def _with_gear(fighter: Fighter) -> Iterator[Order]:
    if fighter.in_hand in fighter.unloaded:
        yield Order(Verb.RELOAD, fighter.id)
    for place, weapon in enumerate(fighter.weapons):
        to_ready = Verb.PICKUP if place in fighter.dropped else Verb.DRAW
        yield Order(Verb.DROP if place == fighter.in_hand else to_ready, fighter.id, thing=weapon.name)
    for power in fighter.sheet.powers:
        yield Order(Verb.CAST, fighter.id, thing=power.name)


def hit_chance(fight: Battle, attacker: Fighter, order: Order) -> Fraction | None:
    """Of one blow. None if the order strikes none, or if the GM has a say in it."""
    target = fight.fighters.get(order.target or "")
    if not target or attacker.person.hidden or (target.person.hidden and not target.immobile):
        return None
    if not (modifiers := _blow_modifiers(fight, attacker, target, order)):
        return None
    bonus = sum(amount for amount, _ in modifiers)
    if target.immobile:
        reached = fight.rules.immobile_difficulty
        return Fraction(sum(a == CRITICAL or (a != FUMBLE and a + bonus >= reached) for a in _FACES), 20)
    if fight.sides.index(target.side) < fight.sides.index(attacker.side):
        target = copy(target)  # Their own turn comes first, and ends these.
        target.lose(Condition.SURPRISED)
        target.charged = False
    lead = bonus - sum(amount for amount, _ in defence_modifiers(fight, target, from_behind=False))
    return Fraction(sum(_lands(attack, defence, lead) for attack in _FACES for defence in _FACES), 400)


def _blow_modifiers(fight: Battle, attacker: Fighter, target: Fighter, order: Order) -> list[Modifier]:
    if order.thing and hands.weapon_named(attacker, order.thing) != attacker.in_hand:
        return []
    if order.verb == Verb.CHARGE and order.option != Option.SHOVE and _can_charge(fight, attacker, target):
        momentum = (fight.rules.charge_bonus, Reason.CHARGE)
        return attack_modifiers(fight, attacker, attacker.melee_weapon or fight.rules.fists, momentum)
    weapon = None if order.option == Option.BARE_HANDS else attacker.weapon
    up_to_the_gm = order.option == Option.BEHIND or (
        weapon and weapon.ranged and target.has(Condition.IN_COVER)
    )
    if order.verb != Verb.ATTACK or up_to_the_gm or not _can_strike(fight, attacker, target, weapon):
        return []
    return attack_modifiers(fight, attacker, weapon or fight.rules.fists)


def _lands(attack: int, defence: int, lead: int) -> bool:
    if attack == FUMBLE or defence == CRITICAL:
        return False
    return attack == CRITICAL or defence == FUMBLE or attack + lead > defence
