"""The steps after the first. The thread is not played until the last one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from campaign.models import Campaign
from conteur.access import keeps
from conteur.dashboard.actions import ActionForm, ActionPage, page_of, store
from conteur.dashboard.builder.trials.starting import starting
from conteur.dashboard.forums import barriers, picking
from conteur.dashboard.forums.bot_account import BotAccount
from conteur.dashboard.forums.pasting import bringing
from conteur.dashboard.forums.threads import AdoptByHand, adopting, latest_posts, remove_button
from conteur.dashboard.setup.forms import KeyRules, WhoPlaysWhom
from conteur.dashboard.typed_text import typed_in
from forumsync import checks, robots
from forumsync.engines import recognise_address
from forumsync.errors import ForumError, Trouble, describe
from forumsync.inbound.threads import read_thread
from referee import campaign_threads, forum_access
from referee.models import CampaignThread, Setup

# What a forum may answer a guest about a topic that members can read.
_FOR_MEMBERS = {
    Trouble.LOGIN_REQUIRED,
    Trouble.FORBIDDEN,
    Trouble.NOTICE,
    Trouble.MISSING_TOPIC,
    Trouble.NOT_A_TOPIC,
}


@dataclass(frozen=True)
class Step:
    key: str
    title: StrOrPromise
    content: Callable[[ActionPage, Setup], dict[str, Any]]

    def page(self, request: HttpRequest, campaign: Campaign) -> HttpResponse:
        setup = Setup.objects.filter(campaign=campaign).first()
        if setup is None:
            return _leave(request, page_of(campaign), gettext("This campaign's set-up was already finished."))
        topic, own_game = reverse("admin:setup_topic", args=[campaign.pk]), campaign.game.made_of_its_rules
        if self.key == "game" and not own_game:
            return _leave(request, topic, gettext("This campaign now plays a game that comes with Conteur."))
        if setup.table is None and self.key not in ("game", "topic"):
            return _leave(request, topic, gettext("The topic was removed meanwhile."))
        forum = setup.table.thread.forum if setup.table else None
        skipped = {"game": not own_game, "account": forum and not forum.takes_an_account}
        steps = [step for step in STEPS if not skipped.get(step.key)]
        if self not in steps:
            there = reverse("admin:setup_rules", args=[campaign.pk])
            by_hand = gettext("The topic is now played by hand, with no bot.")
            return _leave(
                request, there, describe(Trouble.READ_ONLY) if forum and forum.bot_reads else by_hand
            )
        store(setup, {"reached": max(setup.reached, self.key, key=[step.key for step in STEPS].index)})
        keys = [step.key for step in steps]
        action_page, addresses = (
            ActionPage(request),
            [reverse(f"admin:setup_{key}", args=[campaign.pk]) for key in keys],
        )
        return action_page.show(
            f"setup/{self.key}",
            self.title,
            campaign=campaign,
            campaign_thread=setup.table,
            steps=[
                (step.title, address, step is self) for step, address in zip(steps, addresses, strict=True)
            ],
            next=next(iter(addresses[keys.index(self.key) + 1 :]), ""),
            **self.content(action_page, setup),
        )


def _leave(request: HttpRequest, there: str, cause: str) -> HttpResponse:
    """From a step that is no longer there. Its form may come from a tab that was left open."""
    if request.method == "POST":
        messages.warning(request, gettext("What you just sent was not saved. %(cause)s") % {"cause": cause})
    if typed_text := typed_in(request):
        return ActionPage(request).render("not_sent", cause, typed_text=typed_text)
    return redirect(there)


def _game(action_page: ActionPage, setup: Setup) -> dict[str, Any]:
    return starting(action_page, setup.campaign, then=reverse("admin:setup_topic", args=[setup.campaign_id]))


def _topic(action_page: ActionPage, setup: Setup) -> dict[str, Any]:
    context = adopting(action_page, setup.campaign)
    for form in (context["adopt"], context["by_hand"]):
        form.followed, form.then = False, partial(_choose, action_page, setup)
    tried = setup.campaign.campaign_threads.select_related("thread__forum")
    return context | {"tried": [(each, remove_button(action_page, each)) for each in tried]}


def _choose(action_page: ActionPage, setup: Setup, campaign_thread: CampaignThread) -> str:
    store(setup, {"table": campaign_thread})
    _read(action_page, campaign_thread)
    return reverse("admin:setup_posts", args=[setup.campaign_id])


def _switch(action_page: ActionPage, setup: Setup) -> ActionForm | None:
    """From the bot to play by hand, or back if the topic's address is one that the bot can read."""
    campaign_thread, kept = cast(CampaignThread, setup.table), partial(keeps, action_page.user)
    thread = campaign_thread.thread
    if thread.forum.bot_reads:
        name, label = "to-hand", AdoptByHand.label
        switch = partial(
            campaign_threads.adopt_by_hand, setup.campaign, thread.title, thread.url, kept, followed=False
        )
    else:
        try:
            recognise_address(thread.url)
        except ForumError:
            return None
        name, label = "to-bot", _("Let the bot read this topic")
        switch = partial(campaign_threads.switch_to_the_bot, campaign_thread, kept)
    return action_page.press(f"{name}-{thread.pk}", label, lambda: _choose(action_page, setup, switch()))


def _posts(action_page: ActionPage, setup: Setup) -> dict[str, Any]:
    campaign_thread = cast(CampaignThread, setup.table)
    context = {"posts": latest_posts(action_page, campaign_thread), "switch": _switch(action_page, setup)}
    if not campaign_thread.thread.forum.bot_reads:
        return context | bringing(action_page, campaign_thread)
    thread = campaign_thread.thread
    mine = keeps(action_page.user, thread.forum)
    if mine and thread.forum.paused:
        read = action_page.press("resume", gettext("Resume the forum"), partial(_resume, action_page, setup))
    else:
        read = action_page.press(
            "read", gettext("Read it again"), partial(_read, action_page, campaign_thread)
        )
    if mine and thread.trouble == Trouble.SECTION_PASSWORD:
        context["section_password"] = _SectionPassword(action_page, thread)
    context["pick"] = picking.button_if_lost(action_page, campaign_thread)
    return context | _robots(campaign_thread) | {"read": read, "for_members": thread.trouble in _FOR_MEMBERS}


def _resume(action_page: ActionPage, setup: Setup) -> None:
    campaign_thread = cast(CampaignThread, setup.table)
    checks.resume(campaign_thread.thread.forum)
    _read(action_page, campaign_thread)


def _robots(campaign_thread: CampaignThread) -> dict[str, Any]:
    """Shown only if there is something to weigh."""
    thread = campaign_thread.thread
    card = barriers.robots_card(thread.forum, [thread])
    worth_telling = card and (card["objects"] or card["file"].trouble not in ("", thread.trouble))
    return {"robots": card if worth_telling else None, "forum": thread.forum}


class _SectionPassword(barriers.SectionPassword):
    def carry_out(self) -> None:
        super().carry_out()
        read_thread(self.place.pk)


class _Account(BotAccount):
    campaign_thread: CampaignThread

    def carry_out(self) -> str:
        super().carry_out()
        if self.campaign_thread.thread.last_read_at is None:  # The topic may be for members only.
            _read(self.action_page, self.campaign_thread)
            return reverse("admin:setup_posts", args=[self.campaign_thread.campaign_id])
        return reverse("admin:setup_rules", args=[self.campaign_thread.campaign_id])


def _account(action_page: ActionPage, setup: Setup) -> dict[str, Any]:
    campaign_thread = cast(CampaignThread, setup.table)
    context = _robots(campaign_thread) | {"switch": _switch(action_page, setup)}
    if not keeps(action_page.user, campaign_thread.thread.forum):
        return context
    form = _Account(action_page, campaign_thread.thread.forum)
    form.campaign_thread = campaign_thread
    return context | {"form": form}


def _read(action_page: ActionPage, campaign_thread: CampaignThread) -> None:
    """The leave to use the bot may have been taken back since the topic was chosen."""
    campaign, forum = campaign_thread.campaign, campaign_thread.thread.forum
    with forum_access.asking(campaign):
        forum_access.require(campaign, forum, partial(keeps, action_page.user))
    robots.retry_now(forum)
    read_thread(campaign_thread.thread_id)


STEPS = [
    Step("game", _("Your system"), _game),
    Step("topic", _("The topic"), _topic),
    Step("posts", _("Its posts"), _posts),
    Step("account", _("The bot's account"), _account),
    Step(
        "rules", _("A few rules"), lambda action_page, setup: {"form": KeyRules(action_page, setup.campaign)}
    ),
    Step(
        "players",
        _("Who plays whom"),
        lambda action_page, setup: {"form": WhoPlaysWhom(action_page, cast(CampaignThread, setup.table))},
    ),
]
