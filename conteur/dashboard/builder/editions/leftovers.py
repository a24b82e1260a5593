"""What sheets still hold of things that were removed from the game, and the buttons that erase it."""

from functools import partial
from typing import NamedTuple

from django.utils.translation import gettext

from campaign.models import Campaign
from conteur.dashboard.actions import ActionForm, ActionPage
from conteur.dashboard.builder.editions.following import follow
from conteur.dashboard.builder.editions.plan import holders, sheets_of
from conteur.dashboard.builder.games import own_rules
from referee.unit_of_work import unit_of_work
from referee.words.wording import Wording
from rulesets.homebrew.editions.sheets import without
from rulesets.homebrew.editions.things import Thing, called, retired_things


class Leftover(NamedTuple):
    name: str
    holders: list[str]
    erase: ActionForm


def leftovers(action_page: ActionPage, campaign: Campaign) -> list[Leftover]:
    rules, voice = own_rules(campaign), campaign.voice(action_page.language)
    owned = list(sheets_of(campaign)) if rules.retired else []
    return [
        Leftover(
            voice(called(thing.kind, name)),
            found,
            action_page.press(
                f"erase-{rules.edition}-{thing}",
                gettext("Erase these values from the sheets"),
                partial(_erase, campaign, thing, action_page.author),
                gettext("They are erased."),
            ),
        )
        for thing, name in retired_things(rules).items()
        if (found := holders(owned, thing))
    ]


def _erase(campaign: Campaign, thing: Thing, author: str) -> None:
    with unit_of_work(campaign):
        # It may have come back into the game meanwhile.
        if name := retired_things(own_rules(campaign)).get(thing):
            reason = Wording(campaign).say("“{name}” is no longer in the game.", name=name)
            for owner, sheet in sheets_of(campaign):
                follow(owner, without(sheet, [thing]), campaign.game, author=author, reason=reason)
