"""The page on which a place in the game is mended."""

from typing import Any

from django.urls import reverse

from campaign.models import Campaign
from conteur.dashboard.builder.games import overview, own_rules
from conteur.dashboard.builder.parts import kinds
from conteur.dashboard.builder.parts.addresses import key_named
from rulesets.text.validation import Place


def link_to(campaign: Campaign, tables: dict[str, Any], place: Place) -> str:
    """`tables` may differ from the saved game. What it alone has leads to the overview."""
    if not place:
        return overview(campaign)
    if not (listed := next((each for each in kinds.LISTS if each.table == place[0]), None)):
        single = next((each for each in kinds.SINGLES if each.kind == place[0]), kinds.GENERAL)
        return reverse(f"admin:game_{single.kind}", args=[campaign.pk])
    if len(place) > 1:
        name = place[1] if isinstance(place[1], str) else tables[listed.table][place[1]]["name"]
        if key := key_named(own_rules(campaign).system, listed, name):
            return reverse(f"admin:game_{listed.kind}", args=[campaign.pk, key])
    return f"{overview(campaign)}#{listed.kind}"
