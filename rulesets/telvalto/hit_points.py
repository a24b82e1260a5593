"""Losing and regaining hit points, and what 0 means (TV-23)."""

from rulesets.conditions import Condition
from rulesets.formulas import Formula
from rulesets.people import Thing
from rulesets.rolls import Roll
from rulesets.telvalto import events
from rulesets.telvalto.fighter import Fighter, Scene
from rulesets.telvalto.harms import Harm
from rulesets.telvalto.sheet import Injury


def lose_hit_points(
    scene: Scene, victim: Fighter, damage: Roll, source: Fighter, weapon: Thing | None = None
) -> None:
    scene.tell(events.Damaged(victim.person, damage))
    suffer(scene, victim, damage.total, source, weapon)


def suffer(
    scene: Scene, victim: Fighter, points: int, source: Fighter | None = None, weapon: Thing | None = None
) -> None:
    lost = min(points, victim.hp)
    victim.hp -= lost
    if victim.hp == 0 and points:
        _at_zero(scene, victim, was_at_zero=not lost)
    scene.note_hurt(victim, Harm.HP, lost, source, weapon)


def _at_zero(scene: Scene, victim: Fighter, *, was_at_zero: bool) -> None:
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
    if regained:
        scene.lose(patient, Condition.DEFEATED, Condition.DYING)
    return regained


def roll_mutilation(scene: Scene, victim: Fighter, source: Fighter, weapon: Thing | None) -> None:
    table = scene.rules.mutilations
    roll = scene.roll(victim, "mutilation", Formula.die(len(table)))
    name = table[roll.total - 1].name
    victim.injuries += (Injury(name=name, mutilation=True),)
    scene.tell(events.Mutilated(victim.person, roll, name))
    scene.note_hurt(victim, Harm.MUTILATION, 1, source, weapon)
