"""Parrying and dodging (TA-10, TA-17, TA-18)."""

from fractions import Fraction

from rulesets.conditions import Condition
from rulesets.orders.model import Order
from rulesets.rolls import CommonReason, Roll
from rulesets.tiers_age import blow_events as events
from rulesets.tiers_age.action_events import StanceTaken
from rulesets.tiers_age.checks import Check, Reason, skill_check
from rulesets.tiers_age.fighter import Fighter, Scene
from rulesets.tiers_age.house_rules import HouseRules
from rulesets.tiers_age.sheet import Stance
from rulesets.tiers_age.skills import Skill
from rulesets.tiers_age.turn import Turn

_DEFENCELESS = frozenset({Condition.HELD, Condition.IMMOBILE, Condition.UNCONSCIOUS, Condition.DYING})


def take_stance(scene: Scene, fighter: Fighter, order: Order) -> None:
    """The choice stands, on the sheet, until it is changed."""
    if order.option and order.option != fighter.sheet.defence:
        fighter.write(defence=Stance(order.option))
        if not fighter.person.hidden:
            scene.tell(StanceTaken(fighter.person, fighter.sheet.defence))


def defend(turn: Turn, attack: int, *, against_missile: bool) -> Roll | None:
    scene, defender = turn.scene, turn.fighter
    allowed = _defences(scene.rules, defender, against_missile=against_missile)
    if not allowed or not turn.pay_for_defence():
        scene.tell(events.Undefended(defender.person))
        return None
    skill = max(allowed, key=lambda skill: _worth(allowed[skill], attack))
    roll = allowed[skill].roll(scene, defender, "defence")
    scene.tell(events.Defended(defender.person, skill is Skill.PARRY, allowed[skill].shifts, roll))
    return roll


def dodge_a_power(scene: Scene, defender: Fighter) -> Roll | None:
    """It takes no action, and goes by no standing defence."""
    if not _DEFENCELESS.isdisjoint(defender.conditions):
        return None
    prone = (-scene.rules.prone_levels * defender.has(Condition.PRONE), CommonReason.PRONE)
    return skill_check(scene.rules, defender.sheet, Skill.DODGE, shifts=(prone,)).roll(
        scene, defender, "defence"
    )


def _worth(check: Check, attack: int) -> tuple[Fraction, int]:
    """With equal odds, the higher average: it decides criticals. With that equal too, parry comes first."""
    return check.chance(attack), check.faces + 2 * check.bonus


def _defences(rules: HouseRules, defender: Fighter, *, against_missile: bool) -> dict[Skill, Check]:
    sheet, allowed = defender.sheet, {}
    if sheet.defence is Stance.NONE or not _DEFENCELESS.isdisjoint(defender.conditions):
        return {}
    prone = (-rules.prone_levels * defender.has(Condition.PRONE), CommonReason.PRONE)
    shield = sheet.best_shield
    if sheet.defence is not Stance.DODGE and (shield or (defender.weapon and not against_missile)):
        allowed[Skill.PARRY] = skill_check(
            rules, sheet, Skill.PARRY, (shield, Reason.SHIELD), shifts=(prone,)
        )
    if sheet.defence is not Stance.PARRY:
        missile = (-rules.missile_dodge_levels * against_missile, Reason.MISSILE)
        allowed[Skill.DODGE] = skill_check(rules, sheet, Skill.DODGE, shifts=(missile, prone))
    return allowed
