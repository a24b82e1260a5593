"""A character's page: the sheet, the injuries, the fights, and health over time."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import F, QuerySet
from django.utils.translation import get_language, gettext

from campaign.models import Character, Injury, InjuryStep, Portrait
from combat.models import Encounter
from conteur.chronicle import holdings
from conteur.chronicle.charts import Chart, steps
from conteur.chronicle.entries import ToldEntry, tell
from conteur.chronicle.facts import sheet_facts
from conteur.chronicle.links import NoLinks
from rulesets.phrases import Term
from rulesets.text.standings import health

# Older ones are a link away, so that the page of a veteran stays quick.
INJURIES_SHOWN = 30
FIGHTS_SHOWN = 20
CHANGES_CHARTED = 200


@dataclass(frozen=True)
class Wound:
    injury: Injury
    name: str
    cause: ToldEntry
    care: list[str]


def character_page(
    character: Character, links: NoLinks, before: int | None = None, *, whole: bool = False
) -> dict[str, Any]:
    """`before` is the injury at which the previous page stopped."""
    campaign, voice = character.campaign, character.campaign.voice(get_language())
    injuries = character.injuries.filter(undone=False).order_by("-pk")
    if before:
        injuries = injuries.filter(pk__lt=before)
    parts = character.participations.exclude(encounter__status=Encounter.Status.PREPARED)
    parts = parts.select_related("encounter").order_by("-encounter")
    wounds = wounds_of(character, injuries if whole else injuries[: INJURIES_SHOWN + 1], links)
    fights = [
        (part.encounter, links.fight(part.encounter))
        for part in (parts if whole else parts[: FIGHTS_SHOWN + 1])
    ]
    return {
        "character": character,
        "sheet": character.sheet,
        "health": health(campaign.game, character.fighter(), voice),
        "facts": sheet_facts(campaign.game, character.sheet, voice, character.person),
        "portrait": Portrait.objects.filter(character=character).first(),
        "belongings": holdings.belongings_of(character),
        "bearing": holdings.bearing(character),
        "wounds": wounds if whole else wounds[:INJURIES_SHOWN],
        "older": not whole and len(wounds) > INJURIES_SHOWN and wounds[INJURIES_SHOWN - 1].injury.pk,
        "fights": fights if whole else fights[:FIGHTS_SHOWN],
        "more_fights": not whole and len(fights) > FIGHTS_SHOWN,
        "chart": _health_chart(character),
    }


def wounds_of(
    character: Character, injuries: QuerySet[Injury], links: NoLinks, *, reveal: bool = False
) -> list[Wound]:
    campaign, voice = character.campaign, character.campaign.voice(get_language())
    found = list(injuries.select_related("entry"))
    causes = tell(campaign, [injury.entry for injury in found], links, reveal=reveal)
    care: defaultdict[int, list[str]] = defaultdict(list)
    tried = InjuryStep.objects.filter(injury__in=[injury.pk for injury in found], entry__undoing=None)
    for step in tried.exclude(worked=None).annotate(day=F("entry__day")):
        values = {"day": step.day, "healer": step.healer, "means": voice.word(Term(step.means))}
        if step.worked:
            care[step.injury_id].append(gettext("Day %(day)d, %(healer)s, %(means)s: it worked.") % values)
        else:
            care[step.injury_id].append(gettext("Day %(day)d, %(healer)s, %(means)s: it failed.") % values)
    return [
        Wound(
            injury,
            voice(campaign.game.hurt_kind(injury.kind).name, about=character.person),
            cause,
            care[injury.pk],
        )
        for injury, cause in zip(found, causes, strict=True)
    ]


def _health_chart(character: Character) -> Chart | None:
    changes = character.changes.filter(entry__secret=False).exclude(vitality=None).order_by("-entry_id")
    points = [
        (day, share or 0) for day, share in changes.values_list("entry__day", "vitality")[:CHANGES_CHARTED]
    ]
    return steps(reversed(points), character.day) if len(points) > 1 else None
