"""Which thread a post goes to, and taking one back."""

from collections.abc import Iterable, Sequence

from django.db.models import F, QuerySet

from campaign.models import Campaign, Clock
from combat.models import Encounter, Round
from forumsync.models import OutgoingPost
from forumsync.outbound import outbox
from queries.prepared import prepared
from queries.remembering import remembered
from referee.models import CampaignThread, Notice, Report


def withdraw(reports: Iterable[Report]) -> bool:
    """Cancels those not yet sent. False if players may have seen one."""
    cancelled = [outbox.cancel(report.post) for report in reports]
    return all(cancelled)


@remembered("referee_report", "forumsync_outgoingpost")
def announcements_of(round_: Round) -> Sequence[OutgoingPost]:
    """The posts that ask for its orders, oldest first. Of a message in parts, the last."""
    return _opening(round_.pk)


@prepared
def _opening(round_: int) -> QuerySet[OutgoingPost]:
    posts = OutgoingPost.objects.filter(report__opens=round_).order_by("report")
    return posts.only("status", "remote_id", "sent_at")


@remembered("referee_table", "referee_placement", "forumsync_thread", "forumsync_forum")
def thread_of(encounter: Encounter) -> CampaignThread:
    return encounter.campaign.campaign_threads.select_related("thread__forum").get(
        fight_threads__encounter=encounter
    )


def thread_answering(notice: Notice) -> CampaignThread | None:
    return notice.post.thread.campaign_thread if notice.post else night_thread(notice.campaign)


def ooc_thread(campaign_thread: CampaignThread) -> CampaignThread:
    return (
        campaign_thread.campaign.campaign_threads.filter(takes_asides=True, followed=True).first()
        or campaign_thread
    )


def night_thread(campaign: Campaign, clock: Clock | None = None) -> CampaignThread | None:
    """One that follows this clock, else the GM's pick, the out-of-character topic, or the story's first."""
    followed = campaign.campaign_threads.filter(followed=True)
    if (
        clock
        and not clock.is_main
        and (own := followed.filter(clock=clock).order_by("-takes_nights", "pk").first())
    ):
        return own
    elsewhen = ("outside_time", F("clock").asc(nulls_first=True))
    return followed.order_by("-takes_nights", "-takes_asides", "without_consequence", *elsewhen, "pk").first()
