"""The GM's lists: items and prices, conditions, activities."""

from collections.abc import Sequence
from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign import log
from campaign.errors import NotAllowed, refusing
from campaign.models import Campaign
from conteur.dashboard.actions import ActionForm, ActionPage
from conteur.dashboard.record_edits import RecordEdit
from conteur.dashboard.skill_slips import warn_of_slips
from conteur.schema_forms import RecordField, differences
from conteur.sheets.storing import Owner, sheet_of, store_sheet
from referee.unit_of_work import unit_of_work
from referee.words.wording import Wording
from rulesets.downtime import inventory
from rulesets.downtime.records import Item, Lists
from rulesets.schema.from_class import schema_of
from rulesets.schema.kinds import Group
from rulesets.text.spelling import same_adjective


class ListsForm(ActionForm):
    main = True
    done = _("Saved. The items that characters already carry have followed.")

    def __init__(self, action_page: ActionPage, campaign: Campaign) -> None:
        super().__init__(action_page, "lists")
        self.campaign, self.edit = campaign, RecordEdit(self, campaign.lists)
        self.voice = campaign.voice(action_page.language)
        self.fields["lists"] = RecordField(
            _schema(campaign), self.voice, label=gettext("Lists"), initial=self.edit.shown
        )

    def carry_out(self) -> None:
        campaign, author = self.campaign, self.action_page.author
        with unit_of_work(campaign):
            former = campaign.lists
            campaign.lists = lists = self.edit.applied_to(former, self.cleaned_data["lists"])
            if faults := [self.voice(cause) for cause in map(campaign.game.item_fault, lists.items) if cause]:
                raise NotAllowed(" ".join(faults))
            campaign.save(update_fields=["stored_lists"])
            if changes := differences(_schema(campaign), former, lists, campaign.voice()):
                heading = Wording(campaign).say("The GM's lists change.")
                log.add_note(campaign, "\n".join((heading, *changes)), author=author, secret=True)
            known = [each.definition for each in former.items]
            with refusing(campaign):
                _follow(campaign, [each for each in lists.items if each.definition not in known], author)
        self._warn(lists)

    def _warn(self, lists: Lists) -> None:
        skills = [*(each.applies_to for each in lists.items), *(each.applies_to for each in lists.conditions)]
        warn_of_slips(self.action_page, self.campaign, [*skills, *(each.skill for each in lists.activities)])
        own = (each.label for each in self.campaign.game.vocabulary.conditions if each.own_key)
        conditions = [*own, *(each.name for each in lists.conditions)]
        for item in lists.items:
            if item.cures and conditions and not any(same_adjective(item.cures, each) for each in conditions):
                said = gettext("“%(item)s” cures “%(typed)s”, which is not among your conditions: %(names)s.")
                values = {"item": item.name, "typed": item.cures, "names": ", ".join(conditions)}
                messages.warning(self.action_page.request, said % values)


def _schema(campaign: Campaign) -> Group:
    """A board's own game has its conditions in its file."""
    schema, has_conditions = schema_of(Lists), campaign.game.vocabulary.takes_status_effects
    fields = (
        replace(each, internal=each.key == "conditions" and not has_conditions) for each in schema.fields
    )
    return replace(schema, fields=tuple(fields))


def _follow(campaign: Campaign, changed: Sequence[Item], author: str) -> None:
    game, rules, lists = campaign.game, campaign.rules, campaign.lists
    owners: list[Owner] = (
        [*campaign.characters.filter(retired=False), *campaign.creatures.all()] if changed else []
    )
    for owner in owners:
        if (sheet := sheet_of(owner)) and sheet.belongings:
            for item in changed:
                sheet = inventory.following(game, rules, sheet, lists, item.name)
            store_sheet(owner, sheet, author)


def page(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    action_page = ActionPage(request)
    return action_page.show(
        "scenes/lists", campaign, campaign=campaign, form=ListsForm(action_page, campaign)
    )
