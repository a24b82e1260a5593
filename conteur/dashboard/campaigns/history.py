"""The whole log, secrets included."""

from django.http import HttpRequest, HttpResponse, QueryDict

from campaign.models import Campaign
from conteur.access import sees_secrets
from conteur.chronicle.entries import tell
from conteur.chronicle.links import SiteLinks
from conteur.chronicle.paging import page_of_entries
from conteur.dashboard.actions import ActionPage
from conteur.dashboard.campaigns import notes, scenes


def page(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    action_page, secrets = ActionPage(request), sees_secrets(request.user, campaign)
    entries = campaign.entries.all() if secrets else campaign.entries.filter(secret=False)
    entry_page = page_of_entries(entries.defer("search_text"), request.GET or QueryDict("before=end"))
    told = tell(campaign, entry_page.entries[::-1], SiteLinks(campaign), reveal=secrets)
    return action_page.show(
        "campaigns/history",
        campaign,
        campaign=campaign,
        note=notes.AddNote(action_page, campaign),
        editable=notes.editable(action_page, campaign, entry_page.entries),
        buttons=list(scenes.buttons(action_page, campaign, entry_page.entries)) if secrets else [],
        entry_page=entry_page,
        told=told,
    )
