"""Rounds and players that wait for the GM."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from django.db.models import Q
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext

from campaign.models import Character
from combat.models import Encounter, Round
from conteur.access import trusted_campaigns, visible
from conteur.dashboard.actions import ActionForm, ActionPage, page_of, store
from conteur.dashboard.campaigns.scenes import reveal_button
from conteur.dashboard.fights.review import draft_of
from conteur.dashboard.fights.rulings import DowntimeRuling
from conteur.dashboard.fights.tracker import resolve_button
from conteur.dashboard.forums.accounts import LinkCharacters
from conteur.dashboard.inbox import scenes
from conteur.dashboard.inbox.item import Campaigns, Item, oldest, one_by_one
from referee import fights, processing
from referee.models import Account, Notice
from referee.words.awaited import awaited_line
from referee.words.wording import Wording
from rulesets import storage
from rulesets.downtime import inventory
from rulesets.orders.keys import Verb

_WITH_CAMPAIGN = "encounter__campaign"


def drafts(action_page: ActionPage, campaigns: Campaigns) -> Iterator[Item]:
    frozen = visible(action_page.user, Round).filter(status__in=(Round.Status.RULING, Round.Status.HELD))
    return one_by_one(
        frozen.filter(encounter__campaign__in=campaigns).select_related(_WITH_CAMPAIGN),
        partial(_draft, action_page),
    )


def _draft(action_page: ActionPage, round_: Round) -> Item:
    encounter, held = round_.encounter, round_.status == Round.Status.HELD
    title = gettext("A report to approve: %(fight)s") if held else gettext("A ruling to give: %(fight)s")
    return Item(
        f"round-{round_.pk}-{round_.status}",
        encounter.campaign,
        title % {"fight": encounter.name},
        links=[(gettext("Change it in the tracker"), page_of(encounter))],
        template="draft",
        more=draft_of(action_page, round_),
    )


def late_players(action_page: ActionPage, campaigns: Campaigns) -> Iterator[Item]:
    late = Q(encounter__paused=Encounter.Pause.SILENCE) | Q(reminded=True, deadline_at__isnull=False)
    open_rounds = Round.objects.filter(late, status=Round.Status.OPEN, ready_at=None, forced_at=None)
    return one_by_one(
        open_rounds.filter(encounter__campaign__in=campaigns).select_related(_WITH_CAMPAIGN),
        partial(_late_round, action_page),
    )


def _late_round(action_page: ActionPage, round_: Round) -> Item:
    encounter = round_.encounter
    more_time = action_page.press(
        f"more-time-{round_.pk}",
        gettext("Give them more time"),
        partial(_give_time, encounter),
        ActionForm.done,
        for_any_gm=True,
    )
    title = (
        gettext("A whole side is silent: %(fight)s")
        if encounter.paused
        else gettext("Players are late: %(fight)s")
    )
    return Item(
        f"late-{round_.pk}-{encounter.paused}",
        encounter.campaign,
        title % {"fight": encounter.name},
        [awaited_line(Wording(encounter.campaign, action_page.language), round_)],
        [more_time, resolve_button(action_page, round_)],
        [(gettext("Open the tracker"), page_of(encounter))],
    )


def strangers(action_page: ActionPage, campaigns: Campaigns) -> Iterator[Item]:
    waiting = Account.objects.filter(campaign__in=campaigns, waiting=True)
    for account in oldest(waiting.select_related("campaign", "asks_for")):
        names = {"name": account.name, "character": account.asks_for}
        if account.asks_for:
            title = gettext("%(name)s asks to play %(character)s") % names
        else:
            title = gettext("%(name)s posts orders, but plays nobody") % names
        guest = gettext("This author is known by name alone: any guest could post under it.")
        key = f"account-{account.pk}-{account.asks_for_id}"
        yield Item(
            key,
            account.campaign,
            title,
            [] if account.member_id else [guest],
            [LinkCharacters(action_page, account)],
        )


def notices(action_page: ActionPage, campaigns: Campaigns) -> Iterator[Item]:
    known = Q(character=None) | Q(character__in=visible(action_page.user, Character))
    allowed = ~Q(kind=Notice.Kind.SECRET_ROLL) | Q(campaign__in=trusted_campaigns(action_page.user))
    pending = Notice.objects.filter(known, allowed, campaign__in=campaigns, settled=False).exclude(
        kind__in=scenes.ITEMS
    )
    return one_by_one(
        pending.select_related("campaign", "post", "character", "round__encounter"),
        partial(_notice, action_page),
    )


def _notice(action_page: ActionPage, notice: Notice) -> Item:
    who = notice.character.name if notice.character else notice.post.author_name if notice.post else ""
    links = scenes.post_link(notice)
    if notice.round:
        links.append((gettext("Open the tracker"), page_of(notice.round.encounter)))
    if notice.character:
        links.append((gettext("See the wounds"), reverse("admin:health", args=[notice.character_id])))
    if notice.kind == Notice.Kind.RULING:
        action: ActionForm = DowntimeRuling(action_page, notice)
        # One open form fills a phone's screen.
        earlier = notice.campaign.notices.filter(kind=notice.kind, settled=False, pk__lt=notice.pk)
        action.folded = earlier.exists()
    else:
        action = action_page.press(
            f"settle-{notice.pk}", gettext("Seen"), partial(store, notice, {"settled": True})
        )
    actions = [action]
    if notice.secret_roll_id:
        actions.append(reveal_button(action_page, notice))
    if notice.kind in Notice.UNPLAYED:
        again = partial(processing.play_again, notice)
        done = gettext("The bot will try again in a few seconds.")
        actions.append(action_page.press(f"again-{notice.pk}", gettext("Try to play it again"), again, done))
    title = f"{capfirst(notice.get_kind_display())} · {who}"
    return Item(
        f"notice-{notice.pk}", notice.campaign, title, _lines(notice, action_page.language), actions, links
    )


def _lines(notice: Notice, language: str) -> list[str]:
    campaign, typed = notice.campaign, notice.text.splitlines()
    if notice.kind == Notice.Kind.LATE_EDIT:
        before, now = (" / ".join(text.splitlines()) or "—" for text in (notice.before, notice.text))
        return [
            gettext("Played: %(orders)s") % {"orders": before},
            gettext("Now in the post: %(orders)s") % {"orders": now},
        ]
    if notice.kind == Notice.Kind.AT_RISK and notice.character:
        with suppress(*storage.UNREADABLE):
            warnings = campaign.game.warnings(campaign.rules, notice.character.fighter())
            return [campaign.voice(language)(each) for each in warnings] or [
                gettext("The danger has passed since.")
            ]
    if notice.kind == Notice.Kind.RULING and notice.character and notice.order.verb == Verb.USE:
        return [*typed, _stock(notice.character, notice.order.thing)]
    if notice.secret_roll:
        return [*typed, *campaign.voice(language, reveal=True).tell(notice.secret_roll.events)]
    if notice.kind == Notice.Kind.SET_ASIDE:
        return [gettext("Conteur stopped twice while playing this post, and has gone on without it."), *typed]
    return typed


def _stock(character: Character, thing: str) -> str:
    held = inventory.counts(character.sheet)
    if not (name := inventory.meant(thing, held, exactly=True)):
        return gettext("The inventory has no such item.")
    said = gettext("In the inventory: %(count)d. A ruling uses none up: take it away there if it is spent.")
    return said % {"count": held[name]}


def _give_time(encounter: Encounter) -> None:
    with fights.working_on(encounter):
        fights.set_deadline(encounter, encounter.deadline_days)
        fights.resume(encounter)
