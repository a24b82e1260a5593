"""The campaign's tab for what happens between fights, and a character's for what they own."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import slugify
from django.utils.translation import gettext

from campaign import downtime
from campaign.models import Campaign, Character
from conteur.chronicle import holdings
from conteur.dashboard.actions import ActionForm, ActionPage, page_of
from conteur.dashboard.scenes import forms
from conteur.sheets.storing import sheet_of
from referee.unit_of_work import unit_of_work
from rulesets.downtime import inventory, listing
from rulesets.downtime.lots import Lot
from rulesets.downtime.records import Belonging
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order


def campaign_page(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    action_page = ActionPage(request)
    offered: dict[str, type[forms.SceneForm]] = {
        gettext("Call for a check"): forms.Check,
        gettext("Wound or heal"): forms.ChangeHealth,
        **({gettext("Impose a condition"): forms.Impose} if forms.can_impose(campaign) else {}),
        gettext("Give or take items and money"): forms.Give,
        gettext("Give experience"): forms.Award,
    }
    return action_page.show(
        "scenes/campaign",
        campaign,
        campaign=campaign,
        forms=[(title, form(action_page, campaign)) for title, form in offered.items()],
        offers=holdings.on_offer(campaign),
    )


def inventory_page(request: HttpRequest, character: Character) -> HttpResponse:
    action_page, campaign = ActionPage(request), character.campaign
    if not (sheet := sheet_of(character)):
        return redirect(page_of(character))
    voice, carried = campaign.voice(action_page.language), inventory.carried(sheet)
    buttons = [_equip_button(action_page, character, place, item) for place, item in enumerate(carried)]
    return action_page.show(
        "scenes/inventory",
        character,
        character=character,
        campaign=campaign,
        purse=[voice(each) for each in listing.purse(sheet, campaign.lists)],
        belongings=list(zip(map(voice, listing.belongings(sheet)), buttons, strict=True)),
        give=forms.Give(action_page, campaign, character),
        award=forms.Award(action_page, campaign, character),
    )


def _equip_button(
    action_page: ActionPage, character: Character, place: int, item: Belonging
) -> ActionForm | None:
    if not inventory.can_be_equipped(item):
        return None
    verb, label = (
        (Verb.PUT_AWAY, gettext("Put it away")) if item.equipped else (Verb.EQUIP, gettext("Equip it"))
    )
    order = Order(verb, character.key, lots=(Lot(item.name),))
    name = f"{verb}-{place}-{slugify(item.name)}"
    return action_page.press(
        name, label, partial(_deal, character.campaign, order, action_page.author), ActionForm.done
    )


def _deal(campaign: Campaign, order: Order, author: str) -> None:
    with unit_of_work(campaign):
        downtime.deal(campaign, order, author)
