"""The page that removes one of the game's things."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext

from campaign.models import Campaign
from conteur.dashboard.actions import ActionPage
from conteur.dashboard.builder.editions.confirming import Confirm
from conteur.dashboard.builder.editions.pages import name_or_404, show
from conteur.dashboard.builder.editions.uses import uses
from conteur.dashboard.builder.games import own_rules
from rulesets.homebrew import file
from rulesets.homebrew.editions.removing import Removal
from rulesets.homebrew.editions.revision import revised
from rulesets.homebrew.editions.things import Thing, called
from rulesets.homebrew.faults import FaultyGame


def page(request: HttpRequest, campaign: Campaign, kind: str, key: str) -> HttpResponse:
    action_page, rules, thing = ActionPage(request), own_rules(campaign), Thing(kind, key)
    name, voice = name_or_404(rules.system, thing), campaign.voice(action_page.language)
    removal, confirm, faults = Removal(rules.system, thing), None, []
    if removal.is_possible:
        try:
            revision = revised(rules, file.written(removal.result()))
        except FaultyGame as faulty:
            faults = [voice(each.cause) for each in faulty.faults]
        else:
            confirm = Confirm(action_page, "remove", campaign, revision)
            confirm.label = gettext("Remove it from the game")
    if confirm and removal.plain:
        confirm.fields["drop"] = forms.BooleanField(
            label=gettext("Also drop the effects, costs and bonuses that use it"),
            error_messages={"required": gettext("Tick this box, or change those rules first.")},
        )
        confirm.order_fields(["drop"])
    return show(
        action_page,
        "remove",
        gettext("Remove %(what)s") % {"what": voice(called(kind, name))},
        campaign,
        confirm=confirm,
        faults=faults,
        kind=kind,
        emptied=removal.emptied,
        formulas=uses(campaign, rules.system, removal.formulas, voice),
        plain=uses(campaign, rules.system, removal.plain, voice),
    )
