"""The whole game on one page, from which each part is opened."""

import re

from django.http import HttpRequest, HttpResponse

from campaign.models import Campaign
from conteur.dashboard.actions import ActionPage
from conteur.dashboard.builder.games import own_rules
from conteur.dashboard.builder.parts import kinds
from rulesets.homebrew.description.sections import passages


def page(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    action_page, rules = ActionPage(request), own_rules(campaign)
    system, voice = rules.system, campaign.voice(action_page.language)
    # In the words that players read on the Rules page.
    said = {key: " ".join(map(voice, lines)) for key, lines in passages(system).items()}

    def rows(listed: kinds.Listed) -> list[tuple[str, str, str]]:
        things = listed.among(system).items()
        return [(key, each.name, _after(each.name, said[f"{listed.kind}:{key}"])) for key, each in things]

    return action_page.show(
        "../game_parts/overview",
        campaign,
        campaign=campaign,
        game=system.definition,
        edition=rules.edition,
        said=said,
        lists=[(each, rows(each)) for each in kinds.LISTS],
        rules=[(each, said[each.kind]) for each in (*kinds.RULES, kinds.VICTORY)],
    )


def _after(name: str, passage: str) -> str:
    """Without the name that it may start with, which the link beside it shows."""
    return re.sub(rf"^\W*{re.escape(name)}[\s»”]*[:.]\s*", "", passage)
