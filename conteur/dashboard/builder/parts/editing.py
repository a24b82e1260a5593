"""The page on which one part is added or changed."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.gzip import gzip_page

from campaign.models import Campaign
from conteur.dashboard.actions import ActionPage
from conteur.dashboard.builder.games import own_rules
from conteur.dashboard.builder.parts.addresses import Address
from conteur.dashboard.builder.parts.boxes.formulas import Formula
from conteur.dashboard.builder.parts.boxes.inputs import Option
from conteur.dashboard.builder.parts.form import PartForm
from conteur.dashboard.builder.parts.kinds import Listed, Single
from conteur.dashboard.builder.trials.panel import action_panel
from conteur.dashboard.resending import let_back_show
from rulesets.homebrew.system import System


# Every menu repeats the game's names, and each new row sends the page again.
@gzip_page
def page(
    request: HttpRequest, campaign: Campaign, *, sort: Listed | Single, key: str | None = None
) -> HttpResponse:
    system, address, action_page = own_rules(campaign).system, Address(sort, key), ActionPage(request)
    if not address.is_in(system):
        raise Http404
    start, title = address.value_in(system), sort.title
    if isinstance(sort, Listed):
        title = sort.add if address.is_new else str(sort.title) % {"name": start["name"]}
        start = start or _copy(system, Address(sort, request.GET.get("like")))
    form = PartForm(action_page, campaign, address, start)
    if form.stays:
        let_back_show(request)
    # Sampling the odds takes time, and they are those of the saved action, not of the one being typed.
    is_saved_action = sort.kind == "action" and not form.is_bound
    panel = action_panel(request, campaign, key) if key and is_saved_action else ""
    return action_page.show(
        "../game_parts/part",
        title,
        campaign=campaign,
        form=form,
        sort=sort,
        key=key,
        usable=_usable(form),
        panel=panel,
    )


def _copy(system: System, model: Address) -> Any:
    value = model.value_in(system)
    return value and value | {"name": None, "words": None}


def _usable(form: PartForm) -> list[Option]:
    """Every name that some formula of the form may use, by group."""
    formulas = (box for box in form.box.walk() if isinstance(box, Formula))
    options = {each.value: each for formula in formulas for each in formula.names.options()}
    groups = list(dict.fromkeys(each.group for each in options.values()))
    return sorted(options.values(), key=lambda each: groups.index(each.group))
