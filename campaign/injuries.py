"""The GM's hand on an injury. Each change moves the sheet with it, and goes into the history."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import get_language, gettext

from campaign import log
from campaign.errors import NotAllowed
from campaign.injury_ledger import shift
from campaign.locking import require_lock
from campaign.models import Character, Entry, Injury
from rulesets.common_events import WoundsAmended
from rulesets.phrases import Mistake


def add(
    character: Character, kind: str, amount: int = 1, *, author: str, description: str = "", place: str = ""
) -> Entry:
    with _changing(character):
        if amount < 1 or kind not in [known.name for known in character.campaign.game.hurt_kinds]:
            raise NotAllowed(gettext("Choose a kind of injury, and an extent of at least 1."))
        entry = _record(character, [(kind, amount)], author, description)
        entry.injuries.update(description=description, place=place)
        return entry


def describe(injury: Injury, *, author: str, description: str, place: str, scar: str) -> None:
    character = injury.character
    with _changing(character):
        injury.refresh_from_db(fields=["kind", "left", "description", "place", "scar"])
        if (description, place, scar) == (injury.description, injury.place, injury.scar):
            return
        game, rules, sheet = character.campaign.game, character.campaign.rules, character.sheet
        if injury.left and injury.hurt_kind.described:
            sheet = game.with_hurt(rules, sheet, injury.kind, -1, injury.description)
            sheet = game.with_hurt(rules, sheet, injury.kind, 1, description)
        injury.description, injury.place, injury.scar = description, place, scar
        injury.save(update_fields=["description", "place", "scar"])
        text = " · ".join(filter(None, (description, scar)))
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
            injury.kind = kind.worse
            injury.save(update_fields=["kind"])
            entry = _record(injury.character, [(kind.worse, 1), (kind.name, -1)], author, injury.description)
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
        entry = _record(character, [(injury.kind, -carried)] if carried else [], author, injury.description)
        injury.steps.create(entry=entry, change=-healed)
        return entry


@contextmanager
def _changing(character: Character) -> Iterator[None]:
    require_lock(character.campaign)
    character.refresh_from_db(fields=Character.SHEET_FIELDS)
    try:
        yield
    except Mistake as mistake:
        raise NotAllowed(character.campaign.voice(get_language())(mistake.phrase)) from None


def _require_open(injury: Injury) -> None:
    injury.refresh_from_db(fields=["kind", "left", "amount", "description"])
    if not injury.left:
        raise NotAllowed(gettext("This injury has already healed."))


def _record(character: Character, shifts: list[tuple[str, int]], author: str, description: str) -> Entry:
    campaign, sheet = character.campaign, character.sheet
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
