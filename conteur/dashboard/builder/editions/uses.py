"""The rules that use one of a game's things, each with the page on which to change it."""

from typing import NamedTuple

from django.urls import NoReverseMatch, reverse

from campaign.models import Campaign
from conteur.dashboard.builder.editions.pages import overview, where
from rulesets.homebrew import file
from rulesets.homebrew.editions.mentions import How, Mention
from rulesets.homebrew.system import System
from rulesets.text.validation import Place
from rulesets.voice import Voice


class Use(NamedTuple):
    place: str
    link: str
    formula: str


def uses(campaign: Campaign, system: System, mentions: list[Mention], voice: Voice) -> list[Use]:
    tables = file.tables_of(system.definition)
    return [
        Use(
            where(tables, each.whole, voice),
            _link(campaign, system, each.place),
            each.text if each.how is How.FORMULA else "",
        )
        for each in mentions
    ]


def _link(campaign: Campaign, system: System, place: Place) -> str:
    try:
        match place:
            case ["action", int(n), *_]:
                return reverse("admin:game_action", args=[campaign.pk, list(system.actions)[n]])
    except NoReverseMatch:
        pass
    return overview(campaign)
