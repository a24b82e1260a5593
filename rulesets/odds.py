"""How a fight is likely to go, found by playing it many times with everyone on a tactic."""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from rulesets import engine
from rulesets.conditions import Condition
from rulesets.dice import Dice, RandomDice
from rulesets.docket import Docket
from rulesets.fight import Entrant, F, Fight, R, Tactic
from rulesets.forecast import percent
from rulesets.people import Person
from rulesets.phrases import Mistake, Phrase
from rulesets.ruleset import Ruleset

MAX_RUNS = 100_000
# A fight that is still undecided by then is a stalemate.
MAX_ROUNDS = 100


@dataclass(frozen=True)
class Fate:
    """One fighter's chances. Someone left dying counts as killed."""

    who: Person
    out: float
    maimed: float
    killed: float
    maimed_or_killed: float
    # Otherwise the game has no mutilation, and `maimed` counts its grave wounds.
    game_maims: bool = True

    def words(self) -> Phrase:
        out, maimed, killed = map(percent, (self.out, self.maimed, self.killed))
        values = {"who": self.who, "out": out, "maimed": maimed, "killed": killed}
        if self.game_maims:
            return Phrase("{who}: out of the fight {out}, maimed {maimed}, killed {killed}", **values)
        return Phrase("{who}: out of the fight {out}, gravely wounded {maimed}, killed {killed}", **values)


@dataclass(frozen=True)
class Odds:
    """Chances run from 0 to 1. `wins`, `draw` and `stalemate` add up to 1."""

    runs: int
    wins: Mapping[str, float]
    draw: float
    stalemate: float
    # By fighter's id.
    fates: Mapping[str, Fate]
    # How long each fight lasted that came to an end, shortest first.
    lengths: tuple[int, ...]
    # Whether some action was lost for want of the GM's ruling, as a shot at cover is.
    lacked_rulings: bool

    @property
    def rounds_mean(self) -> float | None:
        return sum(self.lengths) / len(self.lengths) if self.lengths else None

    @property
    def rounds_likely(self) -> int | None:
        return self._rounds_for(5)

    @property
    def rounds_at_worst(self) -> int | None:
        return self._rounds_for(9)

    def _rounds_for(self, times_in_ten: int) -> int | None:
        return self.lengths[math.ceil(len(self.lengths) * times_in_ten / 10) - 1] if self.lengths else None

    def words(self) -> list[Phrase]:
        """The outcome and the length. Each fate has words of its own."""
        said = [
            Phrase("Victory for “{side}”: {chance}", side=s, chance=percent(p)) for s, p in self.wins.items()
        ]
        if self.draw:
            said.append(Phrase("Nobody left standing: {chance}", chance=percent(self.draw)))
        if self.stalemate:
            chance = percent(self.stalemate)
            said.append(Phrase("Undecided after {n} rounds: {chance}", n=MAX_ROUNDS, chance=chance))
        if self.lengths:
            length = {"n": self.rounds_likely, "worst": self.rounds_at_worst}
            said.append(
                Phrase("Length: about {n} {n:round|rounds}; nine times in ten, {worst} at most.", **length)
            )
        if self.lacked_rulings:
            said.append(Phrase("Some actions needed the GM's ruling, and were counted as lost."))
        return said


def weigh(
    game: Ruleset[F, R],
    rules: R,
    entrants: Iterable[Entrant],
    runs: int,
    first: str | None = None,
    generator: random.Random | None = None,
    progress: Callable[[int], None] | None = None,
    *,
    first_blood: bool = False,
) -> Odds:
    """Those with no tactic attack the nearest enemy. After each run, `progress` is told how many are done."""
    game = game.under(rules)
    start = engine.gather(
        game, rules, (replace(one, tactic=one.tactic or Tactic.NEAREST) for one in entrants)
    )
    start.first_blood = first_blood
    if not 1 <= runs <= MAX_RUNS:
        raise Mistake(Phrase("The number of runs is between 1 and {limit}.", limit=MAX_RUNS))
    if len(start.sides) < 2:
        raise Mistake(Phrase("It takes two sides to weigh a fight."))
    generator, tally = generator or random.Random(), _Tally()
    for done in range(1, runs + 1):
        tally.add(game, *_fight_out(game, start, RandomDice(generator), first))
        if progress:
            progress(done)
    return tally.odds(start, runs, game_maims=any(kind.maims for kind in game.hurt_kinds))


def _fight_out(
    game: Ruleset[F, R], fight: Fight[F, R], dice: Dice, first: str | None
) -> tuple[Fight[F, R], bool]:
    fight, lacked_rulings = engine.start(game, fight, dice, first).fight, False
    while not fight.over and fight.round < MAX_ROUNDS:
        fight = engine.open_round(game, fight, dice).fight
        if not fight.over:
            outcome = engine.resolve(game, fight, Docket(), dice)
            fight, lacked_rulings = outcome.fight, lacked_rulings or bool(outcome.requests)
    return fight, lacked_rulings


class _Tally:
    def __init__(self) -> None:
        self.winners: Counter[str | None] = Counter()
        self.fates: Counter[tuple[str, int]] = Counter()
        self.lengths: list[int] = []
        self.lacked_rulings = False

    def add(self, game: Ruleset[F, R], end: Fight[F, R], lacked_rulings: bool) -> None:
        self.lacked_rulings |= lacked_rulings
        if end.over:
            self.winners[end.winner] += 1
            self.lengths.append(end.round)
        for key, fighter in end.fighters.items():
            maimed = game.is_maimed(fighter)
            killed = fighter.has(Condition.DEAD) or fighter.has(Condition.DYING)
            for rank, befell in enumerate((not fighter.standing, maimed, killed, maimed or killed)):
                self.fates[key, rank] += befell

    def odds(self, start: Fight[F, R], runs: int, *, game_maims: bool) -> Odds:
        fates = {}
        for key, fighter in start.fighters.items():
            out, maimed, killed, either = (self.fates[key, rank] / runs for rank in range(4))
            fates[key] = Fate(fighter.person, out, maimed, killed, either, game_maims)
        return Odds(
            runs,
            wins={side: self.winners[side] / runs for side in start.sides},
            draw=self.winners[None] / runs,
            stalemate=(runs - len(self.lengths)) / runs,
            fates=fates,
            lengths=tuple(sorted(self.lengths)),
            lacked_rulings=self.lacked_rulings,
        )
