"""The d20 rolls (TV-1), each with the penalties that apply to it."""

from rulesets.combat import status_effects
from rulesets.conditions import Condition
from rulesets.formulas import Formula
from rulesets.phrases import N_, Labelled
from rulesets.rolls import CommonReason, Modifier, Roll
from rulesets.telvalto.fighter import Battle, Fighter, Scene
from rulesets.telvalto.sheet import Feat, Skill, key_of
from rulesets.telvalto.weapons import Kind, Weapon

D20 = Formula.die(20)
_SKILL_BY_KIND = {
    Kind.MELEE: Skill.MELEE,
    Kind.MOUNTED: Skill.MOUNTED,
    Kind.THROWN: Skill.RANGED,
    Kind.MISSILE: Skill.RANGED,
}


class Reason(Labelled):
    AT_ZERO = "at_zero", N_("at 0 HP")
    PAIN = "pain", N_("for pain")
    STUN = "stun", N_("for the stun")
    OFF_BALANCE = "off_balance", N_("off balance")
    CHARGE = "charge", N_("for the charge")
    SURPRISE = "surprise", N_("for surprise")
    BEHIND = "behind", N_("from behind")
    DARK = "dark", N_("in the dark")
    COVER = "cover", N_("for cover")
    ARMOUR = "armour", N_("for armour")


def d20(scene: Scene, fighter: Fighter, purpose: str, bonus: int, *modifiers: Modifier, of: str = "") -> Roll:
    """`of` is the skill or the trait that gives the bonus."""
    return scene.roll(fighter, purpose, D20, (bonus, ""), *modifiers, *_ailments(scene.fight, fighter, of))


def skill_roll(scene: Scene, fighter: Fighter, purpose: str, skill: str) -> Roll:
    return d20(scene, fighter, purpose, fighter.skill(skill), of=skill)


def attack_roll(scene: Scene, attacker: Fighter, weapon: Weapon, *modifiers: Modifier) -> Roll:
    return scene.roll(attacker, "attack", D20, *attack_modifiers(scene.fight, attacker, weapon, *modifiers))


def defence_roll(scene: Scene, defender: Fighter, *, from_behind: bool) -> Roll:
    modifiers = defence_modifiers(scene.fight, defender, from_behind=from_behind)
    return scene.roll(defender, "defence", D20, *modifiers)


def attack_modifiers(fight: Battle, attacker: Fighter, weapon: Weapon, *more: Modifier) -> list[Modifier]:
    modifiers = [(attacker.skill(_SKILL_BY_KIND[weapon.kind]), ""), *more]
    if attacker.gm_modifier:
        modifiers.append((attacker.gm_modifier, CommonReason.GM))
    return (
        modifiers
        + _fighting_penalties(fight, attacker)
        + _ailments(fight, attacker, _SKILL_BY_KIND[weapon.kind])
    )


def defence_modifiers(fight: Battle, defender: Fighter, *, from_behind: bool) -> list[Modifier]:
    rules, modifiers = fight.rules, [(defender.skill(Skill.DODGE), ""), *_fighting_penalties(fight, defender)]
    if from_behind or Condition.IN_DARK in defender.conditions:
        modifiers.append((-rules.unseen_penalty, Reason.BEHIND if from_behind else Reason.DARK))
    if Condition.SURPRISED in defender.conditions:
        modifiers.append((-rules.surprise_penalty, Reason.SURPRISE))
    if defender.charged:
        modifiers.append((-rules.charge_penalty, Reason.CHARGE))
    return modifiers + _ailments(fight, defender, Skill.DODGE)


def _fighting_penalties(fight: Battle, fighter: Fighter) -> list[Modifier]:
    """Those that attack and defence share."""
    penalties: list[Modifier] = []
    if fighter.stun_penalty:
        penalties.append((-fighter.stun_penalty, Reason.STUN))
    if Condition.PRONE in fighter.conditions and Feat.GROUND_FIGHTING not in fighter.sheet.feats:
        penalties.append((-fight.rules.prone_penalty, CommonReason.PRONE))
    if fight.round in fighter.off_balance_in:
        penalties.append((-fight.rules.rouler_boule_penalty, Reason.OFF_BALANCE))
    return penalties


def _ailments(fight: Battle, fighter: Fighter, skill: str) -> list[Modifier]:
    """Those that may weigh on any d20."""
    penalties = status_effects.modifiers(fighter.sheet, key_of, skill)
    if fighter.hp == 0:
        penalties.append((-fight.rules.zero_hp_penalty, Reason.AT_ZERO))
    if Condition.IN_PAIN in fighter.conditions:
        penalties.append((-fight.rules.pain_penalty, Reason.PAIN))
    return penalties
