"""Brings a sheet, with its injuries and its state of health, into line with the game just saved."""

from collections import Counter

from campaign import log
from campaign.models import Character, Creature, Entry
from conteur.sheets.storing import Owner, store_sheet
from rulesets.ruleset import AnyRuleset
from rulesets.sheets import Sheet


def follow(owner: Owner, sheet: Sheet, former_game: AnyRuleset, *, author: str, reason: str) -> None:
    if isinstance(owner, Creature):
        store_sheet(owner, sheet, author)
        return
    campaign, health = owner.campaign, (owner.state, owner.vitality)
    # A wound is the distance to a maximum, so it can change though the sheet does not.
    hurts, were = campaign.game.hurts(sheet), former_game.hurts(owner.sheet)
    moved = +Counter(hurts) != +Counter({kind: were.get(kind, 0) for kind in hurts})
    if sheet != owner.sheet or moved:
        log.record(
            campaign, Entry.Kind.EDITED, sheets={owner: sheet}, author=author, day=owner.day, text=reason
        )
    owner.sheet = sheet
    if (owner.state, owner.vitality) != health:
        owner.save(update_fields=[name for name in Character.SHEET_FIELDS if name != "stored_sheet"])
