"""A character's health on any page. `conteur/health.css` styles it."""

from typing import Any

from django import template
from django.utils.translation import get_language

from campaign.games import voice_for
from campaign.models import Character
from conteur.chronicle.charts import recovery_chart
from rulesets.forecast import forecast as forecast_of
from rulesets.ruleset import AnyRuleset
from rulesets.sheets import Sheet

register = template.Library()


@register.inclusion_tag("chronicle/health/gauges.html")
def gauges(game: AnyRuleset, sheet: Sheet) -> dict[str, Any]:
    """Boxes or bars. It is for the caller to keep a hidden NPC's from those who may not see them."""
    voice = voice_for(game, get_language() or "en")
    return {
        "gauges": [
            {
                "name": voice(gauge.name),
                "value": gauge.value,
                "top": gauge.top,
                "boxes": [rank < gauge.value for rank in range(gauge.top)] if gauge.boxes else None,
            }
            for gauge in game.gauges(sheet)
            if gauge.top
        ]
    }


@register.inclusion_tag("chronicle/health/forecast.html")
def forecast(character: Character) -> dict[str, Any]:
    """Words and a small chart, or nothing if nights change nothing."""
    campaign = character.campaign
    if character.state == Character.State.DEAD:
        return {}
    if not (outlook := forecast_of(campaign.game, campaign.rules, character.sheet)):
        return {}
    voice = campaign.voice(get_language())
    return {
        "lines": [voice(phrase, about=character.person) for phrase in outlook.words()],
        "chart": recovery_chart(outlook),
    }
