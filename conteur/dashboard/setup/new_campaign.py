"""The step that creates the campaign."""

from typing import cast

from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.errors import NotAllowed
from campaign.games import games
from campaign.models import Campaign
from conteur.access import trusted_campaigns
from conteur.dashboard.actions import ActionForm, ActionPage, columns_of
from conteur.dashboard.campaigns.settings import change
from referee.models import Setup
from rulesets.text.spelling import fold


class NewCampaign(ActionForm):
    label = _("Continue")
    done = ""
    main = True

    def __init__(self, action_page: ActionPage) -> None:
        super().__init__(action_page, "campaign", {"language": action_page.language})
        self.fields |= columns_of(Campaign, ["name", "ruleset", "language", "time_zone"])
        self.fields["ruleset"].help_text = gettext(
            "If your board has rules of its own, choose “Our own system”: a few questions will set them up."
        )

    @transaction.atomic
    def carry_out(self) -> str:
        user, typed = cast(User, self.action_page.user), self.cleaned_data
        namesakes = [each for each in user.campaigns.all() if fold(each.name) == fold(typed["name"])]
        first = "game" if games()[typed["ruleset"]].made_of_its_rules else "topic"
        begun = trusted_campaigns(user).filter(setup__isnull=False, pk__in=[each.pk for each in namesakes])
        if campaign := begun.filter(ruleset=typed["ruleset"]).first():  # As after Back.
            change(campaign, typed)
            self.done = gettext("You had already begun this campaign. It goes on from here.")
        elif campaign := begun.filter(characters=None, creatures=None, entries=None, encounters=None).first():
            # With none stored, the campaign takes its game's own rules.
            change(campaign, typed | {"stored_rules": {}})
            if first == "game":  # So that the inbox leads back to it.
                Setup.objects.filter(campaign=campaign).update(reached=first)
            changed = gettext("You had already begun this campaign. It goes on from here, now with %(game)s.")
            self.done = changed % {"game": campaign.get_ruleset_display()}
        elif namesakes:
            cause = gettext(
                "You already have a campaign called “%(name)s”. "
                "Choose another name, or delete that one from its settings."
            )
            raise NotAllowed(cause % {"name": namesakes[0].name})
        else:
            campaign = Campaign.objects.create(**typed)
            campaign.seats.create(user=user)
            Setup.objects.create(campaign=campaign, reached=first)
        return reverse(f"admin:setup_{first}", args=[campaign.pk])


def page(request: HttpRequest) -> HttpResponse:
    action_page = ActionPage(request)
    return action_page.show("setup/campaign", gettext("New campaign"), form=NewCampaign(action_page))
