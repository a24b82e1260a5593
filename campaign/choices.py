"""Choices that depend on the settings or on the viewer's language, and so stay out of migrations."""

from collections.abc import Iterable
from functools import cache
from zoneinfo import available_timezones

from django.conf import settings
from django.utils.functional import lazy
from django.utils.translation import get_language

from campaign.games import games, voice_for
from rulesets.fight import Tactic
from rulesets.people import Article, Gender
from rulesets.phrases import Labelled
from rulesets.story.beats import Outcome

Choices = list[tuple[str, str]]


def labelled(members: Iterable[Labelled]) -> Choices:
    return [(member.value, lazy(_label, str)(member)) for member in members]


def _label(member: Labelled) -> str:
    return voice_for(None, get_language() or "en")(member)


def genders() -> Choices:
    return labelled(Gender)


def articles() -> Choices:
    return labelled(Article)


def outcomes() -> Choices:
    return labelled(Outcome)


def tactics() -> Choices:
    return labelled(Tactic)


def rulesets() -> Choices:
    return [(key, lazy(_game_name, str)(key)) for key in games()]


def _game_name(key: str) -> str:
    return voice_for(games()[key], get_language() or "en").translate(games()[key].name)


def languages() -> Choices:
    return list(settings.LANGUAGES)


@cache
def time_zones() -> Choices:
    places = (zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))
    return [(zone, zone.replace("_", " ")) for zone in (*sorted(places), "UTC")]
