"""What the pages about versions share."""

from collections.abc import Iterable
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.text import capfirst

from campaign.models import Campaign
from conteur.dashboard.actions import ActionPage
from conteur.dashboard.builder.games import overview
from rulesets.homebrew.editions.places import in_words
from rulesets.homebrew.editions.things import Thing, things_of
from rulesets.homebrew.system import System
from rulesets.text.validation import Place
from rulesets.voice import Voice


def show(
    action_page: ActionPage, template: str, title: str, campaign: Campaign, **context: Any
) -> HttpResponse:
    return action_page.show(
        f"../game_editions/{template}", title, campaign=campaign, overview=overview(campaign), **context
    )


def name_or_404(system: System, thing: Thing) -> str:
    if (name := things_of(system).get(thing)) is None:
        raise Http404
    return name


def where(tables: Any, place: Place, voice: Voice) -> str:
    return capfirst(" › ".join(map(voice, in_words(tables, place)))) or ""


def warn(request: HttpRequest, lines: Iterable[str]) -> None:
    for line in lines:
        messages.warning(request, line)
