"""First aid (TV-21, TV-27) and the night (TV-26, TV-27)."""

from rulesets import common_events
from rulesets.conditions import Condition
from rulesets.formulas import Formula
from rulesets.telvalto import events
from rulesets.telvalto.bleeding import blood_loss, roll_blood_loss
from rulesets.telvalto.checks import d20
from rulesets.telvalto.fighter import Fighter, Scene
from rulesets.telvalto.hit_points import regain
from rulesets.telvalto.sheet import Skill

_HEALED = "healed"


def first_aid_in_downtime(scene: Scene, healer: Fighter, patient: Fighter) -> None:
    attempt = f"first_aid:{healer.id}"
    if attempt in patient.sheet.tended_today:
        scene.tell(events.AlreadyTried(healer.person, patient.person))
    elif first_aid(scene, healer, patient):
        _note(patient, attempt)


def first_aid(scene: Scene, healer: Fighter, patient: Fighter) -> bool:
    """Whether there was anything to try."""
    if patient.has(Condition.DEAD) or (not patient.bleeding and patient.hp == patient.sheet.max_hp):
        scene.tell(events.NothingToTreat(patient.person))
        return False
    if not patient.bleeding and _HEALED in patient.sheet.tended_today:
        scene.tell(events.AlreadyHealed(patient.person))
        return False
    test = d20(scene, healer, "care", healer.skill(Skill.FIRST_AID))
    scene.tell(events.FirstAidTried(healer.person, patient.person, test, scene.rules.first_aid_difficulty))
    if test.total < scene.rules.first_aid_difficulty:
        return True
    if patient.bleeding:
        patient.bleeding = patient.bleeding[:-1]
        scene.tell(events.BleedingEased(patient.person, blood_loss(patient) if patient.bleeding else None))
    else:
        heal(scene, healer, patient, scene.rules.first_aid_healing)
        _note(patient, _HEALED)
    return True


def heal(scene: Scene, healer: Fighter, patient: Fighter, amount: Formula) -> None:
    roll = scene.roll(healer, "care", amount, at_least=0)
    scene.tell(events.Healed(patient.person, roll, _recover(scene, patient, roll.total)))


def _recover(scene: Scene, patient: Fighter, points: int) -> int:
    """The points to report: where the count stops would give away a hidden sheet's maximum."""
    regained = regain(scene, patient, points)
    return points if patient.person.hidden else regained


def _note(patient: Fighter, care: str) -> None:
    patient.sheet = patient.sheet.model_copy(update={"tended_today": (*patient.sheet.tended_today, care)})


def spend_night(scene: Scene, sleeper: Fighter, *, active: bool) -> None:
    if sleeper.bleeding:
        _bleed_overnight(scene, sleeper)
    elif sleeper.hp < sleeper.sheet.max_hp and (not active or sleeper.has(Condition.UNCONSCIOUS)):
        roll = scene.roll(sleeper, "night", scene.rules.rest_healing, at_least=0)
        scene.tell(events.Rested(sleeper.person, roll, _recover(scene, sleeper, roll.total)))


def _bleed_overnight(scene: Scene, sleeper: Fighter) -> None:
    if sleeper.has(Condition.DYING):
        return
    loss = roll_blood_loss(scene, sleeper)
    sleeper.hp = max(0, sleeper.hp - loss.total)
    scene.tell(events.BledOvernight(sleeper.person, loss))
    if sleeper.hp == 0:
        scene.gain(sleeper, Condition.DYING)
        scene.tell(common_events.Dying(sleeper.person))
