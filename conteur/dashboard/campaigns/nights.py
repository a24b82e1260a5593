"""The story's clocks: their pace, the coming night, and the latest one."""

from itertools import islice
from typing import Any

from django import forms
from django.core.validators import MinValueValidator
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.functional import lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign import calendar, downtime, story_dates
from campaign.errors import NotAllowed
from campaign.models import Activity, Campaign, Character, Clock, Night
from campaign.nights import sleepers
from conteur.access import sees_secrets, visible
from conteur.dashboard.actions import LARGEST, ActionForm, ActionPage, RowForm, columns_of, store
from conteur.dashboard.forums.obstacles import obstacle_to_posting
from conteur.forms import offer
from referee import nights as referee_nights
from referee import posting
from referee.quotas import is_suspended
from referee.unit_of_work import background_work, unit_of_work
from rulesets.orders.amounts import MAX_DAYS
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order
from rulesets.text.spelling import fold

PREVIEWED = 30
NIGHTS_LISTED = 7


class PassNights(ActionForm):
    for_any_gm = True
    label = _("Let the night pass")
    main = True
    count = forms.IntegerField(
        label=_("Nights"), min_value=1, max_value=calendar.MOST_NIGHTS_AT_ONCE, initial=1
    )

    def __init__(self, action_page: ActionPage, clock: Clock) -> None:
        self.clock, self.day = clock, clock.day + clock.nights_owed
        super().__init__(action_page, f"nights-{clock.pk}-{self.day}")
        self.done = nightfall(clock.campaign)

    def carry_out(self) -> None:
        pass_nights(self.clock, self.cleaned_data["count"], self.action_page.author, self.day)


class Pace(RowForm):
    for_any_gm = True
    columns = ("pace",)

    def __init__(self, action_page: ActionPage, clock: Clock) -> None:
        super().__init__(action_page, f"pace-{clock.pk}", clock)
        self.clock = clock

    def carry_out(self) -> None:
        calendar.set_pace(self.clock, self.cleaned_data["pace"])


class SpendDays(ActionForm):
    """For a whole group that travels, or stops."""

    for_any_gm = True

    def __init__(
        self,
        action_page: ActionPage,
        name: str,
        characters: QuerySet[Character],
        initial: dict[str, Any] | None = None,
    ) -> None:
        super().__init__(action_page, name, initial)
        self.characters = characters
        self.fields |= columns_of(Character, ["activity", "activity_days"])
        self.fields["activity_days"].validators.append(MinValueValidator(1))
        self.fields["purpose"] = forms.CharField(
            label=gettext("Spent on"),
            help_text=gettext("Such as “at the inn”, or the name of one of your activities."),
            required=False,
            max_length=150,
        )

    def carry_out(self) -> None:
        spend_days(
            self.characters,
            self.cleaned_data["activity"],
            self.cleaned_data["activity_days"],
            self.action_page.author,
            self.cleaned_data["purpose"],
        )


class UndoNight(ActionForm):
    label = _("Undo this night")
    done = _("The night is undone.")
    reason = forms.CharField(label=_("Why, for the players"), required=False, max_length=500)

    def __init__(self, action_page: ActionPage, night: Night) -> None:
        super().__init__(action_page, f"undo-night-{night.pk}")
        self.night = night

    def carry_out(self) -> None:
        referee_nights.undo_night(self.night, author=self.action_page.author, **self.cleaned_data)


class NewGroup(ActionForm):
    for_any_gm = True
    label = _("Give them their own clock")
    name = forms.CharField(label=_("Name of the group"), max_length=80)
    characters = forms.ModelMultipleChoiceField(
        Character.objects.none(),
        label=_("Characters"),
        help_text=_("None, for a clock that only dates a thread, such as a flashback."),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    day = forms.IntegerField(
        label=_("It starts at day"),
        help_text=_("Leave empty for the campaign's."),
        required=False,
        min_value=1,
        max_value=LARGEST,
    )

    def __init__(self, action_page: ActionPage, campaign: Campaign) -> None:
        super().__init__(action_page, "group")
        self.campaign = campaign
        offer(
            self,
            "characters",
            visible(action_page.user, Character).filter(campaign=campaign, extra=False, retired=False),
        )

    def carry_out(self) -> None:
        with unit_of_work(self.campaign):
            group = self.cleaned_data["characters"]
            pace = self.campaign.main_clock.pace if group else 0
            group.update(
                clock=calendar.clock_named(
                    self.campaign, self.cleaned_data["name"], self.cleaned_data["day"], pace=pace
                )
            )


class OwnCalendar(RowForm):
    columns = ("months", "first_date", "era")

    def __init__(self, action_page: ActionPage, campaign: Campaign) -> None:
        super().__init__(action_page, "calendar", campaign)
        self.campaign = campaign

    def carry_out(self) -> None:
        with unit_of_work(campaign := self.campaign):
            values = {name: getattr(campaign, name) for name in self.columns} | self.changes()
            story_dates.read(**values)
            store(campaign, values)


def _nightfall(campaign: Campaign) -> str:
    """A worker writes the digest, later."""
    if is_suspended(campaign):
        return gettext("The night will pass once the campaign is no longer suspended.")
    if (campaign_thread := posting.night_thread(campaign)) is None:
        return gettext("Night is falling. No digest will be posted, since no thread is followed.")
    if cause := obstacle_to_posting(campaign_thread.thread):
        return gettext("Night is falling, but no digest can leave yet: %(cause)s.") % {"cause": cause}
    if not campaign_thread.thread.forum.bot_posts:
        return gettext(
            "Night is falling. If anything changes, its digest will be in the inbox, for you to copy."
        )
    return gettext("Night is falling. Its digest follows in a few seconds, if anything changes.")


nightfall = lazy(_nightfall, str)


def pass_nights(clock: Clock, count: int, author: str, from_day: int) -> None:
    if not calendar.ask_for_nights(clock, count, author, from_day):
        raise NotAllowed(gettext("This night has already been asked for."))


@transaction.atomic
def spend_days(
    characters: QuerySet[Character], activity: Activity, days: int | None, author: str, purpose: str = ""
) -> None:
    for campaign in Campaign.objects.filter(pk__in=characters.values("campaign")).order_by("pk"):
        with background_work(campaign):
            order = Order(Verb.REST if activity == Activity.REST else Verb.ACTIVE, number=days, text=purpose)
            if listed := next(
                (each for each in campaign.lists.activities if fold(each.name) == fold(purpose)), None
            ):
                order = Order(Verb.OCCUPY, thing=listed.name)
            elif purpose and (days or 0) > MAX_DAYS:
                raise NotAllowed(gettext("Days with a purpose last %(limit)d at most.") % {"limit": MAX_DAYS})
            for character in campaign.characters.filter(pk__in=characters.values("pk")):
                downtime.plan_days(character, order, author)


def page(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    action_page, secrets = ActionPage(request), sees_secrets(request.user, campaign)
    clocks = [_clock(action_page, clock, secrets) for clock in campaign.clocks.order_by("pk")]
    return action_page.show(
        "campaigns/nights",
        campaign,
        campaign=campaign,
        clocks=clocks,
        group=NewGroup(action_page, campaign),
        calendar=OwnCalendar(action_page, campaign),
        digest_goes_to=posting.night_thread(campaign),
    )


def _clock(action_page: ActionPage, clock: Clock, secrets: bool) -> dict[str, Any]:
    latest = list(clock.nights.order_by("-pk")[:NIGHTS_LISTED])
    last = clock.nights.filter(status=Night.Status.OVER, day=clock.day - 1).first()
    return {
        "clock": clock,
        "preview": list(
            islice(referee_nights.preview(clock, action_page.language, secrets=secrets), PREVIEWED)
        ),
        "pass": PassNights(action_page, clock),
        "pace": Pace(action_page, clock),
        "spend": SpendDays(action_page, f"spend-{clock.pk}", sleepers(clock).filter(npc=False).order_by()),
        "nights": latest,
        "undo": last and UndoNight(action_page, last),
    }
