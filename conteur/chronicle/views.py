"""The players' pages."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from campaign.models import Campaign
from combat.fight_records import fight_record
from combat.models import Encounter
from conteur.chronicle.audience import campaign_page, kept_private, known_characters, known_fights
from conteur.chronicle.character_page import character_page
from conteur.chronicle.entries import tell
from conteur.chronicle.facts import rule_facts
from conteur.chronicle.fight_page import FightPage
from conteur.chronicle.filters import Filters
from conteur.chronicle.game_docs import manual
from conteur.chronicle.holdings import on_offer
from conteur.chronicle.latest import last_told, running_fights
from conteur.chronicle.links import NoLinks, SiteLinks, address, key_of, on_the_web
from conteur.chronicle.order_builder import builder_for
from conteur.chronicle.paging import page_of_entries
from conteur.downloads import attachment, game_download
from conteur.forms import number_in
from forumsync.models import Thread
from rulesets.orders.help import usage

FIGHTS_PER_PAGE = 50


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    public = Campaign.objects.filter(audience=Campaign.Audience.PUBLIC)
    if not public:
        return redirect("admin:index")
    return render(request, "chronicle/home.html", {"campaigns": [(each, address(each)) for each in public]})


@campaign_page
def story(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    filters, links = Filters(campaign, request.GET), SiteLinks(campaign)
    entry_page = page_of_entries(filters.entries(), request.GET)
    return _page(
        request,
        campaign,
        "story",
        filters=filters,
        entry_page=entry_page,
        told=tell(campaign, entry_page.entries, links),
        today=campaign.main_clock.day,
        running=running_fights(campaign),
        # Whoever searches or turns the pages is after something else.
        latest=[] if request.GET else last_told(campaign, links),
    )


@campaign_page
def fights(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    page = Paginator(known_fights(campaign), FIGHTS_PER_PAGE).get_page(request.GET.get("page"))
    return _page(request, campaign, "fights", page=page)


@campaign_page
def fight(request: HttpRequest, campaign: Campaign, pk: int) -> HttpResponse:
    encounter = get_object_or_404(known_fights(campaign), pk=pk)
    fight_page = FightPage(encounter, SiteLinks(campaign), request.GET, prose=campaign.show_prose)
    takes_orders = fight_page.current and not fight_page.current.frozen
    thread = Thread.objects.filter(campaign_thread__fight_threads__encounter=encounter).first()
    return _page(
        request,
        campaign,
        "fight",
        fight_page=fight_page,
        builder=builder_for(campaign, fight_page.fight, request.GET) if takes_orders else None,
        thread=on_the_web(thread.url) if thread else "",
        record=reverse("chronicle:record", args=[key_of(campaign), pk]),
    )


@campaign_page
def record(request: HttpRequest, campaign: Campaign, pk: int) -> HttpResponse:
    return _record(get_object_or_404(known_fights(campaign), pk=pk))


@campaign_page
def characters(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return _page(
        request,
        campaign,
        "characters",
        characters=known_characters(campaign).order_by("retired", "npc", "name__alphabetical", "pk"),
    )


@campaign_page
def character(request: HttpRequest, campaign: Campaign, pk: int) -> HttpResponse:
    found = get_object_or_404(known_characters(campaign), pk=pk)
    shown = character_page(found, SiteLinks(campaign), number_in(request.GET.get("before")))
    return _page(request, campaign, "character", character_page=shown)


@campaign_page
def rules(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    game, voice = campaign.game, campaign.voice(get_language())
    shared = {
        "orders": [voice(line) for line in usage(game.vocabulary, gm=False)],
        "dice": manual("dice", voice.language),
        "offers": on_offer(campaign),
    }
    if game.made_of_its_rules:
        sections = [(voice(title), [voice(line) for line in lines]) for title, lines in game.description()]
        has_a_file = campaign.game_versions.exists()
        return _page(request, campaign, "own_rules", sections=sections, has_a_file=has_a_file, **shared)
    facts = rule_facts(game, campaign.rules, voice, game.rules_type().localised(campaign.voice().translate))
    return _page(
        request,
        campaign,
        "rules",
        changed=[fact for fact in facts if fact.changed],
        usual=[fact for fact in facts if not fact.changed],
        manual=manual(game.key, voice.language),
        **shared,
    )


@campaign_page
def game_file(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if (version := campaign.game_versions.last()) is None:
        raise Http404
    return game_download(campaign.game.name, version)


@require_safe
def dice(request: HttpRequest, token: str) -> HttpResponseBase:
    """The one page that a post links to. Nothing on it leads to the rest of the chronicle."""
    encounter = _by_token(token)
    context = {
        "fight_page": FightPage(encounter, NoLinks(), request.GET),
        "record": reverse("chronicle:dice_record", args=[token]),
    }
    with timezone.override(encounter.campaign.zone):
        return kept_private(render(request, "chronicle/dice.html", context), encounter.campaign)


@require_safe
def dice_record(request: HttpRequest, token: str) -> HttpResponseBase:
    encounter = _by_token(token)
    return kept_private(_record(encounter), encounter.campaign)


def _by_token(token: str) -> Encounter:
    started = Encounter.objects.exclude(status=Encounter.Status.PREPARED).select_related("campaign")
    return get_object_or_404(started.exclude(campaign__audience=Campaign.Audience.GMS), dice_token=token)


def _record(encounter: Encounter) -> HttpResponse:
    if encounter.status != Encounter.Status.CLOSED:
        raise Http404
    return HttpResponse(
        fight_record(encounter), headers=attachment(encounter.name, "json", "application/json")
    )


def _page(request: HttpRequest, campaign: Campaign, name: str, **context: Any) -> HttpResponse:
    return render(
        request, f"chronicle/{name}.html", {"campaign": campaign, "key": key_of(campaign), **context}
    )
