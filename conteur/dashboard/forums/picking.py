"""The GM shows where a forum's posts are, by tapping words. Each tap is a link, so it needs no script."""

from dataclasses import asdict
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext

from conteur.access import keeps
from conteur.dashboard.actions import ActionForm, ActionPage, page_of
from conteur.dashboard.forums import held_pages
from conteur.dashboard.models import HeldPage
from conteur.forms import number_in
from forumsync import checks
from forumsync.client import Selectors
from forumsync.engines import ENGINES, Fragment, Picker, picker_for
from forumsync.errors import ForumError, Trouble
from forumsync.inbound.threads import read_thread
from referee.models import CampaignThread, Setup

CURED = (Trouble.NOT_A_TOPIC, Trouble.UNKNOWN_THEME, Trouble.BAD_SELECTOR)
_STEPS = ("post", "author", "text")
_MOST_LEFT_OUT = 10


def address_for(campaign_thread: CampaignThread, held: HeldPage) -> str:
    return held_pages.with_page(reverse("admin:picking", args=[campaign_thread.pk]), held)


def home_of(campaign_thread: CampaignThread) -> str:
    """The page where its posts are shown, and brought."""
    if Setup.objects.filter(table=campaign_thread).exists():
        return reverse("admin:setup_posts", args=[campaign_thread.campaign_id])
    return page_of(campaign_thread)


def button(
    action_page: ActionPage, campaign_thread: CampaignThread, *, main: bool = False
) -> ActionForm | None:
    """Where the bot reads: it fetches a page to point at."""
    forum = campaign_thread.thread.forum
    if not forum.bot_reads or ENGINES[forum.engine].has_api or not keeps(action_page.user, forum):
        return None

    def fetch() -> str:
        held = held_pages.hold(action_page.request, checks.save_last_page(campaign_thread.thread))
        return address_for(campaign_thread, held)

    return action_page.press(
        f"pick-{campaign_thread.pk}", gettext("Show where the posts are"), fetch, main=main
    )


def button_if_lost(action_page: ActionPage, campaign_thread: CampaignThread) -> ActionForm | None:
    return (
        button(action_page, campaign_thread, main=True) if campaign_thread.thread.trouble in CURED else None
    )


def page(request: HttpRequest, campaign_thread: CampaignThread) -> HttpResponse:
    action_page, held = ActionPage(request), held_pages.named_in(request)
    forum = campaign_thread.thread.forum
    if not action_page.trusted or (forum.bot_reads and not keeps(request.user, forum)):
        messages.error(request, gettext("Only a GM who keeps this forum's settings can do this."))
        return redirect(page_of(campaign_thread))
    try:
        picker = picker_for(held.data) if held else None
    except ForumError as refusal:
        messages.error(request, str(refusal))
        return redirect(home_of(campaign_thread))
    if held is None or picker is None:
        messages.warning(request, gettext("That page is no longer kept. Bring it again."))
        return redirect(home_of(campaign_thread))
    context: dict[str, Any] = {"start": address_for(campaign_thread, held), "home": home_of(campaign_thread)}
    try:
        context |= _step(action_page, campaign_thread, held, picker)
    except ForumError as refusal:
        context["refusal"] = str(refusal)
    title = gettext("Show where the posts are")
    return action_page.show("forums/picking", title, campaign=campaign_thread.campaign, **context)


def _step(
    action_page: ActionPage, campaign_thread: CampaignThread, held: HeldPage, picker: Picker
) -> dict[str, Any]:
    query = action_page.request.GET
    taps = {name: tap for name in _STEPS if (tap := number_in(query.get(name))) is not None}
    left_out = [tap for each in query.getlist("out")[:_MOST_LEFT_OUT] if (tap := number_in(each)) is not None]
    here = address_for(campaign_thread, held) + "".join(
        f"&{name}={tap}" for name, tap in (*taps.items(), *(("out", tap) for tap in left_out))
    )
    step = next((name for name in _STEPS if name not in taps), "out" if "trim" in query else "")
    if step:
        is_narrowed = step in ("author", "text") and "whole" not in query
        shown = picker.post_around(taps["post"]) if is_narrowed else picker.fragments
        return {
            "step": step,
            "lines": _lines(shown),
            "here": here + "&whole=1" * ("whole" in query),
            "is_part": len(shown) < len(picker.fragments),
            "tapped": taps.get("author"),
            "anchor": taps.get("post"),
        }
    selectors, read = picker.selectors(taps["author"], taps["text"], left_out)
    keep = partial(_keep, action_page, campaign_thread, held, selectors)
    done = gettext("Conteur will read this forum's pages this way.")
    return {
        "read": read,
        "here": here,
        "in_vain": bool(left_out) and not selectors.ignore,
        "bot_reads": campaign_thread.thread.forum.bot_reads,
        "keep": action_page.press("keep", gettext("That is right"), keep, done, main=True),
    }


def _lines(fragments: list[Fragment]) -> list[list[Fragment]]:
    lines: list[list[Fragment]] = []
    for fragment in fragments:
        if fragment.opens_a_line or not lines:
            lines.append([])
        lines[-1].append(fragment)
    return lines


def _keep(
    action_page: ActionPage, campaign_thread: CampaignThread, held: HeldPage, selectors: Selectors
) -> str:
    thread, forum = campaign_thread.thread, campaign_thread.thread.forum
    picked = {part: value for part, value in asdict(selectors).items() if part != "next_page"}
    if forum.base_url and keeps(action_page.user, forum):
        forum.store(**{f"{part}_selector": value for part, value in picked.items()})
        thread.store(selectors={})
    else:
        thread.store(selectors={"format": 1, **picked})
    if not forum.bot_reads:
        return held_pages.with_page(home_of(campaign_thread), held)
    checks.retry_now(forum)
    if not campaign_thread.followed:  # The set-up shows the posts at once.
        read_thread(thread.pk)
    return home_of(campaign_thread)
