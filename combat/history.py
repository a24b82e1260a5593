"""A fight's entries in the event log."""

from collections.abc import Iterable, Mapping

from campaign import log
from campaign.models import Character, Entry
from combat.models import Encounter
from rulesets.events import Event
from rulesets.sheets import Sheet


def record(
    encounter: Encounter,
    kind: Entry.Kind,
    sheets: Mapping[Character, Sheet | None] | None = None,
    events: Iterable[Event] = (),
    *,
    author: str = "",
    text: str = "",
) -> Entry:
    """By default it involves the whole cast, and changes no sheet."""
    sheets = sheets or dict.fromkeys(participant.character for participant in encounter.cast())
    lead = next((character for character in sheets if not character.npc), None)
    entry = log.record(
        encounter.campaign,
        kind,
        events,
        sheets,
        author=author,
        day=lead.day if lead else None,
        text=text,
        title=encounter.name,
        without_consequence=encounter.without_consequence,
    )
    encounter.entries.add(entry)
    return entry
