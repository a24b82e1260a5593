"""Intimidation (TA-13)."""

from rulesets import common_events
from rulesets.tiers_age import action_events as events
from rulesets.tiers_age.checks import roll_skill
from rulesets.tiers_age.fighter import Fighter, Scene
from rulesets.tiers_age.morale import lose_heart
from rulesets.tiers_age.sheet import Morale
from rulesets.tiers_age.skills import Skill


def intimidate(scene: Scene, fighter: Fighter, target: Fighter) -> None:
    if not target.standing:
        scene.tell(events.TooLate(fighter.person, target.person))
        return
    threat = roll_skill(scene, fighter, Skill.INTIMIDATION, "intimidation")
    nerve = roll_skill(scene, target, Skill.ENDURANCE, "endurance")
    scene.tell(events.Threatened(fighter.person, target.person, threat, nerve))
    if threat.total <= nerve.total:
        scene.tell(common_events.Resisted(target.person))
    elif target.npc and target.sheet.morale is Morale.LOW:
        lose_heart(scene, target)
    else:
        target.cowed = scene.rules.intimidation_losses
        scene.tell(events.Cowed(target.person, target.cowed))
