"""The list of a game's versions, any of which can be downloaded or restored."""

from collections import defaultdict
from contextlib import suppress

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from campaign.models import Campaign, GameVersion
from combat.models import Encounter
from conteur.dashboard.actions import ActionPage
from conteur.dashboard.builder.editions.leftovers import leftovers
from conteur.dashboard.builder.editions.pages import show
from conteur.dashboard.builder.editions.replacing import ReplaceGame
from conteur.dashboard.builder.editions.saving import as_found
from conteur.dashboard.builder.games import own_rules
from conteur.downloads import game_download
from conteur.forms import number_in
from rulesets import storage
from rulesets.homebrew.editions.things import things_of
from rulesets.homebrew.sheet import Rules

PER_PAGE = 20


def page(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    action_page, rules = ActionPage(request), own_rules(campaign)
    saved = campaign.game_versions.defer("file").order_by("-number")
    shown = Paginator(saved, PER_PAGE).get_page(request.GET.get("page"))
    fights = _fights(campaign)
    return show(
        action_page,
        "versions",
        gettext("The game's versions"),
        campaign,
        page=shown,
        versions=[(each, fights[each.number]) for each in list(shown) or [as_found(campaign, rules)]],
        current=rules.edition,
        leftovers=leftovers(action_page, campaign),
    )


def restore(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    action_page, version = ActionPage(request), get_object_or_404(campaign.game_versions, number=number)
    confirm = None
    # Only a campaign's file that was changed by hand can hold a version that does not read.
    with suppress(*storage.UNREADABLE):
        system = Rules(file=version.file, stored_keys=version.stored_keys).system
        confirm = ReplaceGame(action_page, campaign, version.file, things_of(system))
        confirm.label = gettext("Restore this version")
    title = gettext("Restore version %(number)d") % {"number": number}
    return show(action_page, "restore", title, campaign, confirm=confirm)


@require_safe
def download(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    rules = own_rules(campaign)
    version: GameVersion | None = as_found(campaign, rules)
    if "version" in request.GET and (number := number_in(request.GET["version"])) != rules.edition:
        version = campaign.game_versions.filter(number=number or 0).first()
    if version is None:
        raise Http404
    return game_download(rules.system.definition.name, version)


def _fights(campaign: Campaign) -> dict[int, list[Encounter]]:
    """Those in progress, by the version that they began with."""
    fights = defaultdict(list)
    for encounter in campaign.encounters.filter(status=Encounter.Status.RUNNING):
        with suppress(*storage.UNREADABLE):
            if round_ := encounter.current_round:
                fights[round_.start.rules.edition].append(encounter)
    return fights
