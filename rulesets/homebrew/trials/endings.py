"""Fights that nobody can lose, and fights that go on for ever."""

from collections.abc import Iterator

from rulesets.forecast import percent
from rulesets.homebrew.fighter import Battle
from rulesets.homebrew.profile import profile_of
from rulesets.homebrew.system import Change, Gauge, System
from rulesets.homebrew.trials.fights import Fights
from rulesets.homebrew.trials.findings import FIGHTS, Certainty, Finding
from rulesets.odds import MAX_ROUNDS
from rulesets.phrases import Phrase


def is_left_to_the_gm(system: System) -> bool:
    """Whether every blow waits for a ruling, so that no fight can be played without the GM."""
    blows = [each for each in system.actions.values() if each.reach.hostile]
    return bool(blows) and all(each.ruled for each in blows)


def _why_nobody_can_lose(system: System) -> Phrase | None:
    victory = system.victory
    if victory.out or victory.wins or victory.rounds or any(each.ruled for each in system.actions.values()):
        return None
    if not (vital := [each for each in system.gauges.values() if each.vital]):
        return Phrase("Nobody can lose: no gauge puts its owner out at 0, and there is no rule for victory.")
    lowered = {effect.key for effect in system.effects_of_a_fight() if effect.change is Change.LOSE}
    for _ in system.gauges:
        lowered |= {system.gauges[key].overflow or key for key in lowered}
    lowered |= {key for action in system.actions.values() for key in action.cost}
    if any(each.key in lowered or _can_shrink(system, each) for each in vital):
        return None
    return Phrase(
        "Nobody can lose: no rule of a fight lowers {gauges:or}.", gauges=[one.name for one in vital]
    )


def _can_shrink(system: System, gauge: Gauge) -> bool:
    """Whether its maximum can fall in a fight, and take the level with it."""
    return gauge in profile_of(system, {}).moving


def endless(system: System, start: Battle, fights: Fights) -> Iterator[Finding]:
    for fighter in start.fighters.values():
        if not fighter.standing:
            words = Phrase("{who} is out before the fight begins. Check the maxima.", who=fighter.person)
            yield Finding(Certainty.THESE_SHEETS, FIGHTS, words)
    if not fights.ends and (why := _why_nobody_can_lose(system)):
        yield Finding(Certainty.CERTAIN, FIGHTS, why)
    elif fights.undecided and not system.victory.rounds:
        words = Phrase(
            "{share} of the fights were still going after {n} rounds. {why}",
            share=percent(fights.undecided / fights.runs),
            n=MAX_ROUNDS,
            why=_why_undecided(system, fights),
        )
        yield Finding(Certainty.SAMPLE, FIGHTS, words)


def _why_undecided(system: System, fights: Fights) -> Phrase:
    if system.victory.out or system.victory.wins:
        return Phrase("Check that the rule for victory or defeat can be met.")
    if not fights.anyone_hurt:
        return Phrase("Nobody came any nearer to losing.")
    if fights.at_a_standstill:
        return Phrase("In the end nobody was attacking: a blow that costs nothing would help.")
    return Phrase("Damage is too low, or healing keeps up with it.")
