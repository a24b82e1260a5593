"""From a sheet to a fighter's gauges and conditions, and back."""

import math

from rulesets.conditions import LASTING, Condition
from rulesets.homebrew.equipment import worn_stats
from rulesets.homebrew.fighter import Fighter, Lasting
from rulesets.homebrew.profile import fighter_profile, profile_of
from rulesets.homebrew.reckoning import maximum, read_or_limit
from rulesets.homebrew.sheet import Sheet
from rulesets.homebrew.system import Gauge, System
from rulesets.people import ANYONE, Person


def at_rest(system: System, sheet: Sheet, person: Person = ANYONE) -> Fighter:
    """The sheet's owner, outside any fight."""
    fighter = Fighter(person=person, sheet=sheet, side="", npc=False, position=0, tactic=None)
    take_sheet(system, fighter, sheet)
    return fighter


def take_sheet(system: System, fighter: Fighter, sheet: Sheet) -> None:
    if fighter.defence is None or sheet.defence != fighter.sheet.defence:
        fighter.defence = (
            sheet.defence if sheet.defence in system.defences else next(iter(system.defences), None)
        )
    # A fight keeps its version of the game, so a stat rewritten for a later one stays as it was.
    unreadable, former = profile_of(system, sheet.stats).faults, fighter.stats
    fighter.stand_ins = {key: former[key] for key in unreadable if key in former}
    if sheet.belongings:
        fighter.stand_ins = worn_stats(system, sheet) | fighter.stand_ins
    fighter.take_sheet(sheet)
    fighter.afflictions = _afflictions(fighter, sheet)
    read_levels(system, fighter)
    down = is_down(system, fighter)
    if down and not fighter.has(Condition.DEAD):
        fighter.felled |= not fighter.has(Condition.DEFEATED)
        fighter.gain(Condition.DEFEATED)
    elif fighter.felled:
        fighter.felled = False
        fighter.lose(Condition.DEFEATED)


def read_levels(system: System, fighter: Fighter) -> None:
    fighter.levels = {}
    for gauge in profile_of(system, fighter.stats).gauges:
        level = fighter.sheet.gauges.get(gauge.key)
        level = _new_level(system, fighter, gauge) if level is None else level
        fighter.levels[gauge.key] = min(level, maximum(system, fighter, gauge))


def _afflictions(fighter: Fighter, sheet: Sheet) -> tuple[Lasting, ...]:
    """Those that the fighter has already keep their place."""
    on_sheet = {
        key: Lasting(
            key, None if key in sheet.days_left else sheet.turns_left.get(key), sheet.days_left.get(key)
        )
        for key in sheet.afflictions
    }
    kept = {
        each.key: each
        for each in fighter.afflictions
        if each.key in on_sheet or fighter.passes_with_the_fight(each)
    }
    return tuple((kept | on_sheet).values())


def _new_level(system: System, fighter: Fighter, gauge: Gauge) -> int:
    top = maximum(system, fighter, gauge)
    if gauge.start is None:
        return top
    return min(max(math.floor(read_or_limit(system, fighter, gauge.start)), 0), top)


def follow_maxima(system: System, fighter: Fighter) -> None:
    for gauge in fighter_profile(system, fighter.stats).moving:
        if (top := maximum(system, fighter, gauge)) < fighter.levels[gauge.key]:
            fighter.levels = fighter.levels | {gauge.key: top}


def is_down(system: System, fighter: Fighter) -> bool:
    """It also notes the fighter's vigour."""
    vital = [fighter.levels[key] for key, gauge in system.gauges.items() if gauge.vital]
    fighter.vigour = sum(vital)
    out = system.victory.out
    return 0 in vital or (out is not None and bool(read_or_limit(system, fighter, out)))


def sheet_of(system: System, fighter: Fighter) -> Sheet:
    lasting = [each for each in fighter.afflictions if not fighter.passes_with_the_fight(each)]
    former = fighter.sheet
    sheet = former.model_copy(
        update={
            "conditions": tuple(condition for condition in LASTING if fighter.has(condition)),
            "gauges": former.gauges | fighter.levels,
            "afflictions": tuple(each.key for each in lasting),
            "days_left": {each.key: each.days for each in lasting if each.days},
            "turns_left": {each.key: each.turns for each in lasting if each.turns},
        }
    )
    # A gauge that is as new is left out, so that a full one stays full when its maximum rises.
    resting, gauges = at_rest(system, sheet), dict(sheet.gauges)
    for key, level in fighter.levels.items():
        gauge = system.gauges.get(key)
        if gauge is None or former.gauges.get(key) == level:
            continue
        if level == _new_level(system, resting, gauge):
            del gauges[key]
    return sheet.model_copy(update={"gauges": gauges})
