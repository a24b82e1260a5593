"""The events that mean the same in every game."""

from dataclasses import field

from rulesets.conditions import Condition
from rulesets.downtime.records import StatusEffect
from rulesets.events import Event
from rulesets.notation.results import Result
from rulesets.notation.wording import Purpose, Results
from rulesets.people import Person, Thing
from rulesets.phrases import N_, Phrase, Term
from rulesets.rolls import Grouped, Roll
from rulesets.rolls import verdict as verdict


class NameGuessed(Event, opens_line=True):
    says = N_("(“{typed}” is read as “{meant}”.)")
    typed: str
    meant: str


class RoundOpened(Event, opens_line=True):
    says = N_("As round {number} begins:")
    number: int


class Passed(Event, opens_line=True):
    says = N_("{who} stays on guard.")
    who: Person


class OrderDropped(Event, opens_line=True):
    says = N_("{who} has no time left for “{typed}”.")
    who: Person
    typed: str


class OrderMoot(Event, opens_line=True):
    says = N_("{who} skips “{typed}”, which no longer applies.")
    who: Person
    typed: str


class Retargeted(Event, opens_line=True):
    says = N_("{fallen} is out of the fight: {who} turns on {target}.")
    who: Person
    fallen: Person
    target: Person


class Advanced(Event, opens_line=True):
    says = N_("{who} advances {distance} towards {target}.")
    who: Person
    target: Person
    distance: int
    in_paces: bool

    def words(self) -> Phrase:
        return Phrase(
            self.says, who=self.who, target=self.target, distance=_length(self.distance, self.in_paces)
        )


class Retreated(Event, opens_line=True):
    says = N_("{who} falls back {distance}.")
    who: Person
    distance: int
    in_paces: bool

    def words(self) -> Phrase:
        return Phrase(self.says, who=self.who, distance=_length(self.distance, self.in_paces))


class OutOfReach(Event, opens_line=True):
    says = N_("{who} cannot reach {target}, {distance} away.")
    who: Person
    target: Person
    distance: int
    in_paces: bool

    def words(self) -> Phrase:
        return Phrase(
            self.says, who=self.who, target=self.target, distance=_length(self.distance, self.in_paces)
        )


def _length(amount: int, in_paces: bool) -> Phrase:
    return Phrase("{n} {n:pace|paces}", n=amount) if in_paces else Phrase("{n} m", n=amount)


class CannotMove(Event, opens_line=True):
    says = N_("{who} is on the ground and cannot move.")
    who: Person


class CannotAct(Event, opens_line=True):
    says = N_("{who} is immobile and cannot act.")
    who: Person


class Chased(Event, opens_line=True):
    says = N_("{who} runs from {pursuer}: {roll} against {pursuit}, {outcome}.")
    who: Person
    pursuer: Person
    roll: Roll
    pursuit: Roll

    @property
    def caught(self) -> bool:
        return self.roll.total <= self.pursuit.total

    def words(self) -> Phrase:
        return Phrase(self.says, **vars(self), outcome=verdict(not self.caught))


class Fled(Event, opens_line=True):
    says = N_("{who} flees.")
    who: Person


class Yielded(Event, opens_line=True):
    says = N_("{who} gives up the fight.")
    who: Person


class WeaponDrawn(Event, opens_line=True):
    says = N_("{who} draws {who:his|her|their} {weapon}.")
    who: Person
    weapon: Thing


class WeaponPickedUp(Event, opens_line=True):
    says = N_("{who} picks up {who:his|her|their} {weapon}.")
    who: Person
    weapon: Thing


class WeaponLetGo(Event, opens_line=True):
    says = N_("{who} lets go of {who:his|her|their} {weapon}.")
    who: Person
    weapon: Thing


class WeaponLost(Event):
    says = N_("{who}'s {weapon} falls to the ground.")
    who: Person
    weapon: Thing


class Reloaded(Event, opens_line=True):
    says = N_("{who} reloads {who:his|her|their} {weapon}.")
    who: Person
    weapon: Thing


class WentProne(Event, opens_line=True):
    says = N_("{who} drops to the ground.")
    who: Person


class StoodUp(Event, opens_line=True):
    says = N_("{who} gets up.")
    who: Person


class Fell(Event):
    says = N_("{who} falls to the ground.")
    who: Person


class Seized(Event):
    says = N_("{who} is held fast.")
    who: Person


class BrokeFree(Event):
    says = N_("{who} breaks free.")
    who: Person


class StillHeld(Event):
    says = N_("The hold is not broken.")


class Released(Event, opens_line=True):
    says = N_("{who} lets {target} go.")
    who: Person
    target: Person


class HoldKept(Event, opens_line=True):
    says = N_("{who} keeps hold of {target}.")
    who: Person
    target: Person


class Resisted(Event):
    says = N_("{who} stands firm.")
    who: Person


class Died(Event):
    says = N_("{who} dies.")
    who: Person


class Dying(Event):
    says = N_("{who} is dying: {who:his|her|their} fate is in the GM's hands.")
    who: Person


class Attempted(Event, opens_line=True):
    says = N_("{who} tries something: “{text}”.")
    who: Person
    text: str


class Searched(Event, opens_line=True):
    says = N_("{who} searches: “{text}”.")
    who: Person
    text: str

    def words(self) -> Phrase:
        return super().words() if self.text else Phrase("{who} rummages in a bag.", who=self.who)


class Commanded(Event, opens_line=True):
    says = N_("{who} gives an order: “{text}”.")
    who: Person
    text: str


class Invoked(Event, opens_line=True):
    """A spell, a power, or an object that the rules know nothing of."""

    says = N_("{who} uses “{name}”.")
    who: Person
    name: str
    target: Person | None
    others: tuple[Person, ...] = ()

    def words(self) -> Phrase:
        if self.others:
            return Phrase(
                "{who} uses “{name}” on {target}.", **vars(self) | {"target": (self.target, *self.others)}
            )
        if self.target in (None, self.who):
            return super().words()
        return Phrase("{who} uses “{name}” on {target}.", **vars(self))


class RulingAwaited(Event, opens_line=True):
    says = N_("{who}'s action awaits the GM's ruling.")
    who: Person


class Denied(Event):
    says = N_("The GM rules that it fails.")


class Allowed(Event):
    says = N_("The GM allows it.")


class Narrated(Event):
    says = N_("GM: “{text}”")
    text: str


class Tested(Event):
    says = N_("Test: {roll} against {difficulty}, {outcome}.")
    who: Person
    roll: Roll
    difficulty: int

    def words(self) -> Phrase:
        return Phrase(self.says, **vars(self), outcome=verdict(self.roll.total >= self.difficulty))


class RolledFreely(Event, opens_line=True):
    says = N_("{who} rolls {roll}.")
    who: Person
    roll: Roll
    comment: str

    def words(self) -> Phrase:
        values = {"who": self.who, "roll": Grouped(self.roll)}
        if self.comment:
            return Phrase("{who} rolls {roll} for “{comment}”.", **values, comment=Purpose(self.comment))
        return Phrase(self.says, **values)


class RolledFormulas(Event, opens_line=True):
    """A line of free rolls that is more than one plain sum."""

    says = N_("{who} rolls {roll}.")
    who: Person
    results: tuple[Result, ...]

    def words(self) -> Phrase:
        comments = {result.comment for result in self.results}
        if len(comments) == 1 and (comment := comments.pop()):
            roll = Results(self.results, with_comments=False)
            return Phrase(
                "{who} rolls for “{comment}”: {roll}.", who=self.who, roll=roll, comment=Purpose(comment)
            )
        return Phrase(self.says, who=self.who, roll=Results(self.results))


class Checked(Event, opens_line=True):
    says = N_("{who} tests {skill}: {roll}.")
    who: Person
    skill: str
    roll: Roll
    difficulty: int | None

    def words(self) -> Phrase:
        values = vars(self) | {"skill": Term(self.skill)}
        if self.difficulty is None:
            return Phrase(self.says, **values)
        outcome = verdict(self.roll.total >= self.difficulty)
        return Phrase(
            "{who} tests {skill}: {roll} against {difficulty}, {outcome}.", **values, outcome=outcome
        )


class NotOnSheet(Event):
    says = N_("“{skill}” is not on {who}'s sheet, and counts as 0.")
    who: Person
    skill: str


class ContestSettled(Event, opens_line=True):
    says = N_("{winner} wins the contest.")
    winner: Person | None

    def words(self) -> Phrase:
        return super().words() if self.winner else Phrase("Neither wins: the GM decides.")


class CheckCalled(Event, opens_line=True):
    says = N_("The GM calls for a check of {skill}{terms} from {names}. Answer with “!check”.")
    names: tuple[Person, ...]
    skill: str
    difficulty: int | None
    modifier: int

    def words(self) -> Phrase:
        terms = [Phrase("difficulty {n}", n=self.difficulty)] * (self.difficulty is not None)
        terms += [Phrase("{n:+}", n=self.modifier)] * bool(self.modifier)
        aside = Phrase(" ({parts:,})", parts=terms) if terms else ""
        return Phrase(self.says, names=self.names, skill=Term(self.skill), terms=aside)

    def people(self) -> list[Person]:
        return list(self.names)


class CheckSettled(Event, silent=True):
    """For a group's tally."""

    who: Person
    # None for a check with no difficulty.
    passed: bool | None


class GroupChecked(Event, opens_line=True):
    says = N_("{n} of {total} {n:succeeds|succeed}: {names}.")
    passed: tuple[Person, ...]
    total: int

    def words(self) -> Phrase:
        if len(self.passed) in (0, self.total):
            return Phrase("Everyone succeeds.") if self.passed else Phrase("Nobody succeeds.")
        return Phrase(self.says, n=len(self.passed), total=self.total, names=self.passed)


class RolledSecretly(Event, opens_line=True):
    says = N_("{who} makes a secret roll, for the GM alone.")
    who: Person


class SecretRevealed(Event, opens_line=True):
    says = N_("The GM reveals a secret roll.")


class HealthDecreed(Event, opens_line=True):
    says = N_("The GM wounds {who}{why}.")
    who: Person
    heals: bool
    cause: str

    @property
    def why(self) -> Phrase | str:
        return Phrase(" ({parts:,})", parts=[self.cause]) if self.cause else ""

    def words(self) -> Phrase:
        says = N_("The GM heals {who}{why}.") if self.heals else self.says
        return Phrase(says, who=self.who, why=self.why)


class LongActionGoesOn(Event, opens_line=True):
    says = N_("{who} is busy for {rounds} more {rounds:round|rounds}.")
    who: Person
    rounds: int


class LongActionEnded(Event, opens_line=True):
    says = N_("{who} finishes “{typed}”.")
    who: Person
    typed: str


class LongActionDropped(Event, opens_line=True):
    says = N_("{who} leaves “{typed}” unfinished.")
    who: Person
    typed: str


class ModifierGiven(Event, opens_line=True):
    says = N_("The GM gives {who} {amount:+} to attack this round.")
    who: Person
    amount: int


class ConditionImposed(Event, opens_line=True):
    says = N_("By the GM's word, {who} is {condition}.")
    who: Person
    condition: Condition
    # Left out of comparisons, so that a record from before it plays the same.
    by_the_gm: bool = field(default=True, compare=False)
    terms: StatusEffect | None = None

    @property
    def aside(self) -> Phrase | str:
        said = self.terms.in_words() if self.terms else []
        return Phrase(" ({parts:,})", parts=said) if said else ""

    def words(self) -> Phrase:
        if self.aside:
            return Phrase("By the GM's word, {who} is {condition}{aside}.", **vars(self), aside=self.aside)
        return super().words() if self.by_the_gm else Becomes(self.who, self.condition).words()


class StatusEffectGained(Event):
    says = N_("“{name}” holds on {who} until the fight ends.")
    who: Person
    name: str
    rounds: int | None

    def words(self) -> Phrase:
        if self.rounds:
            return Phrase("“{name}” holds on {who} for {rounds} {rounds:round|rounds}.", **vars(self))
        return super().words()


class StatusEffectEnded(Event, opens_line=True):
    says = N_("“{name}” wears off {who}.")
    who: Person
    name: str
    is_injury: bool
    # The game's condition, where the effect was only its length.
    condition: Condition | None

    def words(self) -> Phrase:
        if self.condition:
            return NoLonger(self.who, self.condition).words()
        return (
            Phrase("{who} has recovered from “{name}”.", **vars(self)) if self.is_injury else super().words()
        )


class TollTaken(Event, opens_line=True):
    says = N_("“{name}” takes its toll on {who}.")
    who: Person
    name: str


class PowerSpent(Event, opens_line=True):
    says = N_("{who} cannot use “{name}” again today.")
    who: Person
    name: str
    # The only one on whom it cannot be.
    patient: Person | None = None

    def words(self) -> Phrase:
        if self.patient:
            return Phrase("“{name}” has already healed {patient} today.", **vars(self))
        return super().words()


class PowerTooDear(Event, opens_line=True):
    says = N_("{who} has not the strength to use “{name}”.")
    who: Person
    name: str


class PowerPaid(Event):
    says = N_("It costs {who} some strength.")
    who: Person


class PowerResisted(Event, opens_line=True):
    says = N_("{who} tries to resist: {roll} against {difficulty}, {outcome}.")
    who: Person
    roll: Roll
    difficulty: int

    @property
    def resists(self) -> bool:
        return self.roll.total >= self.difficulty

    def words(self) -> Phrase:
        return Phrase(self.says, **vars(self), outcome=verdict(self.resists))


class ConditionLifted(Event, opens_line=True):
    says = N_("By the GM's word, {who} is no longer {condition}.")
    who: Person
    condition: Condition


class OutcomeChanged(Event, opens_line=True):
    says = N_("Changed by the GM:")


class Becomes(Event):
    says = N_("{who} is {condition}.")
    who: Person
    condition: Condition


class NoLonger(Event):
    says = N_("{who} is no longer {condition}.")
    who: Person
    condition: Condition


class WoundsAmended(Event):
    says = N_("{who}, {hurt}: {amount:+}.")
    who: Person
    hurt: str
    amount: int

    def words(self) -> Phrase:
        return Phrase(self.says, who=self.who, hurt=Term(self.hurt), amount=self.amount)


class Hurt(Event, silent=True):
    """What a blow left on a sheet: the origin of an injury."""

    who: Person
    hurt: str
    amount: int
    source: Person | None
    weapon: Thing | None
    # An `Option` such as `head`, if the blow was aimed.
    place: str


class Tended(Event, silent=True):
    """Care tried on one kind of hurt. `means` is a skill's key, or the name of a remedy or power."""

    who: Person
    hurt: str
    healer: Person
    means: str
    worked: bool


class FirstBloodDrawn(Event, opens_line=True):
    says = N_("First blood: {who} concedes.")
    who: Person


class FightWon(Event, opens_line=True):
    says = N_("The fight is over. Victory: {side}.")
    side: str


class FightDrawn(Event, opens_line=True):
    says = N_("The fight is over, with nobody left standing.")
