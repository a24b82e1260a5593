"""One step of a fight being played: a private copy of the state, the dice, and what has happened so far."""

from collections import deque
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Generic

from rulesets import common_events as events
from rulesets.conditions import Condition
from rulesets.dice import Dice
from rulesets.events import Event
from rulesets.fight import F, Fight, R
from rulesets.formulas import Formula
from rulesets.ground import Ground
from rulesets.orders.model import Order, Ruling
from rulesets.people import Person, Thing
from rulesets.phrases import N_, Labelled
from rulesets.rolls import Modifier, Roll, roll
from rulesets.sheets import Sheet

if TYPE_CHECKING:
    from rulesets.ruleset import Ruleset


class Question(Labelled):
    EFFECT = "effect", N_("What comes of this action?")
    COVER = "cover", N_("The target is behind cover: what penalty does the shot take?")
    BEHIND = "behind", N_("Does this blow really come from behind?")
    LIMIT = "limit", N_("A rule went past a limit, and changed nothing. What comes of it?")


@dataclass(frozen=True)
class Request:
    """Something that the rules leave to the GM."""

    who: Person
    order: Order
    question: Question
    target: Person | None = None


@dataclass(frozen=True)
class Outcome(Generic[F, R]):
    fight: Fight[F, R]
    events: tuple[Event, ...]
    # While any is left, the outcome is provisional: those actions were spent to no effect.
    requests: tuple[Request, ...] = ()
    # Some of the GM's rulings were not called for.
    has_rulings_left: bool = False


class Play(Generic[F, R]):
    def __init__(self, game: "Ruleset[F, R]", fight: Fight[F, R], dice: Dice) -> None:
        self.game = game.under(fight.rules)
        self.fight = fight.copy()
        self.rules = fight.rules
        self.fighters = self.fight.fighters
        self.dice = dice
        self.ground = Ground(self.fighters.values())
        self.events: list[Event] = []
        self.tell = self.events.append
        self.requests: list[Request] = []
        self.rulings: dict[str, deque[Ruling]] = {}

    def outcome(self) -> Outcome[F, R]:
        return Outcome(self.fight, tuple(self.events), tuple(self.requests), any(self.rulings.values()))

    def rewrite(self, fighter: F, sheet: Sheet) -> None:
        """For a change that the fighter's state follows from, such as a weapon or a maximum."""
        self.game.take_sheet(fighter, sheet)

    def roll(
        self,
        roller: F,
        purpose: str,
        formula: Formula,
        *modifiers: Modifier,
        at_least: int | None = None,
        secret_of: F | None = None,
    ) -> Roll:
        """`secret_of` is another fighter whose sheet the sum would give away."""
        rolled = roll(self.dice, roller.person, purpose, formula, modifiers, at_least=at_least)
        return replace(rolled, hidden=True) if secret_of and secret_of.person.hidden else rolled

    def ruling_on(
        self, fighter: F, order: Order, question: Question = Question.EFFECT, target: F | None = None
    ) -> Ruling | None:
        """The GM's next ruling for this fighter. If there is none, it is asked for."""
        if given := self.rulings.get(fighter.id):
            return given.popleft()
        self.requests.append(Request(fighter.person, order, question, target.person if target else None))
        self.tell(events.RulingAwaited(fighter.person))
        return None

    def note_hurt(
        self,
        victim: F,
        kind: str,
        amount: int,
        source: F | None = None,
        weapon: Thing | None = None,
        place: str = "",
    ) -> None:
        """A game calls it for each rise in what `Ruleset.hurts` counts, once it has told the blow."""
        if amount <= 0:
            return
        self.tell(events.Hurt(victim.person, kind, amount, source.person if source else None, weapon, place))
        if self.fight.first_blood and source and victim.standing and self.game.hurt_kind(kind).draws_blood:
            self.tell(events.FirstBloodDrawn(victim.person))
            self.gain(victim, Condition.GAVE_UP)

    def gain(self, fighter: F, condition: Condition) -> None:
        """Gives a condition, and takes the fighter off the ground if it ends their fight."""
        was_standing = fighter.standing
        fighter.gain(condition)
        if condition is Condition.DEAD:
            fighter.lose(Condition.DYING, Condition.UNCONSCIOUS, Condition.DEFEATED)
        if was_standing and not fighter.standing:
            self.ground.remove(fighter)
            fighter.long_action = None
            self.end_holds(fighter)

    def lose(self, fighter: F, *conditions: Condition) -> None:
        """Lifts conditions, and puts the fighter back on the ground if they can fight again."""
        was_standing = fighter.standing
        if Condition.HELD in conditions:
            self.break_hold_on(fighter)
        fighter.lose(*conditions)
        if fighter.standing and not was_standing:
            self.ground.add(fighter)

    def hold(self, holder: F, target: F) -> None:
        self.end_holds(holder)
        self.end_holds(target)
        holder.holding, target.held_by = target.id, holder.id
        target.gain(Condition.HELD)

    def end_holds(self, fighter: F) -> None:
        self.break_hold_on(fighter)
        if fighter.holding:
            self.break_hold_on(self.fighters[fighter.holding])

    def break_hold_on(self, target: F) -> None:
        if target.held_by:
            self.fighters[target.held_by].holding = None
            target.held_by = None
            self.game.on_release(target)
        target.lose(Condition.HELD)
