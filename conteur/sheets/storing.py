"""A character's sheet and a creature's, handled alike."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, cast

from django.utils.translation import gettext

from campaign import log
from campaign.errors import NotAllowed
from campaign.models import Campaign, Character, Creature, Entry
from conteur.schema_forms import differences
from referee.words.wording import Wording
from rulesets import storage
from rulesets.sheets import Sheet
from rulesets.text.spelling import fold

Owner = Character | Creature


def readable(campaign: Campaign, stored: dict[str, Any] | None) -> Sheet | None:
    with suppress(*storage.UNREADABLE):
        return cast(Sheet, storage.load(campaign.game.sheet_type, stored or {}, campaign.game))
    return None


def sheet_of(owner: Owner) -> Sheet | None:
    """None if it has none yet, or one that no longer reads."""
    return readable(owner.campaign, owner.stored_sheet)


def store_sheet(owner: Owner, sheet: Sheet, author: str) -> Entry | None:
    """Saves a new owner too. Returns the entry that tells it, or None if nothing changes."""
    if isinstance(owner, Creature):
        return _store_in_the_bestiary(owner, sheet, author)
    if owner.pk:
        return log.edit_sheet(owner, sheet, author=author)
    return log.add_character(owner, sheet, author=author).changes.get().entry


def _store_in_the_bestiary(creature: Creature, sheet: Sheet, author: str) -> Entry | None:
    campaign, before = creature.campaign, sheet_of(creature)
    if before == sheet:
        return None
    creature.sheet = sheet
    creature.save(update_fields=["stored_sheet"] if creature.pk else None)
    changes = differences(campaign.game.sheet_schema, before, sheet, campaign.voice()) if before else []
    heading = Wording(campaign).say("Bestiary: {name}", name=creature.name)
    return log.add_note(campaign, "\n".join((heading, *changes)), author=author, secret=True)


def require_free_name(name: str, others: Iterable[str]) -> None:
    if fold(name) in map(fold, others):
        raise NotAllowed(gettext("This name is taken: orders could not tell the two apart."))
