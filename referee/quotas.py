"""Keeping a campaign to what the site's host allows it."""

from collections import defaultdict

from django.db.models import QuerySet
from django.utils.translation import gettext, ngettext

from campaign.errors import NotAllowed
from campaign.models import Campaign
from referee.failures import CAMPAIGN_BY
from referee.models import Quota
from referee.models.quota import HOLDING_UP


def suspended_campaigns() -> QuerySet[Campaign]:
    """By the host, or for their size."""
    return Campaign.objects.filter(quota__in=Quota.objects.filter(HOLDING_UP)).order_by()


def suspended_rows() -> defaultdict[str, set[int]]:
    """By subject, as in `failures.backing_off`: what no worker is to attend to."""
    rows: defaultdict[str, set[int]] = defaultdict(set)
    suspended = suspended_campaigns()
    for subject, path in CAMPAIGN_BY.items() if suspended.exists() else ():
        rows[subject].update(filter(None, suspended.values_list(path, flat=True)))
    return rows


def is_suspended(campaign: Campaign) -> bool:
    return Quota.objects.filter(HOLDING_UP, campaign=campaign).exists()


def require_not_suspended(campaign: Campaign) -> None:
    if is_suspended(campaign):
        raise NotAllowed(gettext("Whoever hosts this site has suspended this campaign."))


def require_within_quota(campaign: Campaign) -> None:
    """Within the transaction that has just added a topic or a sub-forum, which it then undoes."""
    require_not_suspended(campaign)
    most = Quota.objects.filter(campaign=campaign).values_list("most_topics", flat=True).first()
    if not most:
        return
    followed = campaign.campaign_threads.filter(followed=True).count() + campaign.watches.count()
    if followed > most:
        words = ngettext(
            "This site allows this campaign %(count)d topic or sub-forum. "
            "To make room, stop following %(over)d, or ask its host.",
            "This site allows this campaign %(count)d topics or sub-forums. "
            "To make room, stop following %(over)d, or ask its host.",
            most,
        )
        raise NotAllowed(words % {"count": most, "over": followed - most})
