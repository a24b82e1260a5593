"""What a GM should hear of a part that was saved, though the game allows it."""

from collections.abc import Iterator

from django.utils.translation import gettext

from campaign.models import Campaign
from conteur.dashboard.builder.editions.plan import sheets_of
from rulesets.homebrew import state
from rulesets.homebrew.reckoning import maximum
from rulesets.homebrew.sheet import Sheet
from rulesets.homebrew.system import Action, System

_MOST_NAMED = 5


def cautions(campaign: Campaign, before: System, after: System, kind: str, key: str | None) -> Iterator[str]:
    """`kind` and `key` are those of the part."""
    known = _lifeless(before)
    for gauge in _lifeless(after):
        if gauge not in known or (kind, key) == ("gauge", gauge):
            yield gettext(
                "On a new sheet, the maximum of “%(name)s” comes to 0 or less: "
                "the character would be out of the fight from the start."
            ) % {"name": after.gauges[gauge].name}
    if kind == "action" and key in after.actions and _does_nothing(action := after.actions[key]):
        yield gettext(
            "The action “%(name)s” does nothing yet. "
            "Add an effect to it, or have the GM asked what comes of it."
        ) % {"name": action.name}
    if kind == "stat" and key in before.stats and before.stats[key].text != after.stats[key].text:
        yield from _of_the_sheets(campaign, key, after.stats[key].name)


def _lifeless(system: System) -> list[str]:
    fighter = state.at_rest(system, Sheet())
    return [key for key, each in system.gauges.items() if each.vital and maximum(system, fighter, each) <= 0]


def _does_nothing(action: Action) -> bool:
    """One that only tells something is taken to be meant so."""
    tells = action.says or any(each.says for each in action.rule.outcomes)
    return not (action.ruled or tells or any(action.rule.every_effect()))


def _of_the_sheets(campaign: Campaign, key: str, name: str) -> Iterator[str]:
    sheets = list(sheets_of(campaign))
    if keeping := [owner.name for owner, sheet in sheets if key in sheet.stats]:
        text = gettext("Existing sheets keep their own value of “%(name)s”: %(sheets)s.")
        yield text % {"name": name, "sheets": _some(keeping)}
    if following := [owner.name for owner, sheet in sheets if key not in sheet.stats]:
        text = gettext("Sheets with no value of their own for “%(name)s” take the new one: %(sheets)s.")
        yield text % {"name": name, "sheets": _some(following)}


def _some(names: list[str]) -> str:
    return ", ".join(names[:_MOST_NAMED] + ["…"] * (len(names) > _MOST_NAMED))
