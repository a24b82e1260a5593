"""A whole trial: fights between two sides, then each rule in turn."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rulesets.events import Event
from rulesets.homebrew.fighter import Battle
from rulesets.homebrew.game import Homebrew
from rulesets.homebrew.trials import endings
from rulesets.homebrew.trials.affording import never_played
from rulesets.homebrew.trials.contenders import Contender, lined_up
from rulesets.homebrew.trials.fights import Fights, fought
from rulesets.homebrew.trials.findings import Certainty, Finding, Part
from rulesets.homebrew.trials.outcomes import lost_outcomes
from rulesets.homebrew.trials.probing import Probe
from rulesets.homebrew.trials.subjects import subjects_of
from rulesets.homebrew.trials.timing import OutOfTime, TimeUsed, stop_past, unhurried
from rulesets.homebrew.trials.weight import is_too_heavy
from rulesets.notation.limits import CAUSES
from rulesets.odds import Odds
from rulesets.phrases import Mistake, Phrase


@dataclass(frozen=True)
class Trial:
    # None if no fight was played, and `notes` or `findings` say why.
    odds: Odds | None
    # One fight's events: its opening, then each round.
    sample: list[list[Event]]
    # The surest first.
    findings: list[Finding]
    notes: list[Phrase]
    # Whether there was time to finish a fight, and to look at every rule.
    complete: bool


def try_out(
    game: Homebrew, sides: Mapping[str, Sequence[Contender]], seed: int = 0, time_used: TimeUsed = unhurried
) -> Trial:
    system, start = game.system, lined_up(game, sides)
    fights, findings, notes, complete = Fights(), [], [], True
    if endings.is_left_to_the_gm(system):
        notes.append(
            Phrase("In this game the GM rules on every blow, so no fight can be played without you.")
        )
    elif is_too_heavy(system, start):
        complete = False
        notes.append(Phrase("This game's turns take too long to work out for fights to be tried here."))
    else:
        try:
            fights = fought(game, start, seed, time_used)
        except Mistake as mistake:
            part = Part(Phrase("The start of a fight"), "general")
            findings.append(Finding(Certainty.THESE_SHEETS, part, mistake.phrase))
        else:
            notes += _notes(game, fights)
            complete = fights.runs > 0
    findings += endings.endless(system, start, fights)
    try:
        for finding in _about_the_rules(game, start, fights, time_used):
            findings.append(finding)
    except OutOfTime:
        complete = False
    findings.sort(key=lambda each: list(Certainty).index(each.certainty))
    return Trial(fights.odds(start.sides) if fights.runs else None, fights.sample, findings, notes, complete)


def _notes(game: Homebrew, fights: Fights) -> Iterator[Phrase]:
    if not fights.runs:
        yield Phrase("There was no time to finish a single fight. Try fewer fighters.")
        return
    if not game.system.initiative:
        yield Phrase("This game has no initiative, so the first side always acts first.")
    if ruled := [each.name for each in game.system.actions.values() if each.ruled]:
        yield Phrase("Actions on which the GM rules were not played: {names:,}.", names=ruled)


def _about_the_rules(game: Homebrew, start: Battle, fights: Fights, time_used: TimeUsed) -> Iterator[Finding]:
    system, unplaced = game.system, set(fights.limits)
    for subject in subjects_of(system, start):
        stop_past(time_used)
        idle = subject.action and never_played(system, subject, subject.action, start, fights, time_used)
        if idle:
            yield idle
        probe = None
        # What these sheets cannot play says nothing of its outcomes.
        if not idle and subject.actors:
            probe = Probe(game, subject, fights.moments or [start], time_used)
        yield from lost_outcomes(system, subject, start, probe, time_used)
        for limit in probe.limits if probe else ():
            unplaced.discard(limit)
            yield Finding(Certainty.THESE_SHEETS, subject.part, _past(limit))
    for limit in sorted(unplaced):
        yield Finding(Certainty.THESE_SHEETS, Part(Phrase("One of the rules of a fight")), _past(limit))


def _past(limit: str) -> Phrase:
    return Phrase(
        "It can pass a limit, and then does nothing but call for the GM. {cause}", cause=CAUSES[limit]
    )
