"""The rules that use one of a game's things, each with the page on which to change it."""

from typing import NamedTuple

from django.urls import NoReverseMatch, reverse

from campaign.models import Campaign
from conteur.dashboard.builder.editions.pages import overview, where
from rulesets.homebrew import file
from rulesets.homebrew.editions.mentions import How, Mention
from rulesets.homebrew.editions.things import things_of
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
    part: list[str] = []
    match place:
        case ["stats", name, *_]:
            kind, part = "stat", [key for key, stat in system.stats.items() if stat.name == name]
        case [str(kind), int(n), *_]:
            part = [[thing.key for thing in things_of(system) if thing.kind == kind][n]]
        case ["initiative" | "difficulty"]:
            kind = "general"
        case _:
            kind = str(place[0])
    try:
        return reverse(f"admin:game_{kind}", args=[campaign.pk, *part])
    except NoReverseMatch:
        return overview(campaign)
