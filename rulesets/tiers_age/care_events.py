"""Care, remedies and nights."""

from rulesets.common_events import verdict
from rulesets.events import Event
from rulesets.people import Person
from rulesets.phrases import N_, Phrase
from rulesets.rolls import Roll
from rulesets.tiers_age.blow_events import counted
from rulesets.tiers_age.boxes import Marks, Row
from rulesets.tiers_age.skills import Skill

_NONE_OF = {
    Row.FATIGUE: N_("{who} has no fatigue to treat."),
    Row.LIGHT: N_("{who} has no light wound to treat."),
    Row.GRAVE: N_("{who} has no grave wound to treat."),
}
_ADVICE = {
    Row.FATIGUE: N_("{lack} For fatigue, write “!heal {who} herbs”."),
    Row.LIGHT: N_("{lack} For a light wound, write “!heal {who}”."),
    Row.GRAVE: N_("{lack} For a grave wound, write “!heal {who} surgery”."),
}


class CareTried(Event, opens_line=True):
    says = N_("{who} tends {patient} ({skill}): {roll} against {difficulty}, {outcome}.")
    who: Person
    patient: Person
    skill: Skill
    roll: Roll
    difficulty: int

    def words(self) -> Phrase:
        alone = N_(
            "{who} tends {who:himself|herself|themselves} ({skill}): {roll} against {difficulty}, {outcome}."
        )
        outcome = verdict(self.roll.total >= self.difficulty)
        return Phrase(alone if self.patient == self.who else self.says, **vars(self), outcome=outcome)


class AlreadyTended(Event, opens_line=True):
    says = N_("This care ({skill}) has already been tried on {who} today.")
    who: Person
    skill: Skill


class NothingToTreat(Event, opens_line=True):
    who: Person
    row: Row
    # The worst row that is ticked, which other care could treat.
    worst: Row | None

    def words(self) -> Phrase:
        lack = Phrase(_NONE_OF[self.row], who=self.who)
        return Phrase(_ADVICE[self.worst], lack=lack, who=self.who) if self.worst else lack


class BeyondCare(Event, opens_line=True):
    says = N_("Nothing more can be done for {who}.")
    who: Person


class OutOfDoses(Event, opens_line=True):
    says = N_("{who} has no dose of {remedy} left.")
    who: Person
    remedy: str

    def words(self) -> Phrase:
        return Phrase(self.says, who=self.who, remedy=_named(self.remedy))


class DoseGiven(Event, opens_line=True):
    who: Person
    patient: Person
    remedy: str
    # None for a hidden sheet.
    left: int | None

    def words(self) -> Phrase:
        values = vars(self) | {"remedy": _named(self.remedy)}
        if self.patient == self.who:
            deed = Phrase("{who} uses a dose of {remedy}", **values)
        else:
            deed = Phrase("{who} gives {patient} a dose of {remedy}", **values)
        if self.left is None:
            return Phrase("{deed}.", deed=deed)
        if self.left == 0:
            return Phrase("{deed}, the last one.", deed=deed)
        return Phrase("{deed} ({n} left).", deed=deed, n=self.left)


def _named(remedy: str) -> Person:
    """French elides before a remedy as before a name: `de miruvor`, `d'onguent`."""
    return Person("", remedy)


class HealingRolled(Event):
    says = N_("Healing: {roll}.")
    roll: Roll


class Cleared(Event):
    says = N_("{who} recovers from {boxes}.")
    who: Person
    marks: Marks

    def words(self) -> Phrase:
        if not self.marks:
            return Phrase("It does nothing for {who}.", who=self.who)
        return Phrase(self.says, who=self.who, boxes=counted(self.marks))


class CameRound(Event):
    says = N_("{who} comes round.")
    who: Person


class DayEnded(Event, opens_line=True):
    says = N_("{who} rests: {roll} against {difficulty}, {outcome}.")
    who: Person
    active: bool
    roll: Roll
    difficulty: int

    def words(self) -> Phrase:
        busy = N_("{who} has an active day: {roll} against {difficulty}, {outcome}.")
        outcome = verdict(self.roll.total >= self.difficulty)
        return Phrase(busy if self.active else self.says, **vars(self), outcome=outcome)
