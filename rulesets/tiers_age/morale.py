"""The test that starts a hurt fighter's round (TA-27), and when an NPC gives up (TA-28)."""

from collections.abc import Iterable

from rulesets.conditions import Condition
from rulesets.tiers_age import action_events as events
from rulesets.tiers_age.boxes import ROWS, Row
from rulesets.tiers_age.checks import roll_skill
from rulesets.tiers_age.fighter import Fighter, Scene
from rulesets.tiers_age.sheet import Morale
from rulesets.tiers_age.skills import Skill

_BREAKS_AT: dict[Morale, frozenset[Row]] = {
    Morale.LOW: frozenset(ROWS),
    Morale.NORMAL: frozenset({Row.LIGHT, Row.GRAVE}),
    Morale.HIGH: frozenset({Row.GRAVE}),
    Morale.TO_THE_DEATH: frozenset(),
}


def roll_morale(scene: Scene, fighter: Fighter) -> None:
    fighter.shaken_by = None
    if not fighter.standing or not (worst := fighter.sheet.ticked.worst):
        return
    test, difficulty = roll_skill(scene, fighter, Skill.ENDURANCE, "morale"), scene.rules.morale_difficulty
    scene.tell(events.MoraleTested(fighter.person, test, difficulty))
    if test.total >= difficulty:
        return
    scene.tell(events.Faltered(fighter.person, worst))
    if worst is Row.GRAVE:
        scene.gain(fighter, Condition.UNCONSCIOUS)
    else:
        fighter.shaken_by = worst


def give_up_if_broken(scene: Scene, fighter: Fighter, just_ticked: Iterable[Row]) -> None:
    if fighter.npc and not _BREAKS_AT[fighter.sheet.morale].isdisjoint(just_ticked):
        lose_heart(scene, fighter)


def lose_heart(scene: Scene, fighter: Fighter) -> None:
    if fighter.standing and scene.fight.round:
        scene.tell(events.LostHeart(fighter.person))
        scene.gain(fighter, Condition.GAVE_UP)
