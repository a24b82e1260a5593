"""The dashboard's addresses, besides Django's lists and forms."""

from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import quote

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, re_path, reverse
from django.utils import timezone

from campaign.models import Campaign, Character, Entry, Injury, SheetImport
from conteur.access import visible
from conteur.dashboard import own_address, password_reset
from conteur.dashboard.actions import open_page
from conteur.dashboard.builder.editions import routes as editions
from conteur.dashboard.builder.parts import routes as parts
from conteur.dashboard.builder.trials import routes as trials
from conteur.dashboard.campaign_picker import for_a_campaign
from conteur.dashboard.campaigns import (
    game_masters,
    history,
    invitations,
    nights,
    notes,
    rules,
    transfer,
    uploading,
)
from conteur.dashboard.forums import outbox, picking, rehearsal, sections, sent_pages
from conteur.dashboard.hosting import sign_ups, usage
from conteur.dashboard.reports import page as reports
from conteur.dashboard.reports import preview
from conteur.dashboard.scenes import lists
from conteur.dashboard.scenes import pages as scenes
from conteur.dashboard.setup import steps
from conteur.dashboard.sheets import health, importing, undoing
from forumsync.models import OutgoingPost
from referee.models import CampaignThread, ForumAccess

# An address's argument names the model of its row, which the view is given in place of the number.
# Any other argument reaches it by name.
MODELS: dict[str, type[Model]] = {
    "campaign": Campaign,
    "campaign_thread": CampaignThread,
    "character": Character,
    "forum_access": ForumAccess,
    "injury": Injury,
    "note": Entry,
    "post": OutgoingPost,
    "sheet_import": SheetImport,
}
_PAGES: list[tuple[str, Callable[..., Any], str]] = [
    ("campaigns/import/", uploading.page, "import_campaign"),
    ("campaigns/<int:campaign>/rules/", rules.page, "rules"),
    ("campaigns/<int:campaign>/reports/", reports.page, "reports"),
    ("campaigns/<int:campaign>/reports/preview/", preview.page, "report_preview"),
    ("campaigns/<int:campaign>/scenes/", scenes.campaign_page, "scenes"),
    ("campaigns/<int:campaign>/lists/", lists.page, "lists"),
    ("campaigns/<int:campaign>/nights/", nights.page, "nights"),
    ("campaigns/<int:campaign>/history/", history.page, "history"),
    ("campaigns/<int:campaign>/gms/", game_masters.page, "game_masters"),
    ("campaigns/<int:campaign>/sub-forums/", sections.page, "sections"),
    ("campaigns/<int:campaign>/export/", transfer.export, "export"),
    *(
        (f"campaigns/<int:campaign>/setup/{step.key}/", step.page, f"setup_{step.key}")
        for step in steps.STEPS
    ),
    ("characters/import/", for_a_campaign(importing.page, secret=True), "import"),
    ("imports/<int:sheet_import>/", undoing.page, "undo_import"),
    ("characters/<int:character>/health/", health.page, "health"),
    ("characters/<int:character>/inventory/", scenes.inventory_page, "inventory"),
    ("injuries/<int:injury>/", health.injury_page, "injury"),
    ("notes/<int:note>/", notes.page, "note"),
    ("posts/<int:post>/", outbox.page, "post"),
    ("threads/<int:campaign_thread>/theme/", picking.page, "picking"),
    ("pages/", sent_pages.page, "send_page"),
    ("rehearsals/<int:forum_access>/", rehearsal.page, "rehearsal"),
    ("rehearsals/<int:forum_access>/bug-report/", rehearsal.download, "rehearsal_report"),
    ("invitations/", invitations.page, "invitations"),
    ("usage/", usage.page, "usage"),
    ("my-address/", own_address.page, "own_address"),
    *parts.PAGES,
    *editions.PAGES,
    *trials.PAGES,
]


def routes(site: admin.AdminSite) -> list[URLPattern]:
    return [
        re_path(r"^referee/table/(?P<rest>.*)$", _to_the_campaign_threads),
        # Bookmarks hold this address, so it never changes.
        path("pages/receive/", sent_pages.receive, name="receive_page"),
        path("join/<slug:token>/", invitations.join, name="join"),
        path("sign-up/", sign_ups.ask, name="sign_up"),
        path("password/", password_reset.ask, name="forgotten_password"),
        path("password/<slug:uidb64>/<slug:token>/", password_reset.Reset.as_view(), name="reset_password"),
        *(path(route, site.admin_view(_with_rows(view)), name=name) for route, view, name in _PAGES),
    ]


def _to_the_campaign_threads(request: HttpRequest, rest: str) -> HttpResponse:
    """From the address that the model's former name gave them."""
    query = f"?{request.GET.urlencode()}" if request.GET else ""
    address = reverse("admin:referee_campaignthread_changelist") + quote(rest) + query
    return redirect(address, permanent=True, preserve_request=True)


def _with_rows(view: Callable[..., Any]) -> Callable[..., Any]:
    def scoped(request: HttpRequest, **arguments: int | str) -> HttpResponse:
        numbers = {name: arguments.pop(name) for name in list(arguments) if name in MODELS}
        rows = [get_object_or_404(visible(request.user, MODELS[name]), pk=pk) for name, pk in numbers.items()]
        zone = next((row.zone for row in rows if isinstance(row, Campaign)), timezone.get_default_timezone())
        with timezone.override(zone):
            return open_page(partial(view, **arguments), request, *rows)

    return scoped
