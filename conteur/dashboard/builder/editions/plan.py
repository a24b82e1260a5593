"""What a new version would do to the campaign's sheets. A preview and the save itself both go by it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import cast

from django.db.models import Q
from django.utils.translation import gettext

from campaign.models import Campaign, Creature
from combat.models import Encounter
from conteur.sheets.storing import Owner, sheet_of
from rulesets.homebrew.editions import sheets
from rulesets.homebrew.editions.revision import Revision
from rulesets.homebrew.editions.things import Thing
from rulesets.homebrew.sheet import Sheet
from rulesets.phrases import Phrase
from rulesets.voice import Voice


@dataclass(frozen=True)
class PlannedSheet:
    owner: Owner
    before: Sheet
    after: Sheet
    # By the stat's key, why the new version could not read it.
    faults: dict[str, Phrase]


class Plan:
    def __init__(self, campaign: Campaign, revision: Revision) -> None:
        self.revision = revision
        self.sheets: list[PlannedSheet] = []
        for owner, before in sheets_of(campaign):
            after = sheets.followed(revision, before)
            self.sheets.append(PlannedSheet(owner, before, after, sheets.unreadable(revision, before, after)))

    def unreadable(self, voice: Voice) -> list[str]:
        return [
            _about(each.owner, f"{self._stat(key)} = {each.after.stats[key]}. {voice(cause)}")
            for each in self.sheets
            for key, cause in each.faults.items()
        ]

    def rewritten(self) -> list[str]:
        return [
            _about(each.owner, f"{self._stat(key)} = {each.before.stats[key]} → {text}")
            for each in self.sheets
            for key, text in each.after.stats.items()
            if text != each.before.stats[key]
        ]

    def lowered(self, voice: Voice) -> list[str]:
        return [
            _about(each.owner, voice(line))
            for each in self.sheets
            for line in sheets.lowered(self.revision, each.before, each.after)
        ]

    def holders(self, thing: Thing) -> list[str]:
        return holders([(each.owner, each.before) for each in self.sheets], thing)

    def _stat(self, key: str) -> str:
        stat = Thing("stat", key)
        return self.revision.after.get(stat) or self.revision.rules.retired.get(str(stat), key)


def sheets_of(campaign: Campaign) -> Iterator[tuple[Owner, Sheet]]:
    """Extras are left out once their fight has begun: it keeps its version, and they end with it."""
    waiting = campaign.encounters.filter(status=Encounter.Status.PREPARED).values("participants__character")
    characters = campaign.characters.filter(Q(extra=False) | Q(pk__in=waiting))
    owners: list[Owner] = [*characters, *campaign.creatures.all()]
    return ((owner, cast(Sheet, sheet)) for owner in owners if (sheet := sheet_of(owner)))


def holders(owned: Collection[tuple[Owner, Sheet]], thing: Thing) -> list[str]:
    values = ((owner, sheets.held(sheet, thing)) for owner, sheet in owned)
    return [_about(owner, value) if value else _name(owner) for owner, value in values if value is not None]


def _name(owner: Owner) -> str:
    return (
        gettext("%(name)s (bestiary)") % {"name": owner.name} if isinstance(owner, Creature) else owner.name
    )


def _about(owner: Owner, text: str) -> str:
    return gettext("%(name)s: %(text)s") % {"name": _name(owner), "text": text}
