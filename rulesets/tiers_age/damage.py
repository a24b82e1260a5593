"""From a blow that lands to the boxes that it ticks (TA-19, TA-20, TA-23, TA-24)."""

from dataclasses import dataclass

from rulesets import common_events, hands
from rulesets.conditions import Condition
from rulesets.formulas import Formula
from rulesets.orders.keys import Option
from rulesets.people import Thing
from rulesets.tiers_age import blow_events as events
from rulesets.tiers_age.boxes import Row, overflow
from rulesets.tiers_age.checks import Reason, roll_skill
from rulesets.tiers_age.fighter import Fighter, Scene
from rulesets.tiers_age.morale import give_up_if_broken
from rulesets.tiers_age.skills import Skill

LIMBS = (Option.ARM, Option.LEG)
VITALS = (Option.HEAD, Option.HEART)


@dataclass(frozen=True)
class Hit:
    source: Fighter
    victim: Fighter
    dice: Formula
    bonus: int = 0
    wounds: int = 1
    weapon: Thing | None = None
    place: str = ""


def deal(scene: Scene, hit: Hit) -> None:
    """One damage roll and one endurance test, whatever the number of wounds (TA-21)."""
    victim, rules = hit.victim, scene.rules
    heavy = _is_heavy(scene, hit)
    difficulty = rules.heavy_blow_difficulty if heavy else rules.light_blow_difficulty
    test = roll_skill(scene, victim, Skill.ENDURANCE, "endurance")
    scene.tell(events.Endured(victim.person, test, difficulty))
    if test.total >= difficulty:
        _wound(scene, hit, Row.LIGHT if heavy else Row.FATIGUE, endured=True)
    else:
        _wound(scene, hit, Row.GRAVE if heavy else Row.LIGHT, endured=False)


def _is_heavy(scene: Scene, hit: Hit) -> bool:
    victim = hit.victim
    armour = (-victim.sheet.total_armour, Reason.ARMOUR)
    damage = scene.roll(hit.source, "damage", hit.dice, (hit.bonus, ""), armour, secret_of=victim)
    score = victim.sheet.skills.get(Skill.ENDURANCE, 0)
    scene.tell(events.Damaged(victim.person, damage, None if victim.person.hidden else score))
    return damage.total > score


def _wound(scene: Scene, hit: Hit, row: Row, *, endured: bool) -> None:
    victim, count = hit.victim, hit.wounds
    if not endured and hit.place in VITALS:
        count *= 2
        scene.tell(events.WoundsDoubled())
    marks, kills = overflow(victim.sheet.boxes, victim.sheet.ticked, row, count)
    victim.sheet = victim.sheet.ticking(marks)
    victim.gravely_struck |= Row.GRAVE in marks
    if marks:
        overflowed = list(marks) != [row] and not victim.person.hidden  # It tells how many boxes there are.
        scene.tell(events.Ticked(victim.person, marks, overflowed))
    if kills:
        scene.tell(events.Slain(victim.person))
        scene.gain(victim, Condition.DEAD)
        victim.lose(Condition.GAVE_UP)
    elif not endured:
        _hamper(scene, victim, hit.place)
    for ticked, amount in marks.items():
        scene.note_hurt(victim, ticked, amount, hit.source, hit.weapon, hit.place)
    give_up_if_broken(scene, victim, marks)


def _hamper(scene: Scene, victim: Fighter, place: str) -> None:
    if place == Option.ARM:
        hands.drop(scene, victim)
    elif place == Option.LEG:
        throw_down(scene, victim)


def throw_down(scene: Scene, victim: Fighter) -> None:
    if not victim.has(Condition.PRONE):
        victim.gain(Condition.PRONE)
        scene.tell(common_events.Fell(victim.person))
