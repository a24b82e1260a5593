"""A campaign's settings, its private link, and its end."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.errors import NotAllowed
from campaign.models import Campaign
from campaign.models.campaign import new_link_token
from combat import seeds
from conteur.chronicle.links import address, site_origin
from conteur.dashboard.actions import ActionForm, ActionPage, RowForm, store
from referee.deleting import delete_campaign
from referee.unit_of_work import unit_of_work
from rulesets.text.spelling import fold


class Settings(RowForm):
    main = for_any_gm = True
    columns = (
        *("name", "language", "time_zone", "night_hour", "grace_seconds", "audience"),
        *("review", "on_holiday", "show_prose"),
    )

    def __init__(self, action_page: ActionPage, campaign: Campaign) -> None:
        super().__init__(action_page, "settings", campaign, None if action_page.trusted else ["on_holiday"])
        self.campaign = campaign

    def carry_out(self) -> None:
        change(self.campaign, self.changes())


class Delete(ActionForm):
    label = _("Delete the campaign for ever")
    done = _("Deleted.")
    name = forms.CharField(
        label=_("Type its name to confirm"),
        help_text=_(
            "Its sheets, its chronicle and this site's copy of the players' posts are erased. "
            "Nothing changes on the forum."
        ),
    )

    def __init__(self, action_page: ActionPage, campaign: Campaign) -> None:
        super().__init__(action_page, "delete")
        self.campaign = campaign

    def carry_out(self) -> str:
        if fold(self.cleaned_data["name"]) != fold(self.campaign.name):
            raise NotAllowed(gettext("This is not the campaign's name."))
        delete_campaign(self.campaign)
        return reverse("admin:index")


def change(campaign: Campaign, values: Mapping[str, Any]) -> None:
    with unit_of_work(campaign):
        store(campaign, values)


def page(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    action_page = ActionPage(request)
    renew = action_page.press(
        "renew",
        gettext("Renew the private link"),
        lambda: change(campaign, {"link_token": new_link_token()}),
        gettext("The old link no longer works. Give the new one to your players."),
    )
    origin = site_origin(request)
    return action_page.show(
        "campaigns/settings",
        campaign,
        campaign=campaign,
        form=Settings(action_page, campaign),
        link=origin + address(campaign),
        renew=renew if campaign.audience == Campaign.Audience.LINK else None,
        unclosed=seeds.in_use(campaign),
        delete=Delete(action_page, campaign),
    )
