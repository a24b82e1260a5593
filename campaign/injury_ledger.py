"""Keeps a character's injuries in step with their sheet, whatever changed it."""

from collections.abc import Iterable

from campaign.models import Character, Entry, Injury, InjuryStep
from rulesets.common_events import HealthDecreed, Hurt, PowerPaid, Tended, TollTaken, WoundsAmended
from rulesets.events import Event
from rulesets.hurts import HurtKind
from rulesets.sheets import Sheet

_LONGEST_DESCRIPTION = 200


class InjuryLedger:
    """One character's open injuries, as one entry changes them."""

    def __init__(self, entry: Entry, character: Character) -> None:
        self._entry, self._character = entry, character
        self._game = character.campaign.game
        self._injuries = list(character.injuries.filter(left__gt=0))

    def follow(self, events: Iterable[Event], sheet: Sheet) -> None:
        """Events say where wounds came from. The sheet has the last word on how many there are."""
        cause: str | None = None
        for event in events:
            match event:
                case HealthDecreed(cause=named) | TollTaken(name=named):
                    cause = named[:_LONGEST_DESCRIPTION]
                case PowerPaid():
                    cause = ""
                case Hurt() if event.who.id == self._character.key:
                    self._take(event, cause)
                    cause = None
                case Tended() if event.who.id == self._character.key:
                    self._note_care(event)
                case WoundsAmended() if event.who.id == self._character.key:
                    self._spare(event)
                case Event(opens_line=True):
                    cause = None
        counts, kinds = self._game.hurts(sheet), [kind.name for kind in self._game.hurt_kinds]
        # A game that a GM edits may no longer count these as wounds, and then nothing would heal them.
        for injury in (each for each in self._injuries if each.kind not in kinds):
            self._heal([injury], injury.left)
        for kind in self._game.hurt_kinds:
            if kind.described:
                self._match_descriptions(kind, self._game.hurt_descriptions(sheet, kind.name))
                continue
            excess = sum(injury.left for injury in self._open(kind.name)) - counts.get(kind.name, 0)
            self._heal(self._open(kind.name), excess)
            self._add(kind, -excess)

    def _open(self, kind: str) -> list[Injury]:
        return [injury for injury in self._injuries if injury.kind == kind and injury.left]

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
            injury.steps.create(
                entry=self._entry, healer=care.healer.name, means=care.means, worked=care.worked
            )

    def _spare(self, amended: WoundsAmended) -> None:
        """What the GM takes off a round comes off that round's blows, the last first."""
        fresh = [injury for injury in self._open(amended.hurt) if injury.entry_id == self._entry.pk]
        self._heal(reversed(fresh), -amended.amount)
        for injury in fresh:
            injury.amount, injury.undone = injury.left, not injury.left
            injury.save(update_fields=["amount", "undone"])

    def _match_descriptions(self, kind: HurtKind, descriptions: list[str]) -> None:
        unmatched, strays = list(descriptions), []
        for injury in self._open(kind.name):
            if injury.description in unmatched:
                unmatched.remove(injury.description)
            else:
                strays.append(injury)
        for injury, description in zip(strays, unmatched, strict=False):
            injury.description = description
            injury.save(update_fields=["description"])
        self._heal(strays[len(unmatched) :], len(strays))
        for description in unmatched[len(strays) :]:
            self._add(kind, 1, description=description)

    def _add(self, kind: HurtKind, amount: int, **origin: str) -> None:
        for size in [amount] * (amount > 0) if kind.in_points else [1] * amount:
            injury = self._character.injuries.create(
                entry=self._entry, kind=kind.name.value, amount=size, left=size, **origin
            )
            injury.steps.create(entry=self._entry, change=size)
            self._injuries.append(injury)

    def _heal(self, injuries: Iterable[Injury], amount: int) -> None:
        for injury in injuries:
            if (healed := min(amount, injury.left)) <= 0:
                return
            self._shift(injury, -healed)
            amount -= healed

    def _shift(self, injury: Injury, change: int) -> None:
        shift(injury, change, self._entry.day)
        InjuryStep.objects.create(injury=injury, entry=self._entry, change=change)


def shift(injury: Injury, change: int, day: int) -> None:
    injury.left += change
    injury.amount = max(injury.amount, injury.left)
    injury.healed_on = None if injury.left else day
    injury.save(update_fields=["left", "amount", "healed_on"])
