"""The d20 rolls (TV-1), each with the penalties that apply to it."""

from rulesets.conditions import Condition
from rulesets.formulas import Formula
from rulesets.phrases import N_, Labelled
from rulesets.rolls import CommonReason, Modifier, Roll
from rulesets.telvalto.fighter import Fighter, Scene
from rulesets.telvalto.sheet import Feat, Skill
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


def d20(scene: Scene, fighter: Fighter, purpose: str, bonus: int, *modifiers: Modifier) -> Roll:
    if fighter.hp == 0:
        modifiers += ((-scene.rules.zero_hp_penalty, Reason.AT_ZERO),)
    if Condition.IN_PAIN in fighter.conditions:
        modifiers += ((-scene.rules.pain_penalty, Reason.PAIN),)
    return scene.roll(fighter, purpose, D20, (bonus, ""), *modifiers)


def attack_roll(scene: Scene, attacker: Fighter, weapon: Weapon, *modifiers: Modifier) -> Roll:
    if attacker.gm_modifier:
        modifiers += ((attacker.gm_modifier, CommonReason.GM),)
    skill = attacker.skill(_SKILL_BY_KIND[weapon.kind])
    return d20(scene, attacker, "attack", skill, *modifiers, *_fighting_penalties(scene, attacker))


def defence_roll(scene: Scene, defender: Fighter, *, from_behind: bool) -> Roll:
    rules, penalties = scene.rules, _fighting_penalties(scene, defender)
    if from_behind or defender.has(Condition.IN_DARK):
        penalties.append((-rules.unseen_penalty, Reason.BEHIND if from_behind else Reason.DARK))
    if defender.has(Condition.SURPRISED):
        penalties.append((-rules.surprise_penalty, Reason.SURPRISE))
    if defender.charged:
        penalties.append((-rules.charge_penalty, Reason.CHARGE))
    return d20(scene, defender, "defence", defender.skill(Skill.DODGE), *penalties)


def _fighting_penalties(scene: Scene, fighter: Fighter) -> list[Modifier]:
    """Those that attack and defence share."""
    penalties: list[Modifier] = []
    if fighter.stun_penalty:
        penalties.append((-fighter.stun_penalty, Reason.STUN))
    if fighter.has(Condition.PRONE) and Feat.GROUND_FIGHTING not in fighter.sheet.feats:
        penalties.append((-scene.rules.prone_penalty, CommonReason.PRONE))
    if scene.fight.round in fighter.off_balance_in:
        penalties.append((-scene.rules.rouler_boule_penalty, Reason.OFF_BALANCE))
    return penalties
