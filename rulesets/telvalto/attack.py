"""One blow, from the attack roll to its damage (TV-6 to TV-8, TV-11, TV-15 to TV-18, TV-24)."""

from rulesets import common_events
from rulesets.conditions import Condition
from rulesets.downtime import inventory
from rulesets.rolls import Modifier, Roll
from rulesets.telvalto import events
from rulesets.telvalto.checks import Reason, attack_roll, defence_roll
from rulesets.telvalto.critical_effects import apply_critical_effect
from rulesets.telvalto.events import Blow
from rulesets.telvalto.fighter import Fighter, Scene
from rulesets.telvalto.harms import Harm
from rulesets.telvalto.hit_points import lose_hit_points, roll_mutilation
from rulesets.telvalto.house_rules import FumbledDefence
from rulesets.telvalto.sheet import Injury
from rulesets.telvalto.weapons import Weapon

CRITICAL, FUMBLE = 20, 1


def strike(
    scene: Scene,
    attacker: Fighter,
    defender: Fighter,
    wielded: Weapon | None,
    *modifiers: Modifier,
    blow: Blow = Blow.PLAIN,
) -> None:
    weapon = wielded or scene.rules.fists
    defender.last_attacker = attacker.id
    if not weapon.ranged:
        make_contact(attacker, defender)
    attack = attack_roll(scene, attacker, weapon, *modifiers)
    defence = None
    natural = attack.natural
    difficulty = scene.rules.immobile_difficulty if defender.immobile else None
    if natural != FUMBLE and difficulty is None:
        defence = defence_roll(scene, defender, from_behind=blow is Blow.BEHIND)
    thing = weapon.named
    scene.tell(events.Attacked(attacker.person, defender.person, thing, blow, attack, defence, difficulty))

    if natural == FUMBLE:
        scene.tell(events.Fumbled(attacker.person))
        _hurt_by_own_weapon(scene, attacker, weapon, rolled_by=attacker)
    elif defence and defence.natural == CRITICAL:
        _critical_defence(scene, attacker, defender, weapon, attack)
    elif defence and defence.natural == FUMBLE:
        _fumbled_defence(scene, attacker, defender, weapon, attack)
    elif natural == CRITICAL:
        critical_hit(scene, attacker, defender, weapon)
    elif attack.total > defence.total if defence else attack.total >= scene.rules.immobile_difficulty:
        _hit(scene, attacker, defender, weapon)
    else:
        scene.tell(events.Missed())


def make_contact(one: Fighter, other: Fighter) -> None:
    if other.id not in one.in_contact:
        one.in_contact += (other.id,)
        other.in_contact += (one.id,)


def _damage(scene: Scene, attacker: Fighter, defender: Fighter, weapon: Weapon) -> Roll:
    if weapon.ranged:
        bonus = attacker.sheet.dexterity
    elif weapon.hands == 2:
        bonus = attacker.sheet.force * scene.rules.two_hands_percent // 100
    else:
        bonus = attacker.sheet.force
    worn = inventory.armour(defender.sheet)
    modifiers, secret = ((bonus, ""), (-worn, Reason.ARMOUR)), defender if worn else None
    return scene.roll(attacker, "damage", weapon.damage, *modifiers, at_least=0, secret_of=secret)


def _hit(scene: Scene, attacker: Fighter, defender: Fighter, weapon: Weapon) -> None:
    scene.tell(events.Hit(defender.person))
    lose_hit_points(scene, defender, _damage(scene, attacker, defender, weapon), attacker, weapon.named)


def critical_hit(scene: Scene, attacker: Fighter, defender: Fighter, weapon: Weapon) -> None:
    scene.tell(events.CriticalHit(defender.person))
    had_hit_points = defender.hp > 0
    lose_hit_points(scene, defender, _damage(scene, attacker, defender, weapon), attacker, weapon.named)
    apply_critical_effect(scene, attacker, defender, weapon)
    if had_hit_points and defender.hp == 0:
        roll_mutilation(scene, defender, attacker, weapon.named)


def _critical_defence(
    scene: Scene, attacker: Fighter, defender: Fighter, weapon: Weapon, attack: Roll
) -> None:
    if attack.natural == CRITICAL:
        scene.tell(events.CriticalsCancelled())
    else:
        scene.tell(events.TurnedBack(defender.person, attacker.person))
        _hurt_by_own_weapon(scene, attacker, weapon, rolled_by=defender)


def _fumbled_defence(
    scene: Scene, attacker: Fighter, defender: Fighter, weapon: Weapon, attack: Roll
) -> None:
    scene.tell(events.DefenceFumbled(defender.person))
    if attack.natural == CRITICAL or scene.rules.fumbled_defence is FumbledDefence.CRITICAL:
        critical_hit(scene, attacker, defender, weapon)
    elif scene.rules.fumbled_defence is FumbledDefence.HIT:
        _hit(scene, attacker, defender, weapon)
    defender.injuries += (Injury(),)
    scene.tell(events.GravelyInjured(defender.person))
    scene.note_hurt(defender, Harm.GRAVE, 1, attacker, weapon.named)


def _hurt_by_own_weapon(scene: Scene, attacker: Fighter, weapon: Weapon, rolled_by: Fighter) -> None:
    damage = scene.roll(rolled_by, "damage", weapon.damage, at_least=0, secret_of=attacker)
    lose_hit_points(scene, attacker, damage, rolled_by, weapon.named)


def coup_de_grace(scene: Scene, attacker: Fighter, victim: Fighter) -> None:
    scene.tell(events.CoupDeGrace(attacker.person, victim.person))
    victim.last_attacker = attacker.id
    make_contact(attacker, victim)
    critical_hit(scene, attacker, victim, attacker.weapon or scene.rules.fists)
    if victim.npc and victim.hp == 0:
        scene.gain(victim, Condition.DEAD)
        scene.tell(common_events.Died(victim.person))
