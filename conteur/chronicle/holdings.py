"""What a character carries and bears, and what the GM's lists offer, as pages show them."""

from django.utils.text import capfirst
from django.utils.translation import get_language, gettext

from campaign.models import Campaign, Character
from conteur.chronicle.facts import Fact
from rulesets.combat import status_effects
from rulesets.downtime import dealings, listing
from rulesets.downtime.events import DaysPlanned
from rulesets.phrases import Phrase


def belongings_of(character: Character) -> list[str]:
    sheet, campaign = character.sheet, character.campaign
    return _worded(character, [*listing.purse(sheet, campaign.lists), *listing.belongings(sheet)])


def bearing(character: Character) -> list[str]:
    """Each effect that has terms, then what the days are spent on."""
    sheet = character.sheet
    said = [
        status_effects.in_words(each, character.person) for each in sheet.status_effects if each.in_words()
    ]
    if plans := sheet.undertaking:
        said.append(DaysPlanned.of(character.person, plans).words())
    return [capfirst(line) or "" for line in _worded(character, said)]


def on_offer(campaign: Campaign) -> list[Fact]:
    lists, voice = campaign.lists, campaign.voice(get_language())
    offers = (
        (gettext("For sale"), listing.shop(lists) if dealings.for_sale(lists) else []),
        (gettext("Activities"), listing.activities(lists)),
    )
    return [Fact(label, [voice(line) for line in lines]) for label, lines in offers if lines]


def _worded(character: Character, phrases: list[Phrase]) -> list[str]:
    voice = character.campaign.voice(get_language())
    return [voice(each, about=character.person) for each in phrases]
