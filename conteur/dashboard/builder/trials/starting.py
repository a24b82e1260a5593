"""Starting a game from a template: as a step of the set-up, or again later."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext

from campaign.models import Campaign
from conteur.dashboard.actions import ActionPage
from conteur.dashboard.builder.games import overview, own_rules
from conteur.dashboard.builder.trials.answers import Answers
from rulesets.homebrew.sheet import Rules
from rulesets.homebrew.templates import TEMPLATES


def page(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    action_page = ActionPage(request)
    context = starting(action_page, campaign, then=overview(campaign))
    return action_page.show(
        "../game_trials/start", gettext("Start from a template"), campaign=campaign, **context
    )


def starting(action_page: ActionPage, campaign: Campaign, then: str) -> dict[str, Any]:
    """For `game_trials/starting.html`: the templates, or the questions of the one that the address names."""
    rules, translate = own_rules(campaign), campaign.voice(action_page.language).translate
    cards = {
        key: {
            "key": key,
            "title": translate(each.title),
            "about": translate(each.about),
            "example": translate(each.example),
        }
        for key, each in TEMPLATES.items()
    }
    context: dict[str, Any] = {"templates": cards.values(), "has_a_game": rules.file != Rules().file}
    if template := TEMPLATES.get(action_page.request.GET.get("template", "")):
        form = Answers(action_page, campaign, template, then)
        if context["has_a_game"] and not form.stays:
            form.warning = gettext("This replaces “%(name)s” and all its rules.") % {
                "name": campaign.game.name
            }
        context |= {"chosen": cards[template.key], "form": form, "confirm": form.confirmation()}
    return context
