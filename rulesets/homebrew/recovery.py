"""How long rest takes to heal a character: counted where the ways are few, and otherwise played out."""

import random
from collections import Counter, defaultdict
from functools import lru_cache, partial
from itertools import accumulate

from rulesets.dice import Dice, RandomDice
from rulesets.fight import Fight
from rulesets.forecast import Sampled, rounded
from rulesets.homebrew import nights, state
from rulesets.homebrew.chances import ways
from rulesets.homebrew.fighter import Fighter, Lasting
from rulesets.homebrew.health import hurts_of
from rulesets.homebrew.sheet import Rules, Sheet
from rulesets.play import Play
from rulesets.ruleset import AnyRuleset

# In nights played, which take about a tenth of a millisecond each. A page waits for them.
_MOST_COUNTED = 3000
_MOST_SAMPLED = 3000
_FEWEST_RUNS, _MOST_RUNS = 30, 300

# All that a night can change.
Health = tuple[tuple[tuple[str, int], ...], tuple[Lasting, ...]]


def healed_by(game: AnyRuleset, rules: Rules, sheet: Sheet, days: int) -> list[float]:
    """The chance of having no wound left by each night."""
    return _healed_by(game, rules.model_dump_json(), sheet.model_dump_json(), days)


@lru_cache(maxsize=256)
def _healed_by(game: AnyRuleset, rules: str, sheet: str, days: int) -> list[float]:
    """Records cannot be hashed, and their text can. Several pages ask about the same sheet."""
    rest = _Rest(game, Rules.model_validate_json(rules), Sheet.model_validate_json(sheet))
    return rest.counted(days) or rest.sampled(days)


class _Rest:
    def __init__(self, game: AnyRuleset, rules: Rules, sheet: Sheet) -> None:
        self._game, self._system = game.under(rules), rules.system
        self._sleeper = state.at_rest(self._system, sheet)
        self._camp = Fight(rules, {self._sleeper.id: self._sleeper}, ("",))
        self._start = _health(self._sleeper)
        self._played = 0

    def counted(self, days: int) -> list[float] | None:
        """None if that takes too long."""
        after: dict[Health, list[tuple[float, Health | None]]] = {}
        spread, firsts = {self._start: 1.0}, []
        for _ in range(days):
            later: dict[Health | None, float] = defaultdict(float)
            for health, share in spread.items():
                if health not in after:
                    found = ways(partial(self._night, health), nights.MOST_WAYS, 0)
                    if isinstance(found, Sampled) or self._played > _MOST_COUNTED:
                        return None
                    after[health] = [(float(chance), woken) for chance, woken in found]
                for chance, woken in after[health]:
                    later[woken] += share * chance
            firsts.append(later[None])
            spread = {health: share for health, share in later.items() if health}
        return [rounded(chance) for chance in accumulate(firsts)]

    def sampled(self, days: int) -> Sampled[float]:
        """Always the same sample."""
        generator, firsts = random.Random(0), Counter[int]()
        runs = self._played = 0
        while runs < _FEWEST_RUNS or (runs < _MOST_RUNS and self._played < _MOST_SAMPLED):
            runs, health = runs + 1, self._start
            for day in range(days):
                if not (woken := self._night(health, RandomDice(generator))):
                    firsts[day] += 1
                    break
                health = woken
        return Sampled(count / runs for count in accumulate(firsts[day] for day in range(days)))

    def _night(self, health: Health, dice: Dice) -> Health | None:
        """None once healed."""
        self._played += 1
        play = Play(self._game, self._camp, dice)
        sleeper = play.fighters[self._sleeper.id]
        sleeper.levels, sleeper.afflictions = dict(health[0]), health[1]
        nights.spend_night(play, self._system, sleeper, active=False)
        return _health(sleeper) if any(hurts_of(self._system, sleeper).values()) else None


def _health(fighter: Fighter) -> Health:
    return tuple(fighter.levels.items()), fighter.afflictions
