"""The end of a day (TA-29 to TA-31): as it is played, and as its odds stand."""

from fractions import Fraction

from rulesets import common_events
from rulesets.conditions import Condition
from rulesets.phrases import Phrase
from rulesets.tiers_age import care_events as events
from rulesets.tiers_age.blow_events import Ticked
from rulesets.tiers_age.boxes import Overflow, Row, lightest_first, overflow
from rulesets.tiers_age.checks import roll_skill, skill_check
from rulesets.tiers_age.cures import clear
from rulesets.tiers_age.fighter import Fighter, Scene
from rulesets.tiers_age.house_rules import HouseRules
from rulesets.tiers_age.sheet import Sheet
from rulesets.tiers_age.skills import Skill


def spend_night(scene: Scene, sleeper: Fighter, *, active: bool) -> None:
    rules, sheet = scene.rules, sleeper.sheet
    if not _tests(rules, sheet):
        return
    active = _is_active(sheet, active=active)
    difficulty = rules.active_difficulty if active else rules.rest_difficulty
    test = roll_skill(scene, sleeper, Skill.ENDURANCE, "night")
    scene.tell(events.DayEnded(sleeper.person, active, test, difficulty))
    if active and test.total < difficulty:
        wear_out(scene, sleeper)
    elif not active and test.total >= difficulty:
        clear(scene, sleeper, lightest_first(sheet.ticked, 1))


def wear_out(scene: Scene, sleeper: Fighter, boxes: int = 1) -> None:
    """Fatigue that no blow deals."""
    marks, kills = overflow(sleeper.sheet.boxes, sleeper.sheet.ticked, Row.FATIGUE, boxes)
    if marks:
        sleeper.sheet = sleeper.sheet.ticking(marks)
        scene.tell(Ticked(sleeper.person, marks, Row.FATIGUE not in marks and not sleeper.person.hidden))
    for row, amount in marks.items():
        scene.note_hurt(sleeper, row, amount)
    if kills:
        scene.gain(sleeper, fate := Condition.DEAD if scene.fight.round else _fate(scene.rules))
        scene.tell((common_events.Dying if fate is Condition.DYING else common_events.Died)(sleeper.person))


def night_odds(rules: HouseRules, sheet: Sheet, *, active: bool) -> list[tuple[Fraction, Sheet]]:
    if not _tests(rules, sheet):
        return [(Fraction(1), sheet)]
    check = skill_check(rules, sheet, Skill.ENDURANCE)
    if _is_active(sheet, active=active):
        marks, kills = _one_more_fatigue(sheet)
        chance = 1 - check.chance(rules.active_difficulty)
        changed = sheet.model_copy(update={"conditions": (_fate(rules),)}) if kills else sheet.ticking(marks)
    else:
        chance, changed = check.chance(rules.rest_difficulty), sheet.clearing(lightest_first(sheet.ticked, 1))
    return [outcome for outcome in ((chance, changed), (1 - chance, sheet)) if outcome[0]]


def warnings(rules: HouseRules, fighter: Fighter) -> list[Phrase]:
    sheet, who, found = fighter.sheet, fighter.person, []
    if fighter.has(Condition.DEAD):
        return []
    check = skill_check(rules, sheet, Skill.ENDURANCE)
    if not check.chance(rules.rest_difficulty):
        found.append(
            Phrase(
                "{who} can never reach {n} on an endurance test: rest clears nothing, and only care can.",
                who=who,
                n=rules.rest_difficulty,
            )
        )
    if not check.chance(rules.active_difficulty):
        found.append(Phrase("Once hurt, {who} gets worse with every active day.", who=who))
    if fighter.has(Condition.UNCONSCIOUS) and not sheet.ticked.worst:
        found.append(Phrase("{who} is unconscious with no box to clear: only the GM can end that.", who=who))
    return found


def _tests(rules: HouseRules, sheet: Sheet) -> bool:
    waits_for_the_gm = rules.confirm_night_deaths and Condition.DYING in sheet.conditions
    return sheet.ticked.worst is not None and Condition.DEAD not in sheet.conditions and not waits_for_the_gm


def _is_active(sheet: Sheet, *, active: bool) -> bool:
    """The unconscious always rest."""
    return active and not sheet.conditions


def _one_more_fatigue(sheet: Sheet) -> Overflow:
    return overflow(sheet.boxes, sheet.ticked, Row.FATIGUE, 1)


def _fate(rules: HouseRules) -> Condition:
    return Condition.DYING if rules.confirm_night_deaths else Condition.DEAD
