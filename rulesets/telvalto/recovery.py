"""First aid (TV-21, TV-27), and healing by other means."""

from collections.abc import Iterator
from contextlib import contextmanager

from rulesets import common_events, rulings
from rulesets.conditions import Condition
from rulesets.formulas import Formula
from rulesets.orders.model import Order
from rulesets.telvalto import events
from rulesets.telvalto.bleeding import blood_loss
from rulesets.telvalto.checks import skill_roll
from rulesets.telvalto.fighter import Fighter, Scene
from rulesets.telvalto.harms import Harm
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
    test = skill_roll(scene, healer, "care", Skill.FIRST_AID)
    scene.tell(events.FirstAidTried(healer.person, patient.person, test, scene.rules.first_aid_difficulty))
    worked = test.total >= scene.rules.first_aid_difficulty
    harm = Harm.BLEEDING if patient.bleeding else Harm.HP
    scene.tell(common_events.Tended(patient.person, harm, healer.person, Skill.FIRST_AID, worked))
    if not worked:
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
    scene.tell(events.Healed(patient.person, roll, recover(scene, patient, roll.total)))


def recover(scene: Scene, patient: Fighter, points: int) -> int:
    """The points to report: where the count stops would give away a hidden sheet's maximum."""
    regained = regain(scene, patient, points)
    return points if patient.person.hidden else regained


def _note(patient: Fighter, care: str) -> None:
    patient.sheet = patient.sheet.model_copy(update={"tended_today": (*patient.sheet.tended_today, care)})


@contextmanager
def noting_care(scene: Scene, healer: Fighter, order: Order) -> Iterator[None]:
    """Records the healing that a power or a ruling tries, which only the order names."""
    told = len(scene.events)
    yield
    healed = [event.who for event in scene.events[told:] if isinstance(event, events.Healed)]
    means = order.thing or order.text
    if healed:
        scene.tell(common_events.Tended(healed[0], Harm.HP, healer.person, means, worked=True))
    elif any(power.healing and power.name == order.thing for power in healer.sheet.powers):
        patient = scene.fighters[order.target or healer.id]
        scene.tell(common_events.Tended(patient.person, Harm.HP, healer.person, means, worked=False))


def improvise(scene: Scene, fighter: Fighter, order: Order) -> None:
    with noting_care(scene, fighter, order):
        rulings.improvise(scene, fighter, order, fighter.sheet.powers)
