from collections.abc import Iterator
from functools import partial

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext

from campaign.models import Campaign, Character, Clock, Injury
from combat.models import Encounter, Round
from conteur.access import campaigns_of, trusted_campaigns, visible
from conteur.dashboard.actions import ActionForm, ActionPage
from conteur.dashboard.campaigns.nights import PassNights, nightfall, pass_nights
from conteur.dashboard.inbox import campaigns as campaign_items
from conteur.dashboard.inbox import (
    failures,
    fights,
    forum_access,
    forums,
    hosting,
    moves,
    nights,
    rehearsals,
    scenes,
)
from conteur.dashboard.inbox.item import MOST_OF_A_KIND, Item, oldest, unshown
from referee.fights import end_absence
from referee.models import CampaignThread, Setup
from referee.quotas import suspended_campaigns
from referee.words.awaited import absence_line, awaited_line
from referee.words.wording import Wording
from rulesets import storage

_SOURCES = (
    hosting.suspensions,
    forums.missing_passwords,
    forums.stopped_forums,
    campaign_items.without_a_gm,
    failures.unreadable_sheets,
    failures.failed_tasks,
    nights.dying,
    fights.drafts,
    fights.notices,
    scenes.requests,
    scenes.called_checks,
    fights.strangers,
    fights.late_players,
    forums.unsent_posts,
    moves.moves,
    forums.unread_threads,
    nights.risky_nights,
    nights.missed_nights,
    nights.failed_nights,
    rehearsals.unseen_failures,
    forums.new_topics,
    forum_access.access_requests,
    forum_access.access_answers,
    campaign_items.nobody_linked,
    campaign_items.linked_bots,
    campaign_items.namesakes,
    campaign_items.leftovers,
    hosting.requests_for_accounts,
)


def inbox(action_page: ActionPage, campaigns: QuerySet[Campaign]) -> list[Item]:
    """Without what this user can do nothing about, unless it is urgent."""
    items = [
        item for source in _SOURCES for item in _guarded(source.__name__, source(action_page, campaigns))
    ]
    trusted = set(trusted_campaigns(action_page.user).values_list("pk", flat=True))
    for item in items:
        for action in item.actions:
            action.trusted = item.campaign is None or item.campaign.pk in trusted
    return [
        item
        for item in items
        if item.urgent or not item.actions or any(each.offered for each in item.actions)
    ]


def _guarded(name: str, items: Iterator[Item]) -> Iterator[Item]:
    try:
        yield from items
    except Exception as error:
        yield unshown(name, error)


def home(request: HttpRequest) -> HttpResponse:
    action_page, campaigns = ActionPage(request), campaigns_of(request.user)
    # A host who also runs games has enough to do with those, and with any that nobody runs.
    if (own := campaigns.filter(seats__user=request.user.pk)).exists():
        unattended = campaign_items.unattended(request.user)
        campaigns = campaigns.filter(Q(pk__in=own) | Q(pk__in=unattended))
    maimed = Exists(Injury.objects.filter(character=OuterRef("pk"), left__gt=0))
    ailing = Q(state=Character.State.WELL) & (maimed | Q(stored_sheet__data__has_key="status_effects"))
    wounded = visible(request.user, Character).filter(
        Q(state__in=(Character.State.WOUNDED, Character.State.DYING)) | ailing,
        campaign__in=campaigns,
        extra=False,
        retired=False,
    )
    campaign_threads = CampaignThread.objects.filter(campaign__in=campaigns, followed=True).select_related(
        "thread__forum"
    )
    return action_page.show(
        "inbox/home",
        gettext("What needs you"),
        campaigns=campaigns.exists(),
        setups=Setup.objects.filter(campaign__in=campaigns)
        .filter(campaign__in=trusted_campaigns(request.user))
        .select_related("campaign"),
        prepares=trusted_campaigns(request.user).exists(),
        items=inbox(action_page, campaigns),
        fights=partial(_fights, action_page, campaigns),
        wounded=wounded.select_related("campaign").order_by("vitality")[:MOST_OF_A_KIND],
        absent=_absent(action_page, campaigns),
        clocks=_clocks(action_page, campaigns),
        campaign_threads=campaign_threads.order_by(F("thread__last_read_at").asc(nulls_first=True))[
            :MOST_OF_A_KIND
        ],
    )


def _fights(action_page: ActionPage, campaigns: QuerySet[Campaign]) -> list[tuple[Encounter, str]]:
    under_way = Round.objects.unfinished().filter(encounter__campaign__in=campaigns)
    return [
        (round_.encounter, _awaited(action_page, round_))
        for round_ in oldest(under_way.select_related("encounter__campaign"))
    ]


def _awaited(action_page: ActionPage, round_: Round) -> str:
    try:
        return awaited_line(Wording(round_.encounter.campaign, action_page.language), round_)
    except storage.UNREADABLE:
        return gettext("This fight's state cannot be read.")


def _absent(action_page: ActionPage, campaigns: QuerySet[Campaign]) -> list[tuple[str, ActionForm]]:
    away = visible(action_page.user, Character).filter(
        campaign__in=campaigns, away_until__gt=timezone.now(), retired=False
    )
    return [
        (
            absence_line(Wording(character.campaign, action_page.language), character),
            action_page.press(
                f"back-{character.pk}",
                gettext("End this absence"),
                partial(end_absence, character),
                ActionForm.done,
                for_any_gm=True,
            ),
        )
        for character in oldest(away.select_related("campaign"))
    ]


def _clocks(action_page: ActionPage, campaigns: QuerySet[Campaign]) -> list[tuple[Clock, ActionForm]]:
    rows = []
    running = Clock.objects.filter(campaign__in=campaigns).exclude(campaign__in=suspended_campaigns())
    for clock in oldest(running.select_related("campaign")):
        day = clock.day + clock.nights_owed
        one_night = partial(pass_nights, clock, 1, action_page.author, day)
        rows.append(
            (
                clock,
                action_page.press(
                    f"night-{clock.pk}-{day}",
                    PassNights.label,
                    one_night,
                    nightfall(clock.campaign),
                    for_any_gm=True,
                ),
            )
        )
    return rows
