"""Care, remedies and gifts (TA-32), in a fight or between fights."""

from typing import NamedTuple

from rulesets import common_events, rulings
from rulesets.conditions import Condition
from rulesets.downtime.remedies import remedy_in
from rulesets.events import Event
from rulesets.orders.keys import Option, Verb
from rulesets.orders.model import Order
from rulesets.tiers_age import care_events as events
from rulesets.tiers_age import remedies
from rulesets.tiers_age.boxes import Row
from rulesets.tiers_age.checks import skill_check
from rulesets.tiers_age.cures import cure
from rulesets.tiers_age.fighter import Fighter, Scene
from rulesets.tiers_age.house_rules import HouseRules
from rulesets.tiers_age.skills import Skill


class Care(NamedTuple):
    key: Option
    row: Row
    # The healer uses the best of these.
    skills: tuple[Skill, ...]

    def difficulty(self, rules: HouseRules) -> int:
        return int(getattr(rules, f"{self.key}_difficulty"))


CARES: dict[str, Care] = {
    Option.HERBS: Care(Option.HERBS, Row.FATIGUE, (Skill.HERBALISM, Skill.GARDENING)),
    Option.FIRST_AID: Care(Option.FIRST_AID, Row.LIGHT, (Skill.FIRST_AID,)),
    Option.SURGERY: Care(Option.SURGERY, Row.GRAVE, (Skill.SURGERY,)),
}


def tend(scene: Scene, healer: Fighter, order: Order) -> None:
    patient = scene.fighters[order.target or healer.id]
    power = next((power for power in healer.sheet.powers if power.name == order.thing), None)
    remedies.unpack(scene, healer, order)
    if cause := obstacle(scene.rules, healer, patient, order):
        scene.tell(cause)
    elif order.verb == Verb.HEAL:
        _try_care(scene, healer, patient, _care_in(order))
    elif (place := remedies.carried(healer, order)) is not None:
        remedies.give_dose(scene, healer, patient, place)
    elif power and power.healing and not power.damage:
        remedies.use_gift(scene, healer, order, power, power.healing)
    elif not (power or remedy_in(healer, order)) and (remedy := remedies.in_catalogue(scene.rules, order)):
        remedies.give_if_the_gm_allows(scene, healer, patient, order, remedy)
    else:
        rulings.improvise(scene, healer, order, healer.sheet.powers)


def is_by_hand(healer: Fighter, order: Order) -> bool:
    return (
        order.verb == Verb.HEAL
        or remedies.carried(healer, order) is not None
        or bool(remedy_in(healer, order))
    )


def obstacle(rules: HouseRules, healer: Fighter, patient: Fighter, order: Order) -> Event | None:
    """Why this care cannot be tried, if so. It then costs no try and no dose."""
    if order.verb == Verb.HEAL:
        care = _care_in(order)
        if (
            patient.sheet.ticked.of(care.row)
            and patient.sheet.tended_today.count(care.key) >= rules.care_tries
        ):
            return events.AlreadyTended(patient.person, care.skills[0])
        return _nothing_to_treat(patient, care.row)
    if (place := remedies.carried(healer, order)) is None:
        return None
    remedy = healer.sheet.remedies[place]
    return (
        _nothing_to_treat(patient, remedy.row)
        if remedy.doses
        else events.OutOfDoses(healer.person, remedy.name)
    )


def _nothing_to_treat(patient: Fighter, row: Row) -> Event | None:
    if patient.has(Condition.DEAD):
        return events.BeyondCare(patient.person)
    if patient.sheet.ticked.of(row):
        return None
    return events.NothingToTreat(patient.person, row, patient.sheet.ticked.worst)


def _care_in(order: Order) -> Care:
    return CARES[order.option or Option.FIRST_AID]


def _try_care(scene: Scene, healer: Fighter, patient: Fighter, care: Care) -> None:
    rules, difficulty = scene.rules, care.difficulty(scene.rules)
    skill = max(care.skills, key=lambda one: skill_check(rules, healer.sheet, one).chance(difficulty))
    test = skill_check(rules, healer.sheet, skill).roll(scene, healer, "care")
    patient.write(tended_today=(*patient.sheet.tended_today, care.key.value))
    scene.tell(events.CareTried(healer.person, patient.person, skill, test, difficulty))
    if test.total >= difficulty:
        cure(scene, healer, patient, skill.value, rules.care_boxes, care.row)
    else:
        scene.tell(common_events.Tended(patient.person, care.row, healer.person, skill.value, worked=False))
