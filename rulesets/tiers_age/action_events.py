"""What happens in a round besides blows and care."""

from rulesets.common_events import verdict
from rulesets.events import Event
from rulesets.orders.keys import Verb
from rulesets.people import Person, Thing
from rulesets.phrases import N_, Phrase
from rulesets.rolls import Roll
from rulesets.tiers_age.boxes import Row
from rulesets.tiers_age.sheet import Stance

_FALTERINGS = {
    Row.FATIGUE: N_("Worn out, {who} can take no offensive action this round."),
    Row.LIGHT: N_("Overcome by pain, {who} can neither act nor defend this round."),
    Row.GRAVE: N_("{who} collapses, unconscious until treated."),
}
_MOVES = {
    Verb.SHOVE: N_("{who} tries to throw {target} down: {roll} against {difficulty}, {outcome}."),
    Verb.DISARM: N_("{who} tries to disarm {target}: {roll} against {difficulty}, {outcome}."),
    Verb.GRAPPLE: N_("{who} tries to seize {target}: {roll} against {difficulty}, {outcome}."),
}


class MoraleTested(Event, opens_line=True):
    says = N_("{who}'s morale: {roll} against {difficulty}, {outcome}.")
    who: Person
    roll: Roll
    difficulty: int

    def words(self) -> Phrase:
        return Phrase(self.says, **vars(self), outcome=verdict(self.roll.total >= self.difficulty))


class Faltered(Event):
    who: Person
    row: Row

    def words(self) -> Phrase:
        return Phrase(_FALTERINGS[self.row], who=self.who)


class LostHeart(Event):
    says = N_("{who} loses heart and gives up the fight.")
    who: Person


class PassBegan(Event, opens_line=True):
    says = N_("Pass {number}:")
    number: int


class ActsAllTheSame(Event, opens_line=True):
    says = N_("But {who} was acting in the same instant:")
    who: Person


class StanceTaken(Event, opens_line=True):
    says = N_("{who}'s defence from now on: {stance}.")
    who: Person
    stance: Stance


class TooTired(Event, opens_line=True):
    says = N_("{who}, worn out, stays on the defensive.")
    who: Person


class TooSlow(Event, opens_line=True):
    says = N_("{who} acts only every other round: “{typed}” is not played.")
    who: Person
    typed: str


class UnableTo(Event, opens_line=True):
    says = N_("{who} cannot act this round: “{typed}” is not played.")
    who: Person
    typed: str


class DefendedInstead(Event, opens_line=True):
    says = N_("{who} had to defend, and has no action left for “{typed}”.")
    who: Person
    typed: str
    begun: bool

    def words(self) -> Phrase:
        if self.begun:
            return Phrase("{who} had to defend, and has no action left to finish “{typed}”.", **vars(self))
        return super().words()


class OrderCutShort(Event, opens_line=True):
    says = N_("{who} has no action left to finish “{typed}”.")
    who: Person
    typed: str


class HeldBack(Event, opens_line=True):
    says = N_("{who} is held, and can only try to break free: “{typed}” is not played.")
    who: Person
    typed: str


class Hesitated(Event, opens_line=True):
    says = N_("{who}, intimidated, dares nothing against {target}, and loses an action.")
    who: Person
    target: Person


class FoundNoOpening(Event, opens_line=True):
    says = N_("{who}, thrown off balance by {target}'s defence, loses an action.")
    who: Person
    target: Person


class TooLate(Event, opens_line=True):
    says = N_("{who} goes for {target}, who drops out of the fight in the same instant.")
    who: Person
    target: Person


class Threatened(Event, opens_line=True):
    says = N_("{who} tries to intimidate {target}: {threat} against endurance {nerve}.")
    who: Person
    target: Person
    threat: Roll
    nerve: Roll


class Cowed(Event):
    says = N_("{who} is intimidated, and will lose {n} offensive {n:action|actions}.")
    who: Person
    n: int


class Wrestled(Event, opens_line=True):
    who: Person
    target: Person
    move: Verb
    roll: Roll
    difficulty: int

    def words(self) -> Phrase:
        return Phrase(_MOVES[self.move], **vars(self), outcome=verdict(self.roll.total >= self.difficulty))


class BuildsCompared(Event):
    says = N_("Build: {own} against {other}.")
    own: Roll
    other: Roll


class Struggled(Event, opens_line=True):
    says = N_("{who} tries to break free.")
    who: Person


class CameToMeet(Event, opens_line=True):
    says = N_("{who} moves to meet {target}.")
    who: Person
    target: Person


class Aimed(Event, opens_line=True):
    says = N_("{who} takes aim with {who:his|her|their} {weapon}.")
    who: Person
    weapon: Thing


class AlreadyAiming(Event, opens_line=True):
    says = N_("{who} is already aiming, and gains nothing by aiming longer.")
    who: Person


class NothingToAim(Event, opens_line=True):
    says = N_("{who} cannot take aim without a thrown or missile weapon.")
    who: Person


class StillReloading(Event, opens_line=True):
    says = N_("{who} is reloading {who:his|her|their} {weapon}: {n} more {n:action|actions}.")
    who: Person
    weapon: Thing
    n: int


class BeganCommand(Event, opens_line=True):
    says = N_("{who} calls for the attention of a large band: the order takes one more action.")
    who: Person
