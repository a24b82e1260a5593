"""Remedies, with their doses, and gifts that heal (TA-32)."""

from dataclasses import replace
from typing import cast

from rulesets import common_events, rulings
from rulesets.combat import casting
from rulesets.conditions import Condition
from rulesets.downtime import inventory
from rulesets.formulas import Formula
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order, Ruling
from rulesets.text.spelling import fold
from rulesets.tiers_age import care_events as events
from rulesets.tiers_age.boxes import ROWS
from rulesets.tiers_age.cures import cure, cure_by_dice
from rulesets.tiers_age.equipment import Remedy
from rulesets.tiers_age.fighter import Fighter, Scene
from rulesets.tiers_age.house_rules import HouseRules
from rulesets.tiers_age.sheet import Power, Sheet


def carried(healer: Fighter, order: Order) -> int | None:
    """The place of the remedy that the order names. Of two flasks, one that is not empty."""
    own = healer.sheet.remedies if order.verb == Verb.USE else ()
    places = [place for place, remedy in enumerate(own) if remedy.name == order.thing]
    return min(places, key=lambda place: not own[place].doses, default=None)


def unpack(scene: Scene, healer: Fighter, order: Order) -> None:
    """A flask among the belongings is opened once those on the sheet are empty."""
    place = carried(healer, order)
    if order.verb == Verb.USE and (place is None or not healer.sheet.remedies[place].doses):
        healer.sheet = cast(Sheet, inventory.unpacked(scene.game, healer.sheet, order.thing, "remedies"))


def give_dose(scene: Scene, healer: Fighter, patient: Fighter, place: int) -> None:
    own = list(healer.sheet.remedies)
    remedy = own[place] = own[place].model_copy(update={"doses": own[place].doses - 1})
    healer.write(remedies=tuple(own))
    left = None if healer.person.hidden else sum(one.doses for one in own if one.name == remedy.name)
    scene.tell(events.DoseGiven(healer.person, patient.person, remedy.name, left))
    _take_effect(scene, healer, patient, remedy)


def in_catalogue(rules: HouseRules, order: Order) -> Remedy | None:
    known = rules.remedies if order.verb == Verb.USE else ()
    return next((remedy for remedy in known if fold(remedy.name) == fold(order.thing)), None)


def give_if_the_gm_allows(
    scene: Scene, healer: Fighter, patient: Fighter, order: Order, remedy: Remedy
) -> None:
    """For a remedy that is not on the sheet. A plain yes gives it its usual effect."""
    waiting = scene.rulings.get(healer.id)
    allowed = waiting and replace(waiting[0], text="") == Ruling()
    rulings.improvise(scene, healer, order)
    if allowed and not patient.has(Condition.DEAD):
        _take_effect(scene, healer, patient, remedy)


def _take_effect(scene: Scene, healer: Fighter, patient: Fighter, remedy: Remedy) -> None:
    cure(scene, healer, patient, remedy.name, remedy.boxes or patient.sheet.ticked.of(remedy.row), remedy.row)


def use_gift(scene: Scene, healer: Fighter, order: Order, gift: Power, healing: Formula) -> None:
    order = casting.aimed(scene, healer, order, gift)
    patients = casting.targets_of(scene, healer, order)
    if dead := [each for each in patients if each.has(Condition.DEAD)]:
        scene.tell(events.BeyondCare(dead[0].person))
        return
    if casting.is_hindered(scene, healer, order, gift):
        return
    first, *others = (each.person for each in patients)
    scene.tell(common_events.Invoked(healer.person, gift.name, first, tuple(others)))
    casting.pay(scene, healer, gift)
    worked = rulings.passes(scene, healer, gift.as_ruling())
    for patient in patients:
        if worked:
            cure_by_dice(scene, healer, patient, gift.name, healing, gift.row)
            casting.linger(scene, patient, gift)
        elif row := gift.row or next((row for row in ROWS if patient.sheet.ticked.of(row)), None):
            scene.tell(common_events.Tended(patient.person, row, healer.person, gift.name, worked=False))
