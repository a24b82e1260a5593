"""A character's health on any page. `conteur/health.css` styles it."""

from typing import Any

from django import template
from django.utils.translation import get_language, gettext

from campaign.games import voice_for
from campaign.models import Character
from conteur.chronicle.charts import recovery_chart
from rulesets import storage
from rulesets.forecast import forecast as forecast_of
from rulesets.ruleset import AnyRuleset
from rulesets.sheets import Sheet
from rulesets.text.standings import health

register = template.Library()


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


@register.inclusion_tag("chronicle/health/bars.html")
def bars(game: AnyRuleset, sheet: Sheet) -> dict[str, Any]:
    """To go beside the health in words, which draws boxes by itself. Several need their names."""
    gauges = [gauge for gauge in game.gauges(sheet) if gauge.top and not gauge.boxes]
    voice = voice_for(game, get_language() or "en")
    return {"gauges": [(voice(gauge.name) if gauges[1:] else "", gauge) for gauge in gauges]}


@register.inclusion_tag("chronicle/health/state.html")
def health_of(character: Character) -> dict[str, Any]:
    """In figures, even for a hidden NPC. One sheet that no longer reads must not take a list down."""
    game, voice = character.campaign.game, character.campaign.voice(get_language(), reveal=True)
    try:
        return {"words": health(game, character.fighter(), voice), "game": game, "sheet": character.sheet}
    except storage.UNREADABLE:
        return {"words": gettext("this sheet cannot be read")}
