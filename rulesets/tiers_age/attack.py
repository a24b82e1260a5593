"""An attack, from its difficulty to the number of wounds (TA-15, TA-16, TA-21 to TA-24)."""

from dataclasses import dataclass
from typing import Self

from rulesets.conditions import Condition
from rulesets.orders.keys import Option
from rulesets.rolls import CommonReason, Modifier, Roll
from rulesets.tiers_age import blow_events as events
from rulesets.tiers_age.checks import Check, Reason, skill_check
from rulesets.tiers_age.damage import LIMBS, VITALS, Hit, deal
from rulesets.tiers_age.defence import defend
from rulesets.tiers_age.equipment import Kind, Weapon
from rulesets.tiers_age.fighter import Fighter, Scene
from rulesets.tiers_age.house_rules import HouseRules
from rulesets.tiers_age.skills import Skill
from rulesets.tiers_age.turn import Turn


@dataclass(frozen=True)
class Blow:
    """An attack as it was committed: being felled or disarmed in the same instant changes nothing (TA-5)."""

    target: Fighter
    weapon: Weapon | None
    weapon_place: int | None
    # The part of the body, if one is called.
    place: str
    check: Check
    difficulty: int

    @classmethod
    def of(
        cls, rules: HouseRules, attacker: Fighter, target: Fighter, weapon_place: int | None, option: str
    ) -> Self:
        weapon = None if weapon_place is None else attacker.weapons[weapon_place]
        ranged = weapon is not None and weapon.ranged
        place = "" if option == Option.BARE_HANDS else option
        check = skill_check(
            rules,
            attacker.sheet,
            Skill.RANGED if ranged else Skill.MELEE,
            (attacker.gm_modifier or 0, CommonReason.GM),
            shifts=_shifts(rules, attacker, place, ranged=ranged),
        )
        far = ranged and 2 * attacker.distance_to(target) > rules.range_of(weapon)
        difficulty = rules.long_range_difficulty if far else rules.attack_difficulty
        return cls(target, weapon, weapon_place, place, check, difficulty)

    @property
    def kind(self) -> Kind:
        return self.weapon.kind if self.weapon else Kind.MELEE

    def needs(self, rules: HouseRules) -> int:
        return self.difficulty + rules.attack_must_exceed


def _shifts(rules: HouseRules, attacker: Fighter, place: str, *, ranged: bool) -> tuple[Modifier, ...]:
    called = rules.limb_levels if place in LIMBS else rules.vital_levels if place in VITALS else 0
    return (
        (rules.aim_levels * (ranged and attacker.aiming), Reason.AIM),
        (-called, Reason.CALLED),
        (-rules.prone_levels * attacker.has(Condition.PRONE), CommonReason.PRONE),
    )


def strike(turn: Turn, blow: Blow) -> None:
    scene, attacker, target = turn.scene, turn.fighter, blow.target
    attack = _roll_attack(scene, attacker, blow)
    if attack.total < blow.needs(scene.rules):
        scene.tell(events.Missed(by_a_tie=attack.total == blow.difficulty))
    elif target.has(Condition.DEAD):
        scene.tell(events.AlreadyFalling(target.person))
    else:
        defence = defend(turn.turns[target.id], attack.total, against_missile=blow.kind is not Kind.MELEE)
        if defence and defence.total >= attack.total:
            _repel(scene, attacker, target, defence.total // attack.total - 1)
        else:
            _land(scene, attacker, blow, critical_wounds(attack, defence, blow.difficulty))


def critical_wounds(attack: Roll, defence: Roll | None, difficulty: int) -> int:
    return attack.total // max(defence.total if defence else 0, difficulty)


def _roll_attack(scene: Scene, attacker: Fighter, blow: Blow) -> Roll:
    target, weapon = blow.target, blow.weapon
    attacker.aiming, target.last_attacker = False, attacker.id
    if weapon and weapon.kind is Kind.MISSILE and blow.weapon_place is not None:
        attacker.reloads_owed += (blow.weapon_place,) * weapon.reload
    roll = blow.check.roll(scene, attacker, "attack")
    thing, shifts = weapon.thing if weapon else None, blow.check.shifts
    scene.tell(
        events.Attacked(
            attacker.person, target.person, thing, blow.kind, blow.place, shifts, roll, blow.difficulty
        )
    )
    return roll


def _repel(scene: Scene, attacker: Fighter, defender: Fighter, actions_lost: int) -> None:
    """A defence of twice the attack or more is critical (TA-22)."""
    scene.tell(events.Repelled())
    if actions_lost:
        attacker.outplayed_by += (defender.id,) * actions_lost
        scene.tell(events.Outplayed(attacker.person, defender.person, actions_lost))


def _land(scene: Scene, attacker: Fighter, blow: Blow, wounds: int) -> None:
    scene.tell(events.Landed(blow.target.person, wounds))
    dice = blow.weapon.damage if blow.weapon else scene.rules.bare_hands
    thing = blow.weapon.thing if blow.weapon else None
    bonus = scene.rules.damage_bonus_of(attacker.sheet)
    deal(scene, Hit(attacker, blow.target, dice, bonus, wounds, thing, blow.place))
