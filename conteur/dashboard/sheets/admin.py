from typing import Any

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from campaign.models import Activity, Character, Creature
from conteur.access import author_name
from conteur.chronicle.templatetags.health import health_of
from conteur.dashboard.actions import ActionForm
from conteur.dashboard.campaign_picker import for_a_campaign
from conteur.dashboard.campaigns.nights import spend_days
from conteur.dashboard.scoped_admin import ScopedAdmin
from conteur.dashboard.sheets import characters, creatures
from conteur.downloads import attachment
from conteur.sheets.exporting import XLSX, workbook
from conteur.sheets.storing import sheet_of


def _download(request: HttpRequest, chosen: QuerySet[Any], title: str) -> HttpResponse | None:
    owners = list(chosen.select_related("campaign"))
    if unreadable := [owner.name for owner in owners if not sheet_of(owner)]:
        cause = gettext("These sheets no longer read. Mend them, or untick them: %(names)s.")
        messages.error(request, cause % {"names": ", ".join(unreadable)})
    if unreadable or not owners:
        return None
    return HttpResponse(workbook(owners, get_language() or "en"), headers=attachment(title, "xlsx", XLSX))


@admin.register(Character)
class CharacterAdmin(ScopedAdmin[Character]):
    page = characters.page
    add_page = for_a_campaign(characters.new_page)
    change_list_template = "dashboard/sheets/list.html"
    list_display = ["name", "health", "spends_the_day", "played_by", "campaign"]
    list_filter = [("campaign", admin.RelatedOnlyFieldListFilter), "state", "npc", "retired"]
    list_select_related = ["campaign"]
    search_fields = ["name", "nicknames", "player_name"]
    actions = ["rest", "travel", "export"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Character]:
        """Once a fight is closed, its extras are reached from its page alone."""
        listing = (
            request.resolver_match and request.resolver_match.url_name == "campaign_character_changelist"
        )
        return super().get_queryset(request).exclude(Q(extra=True, retired=True) if listing else Q())

    @admin.display(description=_("health"), ordering="vitality")
    def health(self, character: Character) -> str:
        return render_to_string("chronicle/health/state.html", health_of(character))

    @admin.display(description=_("spends the day"), ordering="activity")
    def spends_the_day(self, character: Character) -> str:
        return str(character.todays_activity.label)

    @admin.display(description=_("player"))
    def played_by(self, character: Character) -> str:
        return gettext("NPC") if character.npc else character.player_name

    @admin.action(description=_("They rest"))
    def rest(self, request: HttpRequest, chosen: QuerySet[Character]) -> None:
        spend_days(chosen, Activity.REST, None, author_name(request.user))
        messages.success(request, str(ActionForm.done))

    @admin.action(description=_("They travel"))
    def travel(self, request: HttpRequest, chosen: QuerySet[Character]) -> None:
        spend_days(chosen, Activity.ACTIVE, None, author_name(request.user))
        messages.success(request, str(ActionForm.done))

    @admin.action(description=_("Export as a spreadsheet"))
    def export(self, request: HttpRequest, chosen: QuerySet[Character]) -> HttpResponse | None:
        """Without a fight's extras, which an import would turn into characters for good."""
        if chosen.filter(extra=True).exists():
            messages.warning(
                request, gettext("A fight's extras are not exported. Export the bestiary instead.")
            )
        return _download(request, chosen.filter(extra=False), gettext("Characters"))


@admin.register(Creature)
class CreatureAdmin(ScopedAdmin[Creature]):
    page = creatures.page
    add_page = for_a_campaign(creatures.new_page, secret=True)
    change_list_template = "dashboard/sheets/list.html"
    list_display = ["name", "tactic", "campaign"]
    list_filter = [("campaign", admin.RelatedOnlyFieldListFilter)]
    list_select_related = ["campaign"]
    search_fields = ["name"]
    actions = ["export"]

    @admin.action(description=_("Export as a spreadsheet"))
    def export(self, request: HttpRequest, chosen: QuerySet[Creature]) -> HttpResponse | None:
        return _download(request, chosen, gettext("Bestiary"))
