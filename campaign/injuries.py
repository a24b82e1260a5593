"""The GM's hand on an injury. Each change moves the sheet with it, and goes into the history."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.utils.translation import gettext

from campaign import log
from campaign.errors import NotAllowed, refusing
from campaign.injury_ledger import shift
from campaign.locking import require_lock
from campaign.models import Character, Entry, Injury
from rulesets.common_events import WoundsAmended
from rulesets.downtime.records import StatusEffect
from rulesets.sheets import Sheet


class Handicap(NamedTuple):
    """What an injury takes off rolls, and the days of rest after which it no longer does."""

    penalty: int | None = None
    applies_to: str = ""
    days: int | None = None


def add(
    character: Character,
    kind: str,
    amount: int = 1,
    *,
    author: str,
    description: str = "",
    place: str = "",
    handicap: Handicap | None = None,
) -> Entry:
    with _changing(character):
        if amount < 1 or kind not in [known.name for known in character.campaign.game.hurt_kinds]:
            raise NotAllowed(gettext("Choose a kind of injury, and an extent of at least 1."))
        sheet = _with_handicap(character.sheet, kind, description, handicap or Handicap())
        entry = _record(character, [(kind, amount)], author, description, sheet)
        entry.injuries.update(description=description, place=place)
        return entry


def handicap_of(injury: Injury) -> Handicap:
    effect = _effect_of(injury, injury.character.sheet)
    return Handicap(-effect.bonus or None, effect.applies_to, effect.days) if effect else Handicap()


def describe(
    injury: Injury, *, author: str, description: str, place: str, scar: str, handicap: Handicap | None = None
) -> None:
    character = injury.character
    with _changing(character):
        injury.refresh_from_db(fields=["kind", "left", "description", "place", "scar"])
        former = handicap_of(injury)
        handicap = former if handicap is None else handicap
        if (description, place, scar, handicap) == (injury.description, injury.place, injury.scar, former):
            return
        game, rules = character.campaign.game, character.campaign.rules
        sheet = _without_effect(injury, character.sheet)
        if injury.left and injury.hurt_kind.described:
            sheet = game.with_hurt(rules, sheet, injury.kind, -1, injury.description)
            sheet = game.with_hurt(rules, sheet, injury.kind, 1, description)
        injury.description, injury.place, injury.scar = description, place, scar
        injury.save(update_fields=["description", "place", "scar"])
        sheet = _with_handicap(sheet, injury.kind, description, handicap)
        terms = effect.in_words() if (effect := _effect_of(injury, sheet)) else []
        text = " · ".join(filter(None, (description, scar, *map(character.campaign.voice(), terms))))
        log.record(
            character.campaign,
            Entry.Kind.INJURY,
            sheets={character: sheet},
            author=author,
            day=character.day,
            text=text,
        )


def worsen(injury: Injury, *, author: str) -> Entry:
    """Turns it into the next kind where the game has one, and otherwise adds to it."""
    with _changing(injury.character):
        _require_open(injury)
        kind = injury.hurt_kind
        if kind.worse:
            # It keeps its penalty, and loses its time to heal.
            handicap, sheet = (
                handicap_of(injury)._replace(days=None),
                _without_effect(injury, injury.character.sheet),
            )
            sheet = _with_handicap(sheet, kind.worse, injury.description, handicap)
            injury.kind = kind.worse
            injury.save(update_fields=["kind"])
            entry = _record(
                injury.character, [(kind.worse, 1), (kind.name, -1)], author, injury.description, sheet
            )
        else:
            if kind.in_points:
                shift(injury, 1, injury.character.day)
            entry = _record(injury.character, [(kind.name, 1)], author, injury.description)
        injury.steps.create(entry=entry, change=int(kind.in_points and not kind.worse))
        return entry


def heal(injury: Injury, *, author: str, scar: str = "") -> Entry:
    with _changing(injury.character):
        _require_open(injury)
        healed = injury.left
        shift(injury, -healed, injury.character.day)
        if scar:
            injury.scar = scar
            injury.save(update_fields=["scar"])
        # A change to the game may have left the sheet with less of this wound, or with none.
        character = injury.character
        carried = min(healed, character.campaign.game.hurts(character.sheet).get(injury.kind, 0))
        shifts, sheet = [(injury.kind, -carried)] if carried else [], _without_effect(injury, character.sheet)
        entry = _record(character, shifts, author, injury.description, sheet)
        injury.steps.create(entry=entry, change=-healed)
        return entry


@contextmanager
def _changing(character: Character) -> Iterator[None]:
    require_lock(character.campaign)
    character.refresh_from_db(fields=Character.SHEET_FIELDS)
    with refusing(character.campaign):
        yield


def _require_open(injury: Injury) -> None:
    injury.refresh_from_db(fields=["kind", "left", "amount", "description"])
    if not injury.left:
        raise NotAllowed(gettext("This injury has already healed."))


def _effect_of(injury: Injury, sheet: Sheet) -> StatusEffect | None:
    own = (
        each for each in sheet.status_effects if (each.hurt, each.name) == (injury.kind, injury.description)
    )
    return next(own, None)


def _without_effect(injury: Injury, sheet: Sheet) -> Sheet:
    effect = _effect_of(injury, sheet)
    return sheet.model_copy(
        update={"status_effects": tuple(each for each in sheet.status_effects if each is not effect)}
    )


def _with_handicap(sheet: Sheet, kind: str, description: str, handicap: Handicap) -> Sheet:
    if not (handicap.penalty or handicap.days):
        return sheet
    if not description:
        raise NotAllowed(gettext("Describe the injury: rolls will name it beside its penalty."))
    effect = StatusEffect(
        name=description,
        hurt=str(kind),
        bonus=-(handicap.penalty or 0),
        applies_to=handicap.applies_to,
        days=handicap.days,
    )
    return sheet.model_copy(update={"status_effects": (*sheet.status_effects, effect)})


def _record(
    character: Character,
    shifts: list[tuple[str, int]],
    author: str,
    description: str,
    sheet: Sheet | None = None,
) -> Entry:
    campaign, sheet = character.campaign, sheet or character.sheet
    for kind, amount in shifts:
        sheet = campaign.game.with_hurt(campaign.rules, sheet, kind, amount, description)
    events = [WoundsAmended(character.person, str(kind), amount) for kind, amount in shifts]
    return log.record(
        campaign,
        Entry.Kind.INJURY,
        events,
        {character: sheet},
        author=author,
        day=character.day,
        text=description,
    )
