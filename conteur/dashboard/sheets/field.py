"""A sheet's place in a form."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, cast

from django.utils.translation import gettext

from campaign.errors import NotAllowed
from campaign.models import Campaign
from conteur.dashboard.records import RecordField
from rulesets import storage
from rulesets.sheets import Sheet
from rulesets.spelling import fold


def sheet_field(campaign: Campaign, language: str, stored: dict[str, Any] | None) -> RecordField:
    """A new sheet starts as an ordinary fighter's, and so does one that no longer reads."""
    game, rules = campaign.game, campaign.rules
    initial = readable(campaign, stored) or game.plain_sheet(rules)
    return RecordField(
        game.sheet_type,
        campaign.voice(language),
        game.catalogues(rules),
        label=gettext("Sheet"),
        initial=initial,
    )


def readable(campaign: Campaign, stored: dict[str, Any] | None) -> Sheet | None:
    with suppress(ValueError, KeyError, TypeError):
        return cast(Sheet, storage.load(campaign.game.sheet_type, stored or {}))
    return None


def require_free_name(name: str, others: Iterable[str]) -> None:
    if fold(name) in map(fold, others):
        raise NotAllowed(gettext("This name is taken: orders could not tell the two apart."))
