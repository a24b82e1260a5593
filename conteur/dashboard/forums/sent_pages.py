"""A forum's page that the GM's own browser sends, by the bookmarklet or by sharing.

Any site can send one. So it only leads to a preview, whose form has Django's usual guard.
"""

import re
from collections.abc import Iterable
from contextlib import suppress

from csp.decorators import csp_update
from django.contrib import admin, messages
from django.core.exceptions import RequestDataTooBig
from django.db.models import F, Q
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from conteur.access import trusted_campaigns
from conteur.dashboard.actions import ActionPage
from conteur.dashboard.forums import held_pages
from conteur.dashboard.forums.bookmarklet import bookmarklet
from conteur.dashboard.forums.picking import home_of
from forumsync.client import MAX_PAGE_BYTES, NO_SELECTORS
from forumsync.engines import ENGINES, address_of_saved, read_saved, same_topic, saved_file
from forumsync.errors import ForumError
from forumsync.http.addresses import belongs_to
from forumsync.models import Thread
from referee.models import CampaignThread

_FIELDS = ("url", "html", "text")
# Android shares a link as a text, perhaps after the page's title.
_SHARED_LINK = re.compile(r"[^\n]{0,300}?\s*(https?://\S{1,2000})")


@csrf_exempt
@never_cache
def receive(request: HttpRequest) -> HttpResponseBase:
    if request.method != "POST":
        return redirect("admin:send_page")
    try:
        sent = {name: request.POST.get(name, "") for name in _FIELDS}
    except RequestDataTooBig:
        return render(request, "dashboard/forums/relay.html", {"too_large": True}, status=413)
    if not admin.site.has_permission(request):
        # A browser sends no cookie with another site's form. It does with this page's, which sets none.
        context = {"sent": sent, "relayed": "relayed" in request.POST, "has_file": bool(request.FILES)}
        return render(request, "dashboard/forums/relay.html", context)
    try:
        return redirect(_place_for(request, **sent))
    except ForumError as refusal:
        messages.error(request, str(refusal))
        return redirect("admin:send_page")


def _place_for(request: HttpRequest, url: str, html: str, text: str) -> str:
    if link := _SHARED_LINK.fullmatch(text.strip()):
        url, text = url or link[1], ""
    file = request.FILES.get("file")
    data = file.read(MAX_PAGE_BYTES + 1) if file else saved_file(html, url) if html else b""
    held = held_pages.hold(request, data, text, sent=True) if data or text.strip() else None
    found = _threads_of(_threads(request), url, data)
    if len(found) == 1 and found[0].thread.forum.bot_reads:
        messages.info(request, gettext("The bot reads this topic by itself, so there is nothing to bring."))
        return home_of(found[0])
    if held is None:
        only = gettext(
            "Only the page's address came. Select the whole page, copy it, and paste it in its thread."
        )
        messages.warning(request, only)
    there = home_of(found[0]) if len(found) == 1 else reverse("admin:send_page")
    return held_pages.with_page(there, held) if held else there


def _threads(request: HttpRequest) -> list[CampaignThread]:
    """Those that are played, or being set up."""
    threads = CampaignThread.objects.filter(campaign__in=trusted_campaigns(request.user))
    current = threads.filter(Q(followed=True) | Q(campaign__setup__table=F("pk")))
    return list(current.select_related("campaign", "thread__forum").order_by("-pk"))


def _threads_of(threads: Iterable[CampaignThread], url: str, data: bytes) -> list[CampaignThread]:
    """The address in the browser may be a post's, or a rewritten one: the page tells its topic's."""
    addresses, topic_id = [url[:2000]], None
    with suppress(ForumError):
        addresses.append(address_of_saved(data))
        shown = read_saved(data, NO_SELECTORS, addresses[-1])
        if shown.address:
            addresses.append(ENGINES[shown.engine].page_address(shown.address, 0))
            topic_id = shown.address.id

    def is_its_topic(thread: Thread) -> bool:
        with suppress(ForumError):
            if topic_id and thread.topic_id == topic_id and not thread.forum.engine:
                return belongs_to(addresses[-1], thread.url)
        return any(same_topic(address, thread.url) for address in addresses)

    return [each for each in threads if is_its_topic(each.thread)]


@csp_update({"manifest-src": ["'self'"]})
def page(request: HttpRequest) -> HttpResponse:
    """Offers the bookmarklet, or asks which thread a page is for."""
    action_page, held = ActionPage(request), held_pages.named_in(request)
    if held:
        threads = [each for each in _threads(request) if not each.thread.forum.bot_reads]
        choices = [(each, held_pages.with_page(home_of(each), held)) for each in threads]
        return action_page.show(
            "forums/which_thread", gettext("Which thread is this page for?"), choices=choices
        )
    if "page" in request.GET:
        messages.warning(request, gettext("That page is no longer kept. Bring it again."))
    return action_page.show(
        "forums/send_page", gettext("Send a page in one tap"), bookmarklet=bookmarklet(request)
    )
