"""Losing and regaining hit points, and what 0 means (TV-23)."""

from rulesets.conditions import Condition
from rulesets.formulas import Formula
from rulesets.rolls import Roll
from rulesets.telvalto import events
from rulesets.telvalto.fighter import Fighter, Scene
from rulesets.telvalto.sheet import Injury


def lose_hit_points(scene: Scene, victim: Fighter, damage: Roll) -> None:
    scene.tell(events.Damaged(victim.person, damage))
    suffer(scene, victim, damage.total)


def suffer(scene: Scene, victim: Fighter, points: int) -> None:
    was_at_zero = victim.hp == 0
    victim.hp = max(0, victim.hp - points)
    if victim.hp > 0 or points == 0:
        return
    if victim.npc:
        if victim.standing:
            scene.gain(victim, Condition.DEFEATED)
            scene.tell(events.Defeated(victim.person))
    elif not was_at_zero:
        scene.tell(events.ReachedZero(victim.person, scene.rules.zero_hp_penalty))
    elif not victim.has(Condition.UNCONSCIOUS):
        scene.gain(victim, Condition.UNCONSCIOUS)
        scene.tell(events.Collapsed(victim.person))


def regain(scene: Scene, patient: Fighter, points: int) -> int:
    """How many were really regained."""
    regained = max(0, min(points, patient.sheet.max_hp - patient.hp))
    patient.hp += regained
    if patient.hp > 0:
        scene.lose(patient, Condition.DEFEATED, Condition.DYING)
    return regained


def roll_mutilation(scene: Scene, victim: Fighter) -> None:
    table = scene.rules.mutilations
    roll = scene.roll(victim, "mutilation", Formula.die(len(table)))
    name = table[roll.total - 1].name
    victim.injuries += (Injury(name=name, mutilation=True),)
    scene.tell(events.Mutilated(victim.person, roll, name))
