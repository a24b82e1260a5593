"""An attack, from the first die to the boxes ticked."""

from dataclasses import replace

from rulesets.common_events import verdict
from rulesets.events import Event
from rulesets.orders.keys import Option
from rulesets.people import Person, Thing
from rulesets.phrases import N_, Phrase, Term
from rulesets.rolls import Modifier, Roll
from rulesets.tiers_age.boxes import Marks, Row
from rulesets.tiers_age.equipment import Kind

_DEEDS = {
    Kind.MELEE: N_("{who} attacks {target} with {who:his|her|their} {weapon}"),
    Kind.THROWN: N_("{who} throws {who:his|her|their} {weapon} at {target}"),
    Kind.MISSILE: N_("{who} shoots at {target} with {who:his|her|their} {weapon}"),
}
_BARE_HANDED = N_("{who} attacks {target} with bare hands")
_PLACES: dict[str, str] = {
    Option.HEAD: N_("{who}'s head"),
    Option.HEART: N_("{who}'s heart"),
    Option.ARM: N_("{who}'s arm"),
    Option.LEG: N_("{who}'s leg"),
}
_COUNTED = {
    Row.FATIGUE: N_("{n} {n:point|points} of fatigue"),
    Row.LIGHT: N_("{n} light {n:wound|wounds}"),
    Row.GRAVE: N_("{n} grave {n:wound|wounds}"),
}


def counted(marks: Marks) -> list[Phrase]:
    return [Phrase(_COUNTED[row], n=marks[row]) for row in Row if row in marks]


def _with_shifts(deed: Phrase, shifts: tuple[Modifier, ...]) -> Phrase:
    levels = [Phrase("{n:+} {n:level|levels} {reason}", n=n, reason=Term(reason)) for n, reason in shifts]
    return Phrase("{deed} ({levels:,})", deed=deed, levels=levels) if levels else deed


class Attacked(Event, opens_line=True):
    says = N_("{deed}: {roll} against {difficulty}.")
    who: Person
    target: Person
    weapon: Thing | None
    style: Kind
    place: str
    shifts: tuple[Modifier, ...]
    roll: Roll
    difficulty: int

    def words(self) -> Phrase:
        target = Phrase(_PLACES[self.place], who=self.target) if self.place else self.target
        deed = Phrase(_DEEDS[self.style] if self.weapon else _BARE_HANDED, **vars(self) | {"target": target})
        return Phrase(self.says, **vars(self), deed=_with_shifts(deed, self.shifts))


class Missed(Event):
    says = N_("A miss.")
    by_a_tie: bool

    def words(self) -> Phrase:
        return Phrase("A miss: the difficulty must be exceeded.") if self.by_a_tie else super().words()


class AlreadyFalling(Event):
    says = N_("{who} has fallen to another blow in the same instant.")
    who: Person


class Undefended(Event):
    says = N_("No defence.")
    who: Person


class Defended(Event):
    says = N_("{deed}: {roll}.")
    who: Person
    by_parrying: bool
    shifts: tuple[Modifier, ...]
    roll: Roll

    def words(self) -> Phrase:
        deed = Phrase("Parry") if self.by_parrying else Phrase("Dodge")
        return Phrase(self.says, deed=_with_shifts(deed, self.shifts), roll=self.roll)


class Repelled(Event):
    says = N_("The defence holds.")


class Outplayed(Event):
    says = N_("A critical defence! {who} loses {n} offensive {n:action|actions} against {defender}.")
    who: Person
    defender: Person
    n: int


class Landed(Event):
    says = N_("{who} is hit!")
    who: Person
    wounds: int

    def words(self) -> Phrase:
        if self.wounds == 1:
            return super().words()
        return Phrase("A critical hit, which counts {n} times!", n=self.wounds)


class Damaged(Event):
    says = N_("Damage: {roll}.")
    who: Person
    roll: Roll
    # The Endurance score that it is compared with, unless the sheet is hidden.
    score: int | None

    def words(self) -> Phrase:
        # Armour stops a blow, and heals nobody. Only against an Endurance below 0 does the rest count.
        is_nothing = self.roll.total < 0 <= (self.score or 0)
        roll = replace(self.roll, total=0) if is_nothing else self.roll
        if self.score is None:
            return Phrase(self.says, roll=roll)
        return Phrase("Damage: {roll} against an Endurance of {score}.", roll=roll, score=self.score)


class Endured(Event):
    says = N_("Endurance test: {roll} against {difficulty}, {outcome}.")
    who: Person
    roll: Roll
    difficulty: int

    def words(self) -> Phrase:
        return Phrase(self.says, **vars(self), outcome=verdict(self.roll.total >= self.difficulty))


class WoundsDoubled(Event):
    says = N_("A vital spot: wounds are doubled.")


class Ticked(Event):
    says = N_("{who} takes {boxes}.")
    who: Person
    marks: Marks
    overflowed: bool

    def words(self) -> Phrase:
        says = N_("With no lighter box left, {who} takes {boxes}.") if self.overflowed else self.says
        return Phrase(says, who=self.who, boxes=counted(self.marks))


class Slain(Event):
    says = N_("It is one wound too many: {who} dies.")
    who: Person
