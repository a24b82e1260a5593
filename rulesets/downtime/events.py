"""What happens to belongings, experience and days. Their names leave the plainer ones to games."""

from typing import Self

from rulesets.downtime.lots import Lot
from rulesets.downtime.records import Undertaking
from rulesets.events import Event
from rulesets.people import Person
from rulesets.phrases import N_, Phrase


def _listed(lots: tuple[Lot, ...]) -> list[Phrase]:
    return [lot.words() for lot in lots]


class ItemsMoved(Event, opens_line=True):
    """With no giver they come from nothing, and with no taker they are gone."""

    says = N_("{giver} gives {lots} to {taker}{why}.")
    giver: Person | None
    taker: Person | None
    lots: tuple[Lot, ...]
    cause: str = ""

    def words(self) -> Phrase:
        values = {"giver": self.giver, "taker": self.taker, "lots": _listed(self.lots)}
        why = Phrase(" ({parts:,})", parts=[self.cause]) if self.cause else ""
        if not self.giver:
            return Phrase("{taker} receives {lots}{why}.", **values, why=why)
        if not self.taker and all(lot.is_money for lot in self.lots):
            return Phrase("{giver} pays {lots}{why}.", **values, why=why)
        if not self.taker:
            return Phrase("{giver} parts with {lots}{why}.", **values, why=why)
        return Phrase(self.says, **values, why=why)


class CoinsKeptApart(Event):
    says = N_("“{name}” is kept as an item: money is counted in {currency}.")
    name: str
    # Empty for gold coins.
    currency: str

    def words(self) -> Phrase:
        return Phrase(self.says, name=self.name, currency=self.currency or Phrase("gold coins"))


class ItemsBought(Event, opens_line=True):
    says = N_("{who} buys {lots} for {price}.")
    who: Person
    lots: tuple[Lot, ...]
    price: Lot
    left: int

    def words(self) -> Phrase:
        values = {"who": self.who, "lots": _listed(self.lots), "price": self.price.words()}
        if self.who.hidden:
            return Phrase(self.says, **values)
        return Phrase("{who} buys {lots} for {price}, and has {left} left.", **values, left=self.left)


class LootHandedOut(Event, opens_line=True):
    says = N_("From the loot, {who} gets {lots}.")
    who: Person
    lots: tuple[Lot, ...]

    def words(self) -> Phrase:
        return Phrase(self.says, who=self.who, lots=_listed(self.lots))


class ItemEquipped(Event, opens_line=True):
    says = N_("{who} equips “{name}”.")
    who: Person
    name: str


class ItemPutAway(Event, opens_line=True):
    says = N_("{who} puts “{name}” away.")
    who: Person
    name: str


class ItemDoseTaken(Event):
    says = N_("There {n:is|are} {n} {n:dose|doses} left.")
    left: int

    def words(self) -> Phrase:
        return Phrase(self.says, n=self.left) if self.left else Phrase("It was the last dose.")


class ItemNotUsed(Event, opens_line=True):
    says = N_("{who} has no “{name}” left.")
    who: Person
    name: str
    # Someone on whom it would be wasted.
    patient: Person | None = None

    def words(self) -> Phrase:
        if self.patient:
            return Phrase("“{name}” would do nothing for {patient}, and is not used.", **vars(self))
        return super().words()


class ExperienceGiven(Event, opens_line=True):
    says = N_("{who} gains {amount} XP{why}{total}.")
    who: Person
    amount: int
    left: int
    cause: str = ""

    def words(self) -> Phrase:
        why = Phrase(" ({parts:,})", parts=[self.cause]) if self.cause else ""
        says_more = self.left != self.amount and not self.who.hidden
        total = Phrase(", and now has {left}", left=self.left) if says_more else ""
        says = self.says if self.amount > 0 else N_("{who} loses {amount} XP{why}{total}.")
        return Phrase(says, who=self.who, amount=abs(self.amount), why=why, total=total)


class SpendingAsked(Event, opens_line=True):
    says = N_("{who} asks to spend {amount} XP on “{purpose}”.")
    who: Person
    amount: int
    purpose: str


class ExperienceSpent(Event, opens_line=True):
    says = N_("{who} spends {amount} XP on “{purpose}”, and has {left} left.")
    who: Person
    amount: int
    purpose: str
    left: int


class SheetImproved(Event):
    says = N_("On {who}'s sheet: {name} {amount:+}.")
    who: Person
    name: str
    amount: int


class SheetLeftToTheGm(Event):
    says = N_("The GM will change the sheet.")


class DaysPlanned(Event, opens_line=True):
    says = N_("{who} rests {length}: {what}.")
    who: Person
    what: str
    active: bool
    days: int | None

    @classmethod
    def of(cls, who: Person, plans: Undertaking) -> Self:
        return cls(who, plans.what, plans.active, plans.days_left)

    def words(self) -> Phrase:
        length = Phrase("for {n} {n:day|days}", n=self.days) if self.days else Phrase("until further notice")
        says = N_("{who} is active {length}: {what}.") if self.active else self.says
        if self.active and self.what.startswith(("vers ", "towards ")):
            says = N_("{who} travels {what} {length}.")
        return Phrase(says, who=self.who, what=self.what, length=length)


class OccupationLeft(Event, opens_line=True):
    says = N_("{who} leaves “{name}” unfinished.")
    who: Person
    name: str


class OccupationDone(Event, opens_line=True):
    says = N_("{who} finishes “{name}”.")
    who: Person
    name: str
