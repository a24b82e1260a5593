"""The one way in which a sheet changes: together with the entry that says why."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypedDict, Unpack

from django.conf import settings
from django.utils import timezone

from campaign import injury_ledger
from campaign.injury_ledger import InjuryLedger
from campaign.locking import locked, require_lock
from campaign.models import Campaign, Change, Character, Entry
from queries.saving import save_all
from rulesets import storage
from rulesets.combat import status_effects
from rulesets.conditions import Condition
from rulesets.events import Event
from rulesets.sheets import Sheet
from rulesets.text.spelling import fold

Kind = Entry.Kind

# Players watch fights, care and rolls. The rest is secret if it only concerns hidden NPCs.
_OFF_STAGE = {
    Kind.CREATED,
    Kind.EDITED,
    Kind.INJURY,
    Kind.NIGHT,
    Kind.DECISION,
    Kind.BELONGINGS,
    Kind.EXPERIENCE,
    Kind.PLANS,
    Kind.OCCUPATION,
}


class Details(TypedDict, total=False):
    author: str
    # By default, the main clock's.
    day: int | None
    text: str
    # One more thing to find the entry by, such as its fight's name.
    title: str
    secret: bool
    without_consequence: bool


class Draft(NamedTuple):
    """An entry and its changes, whose characters already bear their new sheets. None of it is saved."""

    entry: Entry
    events: list[Event]
    sheets: Mapping[Character, Sheet | None]
    changes: list[Change]


def record(
    campaign: Campaign,
    kind: Entry.Kind,
    events: Iterable[Event] = (),
    sheets: Mapping[Character, Sheet | None] | None = None,
    **details: Unpack[Details],
) -> Entry:
    """`sheets` names everyone involved, with their new sheet or None."""
    save([drafted := draft(campaign, kind, events, sheets, **details)])
    return drafted.entry


def draft(
    campaign: Campaign,
    kind: Entry.Kind,
    events: Iterable[Event] = (),
    sheets: Mapping[Character, Sheet | None] | None = None,
    **details: Unpack[Details],
) -> Draft:
    """The first half of `record`, for entries that are saved together."""
    require_lock(campaign)
    events, sheets = list(events), sheets or {}
    is_off_stage = kind in _OFF_STAGE and bool(sheets) and all(each.hidden for each in sheets)
    entry = Entry(
        campaign=campaign,
        kind=kind,
        day=details.get("day") or campaign.main_clock.day,
        author=details.get("author", "")[:200],
        text=details.get("text", ""),
        stored_events=storage.dump_events(events, campaign.game),
        secret=details.get("secret", False) or is_off_stage,
        without_consequence=details.get("without_consequence", False),
    )
    entry.search_text = _searchable(campaign, events, [details.get("title", ""), entry.text], sheets)
    return Draft(entry, events, sheets, [_apply(entry, who, sheet) for who, sheet in sheets.items()])


def save(drafts: Sequence[Draft]) -> None:
    """In as many queries for a hundred as for one. A character has a new sheet in one of them at most."""
    changes = [change for each in drafts for change in each.changes]
    save_all([change.character for change in changes if change.after], Character.SHEET_FIELDS)
    Entry.objects.bulk_create(each.entry for each in drafts)
    Change.objects.bulk_create(changes)
    ledgers = [
        (InjuryLedger(each.entry, character), each.events, sheet)
        for each in drafts
        for character, sheet in each.sheets.items()
        if sheet is not None
    ]
    with injury_ledger.opened([ledger for ledger, _, _ in ledgers]):
        for ledger, events, sheet in ledgers:
            ledger.follow(events, sheet)


def _searchable(
    campaign: Campaign, events: Sequence[Event], words: list[str], involved: Iterable[Character]
) -> str:
    names = (character.name for character in involved if not character.hidden)
    told = (line for language, _ in settings.LANGUAGES for line in campaign.voice(language).tell(events))
    return fold(" ".join((*words, *names, *told)))


def _apply(entry: Entry, character: Character, sheet: Sheet | None) -> Change:
    unchanged = Change(entry=entry, character=character)
    if sheet is None:
        return unchanged
    before = None if entry.kind == Kind.CREATED else character.stored_sheet
    former = _readable_sheet(character) if before else None
    if sheet.status_effects:
        sheet = status_effects.without_healed(entry.campaign.game, sheet)
    if former and entry.kind != Kind.UNDO:
        _mark_effects(entry, former, sheet)
    character.sheet = sheet
    if former == sheet:
        return unchanged
    return Change(
        entry=entry,
        character=character,
        before=before,
        after=character.stored_sheet,
        vitality=character.vitality,
    )


def _readable_sheet(character: Character) -> Sheet | None:
    with suppress(*storage.UNREADABLE):  # The GM is replacing a sheet that no longer reads.
        return character.sheet
    return None


def _mark_effects(entry: Entry, before: Sheet, after: Sheet) -> None:
    was, now = entry.campaign.game.hurts(before), entry.campaign.game.hurts(after)
    shifts = [now.get(kind, 0) - was.get(kind, 0) for kind in was | now]
    gained = set(after.conditions) - set(before.conditions)
    entry.wounds |= any(shift > 0 for shift in shifts) or bool(gained)
    entry.heals |= any(shift < 0 for shift in shifts) or set(after.conditions) < set(before.conditions)
    borne, bears = ({each.name for each in sheet.status_effects if each.harms} for sheet in (before, after))
    entry.wounds |= bool(bears - borne)
    entry.heals |= bool(borne - bears)
    entry.kills |= Condition.DEAD in gained


def add_character(character: Character, sheet: Sheet, *, author: str = "") -> Character:
    """Saves a new character, with the first sheet of their history."""
    with locked(character.campaign):
        character.sheet = sheet
        character.save()
        record(character.campaign, Kind.CREATED, sheets={character: sheet}, author=author, day=character.day)
        return character


def edit_sheet(character: Character, sheet: Sheet, *, author: str) -> Entry | None:
    """The GM's own change. None if it changes nothing."""
    character.refresh_from_db(fields=Character.SHEET_FIELDS)
    if _readable_sheet(character) == sheet:
        return None
    return record(
        character.campaign, Kind.EDITED, sheets={character: sheet}, author=author, day=character.day
    )


def add_note(
    campaign: Campaign, text: str, about: Iterable[Character] = (), *, author: str, secret: bool = False
) -> Entry:
    with locked(campaign):
        return record(
            campaign, Kind.NOTE, sheets=dict.fromkeys(about), author=author, text=text, secret=secret
        )


def edit_note(note: Entry, text: str, about: Iterable[Character], *, secret: bool) -> None:
    """It keeps its place in the history."""
    campaign, about = note.campaign, list(about)
    with locked(campaign):
        values = {"text": text, "secret": secret, "search_text": _searchable(campaign, [], [text], about)}
        edited_at = note.edited_at if text == note.text else timezone.now()
        if campaign.entries.filter(pk=note.pk, kind=Kind.NOTE).update(edited_at=edited_at, **values):
            note.changes.all().delete()
            Change.objects.bulk_create(Change(entry=note, character=character) for character in about)


def reword(entry: Entry, stored_events: dict[str, Any], *, title: str = "") -> None:
    """For taking someone's words out of an entry, and never for changing what happened."""
    require_lock(entry.campaign)
    if stored_events != entry.stored_events:
        entry.stored_events = stored_events
        involved = Character.objects.filter(changes__entry=entry)
        searched = _searchable(entry.campaign, entry.events, [title, entry.text], involved)
        Entry.objects.filter(pk=entry.pk).update(stored_events=stored_events, search_text=searched)


def delete_note(note: Entry) -> None:
    with locked(note.campaign):
        note.campaign.entries.filter(pk=note.pk, kind=Kind.NOTE).delete()
