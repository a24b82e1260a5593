"""Between a site's host and its GMs."""

from collections.abc import Iterator
from functools import partial

from django.db.models import F, Q
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext

from conteur.access import is_host
from conteur.dashboard.actions import ActionPage
from conteur.dashboard.hosting import sign_ups
from conteur.dashboard.inbox.item import Campaigns, Item, oldest
from referee.models import Quota
from referee.models.quota import HOLDING_UP, MEGABYTE, NEARLY_FULL


def suspensions(action_page: ActionPage, campaigns: Campaigns) -> Iterator[Item]:
    nearly_full = Q(size__gt=F("most_megabytes") * round(MEGABYTE * NEARLY_FULL))
    quotas = Quota.objects.filter(HOLDING_UP | nearly_full, campaign__in=campaigns)
    for quota in oldest(quotas.select_related("campaign")):
        effect = gettext(
            "The bot reads and posts nothing for it, and no night falls. "
            "Nothing is lost, and you can download it from its settings."
        )
        sizes = gettext("It holds %(size)s, and this site allows it %(most)s.")
        sizes %= {"size": filesizeformat(quota.size), "most": filesizeformat(quota.most_size)}
        if quota.suspended:
            title = gettext("Whoever hosts this site has suspended this campaign.").removesuffix(".")
            key, lines = "suspended", list(filter(None, (quota.reason, effect)))
        elif quota.is_outgrown:
            title = gettext("This campaign is suspended, as it has outgrown its limit")
            key, lines = "outgrown", [sizes, effect, gettext("Ask whoever hosts the site for more.")]
        else:
            title = gettext("This campaign is nearing its size limit")
            advice = gettext("Past that it will be suspended. Ask whoever hosts the site for more.")
            key, lines = "nearly-full", [sizes, advice]
        yield Item(f"{key}-{quota.pk}", quota.campaign, title, lines, urgent=quota.holds_it_up)


def requests_for_accounts(action_page: ActionPage, campaigns: Campaigns) -> Iterator[Item]:
    for sign_up in oldest(sign_ups.waiting()) if is_host(action_page.user) else ():
        user, approve = sign_up.user, partial(sign_ups.approve, action_page.request, sign_up)
        refuse = action_page.press(
            f"refuse-account-{user.pk}",
            gettext("Refuse, and erase the request"),
            partial(sign_ups.refuse, sign_up),
            gettext("Deleted."),
        )
        refuse.folded = True
        yield Item(
            f"sign-up-{user.pk}",
            None,
            gettext("%(name)s asks for an account") % {"name": user.username},
            list(filter(None, (sign_up.words, user.email))),
            [
                action_page.press(f"open-account-{user.pk}", gettext("Open the account"), approve, main=True),
                refuse,
            ],
        )
