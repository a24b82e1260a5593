"""The night (TV-26, TV-27): as it is played, and as its odds stand."""

from fractions import Fraction

from rulesets import common_events
from rulesets.chances import chances
from rulesets.conditions import Condition
from rulesets.formulas import Formula
from rulesets.phrases import Phrase
from rulesets.telvalto import events
from rulesets.telvalto.bleeding import blood_loss, roll_blood_loss
from rulesets.telvalto.fighter import Fighter, Scene
from rulesets.telvalto.harms import Harm, with_hit_points
from rulesets.telvalto.house_rules import HouseRules
from rulesets.telvalto.recovery import recover
from rulesets.telvalto.sheet import Sheet


def spend_night(scene: Scene, sleeper: Fighter, *, active: bool) -> None:
    if _bleeds(scene.rules, sleeper.sheet):
        _bleed_overnight(scene, sleeper)
    elif _rests(sleeper.sheet, active=active):
        roll = scene.roll(sleeper, "night", scene.rules.rest_healing, at_least=0)
        scene.tell(events.Rested(sleeper.person, roll, recover(scene, sleeper, roll.total)))


def _bleeds(rules: HouseRules, sheet: Sheet) -> bool:
    waits_for_the_gm = rules.confirm_night_deaths and Condition.DYING in sheet.conditions
    return bool(sheet.bleeding) and not waits_for_the_gm


def _rests(sheet: Sheet, *, active: bool) -> bool:
    """The unconscious and the dying are carried."""
    return not sheet.bleeding and sheet.hp < sheet.max_hp and (not active or bool(sheet.conditions))


def _bleed_overnight(scene: Scene, sleeper: Fighter) -> None:
    loss = roll_blood_loss(scene, sleeper)
    lost = min(loss.total, sleeper.hp)
    sleeper.hp -= lost
    scene.tell(events.BledOvernight(sleeper.person, loss))
    scene.note_hurt(sleeper, Harm.HP, lost)
    if sleeper.hp == 0 and scene.rules.confirm_night_deaths:
        scene.gain(sleeper, Condition.DYING)
        scene.tell(common_events.Dying(sleeper.person))
    elif sleeper.hp == 0:
        scene.gain(sleeper, Condition.DEAD)
        scene.tell(common_events.Died(sleeper.person))


def night_odds(rules: HouseRules, sheet: Sheet, *, active: bool) -> list[tuple[Fraction, Sheet]]:
    alive = Condition.DEAD not in sheet.conditions
    if alive and _bleeds(rules, sheet):
        losses = chances(sum(sheet.bleeding, Formula()), 0, sheet.hp)
        return [(chance, _after_bleeding(rules, sheet, loss)) for loss, chance in losses.items()]
    if alive and _rests(sheet, active=active):
        gains = chances(rules.rest_healing, 0, sheet.max_hp - sheet.hp)
        return [(chance, with_hit_points(sheet, sheet.hp + gain)) for gain, chance in gains.items()]
    return [(Fraction(1), sheet)]


def _after_bleeding(rules: HouseRules, sheet: Sheet, loss: int) -> Sheet:
    if loss < sheet.hp:
        return with_hit_points(sheet, sheet.hp - loss)
    fate = (Condition.DYING, *sheet.conditions) if rules.confirm_night_deaths else (Condition.DEAD,)
    return sheet.model_copy(update={"hp": 0, "conditions": fate})


def warnings(fighter: Fighter) -> list[Phrase]:
    who, found = fighter.person, []
    if fighter.bleeding and not fighter.has(Condition.DEAD):
        found.append(
            Phrase(
                "{who} is still bleeding ({loss} a night), and regains nothing until first aid stops it.",
                who=who,
                loss=blood_loss(fighter),
            )
        )
    if fighter.has(Condition.UNCONSCIOUS) and not (fighter.knocked_out and fighter.hp):
        found.append(Phrase("{who} is unconscious, and stays so until the GM says otherwise.", who=who))
    return found
