"""Fights played to their end, with everyone on a tactic."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from rulesets import common_events, engine
from rulesets.dice import Dice
from rulesets.docket import Docket
from rulesets.events import Event
from rulesets.homebrew import events
from rulesets.homebrew.fighter import Battle, Fighter
from rulesets.homebrew.game import Homebrew
from rulesets.homebrew.trials.timing import OutOfTime, TimedDice, TimeUsed
from rulesets.odds import MAX_ROUNDS, Odds

RUNS = 200
# For all the fights together, so that long ones are fewer and the figures do not hang on the clock.
_MOST_TURNS = 5000
_MOST_MOMENTS = 300
_SHARE_OF_THE_TIME = 0.6
# So many rounds with no blow are more than a cooldown or a rest.
_LULL = 20


@dataclass
class Fights:
    # How many rounds each lasted that ended, and who won it.
    ends: list[tuple[int, str | None]] = field(default_factory=list)
    undecided: int = 0
    # The first fight's events, round by round, from its opening.
    sample: list[list[Event]] = field(default_factory=list)
    # States in which a round began, in which to try the rules that no tactic chose.
    moments: list[Battle] = field(default_factory=list)
    # The names of the actions that were played.
    played: set[str] = field(default_factory=set)
    # Among `limits.CAUSES`.
    limits: set[str] = field(default_factory=set)
    anyone_hurt: bool = False
    # Whether the last of those that did not end had come to where nobody did anything.
    at_a_standstill: bool = False

    @property
    def runs(self) -> int:
        return len(self.ends) + self.undecided

    def odds(self, sides: tuple[str, ...]) -> Odds:
        winners = Counter(winner for _, winner in self.ends)
        return Odds(
            self.runs,
            wins={side: winners[side] / self.runs for side in sides},
            draw=winners[None] / self.runs,
            stalemate=self.undecided / self.runs,
            fates={},
            lengths=tuple(sorted(length for length, _ in self.ends)),
            lacked_rulings=False,
        )


def fought(game: Homebrew, start: Battle, seed: int, time_used: TimeUsed) -> Fights:
    """Raises Mistake if they cannot start. `seed` changes the first fight alone."""
    fights, turns = Fights(), 0
    with suppress(OutOfTime):
        while fights.runs < RUNS and turns < _MOST_TURNS:
            generator = random.Random(fights.runs or f"sample {seed}")
            end = _fight_out(game, start, TimedDice(generator, time_used, _SHARE_OF_THE_TIME), fights)
            turns += _round_of(end) * len(end.fighters)
    return fights


def _round_of(fight: Battle) -> int:
    """Post by post, the engine's own count is of posts."""
    return max(each.round for each in fight.fighters.values())


def _fight_out(game: Homebrew, start: Battle, dice: Dice, fights: Fights) -> Battle:
    last_blow = 0
    for fight, told in _rounds(game, start, dice):
        if any(isinstance(each, events.Acted) and each.hostile for each in told):
            last_blow = _round_of(fight)
        if not fights.runs:
            fights.sample.append(told)
        if not fight.over and len(fights.moments) < _MOST_MOMENTS:
            fights.moments.append(fight)
        fights.played |= {each.action for each in told if isinstance(each, events.Acted)}
        fights.limits |= {each.limit for each in told if isinstance(each, events.RuleFailed)}
        fights.anyone_hurt |= any(_is_worse(one, start.fighters[key]) for key, one in fight.fighters.items())
    if fight.over:
        fights.ends.append((max(_round_of(fight), 1), fight.winner))
    else:
        fights.undecided += 1
        fights.at_a_standstill = _round_of(fight) - last_blow > _LULL
    return fight


def _is_worse(now: Fighter, before: Fighter) -> bool:
    return now.vigour < before.vigour or now.standing < before.standing


def _unnumbered(told: Iterable[Event]) -> list[Event]:
    """Whoever shows the sample heads each round with its number."""
    return [each for each in told if not isinstance(each, common_events.RoundOpened | events.NewRound)]


def _rounds(game: Homebrew, start: Battle, dice: Dice) -> Iterator[tuple[Battle, list[Event]]]:
    begun = engine.start(game, start, dice)
    yield (fight := begun.fight), list(begun.events)
    # Post by post, a step may stop short of a whole round.
    while not fight.over and _round_of(fight) < MAX_ROUNDS and fight.round < 2 * MAX_ROUNDS:
        opened = engine.open_round(game, fight, dice)
        fight, told = opened.fight, _unnumbered(opened.events)
        if not fight.over:
            played = engine.resolve(game, fight, Docket(), dice)
            fight, told = played.fight, [*told, *_unnumbered(played.events)]
        yield fight, told
