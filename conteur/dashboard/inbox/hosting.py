"""Between a site's host and its GMs."""

from collections.abc import Iterator
from functools import partial

from django.utils.translation import gettext

from conteur.access import is_host
from conteur.dashboard.actions import ActionPage
from conteur.dashboard.hosting import sign_ups
from conteur.dashboard.inbox.item import Campaigns, Item, oldest
from referee.models import Quota


def suspensions(action_page: ActionPage, campaigns: Campaigns) -> Iterator[Item]:
    for quota in oldest(
        Quota.objects.filter(campaign__in=campaigns, suspended=True).select_related("campaign")
    ):
        title = gettext("Whoever hosts this site has suspended this campaign.").removesuffix(".")
        effect = gettext(
            "The bot reads and posts nothing for it, and no night falls. "
            "Nothing is lost, and you can download it from its settings."
        )
        yield Item(
            f"suspended-{quota.pk}",
            quota.campaign,
            title,
            list(filter(None, (quota.reason, effect))),
            urgent=True,
        )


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
