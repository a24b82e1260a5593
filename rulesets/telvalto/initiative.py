"""Which side starts (TV-3)."""

from fractions import Fraction
from itertools import groupby

from rulesets.conditions import Condition
from rulesets.telvalto import events
from rulesets.telvalto.checks import d20
from rulesets.telvalto.fighter import Fighter, Scene
from rulesets.telvalto.sheet import Trait

Sides = dict[str, list[Fighter]]


def settle_initiative(scene: Scene, first: str | None) -> None:
    sides: Sides = {side: [] for side in scene.fight.sides}
    for fighter in scene.fighters.values():
        if fighter.standing:
            sides[fighter.side].append(fighter)
    if len(sides) < 2:
        return
    if first is None:
        first = _only_side_without(sides, Condition.SURPRISED) or _only_side_without(
            sides, Condition.SHEATHED
        )
    others = {side: members for side, members in sides.items() if side != first}
    scene.fight.sides = (*([] if first is None else [first]), *_rolled_order(scene, others))
    scene.tell(events.InitiativeTaken(scene.fight.sides[0]))


def _only_side_without(sides: Sides, handicap: Condition) -> str | None:
    """The side that ambushes, or that alone has its weapons ready."""
    if not any(fighter.has(handicap) for members in sides.values() for fighter in members):
        return None
    ready = [side for side, members in sides.items() if not all(f.has(handicap) for f in members)]
    return ready[0] if len(ready) == 1 else None


def _rolled_order(scene: Scene, sides: Sides) -> list[str]:
    present = {side: members for side, members in sides.items() if members}
    absent = [side for side in sides if side not in present]
    if len(present) < 2:
        return [*present, *absent]
    means = {side: _mean(scene, side, members) for side, members in present.items()}
    order = []
    for _, equal in groupby(sorted(present, key=lambda side: -means[side]), key=means.get):
        tied = {side: present[side] for side in equal}
        if len(tied) > 1:
            scene.tell(events.InitiativeTied())
        order += _rolled_order(scene, tied)
    return [*order, *absent]


def _mean(scene: Scene, side: str, members: list[Fighter]) -> Fraction:
    rolls = tuple(
        (member.person, d20(scene, member, "initiative", member.sheet.dexterity, of=Trait.DEXTERITY))
        for member in members
    )
    scene.tell(events.InitiativeRolled(side, rolls))
    return Fraction(sum(roll.total for _, roll in rolls), len(rolls))
