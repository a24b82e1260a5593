"""Keeps a character's injuries in step with their sheet, whatever changed it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from django.db.models import F, QuerySet
from django.db.models.lookups import In

from campaign.models import Character, Entry, Injury, InjuryStep
from queries.prepared import prepared
from queries.saving import save_all
from rulesets.common_events import HealthDecreed, Hurt, PowerPaid, Tended, TollTaken, WoundsAmended
from rulesets.events import Event
from rulesets.hurts import HurtKind
from rulesets.sheets import Sheet

_LONGEST_DESCRIPTION = 200


class InjuryLedger:
    """One character's open injuries, as one entry changes them. It is used within `opened`."""

    def __init__(self, entry: Entry, character: Character) -> None:
        self._entry, self.character = entry, character
        self._game = character.campaign.game
        self.injuries: list[Injury] = []
        self.steps: list[InjuryStep] = []
        # Of those that were there before.
        self.changed: dict[int, Injury] = {}

    def follow(self, events: Iterable[Event], sheet: Sheet) -> None:
        """Events say where wounds came from. The sheet has the last word on how many there are."""
        cause: str | None = None
        for event in events:
            match event:
                case HealthDecreed(cause=named) | TollTaken(name=named):
                    cause = named[:_LONGEST_DESCRIPTION]
                case PowerPaid():
                    cause = ""
                case Hurt() if event.who.id == self.character.key:
                    self._take(event, cause)
                    cause = None
                case Tended() if event.who.id == self.character.key:
                    self._note_care(event)
                case WoundsAmended() if event.who.id == self.character.key:
                    self._spare(event)
                case Event(opens_line=True):
                    cause = None
        counts, kinds = self._game.hurts(sheet), [kind.name for kind in self._game.hurt_kinds]
        # A game that a GM edits may no longer count these as wounds, and then nothing would heal them.
        for injury in (each for each in self.injuries if each.kind not in kinds):
            self._heal([injury], injury.left)
        for kind in self._game.hurt_kinds:
            if kind.described:
                self._match_descriptions(kind, self._game.hurt_descriptions(sheet, kind.name))
                continue
            excess = sum(injury.left for injury in self._open(kind.name)) - counts.get(kind.name, 0)
            self._heal(self._open(kind.name), excess)
            self._add(kind, -excess)

    def _open(self, kind: str) -> list[Injury]:
        return [injury for injury in self.injuries if injury.kind == kind and injury.left]

    def _take(self, hurt: Hurt, cause: str | None) -> None:
        """With no `cause` it is blood loss, which deepens the last wound. A cause deepens only its own."""
        kind = self._game.hurt_kind(hurt.hurt)
        earlier = [
            each
            for each in self._open(kind.name)
            if cause is None or (each.description, each.source) == (cause, "")
        ]
        if kind.in_points and not hurt.source and earlier:
            self._shift(earlier[-1], hurt.amount)
            return
        self._add(
            kind,
            hurt.amount,
            description=cause if cause and kind.in_points else "",
            source=hurt.source.name if hurt.source else "",
            weapon=hurt.weapon.name if hurt.weapon else "",
            place=hurt.place if hurt.place in Injury.Place.values else "",
        )

    def _note_care(self, care: Tended) -> None:
        for injury in self._open(care.hurt)[:1]:
            self._step(injury, healer=care.healer.name, means=care.means, worked=care.worked)

    def _spare(self, amended: WoundsAmended) -> None:
        """What the GM takes off a round comes off that round's blows, the last first."""
        fresh = [injury for injury in self._open(amended.hurt) if injury.pk is None]
        self._heal(reversed(fresh), -amended.amount)
        for injury in fresh:
            injury.amount, injury.undone = injury.left, not injury.left

    def _match_descriptions(self, kind: HurtKind, descriptions: list[str]) -> None:
        unmatched, strays = list(descriptions), []
        for injury in self._open(kind.name):
            if injury.description in unmatched:
                unmatched.remove(injury.description)
            else:
                strays.append(injury)
        for injury, description in zip(strays, unmatched, strict=False):
            injury.description = description
            self._note_change(injury)
        self._heal(strays[len(unmatched) :], len(strays))
        for description in unmatched[len(strays) :]:
            self._add(kind, 1, description=description)

    def _add(self, kind: HurtKind, amount: int, **origin: str) -> None:
        for size in [amount] * (amount > 0) if kind.in_points else [1] * amount:
            injury = Injury(
                character=self.character,
                entry=self._entry,
                kind=kind.name.value,
                amount=size,
                left=size,
                **origin,
            )
            self._step(injury, change=size)
            self.injuries.append(injury)

    def _heal(self, injuries: Iterable[Injury], amount: int) -> None:
        for injury in injuries:
            if (healed := min(amount, injury.left)) <= 0:
                return
            self._shift(injury, -healed)
            amount -= healed

    def _shift(self, injury: Injury, change: int) -> None:
        _move(injury, change, self._entry.day)
        self._note_change(injury)
        self._step(injury, change=change)

    def _step(self, injury: Injury, **what: object) -> None:
        self.steps.append(InjuryStep(injury=injury, entry=self._entry, **what))

    def _note_change(self, injury: Injury) -> None:
        if injury.pk:
            self.changed[injury.pk] = injury


@contextmanager
def opened(ledgers: Sequence[InjuryLedger]) -> Iterator[None]:
    """Loads their injuries together, and saves together what has become of them."""
    by_character = {ledger.character.pk: ledger for ledger in ledgers}
    for injury in _open_injuries(list(by_character)):
        by_character[injury.character_id].injuries.append(injury)
    yield
    changed = [injury for ledger in ledgers for injury in ledger.changed.values()]
    save_all(changed, ["left", "amount", "healed_on", "description"])
    Injury.objects.bulk_create(each for ledger in ledgers for each in ledger.injuries if each.pk is None)
    InjuryStep.objects.bulk_create(step for ledger in ledgers for step in ledger.steps)


@prepared
def _open_injuries(characters: list[int]) -> QuerySet[Injury]:
    return Injury.objects.filter(In(F("character"), characters), left__gt=0)


def shift(injury: Injury, change: int, day: int) -> None:
    _move(injury, change, day)
    injury.save(update_fields=["left", "amount", "healed_on"])


def _move(injury: Injury, change: int, day: int) -> None:
    injury.left += change
    injury.amount = max(injury.amount, injury.left)
    injury.healed_on = None if injury.left else day
