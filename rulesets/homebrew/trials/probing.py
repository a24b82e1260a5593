"""Plays one rule over and over, in the states that fights went through and in others made up."""

import random
from collections.abc import Mapping, Sequence

from rulesets.dice import Dice, RandomDice
from rulesets.homebrew import actions, checks, events
from rulesets.homebrew.fighter import Battle, Fighter, Lasting
from rulesets.homebrew.game import Homebrew
from rulesets.homebrew.reckoning import maximum
from rulesets.homebrew.rule import Referee
from rulesets.homebrew.system import Outcome
from rulesets.homebrew.trials.subjects import Subject
from rulesets.homebrew.trials.timing import TimeUsed, stop_past
from rulesets.notation.limits import PastLimit
from rulesets.notation.tree import Node, Value
from rulesets.play import Play

_FEWEST_TRIES = 40
_MOST_TRIES = 2000


class _LoadedDice(RandomDice):
    """Each die is as likely to show the face that they favour as any other, which finds rare outcomes."""

    def __init__(self, generator: random.Random) -> None:
        super().__init__(generator)
        self._leaning, self._weight = generator.choice((0, 1, generator.random())), generator.uniform(0.5, 1)

    def _draw(self, roller: str, purpose: str, nth: int, faces: int) -> int:
        if self._generator.random() < self._weight:
            return 1 + round(self._leaning * (faces - 1))
        return super()._draw(roller, purpose, nth, faces)


class Probe:
    def __init__(
        self, game: Homebrew, subject: Subject, moments: Sequence[Battle], time_used: TimeUsed
    ) -> None:
        """Someone in `moments` must be able to play the rule."""
        self._game, self._system, self._subject = game, game.system, subject
        self._moments, self._time_used, self._generator = moments, time_used, random.Random(0)
        self.tries = 0
        # Among `limits.CAUSES`: those that fair dice passed, in a state that really came about.
        self._passed: set[str] = set()
        self._ever_worked = False

    @property
    def limits(self) -> list[str]:
        """A test is tried on every stat, even one that nobody would test: there, one that works will do."""
        return [] if self._subject.part.kind == "check" and self._ever_worked else sorted(self._passed)

    def unseen(self, places: set[int]) -> set[int]:
        """Those of these outcomes that do not come up. Raises OutOfTime."""
        by_identity = {id(each): place for place, each in enumerate(self._subject.rule.outcomes)}
        while self.tries < (_MOST_TRIES if places else _FEWEST_TRIES):
            stop_past(self._time_used)
            self.tries += 1
            made_up = self.tries > _FEWEST_TRIES and self.tries % 2 == 0
            places = places - {by_identity.get(id(self._try(made_up=made_up)))}
        return places

    def _try(self, *, made_up: bool) -> Outcome | None:
        generator, action = self._generator, self._subject.action
        loaded = made_up and generator.random() < 0.5
        dice: Dice = _LoadedDice(generator) if loaded else RandomDice(generator)
        play = Play(self._game, generator.choice(self._moments), dice)
        actor, target = generator.choice(list(self._subject.pairs(play.fight)))
        for fighter in (actor, target):
            fighter.round = generator.randint(1, 100) if made_up else max(fighter.round, 1)
            if made_up:
                self._shake(fighter)
        try:
            amount = self._amount(actor)
            given = actions.given_for(action, amount) if action else self._tested(actor)
            hindered = bool(action and actions.hindrance(self._system, actor, action, amount))
            if action and not hindered:
                bill = actions.costs(self._system, actor, action, amount)
                actor.levels = actor.levels | {key: actor.levels[key] - cost for key, cost in bill.items()}
        except PastLimit:
            return None
        is_real = not made_up and not hindered and actor.standing and target.standing
        outcome = Referee(play, self._system).run(self._subject.rule, actor, target, "action", given)
        if is_real:
            passed = {each.limit for each in play.events if isinstance(each, events.RuleFailed)}
            self._passed |= passed
            self._ever_worked |= not passed
        return outcome

    def _shake(self, fighter: Fighter) -> None:
        system, generator = self._system, self._generator
        share = generator.choice((0, 0.2, 0.5, 1))
        fighter.afflictions = tuple(Lasting(key) for key in system.afflictions if generator.random() < share)
        fighter.defence = generator.choice([*system.defences] or [None])
        fighter.gm_modifier = generator.choice((0, generator.randint(-20, 20)))
        for key, gauge in system.gauges.items():
            top = maximum(system, fighter, gauge)
            level = generator.choice((0, min(1, top), top, generator.randint(0, top)))
            fighter.levels = fighter.levels | {key: level}

    def _amount(self, actor: Fighter) -> int | None:
        action = self._subject.action
        if not (allowed := action and actions.amounts(self._system, actor, action)):
            return None
        return self._generator.choice((allowed[0], allowed[-1], self._generator.choice(allowed)))

    def _tested(self, actor: Fighter) -> Mapping[str, Value | Node]:
        """What the rule for tests is given."""
        system, generator = self._system, self._generator
        if self._subject.part.kind != "check":
            return {}
        stats = [checks.name_of(system, key) for key, stat in system.stats.items() if not stat.words]
        usual = checks.usual_difficulty(system, actor)
        tested = generator.choice(stats or [None]) or 0
        difficulty = generator.choice((usual, generator.randint(0, 2 * abs(int(usual)))))
        return checks.given_for(system, tested, difficulty)
