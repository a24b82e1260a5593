"""The rules that use one of a game's things, each with the page on which to change it."""

from typing import NamedTuple

from campaign.models import Campaign
from conteur.dashboard.builder.editions.pages import where
from conteur.dashboard.builder.parts.links import link_to
from rulesets.homebrew import file
from rulesets.homebrew.editions.mentions import How, Mention
from rulesets.homebrew.system import System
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
            link_to(campaign, tables, each.place),
            each.text if each.how is How.FORMULA else "",
        )
        for each in mentions
    ]
