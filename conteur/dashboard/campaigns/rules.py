"""House rules, with the catalogues that they hold."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from campaign import log
from campaign.models import Campaign
from conteur.dashboard.actions import ActionForm, ActionPage
from conteur.dashboard.campaigns.catalogue_changes import FollowCatalogue
from conteur.dashboard.record_edits import RecordEdit
from conteur.schema_forms import RecordField, differences
from conteur.sheets import catalogues
from referee.unit_of_work import unit_of_work
from referee.words.wording import Wording
from rulesets.sheets import HouseRules


class Rules(ActionForm):
    main = True
    done = _("Saved. A fight in progress keeps the rules that it started with.")

    def __init__(self, action_page: ActionPage, campaign: Campaign) -> None:
        super().__init__(action_page, "rules")
        self.campaign, self.edit = campaign, RecordEdit(self, campaign.rules)
        self.initial["rules"] = self.edit.shown
        self.fields["rules"] = RecordField(
            campaign.game.rules_schema, campaign.voice(action_page.language), label=gettext("House rules")
        )

    def carry_out(self) -> None:
        with unit_of_work(self.campaign):
            former = self.campaign.rules
            rules = self.edit.applied_to(former, self.cleaned_data["rules"])
            set_rules(self.campaign, rules, self.action_page.author)
            if count := catalogues.note_change(self.campaign, former):
                warning = ngettext(
                    "%(count)d sheet still has the catalogue's former values. You can update it below.",
                    "%(count)d sheets still have the catalogue's former values. You can update them below.",
                    count,
                )
                messages.warning(self.action_page.request, warning % {"count": count})


def set_rules(campaign: Campaign, rules: HouseRules, author: str) -> None:
    """Players read the change in the chronicle."""
    with unit_of_work(campaign):
        changes = differences(campaign.game.rules_schema, campaign.rules, rules, campaign.voice())
        campaign.rules = rules
        campaign.save(update_fields=["stored_rules"])
        if changes:
            heading = Wording(campaign).say("The house rules change.")
            log.add_note(campaign, "\n".join((heading, *changes)), author=author)


def page(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if campaign.game.made_of_its_rules:
        return redirect("admin:game", campaign.pk)
    action_page = ActionPage(request)
    return action_page.show(
        "campaigns/rules",
        campaign,
        campaign=campaign,
        form=Rules(action_page, campaign),
        follow=FollowCatalogue(action_page, campaign),
    )
