"""What each campaign stores and asks of forums, and the page where the host limits it."""

from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from django.core.paginator import Paginator
from django.db.models import Aggregate, Count, F, FloatField, Q, Sum, Value
from django.db.models.functions import Greatest
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext

from campaign.models import Campaign, Character, Entry
from conteur.access import is_host
from conteur.dashboard.actions import ActionPage, RowForm
from forumsync.inbound.polling import READ_BY_HAND
from forumsync.inbound.sections import INTERVALS_BETWEEN_READS
from forumsync.models import OutgoingPost, Section, Thread
from referee import weighing
from referee.models import Quota

CAMPAIGNS_PER_PAGE = 25
_THREAD = "thread__campaign_thread__campaign"


@dataclass(frozen=True)
class Usage:
    campaign: Campaign
    characters: int
    entries: int
    size: int
    topics: int
    # At most: a silent topic is read less often.
    reads_an_hour: int
    posts_this_week: int


def usage_of(campaigns: list[Campaign]) -> list[Usage]:
    totals, sizes = partial(weighing.totals, campaigns), weighing.sizes_of(campaigns)
    threads, sections = Thread.objects.filter(campaign_thread__followed=True), Section.objects.all()
    topics = totals(threads, "campaign_thread__campaign") + totals(sections, "watch__campaign")
    reads = totals(threads.exclude(READ_BY_HAND), "campaign_thread__campaign", _reads_an_hour(1))
    reads += totals(
        sections.exclude(READ_BY_HAND), "watch__campaign", _reads_an_hour(INTERVALS_BETWEEN_READS)
    )
    characters = totals(Character.objects.filter(extra=False), "campaign")
    entries = totals(Entry.objects.all(), "campaign")
    posts = totals(OutgoingPost.objects.filter(sent_at__gt=timezone.now() - timedelta(weeks=1)), _THREAD)
    return [
        Usage(
            each, *(round(counts[each.pk]) for counts in (characters, entries, sizes, topics, reads, posts))
        )
        for each in campaigns
    ]


def _reads_an_hour(intervals: int) -> Aggregate:
    return Sum(Value(3600 / intervals) / Greatest(F("forum__poll_interval"), 1), output_field=FloatField())


class Limits(RowForm):
    main = for_any_gm = True
    columns = ("most_topics", "most_megabytes", "suspended", "reason")

    def __init__(self, action_page: ActionPage, campaign: Campaign) -> None:
        self.campaign = campaign
        super().__init__(action_page, f"quota-{campaign.pk}", getattr(campaign, "quota", Quota()))

    def carry_out(self) -> None:
        quota, _ = Quota.objects.update_or_create(campaign=self.campaign, defaults=self.changes())
        if quota.most_megabytes:
            weighing.weigh(self.campaign)


def page(request: HttpRequest) -> HttpResponse:
    """The busiest come first. Only a page's own are weighed, which reads all that they store."""
    if not is_host(request.user):
        raise Http404
    action_page = ActionPage(request)
    followed = Count("campaign_threads", filter=Q(campaign_threads__followed=True))
    campaigns = (
        Campaign.objects.annotate(followed=followed)
        .select_related("quota")
        .prefetch_related("seats__user")
        .order_by("-followed", "pk")
    )
    shown = Paginator(campaigns, CAMPAIGNS_PER_PAGE).get_page(request.GET.get("page"))
    rows = [(usage, Limits(action_page, usage.campaign)) for usage in usage_of(list(shown))]
    return action_page.show("hosting/usage", gettext("The site's campaigns"), rows=rows, page=shown)
