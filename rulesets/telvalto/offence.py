"""The orders that go for an enemy: attack, charge, shove, grapple, coup de grâce."""

from dataclasses import replace

from rulesets import common_events, hands, movement, targets
from rulesets.conditions import Condition
from rulesets.orders.keys import Option
from rulesets.orders.model import Order
from rulesets.play import Question
from rulesets.rolls import CommonReason, Modifier
from rulesets.telvalto import events, grappling
from rulesets.telvalto.attack import coup_de_grace, strike
from rulesets.telvalto.checks import Reason
from rulesets.telvalto.events import Blow
from rulesets.telvalto.fighter import Fighter
from rulesets.telvalto.opportunity import lower_guard
from rulesets.telvalto.other_actions import reload, take_in_hand
from rulesets.telvalto.turn import Turn
from rulesets.telvalto.weapons import Kind, Weapon


def attack(turn: Turn, order: Order) -> None:
    scene = turn.scene
    if turn.done_attacking:
        return
    if turn.moved and turn.blows >= scene.rules.attacks_with_move:
        turn.drop(order)
        return
    named = turn.redirected.get(order.target)
    target = _target(turn, replace(order, target=named) if named else order)
    if not target or not _weapon_is_ready(turn, order) or not _gets_in_range(turn, order, target):
        turn.done_attacking = True
        return
    turn.redirected[order.target] = target.id
    turn.blows += 1
    _deal_blow(turn, order, target)


def _target(turn: Turn, order: Order) -> Fighter | None:
    named = turn.scene.fighters.get(order.target or "")
    if named and named.lay_senseless and named.has(Condition.UNCONSCIOUS):
        return named
    return targets.attack_target(turn.scene, turn.fighter, order)


def _wielded(attacker: Fighter, order: Order) -> Weapon | None:
    return None if order.option == Option.BARE_HANDS else attacker.weapon


def _weapon_is_ready(turn: Turn, order: Order) -> bool:
    """If it is not, drawing or reloading it takes the attack's place."""
    attacker = turn.fighter
    wanted = hands.weapon_named(attacker, order.thing) if order.thing else attacker.in_hand
    if order.option == Option.BARE_HANDS or (wanted == attacker.in_hand and wanted not in attacker.unloaded):
        return True
    if turn.blows:
        turn.drop(order)
    elif wanted is not None and wanted != attacker.in_hand:
        take_in_hand(turn, order, wanted)
    else:
        reload(turn, order)
    return False


def _holds_weapon_named(turn: Turn, order: Order) -> bool:
    """For a complex action. If not, taking it in hand takes the action's place."""
    wanted = hands.weapon_named(turn.fighter, order.thing)
    if wanted is None or wanted == turn.fighter.in_hand:
        return True
    take_in_hand(turn, order, wanted)
    return False


def _gets_in_range(turn: Turn, order: Order, target: Fighter) -> bool:
    scene, attacker = turn.scene, turn.fighter
    weapon = _wielded(attacker, order)
    if not weapon or not weapon.ranged:
        return turn.close_in(target)
    if not movement.reaches(scene, attacker, target, scene.rules.range_of(weapon)):
        return False
    if attacker.distance_to(target) <= scene.rules.reach:
        return True
    was_standing = target.standing
    return lower_guard(scene, attacker) and attacker.weapon is weapon and target.standing == was_standing


def _deal_blow(turn: Turn, order: Order, target: Fighter) -> None:
    attacker = turn.fighter
    weapon = _wielded(attacker, order)
    blow = Blow.SHOT if weapon and weapon.kind is Kind.MISSILE else Blow.PLAIN
    modifiers: list[Modifier] = []
    if weapon and weapon.ranged and target.has(Condition.IN_COVER) and attacker.gm_modifier is None:
        if not (ruling := turn.ruling_on(order, Question.COVER, target)):
            return
        if ruling.denied:
            turn.scene.tell(events.ShotBlocked(attacker.person, target.person))
            return
        modifiers.append((ruling.modifier, Reason.COVER))
    # Only the GM posts for an NPC, so its claim to strike from behind is already the GM's word.
    if order.option == Option.BEHIND and attacker.npc:
        blow = Blow.BEHIND
    elif order.option == Option.BEHIND:
        if not (ruling := turn.ruling_on(order, Question.BEHIND, target)):
            return
        blow = blow if ruling.denied else Blow.BEHIND
        modifiers.append((ruling.modifier, CommonReason.GM))
    if weapon and weapon.reload and attacker.in_hand is not None:
        attacker.unloaded += (attacker.in_hand,)
    strike(turn.scene, attacker, target, weapon, *modifiers, blow=blow)


def charge(turn: Turn, order: Order) -> None:
    scene, charger = turn.scene, turn.fighter
    target = _target(turn, order)
    if not target or not _holds_weapon_named(turn, order):
        return
    if charger.has(Condition.PRONE):
        scene.tell(common_events.CannotMove(charger.person))
        return
    if charging := scene.rules.leaves_a_run_up(charger.distance_to(target)):
        charger.charged = True
    else:
        scene.tell(events.NoRunUp(charger.person, target.person))
    if not turn.close_in(target, scene.rules.charge_moves if charging else 1):
        return
    if order.option == Option.SHOVE:
        grappling.shove(scene, charger, target, charging=charging)
    elif charging:
        momentum = (scene.rules.charge_bonus, Reason.CHARGE)
        strike(scene, charger, target, charger.melee_weapon, momentum, blow=Blow.CHARGE)
    else:
        strike(scene, charger, target, charger.melee_weapon)


def shove(turn: Turn, order: Order) -> None:
    target = targets.standing_target(turn.scene, turn.fighter, order)
    if target and turn.close_in(target):
        grappling.shove(turn.scene, turn.fighter, target, charging=False)


def grapple(turn: Turn, order: Order) -> None:
    target = targets.standing_target(turn.scene, turn.fighter, order)
    if target and turn.in_place_for(order, target):
        grappling.grapple(turn.scene, turn.fighter, target, order.verb)


def finish(turn: Turn, order: Order) -> None:
    scene, attacker = turn.scene, turn.fighter
    victim = scene.fighters[order.target] if order.target else None
    if not victim or victim.has(Condition.DEAD) or victim.has(Condition.FLED):
        targets.pass_moot(scene, attacker, order)
    elif not victim.helpless:
        scene.tell(events.NotHelpless(attacker.person, victim.person))
    elif (
        _holds_weapon_named(turn, order) and turn.in_place_for(order, victim) and lower_guard(scene, attacker)
    ):
        coup_de_grace(scene, attacker, victim)
