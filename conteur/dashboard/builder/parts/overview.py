"""The whole game on one page, from which each part is opened."""

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from campaign.models import Campaign
from conteur.dashboard.actions import ActionPage
from conteur.dashboard.builder.games import own_rules
from conteur.dashboard.builder.parts import kinds, summaries


def page(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    action_page, rules = ActionPage(request), own_rules(campaign)
    system, game = rules.system, rules.system.definition
    lists = [
        (each, list(zip(each.among(system).values(), summaries.of_list(game, each.table), strict=True)))
        for each in kinds.LISTS
    ]
    context = {
        "title": campaign.name,
        "campaign": campaign,
        "trusted": action_page.trusted,
        "game": game,
        "edition": rules.edition,
        "pace": campaign.voice(action_page.language)(game.pace),
        "initiative": summaries.of_single(game, "general"),
        "lists": lists,
        "rules": [(each, summaries.of_single(game, each.kind)) for each in (*kinds.RULES, kinds.VICTORY)],
    }
    return TemplateResponse(request, "game_parts/overview.html", admin.site.each_context(request) | context)
