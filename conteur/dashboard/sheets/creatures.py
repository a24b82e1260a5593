"""A page of the bestiary."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.errors import refusing
from campaign.models import Campaign, Creature
from combat.participants import change_extras
from conteur.dashboard.actions import ActionPage, RowForm, page_of, store
from conteur.dashboard.scenes.forms import LotsField
from conteur.dashboard.sheets.field import SheetEdit
from conteur.sheets.storing import require_free_name, store_sheet
from referee.unit_of_work import unit_of_work
from rulesets.downtime import dealings, inventory
from rulesets.downtime.lots import Lot, money
from rulesets.sheets import Sheet


class CreatureForm(RowForm):
    main = True
    columns = ("name", "gender", "article", "tactic", "sealed", "notes")
    done = _("Saved. Those already in a fight keep their sheets.")

    def __init__(self, action_page: ActionPage, creature: Creature) -> None:
        super().__init__(action_page, "creature", creature)
        self.creature = creature
        self.edit = SheetEdit(self, creature)
        self.order_fields(["name", "gender", "article", "tactic", "sheet"])
        hint = gettext(
            "What each one carries, such as “3 gold coins, 1 key”. You hand it out when the fight ends."
        )
        self.fields["loot"] = LotsField(
            creature.campaign, label=gettext("Loot"), help_text=hint, required=False
        )
        self.initial["loot"] = _loot_as_typed(creature.campaign, self.edit.shown)

    def carry_out(self) -> str:
        creature, campaign, changes = self.creature, self.creature.campaign, self.changes()
        with unit_of_work(campaign):
            if "name" in changes:
                others = campaign.creatures.exclude(pk=creature.pk)
                require_free_name(changes["name"], others.values_list("name", flat=True))
            if creature.pk:
                creature.refresh_from_db()
                if passed_on := {name: changes[name] for name in ("sealed", "article") if name in changes}:
                    change_extras(creature, **passed_on)
                store(creature, changes)
            else:
                creature = Creature(
                    campaign=campaign, **{name: self.cleaned_data[name] for name in self.columns}
                )
            store_sheet(creature, self._with_loot(self.edit.result()), self.action_page.author)
            return page_of(creature)

    def _with_loot(self, sheet: Sheet) -> Sheet:
        if "loot" not in self.changed_data:
            return sheet
        campaign, bare = self.creature.campaign, sheet.model_copy(update={"belongings": (), "money_left": 0})
        with refusing(campaign):
            return dealings.furnished(
                campaign.game, campaign.rules, campaign.lists, bare, self.cleaned_data["loot"]
            )


def _loot_as_typed(campaign: Campaign, sheet: Sheet) -> str:
    coins = [money(sheet.money_left, campaign.lists.currency)] * bool(sheet.money_left)
    lots = [*coins, *(Lot(*pair) for pair in inventory.counts(sheet).items())]
    return ", ".join(campaign.voice()(lot.words()) for lot in lots)


def new_page(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    action_page = ActionPage(request)
    return action_page.show(
        "form",
        gettext("New creature"),
        campaign=campaign,
        form=CreatureForm(action_page, Creature(campaign=campaign)),
    )


def page(request: HttpRequest, creature: Creature) -> HttpResponse:
    def delete() -> str:
        creature.delete()
        return reverse("admin:campaign_creature_changelist")

    action_page = ActionPage(request)
    removal = action_page.press("delete", gettext("Take it out of the bestiary"), delete, gettext("Deleted."))
    return action_page.show(
        "form",
        creature,
        campaign=creature.campaign,
        form=CreatureForm(action_page, creature),
        removal=removal,
    )
