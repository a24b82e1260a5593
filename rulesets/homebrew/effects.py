"""What a rule does to gauges and conditions."""

import math
from dataclasses import replace

from rulesets.common_events import Tended
from rulesets.conditions import Condition
from rulesets.homebrew import events, state
from rulesets.homebrew.fighter import Fighter, Lasting, Scene
from rulesets.homebrew.reckoning import maximum
from rulesets.homebrew.system import Gauge, System
from rulesets.notation.results import Working
from rulesets.notation.tree import Value


def whole(value: Value, working: Working) -> Working:
    """An amount or a length is rounded down, and is never below 0."""
    if type(value) is int and value >= 0:
        return working
    return replace(working, total=max(math.floor(value), 0))


def lose(play: Scene, system: System, victim: Fighter, gauge: Gauge, sums: Working, source: Fighter) -> None:
    play.tell(events.GaugeLost(victim.person, gauge.name, sums))
    left, losses = int(sums.total), []
    while True:
        lost = min(left, victim.levels[gauge.key])
        victim.levels = victim.levels | {gauge.key: victim.levels[gauge.key] - lost}
        losses.append((gauge, lost))
        left -= lost
        if not left or not gauge.overflow:
            break
        emptied, gauge = gauge, system.gauges[gauge.overflow]
        play.tell(events.Overflowed(victim.person, emptied.name, gauge.name, left))
    settle(play, system, victim)
    for gauge, lost in losses:
        if gauge.wound:
            play.note_hurt(victim, gauge.key, lost, None if source is victim else source)


def gain(
    play: Scene,
    system: System,
    fighter: Fighter,
    gauge: Gauge,
    sums: Working,
    healer: Fighter | None,
    means: str = "",
) -> None:
    level, amount = fighter.levels[gauge.key], int(sums.total)
    kept = max(min(amount, maximum(system, fighter, gauge) - level), 0)
    if kept == amount or fighter.person.hidden:
        play.tell(events.GaugeGained(fighter.person, gauge.name, sums))
    elif sums.dice:
        play.tell(events.GaugeGained(fighter.person, gauge.name, sums, kept))
    else:
        play.tell(events.GaugeGained(fighter.person, gauge.name, Working(kept)))
    fighter.levels = fighter.levels | {gauge.key: level + kept}
    if healer and gauge.wound and kept:
        play.tell(Tended(fighter.person, gauge.key, healer.person, means, worked=True))
    settle(play, system, fighter)


def put(fighter: Fighter, new: Lasting) -> bool:
    """It replaces the same condition, in its place, unless that one has longer to run."""
    old = fighter.lasting(new.key)
    if old is None:
        fighter.afflictions += (new,)
    elif new.length >= old.length:
        fighter.afflictions = tuple(new if each is old else each for each in fighter.afflictions)
    else:
        return False
    return True


def remove(fighter: Fighter, key: str) -> None:
    fighter.afflictions = tuple(each for each in fighter.afflictions if each.key != key)


def lift(play: Scene, system: System, fighter: Fighter, key: str) -> None:
    if fighter.lasting(key):
        remove(fighter, key)
        play.tell(events.AfflictionEnded(fighter.person, system.afflictions[key].name))
        settle(play, system, fighter)


def wear(play: Scene, system: System, fighter: Fighter, fresh: set[str], *, days: bool) -> None:
    """Each condition in turns, or in days, loses one, unless it is `fresh`. They all end together."""
    kept = []
    for each in fighter.afflictions:
        left = each.days if days else each.turns
        if left is None or each.key in fresh or each.key not in system.afflictions:
            kept.append(each)
        elif left > 1:
            kept.append(each._replace(days=left - 1) if days else each._replace(turns=left - 1))
        else:
            play.tell(events.AfflictionEnded(fighter.person, system.afflictions[each.key].name))
    ended, fighter.afflictions = len(kept) < len(fighter.afflictions), tuple(kept)
    if ended:
        settle(play, system, fighter)


def settle(play: Scene, system: System, fighter: Fighter) -> None:
    """After any change: gauges follow their maxima, and the fighter falls or rises."""
    state.follow_maxima(system, fighter)
    down = state.is_down(system, fighter)
    if down and not fighter.has(Condition.DEFEATED) and not fighter.has(Condition.DEAD):
        if fighter.standing:
            play.tell(events.Felled(fighter.person))
        fighter.felled = True
        play.gain(fighter, Condition.DEFEATED)
    elif fighter.felled and not down:
        fighter.felled = False
        play.lose(fighter, Condition.DEFEATED)
        if fighter.standing:
            play.tell(events.Risen(fighter.person))
