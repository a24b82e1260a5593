"""A character's injuries and downtime."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.db.models import F, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.text import slugify
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign import downtime, injuries
from campaign.injuries import Handicap
from campaign.models import Campaign, Character, Injury
from conteur.access import sees_secrets
from conteur.chronicle import holdings
from conteur.chronicle.character_page import wounds_of
from conteur.chronicle.entries import tell
from conteur.chronicle.links import SiteLinks
from conteur.dashboard.actions import ActionForm, ActionPage, RowForm, columns_of, page_of
from conteur.dashboard.campaigns.nights import SpendDays
from conteur.dashboard.skill_slips import warn_of_slips
from conteur.forms import choose_among
from conteur.sheets.storing import readable
from referee.unit_of_work import unit_of_work
from rulesets.conditions import GMS_OWN, Condition
from rulesets.orders.amounts import MAX_DAYS, MAX_MODIFIER
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order

SHOWN = 30


def _handicap_fields(campaign: Campaign) -> dict[str, forms.Field]:
    if not campaign.game.vocabulary.takes_status_effects:
        return {}
    return {
        "penalty": forms.IntegerField(
            label=gettext("Penalty"), required=False, min_value=0, max_value=MAX_MODIFIER
        ),
        "applies_to": forms.CharField(
            label=gettext("It counts for"),
            help_text=gettext(
                "A skill, or several with commas. Leave empty for every check, attack and defence."
            ),
            required=False,
            max_length=200,
        ),
        "days": forms.IntegerField(
            label=gettext("Days of rest to heal"), required=False, min_value=1, max_value=MAX_DAYS
        ),
    }


def _with_handicap(given: dict[str, Any]) -> dict[str, Any]:
    terms = {name: given[name] for name in Handicap._fields if name in given}
    others = {name: value for name, value in given.items() if name not in terms}
    return others | {"handicap": Handicap(**terms) if terms else None}


class AddInjury(ActionForm):
    for_any_gm = True
    label = _("Add this injury")
    kind = forms.ChoiceField(label=_("Kind of wound"))
    amount = forms.IntegerField(label=_("How many points or boxes"), min_value=1, max_value=1000, initial=1)

    def __init__(self, action_page: ActionPage, character: Character) -> None:
        super().__init__(action_page, f"injure-{character.injuries.count()}")
        self.character, voice = character, character.campaign.voice(action_page.language)
        choose_among(
            self, "kind", ((kind.name.value, voice(kind.name)) for kind in character.campaign.game.hurt_kinds)
        )
        self.fields |= columns_of(Injury, ["description", "place"]) | _handicap_fields(character.campaign)

    def carry_out(self) -> None:
        with unit_of_work(self.character.campaign):
            injuries.add(self.character, author=self.action_page.author, **_with_handicap(self.cleaned_data))
        warn_of_slips(self.action_page, self.character.campaign, [self.cleaned_data.get("applies_to", "")])


class Describe(RowForm):
    for_any_gm = True
    columns = ("description", "place", "scar")

    def __init__(self, action_page: ActionPage, injury: Injury) -> None:
        super().__init__(action_page, "describe", injury)
        self.injury, character = injury, injury.character
        if readable(character.campaign, character.stored_sheet):
            handicap = injuries.handicap_of(injury)
            self.initial.update(handicap._asdict())
            self.fields |= _handicap_fields(character.campaign) if injury.left or any(handicap) else {}

    def carry_out(self) -> str:
        with unit_of_work(self.injury.character.campaign):
            injuries.describe(
                self.injury, author=self.action_page.author, **_with_handicap(self.cleaned_data)
            )
        warn_of_slips(
            self.action_page, self.injury.character.campaign, [self.cleaned_data.get("applies_to", "")]
        )
        return reverse("admin:health", args=[self.injury.character_id])


def page(request: HttpRequest, character: Character) -> HttpResponse:
    action_page, campaign = ActionPage(request), character.campaign
    if not readable(campaign, character.stored_sheet):
        return redirect(page_of(character))
    secrets, links = sees_secrets(request.user, campaign), SiteLinks(campaign)
    still_open_first = character.injuries.filter(undone=False).order_by(
        F("healed_on").desc(nulls_first=True), "-pk"
    )
    entries = campaign.entries.filter(Q() if secrets else Q(secret=False), changes__character=character)
    spending = {"activity": character.activity, "activity_days": character.activity_days}
    if plans := character.sheet.undertaking:
        spending = {"activity": character.undertaken, "activity_days": plans.days_left, "purpose": plans.what}
    return action_page.show(
        "sheets/health",
        character,
        character=character,
        campaign=campaign,
        wounds=[
            (each, _buttons(action_page, each.injury))
            for each in wounds_of(character, still_open_first[:SHOWN], links)
        ],
        bearing=holdings.bearing(character),
        lifts=_lift_buttons(action_page, character),
        add=AddInjury(action_page, character) if campaign.game.hurt_kinds else None,
        spend=SpendDays(action_page, "spend", campaign.characters.filter(pk=character.pk), spending),
        told=tell(campaign, list(entries.order_by("-pk")[:SHOWN]), links, reveal=secrets),
    )


def injury_page(request: HttpRequest, injury: Injury) -> HttpResponse:
    action_page, title = ActionPage(request), f"{injury.character} · {injury}"
    return action_page.show(
        "form", title, campaign=injury.character.campaign, form=Describe(action_page, injury)
    )


def _buttons(action_page: ActionPage, injury: Injury) -> list[ActionForm]:
    changes: dict[str, tuple[str, Callable[..., object]]] = {"heal": (gettext("Heal it"), injuries.heal)}
    if (kind := injury.hurt_kind) in injury.character.campaign.game.hurt_kinds and not kind.single:
        changes["worsen"] = (gettext("Make it worse"), injuries.worsen)
    return [
        action_page.press(
            f"{name}-{injury.pk}-{injury.kind}-{injury.left}",
            label,
            partial(_change, change, injury, action_page.author),
            ActionForm.done,
            for_any_gm=True,
        )
        for name, (label, change) in changes.items()
        if injury.left
    ]


def _lift_buttons(action_page: ActionPage, character: Character) -> list[ActionForm]:
    names = (
        each.name for each in character.sheet.status_effects if not each.hurt and not each.is_only_a_length
    )
    return [
        action_page.press(
            f"lift-{slugify(name)}-{place}",
            gettext("Lift “%(name)s”") % {"name": name},
            partial(_lift, character, name, action_page.author),
            ActionForm.done,
        )
        for place, name in enumerate(names)
    ]


def _lift(character: Character, name: str, author: str) -> None:
    with unit_of_work(campaign := character.campaign):
        downtime.direct(
            campaign, Order(Verb.LIFT, target=character.key, option=Condition.own(GMS_OWN, name)), author
        )


def _change(change: Callable[..., object], injury: Injury, author: str) -> None:
    with unit_of_work(injury.character.campaign):
        change(injury, author=author)
