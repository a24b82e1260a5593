"""The latest of a chronicle, as an Atom feed."""

import re

from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils import translation
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import format_html_join
from django.utils.translation import gettext

from campaign.models import Campaign
from conteur.chronicle.audience import campaign_page
from conteur.chronicle.entries import tell
from conteur.chronicle.filters import Filters
from conteur.chronicle.links import SiteLinks, site_origin

ENTRIES = 50
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@campaign_page
def feed(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    links = SiteLinks(campaign, site_origin(request))
    atom = Atom1Feed(
        _clean(campaign.name),
        links.page("story"),
        "",
        language=campaign.language,
        author_name="Conteur",
        feed_url=links.page("feed"),
    )
    # A feed reader asks for no language.
    with translation.override(campaign.language):
        latest = Filters(campaign, QueryDict()).entries().order_by("-pk")[:ENTRIES]
        for told in tell(campaign, list(latest), links):
            paragraphs = ((_clean(line),) for line in (*told.passage.narration, *told.lines))
            atom.add_item(
                _clean(gettext("%(title)s (undone)") % {"title": told.title} if told.undone else told.title),
                links.entry(told.entry),
                format_html_join("", "<p>{}</p>", paragraphs),
                # It outlasts a renewal of the private link.
                unique_id=f"urn:conteur:{told.entry.at:%Y%m%d%H%M%S}:{told.entry.pk}",
                updateddate=told.entry.at,
            )
    return HttpResponse(atom.writeString("utf-8"), content_type=atom.content_type)


def _clean(text: str) -> str:
    return _NOT_IN_XML.sub("", text)
