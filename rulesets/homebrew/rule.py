"""Plays a rule: its rolls, the first outcome that holds, then the effects."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property, partial
from itertools import count

from rulesets import rulings
from rulesets.events import Event
from rulesets.ground import Ground
from rulesets.homebrew import effects, events
from rulesets.homebrew.fighter import Fighter, Lasting, Scene
from rulesets.homebrew.reckoning import Reckoning, maximum
from rulesets.homebrew.system import Change, Effect, Outcome, Rule, System
from rulesets.notation.limits import PastLimit
from rulesets.notation.results import Working
from rulesets.notation.tree import Node, Value
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order
from rulesets.play import Question

# For all the rules of a round, however many fighters and targets it has.
MAX_STEPS_OF_A_ROUND = 1_000_000
# What an event and a die count for among them, since both are stored.
_STEPS_OF_A_RECORD = 20


class Referee:
    """Plays the rules of one round, one night or one order between fights."""

    def __init__(self, play: Scene, system: System) -> None:
        self.play, self.system = play, system
        # The conditions given, by fighter, since the turn or the night began.
        self.fresh: dict[str, set[str]] = {}
        # The name of the action being played, for the records of injuries.
        self.means = ""
        self._steps = 0
        self._failures: set[Event] = set()

    @cached_property
    def ranks(self) -> dict[str, int]:
        """Each fighter's place in their side."""
        places: defaultdict[str, Iterator[int]] = defaultdict(count)
        return {key: next(places[fighter.side]) for key, fighter in self.play.fighters.items()}

    def reckoning(self, actor: Fighter, target: Fighter, purpose: str) -> Reckoning:
        return Reckoning(self.system, actor, target, partial(self.play.dice.roll, actor.id, purpose))

    def run(
        self,
        rule: Rule,
        actor: Fighter,
        target: Fighter,
        purpose: str,
        given: Mapping[str, Value | Node] | None = None,
        order: Order | None = None,
    ) -> Outcome | None:
        """A rule that goes past a limit changes nothing. `order` is the one being played, if any."""
        if self.is_spent(actor, order):
            return None
        play, told, rolled = self.play, len(self.play.events), len(self.play.dice.rolled)
        before = (actor, vars(actor).copy()), (target, vars(target).copy())
        reckoning = self.reckoning(actor, target, purpose)
        if given:
            reckoning.given.update(given)
        try:
            return self._played(rule, reckoning, actor, target, idly=order is None)
        except PastLimit as past:
            for fighter, values in before:
                vars(fighter).update(values)
            del play.events[told:]
            play.ground = Ground(play.fighters.values())
            self.hold(actor, past, order, target)
            return None
        finally:
            records = len(play.events) - told + len(play.dice.rolled) - rolled
            self._steps += (
                reckoning.steps + _STEPS_OF_A_RECORD * records + reckoning.upkeep * (len(play.events) - told)
            )

    def spend(self, steps: int) -> None:
        self._steps += steps

    def is_spent(self, actor: Fighter, order: Order | None = None) -> bool:
        """Whether the round can play no further rule. If so, the GM is asked."""
        if self._steps > MAX_STEPS_OF_A_ROUND:
            self.hold(actor, PastLimit("round"), order)
        return self._steps > MAX_STEPS_OF_A_ROUND

    def under(self, heading: Event, rule: Rule | None, fighter: Fighter, purpose: str) -> None:
        """A rule that nobody ordered. Its heading is told only if something follows."""
        if rule:
            told = len(self.play.events)
            self.run(rule, fighter, fighter, purpose)
            if len(self.play.events) > told:
                self.play.events.insert(told, heading)

    def hold(
        self, actor: Fighter, past: PastLimit, order: Order | None, target: Fighter | None = None
    ) -> None:
        """In a fight, the round waits for the GM to say what comes of it."""
        play = self.play
        failure = events.RuleFailed(actor.person, past.limit)
        if failure in self._failures:  # Once for all the targets of an action.
            return
        self._failures.add(failure)
        play.tell(failure)
        if play.fight.round and (order is None or order.verb != Verb.CHECK):
            order = order or Order(Verb.ACTION, actor.id)
            if ruling := play.ruling_on(actor, order, Question.LIMIT, target):
                rulings.carry_out(play, actor, order, ruling)

    def worked(
        self, reckoning: Reckoning, node: Node, actor: Fighter, target: Fighter, word: str = ""
    ) -> tuple[Value, Working]:
        worked = reckoning.worked(node, word)
        while reckoning.shown:
            die, face = reckoning.shown.pop(0)
            self.play.tell(events.FaceShown(actor.person, target.person, die.name, face.says))
        return worked

    def _played(
        self, rule: Rule, reckoning: Reckoning, actor: Fighter, target: Fighter, *, idly: bool
    ) -> Outcome | None:
        tell = self.play.tell
        for roll in rule.rolls:
            working = self.worked(reckoning, roll.formula, actor, target, roll.word)[1]
            # A figure with no dice is a step of the sum, and may be a secret.
            if working.dice:
                tell(events.NamedRoll(actor.person, roll.name, working))
        result = None
        for outcome in rule.outcomes:
            if outcome.when is None or reckoning.holds(outcome.when):
                result = outcome
                break
        told = len(self.play.events)
        for effect in (*result.effects, *rule.effects) if result else rule.effects:
            self._apply(effect, reckoning, actor, target, idly=idly)
        if result and (not idly or result.says or rule.rolls or len(self.play.events) > told):
            self.play.events.insert(
                told, events.CameOut(actor.person, target.person, result.name, result.says)
            )
        return result

    def _apply(
        self, effect: Effect, reckoning: Reckoning, actor: Fighter, target: Fighter, *, idly: bool
    ) -> None:
        """`idly`: nobody ordered it, so what changes nothing and rolls nothing is not told."""
        play, system, fighter = self.play, self.system, actor if effect.on_self else target
        if effect.change is Change.LIFT:
            effects.lift(play, system, fighter, effect.key)
            return
        size = effects.whole(*self.worked(reckoning, effect.size, actor, target)) if effect.size else None
        if size is None or effect.change is Change.GIVE:
            self._give(effect, size, fighter, actor)
            return
        gauge, level = system.gauges[effect.key], fighter.levels[effect.key]
        if not size.dice and not size.total and (idly or effect.on_self):
            return
        if effect.change is Change.LOSE:
            effects.lose(play, system, fighter, gauge, size, actor)
        elif size.dice or not idly or level < maximum(system, fighter, gauge):
            effects.gain(play, system, fighter, gauge, size, None if idly else actor, self.means)

    def _give(self, effect: Effect, size: Working | None, fighter: Fighter, source: Fighter) -> None:
        play, affliction = self.play, self.system.afflictions[effect.key]
        length = None if size is None else int(size.total)
        if length == 0:
            return
        new = Lasting(effect.key, days=length) if effect.in_days else Lasting(effect.key, turns=length)
        old = fighter.lasting(effect.key)
        if not effects.put(fighter, new):
            play.tell(events.AfflictionKept(fighter.person, affliction.name))
            return
        self.fresh.setdefault(fighter.id, set()).add(effect.key)
        play.tell(events.AfflictionGiven(fighter.person, affliction.name, size, effect.in_days))
        effects.settle(play, self.system, fighter)
        if affliction.wound and not new.ends_with_the_fight and (not old or old.ends_with_the_fight):
            play.note_hurt(fighter, effect.key, 1, None if source is fighter else source)
