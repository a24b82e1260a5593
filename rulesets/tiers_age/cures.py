"""Clearing boxes, by whatever means. Any box cleared brings a character round (TA-31)."""

from rulesets import common_events
from rulesets.conditions import Condition
from rulesets.formulas import Formula
from rulesets.tiers_age import care_events as events
from rulesets.tiers_age.boxes import ROWS, Marks, Row, lightest_first
from rulesets.tiers_age.fighter import Fighter, Scene


def cure_by_dice(
    scene: Scene, healer: Fighter, patient: Fighter, means: str, amount: Formula, row: Row | None = None
) -> None:
    roll = scene.roll(healer, "care", amount, at_least=0)
    if roll.faces:
        scene.tell(events.HealingRolled(roll))
    cure(scene, healer, patient, means, roll.total, row)


def cure(scene: Scene, healer: Fighter, patient: Fighter, means: str, count: int, row: Row | None) -> None:
    """With no row, the lightest boxes go first."""
    marks = lightest_first(patient.sheet.ticked, count, (row,) if row else ROWS)
    for cleared in marks:
        scene.tell(common_events.Tended(patient.person, cleared, healer.person, means, worked=True))
    clear(scene, patient, marks)


def clear(scene: Scene, patient: Fighter, marks: Marks) -> None:
    scene.tell(events.Cleared(patient.person, marks))
    if not marks:
        return
    patient.sheet = patient.sheet.clearing(marks)
    if patient.has(Condition.UNCONSCIOUS) or patient.has(Condition.DYING):
        scene.lose(patient, Condition.UNCONSCIOUS, Condition.DYING)
        scene.tell(events.CameRound(patient.person))
