"""What can happen in Telvalto, and how a report tells it."""

from rulesets.common_events import verdict
from rulesets.events import Event
from rulesets.formulas import Formula
from rulesets.people import Person, Thing
from rulesets.phrases import N_, Labelled, Phrase
from rulesets.rolls import Roll
from rulesets.telvalto.sheet import Skill


class InitiativeRolled(Event, opens_line=True):
    says = N_("Initiative for {side}: {rolls:,}.")
    side: str
    rolls: tuple[tuple[Person, Roll], ...]

    def words(self) -> Phrase:
        rolls = [Phrase("{roll} for {who}", who=who, roll=roll) for who, roll in self.rolls]
        if len(rolls) == 1:
            return Phrase(self.says, side=self.side, rolls=rolls)
        mean = sum(roll.total for _, roll in self.rolls) / len(rolls)
        return Phrase(
            "Initiative for {side}: {rolls:,}; mean {mean}.", side=self.side, rolls=rolls, mean=mean
        )


class InitiativeTied(Event, opens_line=True):
    says = N_("A tie: it is rolled again.")


class InitiativeTaken(Event, opens_line=True):
    says = N_("First to act: {side}.")
    side: str


class Blow(Labelled):
    PLAIN = "plain", N_("{who} attacks {target} {means}")
    SHOT = "shot", N_("{who} shoots at {target} {means}")
    CHARGE = "charge", N_("{who} charges {target} {means}")
    BEHIND = "behind", N_("{who} attacks {target} from behind {means}")
    OPPORTUNITY = "opportunity", N_("{who} seizes an opening and attacks {target} {means}")


class Attacked(Event, opens_line=True):
    says = N_("{deed}: {attack} against dodge {defence}.")
    who: Person
    target: Person
    weapon: Thing | None
    blow: Blow
    attack: Roll
    defence: Roll | None
    # Set when the target is immobile.
    difficulty: int | None

    def words(self) -> Phrase:
        means = (
            Phrase("with {who:his|her|their} {weapon}", **vars(self))
            if self.weapon
            else Phrase("bare-handed")
        )
        values = vars(self) | {"deed": Phrase(self.blow.label, **vars(self), means=means)}
        if self.defence:
            return Phrase(self.says, **values)
        if self.difficulty is None:
            return Phrase("{deed}: {attack}.", **values)
        return Phrase("{deed}: {attack} against {difficulty}, with no defence.", **values)


class NoRunUp(Event, opens_line=True):
    says = N_("{who} is too close to {target} to charge.")
    who: Person
    target: Person


class ShotBlocked(Event, opens_line=True):
    says = N_("{who} has no clear shot at {target}.")
    who: Person
    target: Person


class Missed(Event):
    says = N_("A miss.")


class Hit(Event):
    says = N_("A hit!")
    who: Person


class CriticalHit(Event):
    says = N_("A critical hit!")
    who: Person


class Fumbled(Event):
    says = N_("A natural 1: {who} hurts {who:himself|herself|themselves}!")
    who: Person


class TurnedBack(Event):
    says = N_("A natural 20: {who} turns the blow back on {attacker}!")
    who: Person
    attacker: Person


class CriticalsCancelled(Event):
    says = N_("Two natural 20s: they cancel out.")


class DefenceFumbled(Event):
    says = N_("A natural 1: {who} walks into the blow.")
    who: Person


class GravelyInjured(Event):
    says = N_("It is a grave injury, for the GM to describe.")
    who: Person


class CoupDeGrace(Event, opens_line=True):
    says = N_("{who} deals {target} the coup de grâce.")
    who: Person
    target: Person


class NotHelpless(Event, opens_line=True):
    says = N_("{target} can still fight back: no coup de grâce for {who}.")
    who: Person
    target: Person


class Damaged(Event):
    says = N_("Damage: {damage}.")
    who: Person
    damage: Roll


class Harmed(Event):
    """By a power or a ruling, where nothing before has named the victim."""

    says = N_("Damage to {who}: {damage}.")
    who: Person
    damage: Roll


class Drained(Event):
    """By a toll or a power's cost, which is no blow."""

    says = N_("Damage to {who}: {damage}.")
    who: Person
    damage: Roll


class Defeated(Event):
    says = N_("{who} goes down, out of the fight.")
    who: Person


class ReachedZero(Event):
    says = N_("{who} is at 0 hit points: −{penalty} on every d20.")
    who: Person
    penalty: int


class Collapsed(Event):
    says = N_("{who} collapses, unconscious: the rest is for the GM to say.")
    who: Person


class Mutilated(Event):
    says = N_("Mutilation table, {roll}: {name}.")
    who: Person
    roll: Roll
    name: str


class Stunned(Event):
    says = N_("{who} is stunned: one turn lost, and −{penalty} to attack and dodge.")
    who: Person
    penalty: int


class GripRolled(Event):
    says = N_("Roll to keep the weapon: {face} on a d100 ({chance} or less drops it).")
    who: Person
    face: int
    chance: int


class TurnLost(Event, opens_line=True):
    says = N_("{who}, stunned, loses {who:his|her|their} turn.")
    who: Person


class VigourRolled(Event, opens_line=True):
    says = N_("{who} shakes off the stun: Vigour {roll} against {difficulty}.")
    who: Person
    roll: Roll
    difficulty: int

    def words(self) -> Phrase:
        if self.roll.total >= self.difficulty:
            return super().words()
        return Phrase("{who} is still stunned: Vigour {roll} against {difficulty}.", **vars(self))


class AlreadyDown(Event):
    says = N_("{who} is already on the ground.")
    who: Person


class Tumbled(Event):
    says = N_("{who} rolls and stays up, at −{penalty} next round.")
    who: Person
    penalty: int


class BleedingStarted(Event):
    says = N_("{who} starts to bleed: {loss} a round.")
    who: Person
    loss: Formula


class BleedingWorsened(Event):
    says = N_("{who} bleeds harder: {loss} a round.")
    who: Person
    loss: Formula


class Bled(Event, opens_line=True):
    says = N_("{who} is bleeding. Damage: {loss}.")
    who: Person
    loss: Roll


class Grappled(Event, opens_line=True):
    says = N_("{who} grapples with {target}: {attack} against {defence}.")
    who: Person
    target: Person
    attack: Roll
    defence: Roll


class Pinned(Event):
    says = N_("{who} is pinned.")
    who: Person


class KnockedOut(Event):
    says = N_("{who} is knocked out.")
    who: Person


class EscapeTried(Event, opens_line=True):
    says = N_("{who} struggles in {holder}'s grip: {skill} {attempt} against {grip}.")
    who: Person
    holder: Person
    skill: Skill
    attempt: Roll
    grip: Roll


class Shoved(Event, opens_line=True):
    says = N_("{who} shoves {target}: Force {push} against {footing}.")
    who: Person
    target: Person
    push: Roll
    footing: Roll


class FirstAidTried(Event, opens_line=True):
    says = N_("{who} tends {patient}: first aid {roll} against {difficulty}, {outcome}.")
    who: Person
    patient: Person
    roll: Roll
    difficulty: int

    def words(self) -> Phrase:
        values = vars(self) | {"outcome": verdict(self.roll.total >= self.difficulty)}
        if self.who != self.patient:
            return Phrase(self.says, **values)
        return Phrase(
            "{who} tends {who:his|her|their} own wounds: first aid {roll} against {difficulty}, {outcome}.",
            **values,
        )


class BleedingEased(Event):
    says = N_("{who} bleeds less: {loss} now.")
    who: Person
    loss: Formula | None

    def words(self) -> Phrase:
        return super().words() if self.loss else Phrase("{who} is no longer bleeding.", who=self.who)


class Healed(Event):
    says = N_("Healing {roll}: {who} regains {points} HP.")
    who: Person
    roll: Roll
    points: int


class NothingToTreat(Event, opens_line=True):
    says = N_("First aid can do nothing for {who}.")
    who: Person


class AlreadyTried(Event, opens_line=True):
    says = N_("{who} has already tried first aid on {patient} today.")
    who: Person
    patient: Person

    def words(self) -> Phrase:
        if self.who != self.patient:
            return super().words()
        return Phrase("{who} has already tried to tend {who:his|her|their} own wounds today.", who=self.who)


class AlreadyHealed(Event, opens_line=True):
    says = N_("{who} has already been patched up today.")
    who: Person


class Rested(Event, opens_line=True):
    says = N_("{who} rests, rolls {roll} and regains {points} HP.")
    who: Person
    roll: Roll
    points: int


class BledOvernight(Event, opens_line=True):
    says = N_("{who} bleeds through the night. Damage: {loss}.")
    who: Person
    loss: Roll
