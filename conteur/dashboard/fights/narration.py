"""The GM's own lines for a round. The tracker is one form, so that any of its buttons saves them."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.errors import NotAllowed
from campaign.models import Campaign
from combat.models import Encounter, Round
from combat.review import MAX_NARRATION, tidy_narration
from combat.shelf import shelved_narrations
from conteur.dashboard.actions import ActionForm, ActionPage, text_box
from conteur.dashboard.typed_text import mark_as_safe
from referee import fights, reviews

_NAME = "narrate"
_BOX = f"{_NAME}-narration"


class Narrate(ActionForm):
    """`save_narration` does its work, before the page's other actions are built."""

    done = ""
    sent_with_any_button = True
    narration = text_box(
        _("Your narration"),
        required=False,
        help_text=_("It opens the round's report. Any button of this page saves it."),
    )
    number = forms.CharField(widget=forms.HiddenInput, required=False)
    shown = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, action_page: ActionPage, round_: Round) -> None:
        text = round_.narration
        super().__init__(action_page, _NAME, {"narration": text, "shown": text, "number": round_.number})
        self.is_bound = False  # It shows what is stored. What could not be is given back above it.
        if round_.encounter.campaign.report_style == Campaign.ReportStyle.STORY:
            marks = gettext("It can hold **bold**, *italics* and links, or [b], [i] and [url].")
            self.fields["narration"].help_text = f"{self.fields['narration'].help_text} {marks}"
        self.fields["narration"].widget.attrs["maxlength"] = MAX_NARRATION

    def is_valid(self) -> bool:
        return True

    def carry_out(self) -> None:
        pass


def in_the_box(request: HttpRequest) -> str:
    return tidy_narration(request.POST.get(_BOX, ""))


def save_narration(action_page: ActionPage, encounter: Encounter) -> None:
    """If the GM has changed it. Raises NotAllowed."""
    request = action_page.request
    typed, shown = in_the_box(request), tidy_narration(request.POST.get(f"{_NAME}-shown", ""))
    if typed != shown:
        with fights.working_on(encounter):
            round_ = encounter.current_round
            if round_ is None or str(round_.number) != request.POST.get(f"{_NAME}-number"):
                raise NotAllowed(
                    gettext("The round that you wrote this narration for is no longer under way.")
                )
            if tidy_narration(round_.narration) not in (shown, typed):
                raise NotAllowed(gettext("The narration has been changed since this page was shown."))
            reviews.narrate(round_, typed)
        messages.success(request, gettext("Your narration is saved."))
        action_page.not_done = gettext("The rest was not done. See what is marked below.")
    mark_as_safe(request, _BOX)


def unposted(encounter: Encounter) -> list[tuple[str, str, str]]:
    """An id, a label and a text, for each narration whose round is not under way."""
    label = gettext("Your narration for round %(number)d, which is not posted")
    return [(f"unposted-{n}", label % {"number": n}, text) for n, text in shelved_narrations(encounter)]
