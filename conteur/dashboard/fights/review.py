"""A round that waits for the GM: read it, change it, approve it, or have it played again."""

from copy import copy
from functools import partial
from hashlib import sha256
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.errors import NotAllowed
from combat import rounds
from combat.directions import harm_to_preview
from combat.models import Round
from combat.review import tidy_narration
from combat.sparing import sparing_amendments
from conteur.dashboard.actions import ActionForm, ActionPage
from conteur.dashboard.fights.narration import in_the_box
from conteur.dashboard.fights.rulings import condition_menu, rulings_wanted
from conteur.forms import choose_among
from forumsync.messages import Message
from referee import reviews
from referee.words import reports
from rulesets.combat.amendments import Amendment


class Amend(ActionForm):
    label = _("Change the outcome")
    done = _("The report now shows your change, marked as yours.")
    who = forms.ChoiceField(label=_("Fighter"))
    hurt = forms.ChoiceField(label=_("Kind of wound"))
    amount = forms.IntegerField(
        label=_("How much more"),
        help_text=_("Negative to take some away."),
        required=False,
        min_value=-10_000,
        max_value=10_000,
    )

    def __init__(self, action_page: ActionPage, round_: Round) -> None:
        super().__init__(action_page, f"amend-{round_.pk}-{len(round_.amendments)}")
        campaign, self.round = round_.encounter.campaign, round_
        voice = campaign.voice(action_page.language)
        choose_among(self, "who", ((key, each.person.name) for key, each in round_.start.fighters.items()))
        choose_among(self, "hurt", ((kind.name.value, voice(kind.name)) for kind in round_.game.hurt_kinds))
        self.fields["gain"] = condition_menu(round_.game, voice, gettext("Becomes"))
        self.fields["lose"] = condition_menu(round_.game, voice, gettext("Is no longer"))

    def carry_out(self) -> None:
        change = Amendment(**{name: value for name, value in self.cleaned_data.items() if value})
        if not (change.amount or change.gain or change.lose):
            raise NotAllowed(gettext("Give an amount, or a condition."))
        if change.gain and change.gain == change.lose:
            raise NotAllowed(gettext("Choose two different conditions."))
        reviews.amend(self.round, [*self.round.amendments, change])


class Retake(ActionForm):
    reason = forms.CharField(label=_("Why, for the players"), required=False, max_length=500)
    keep_orders = forms.BooleanField(
        label=_("Keep the orders"), help_text=_("Otherwise the players post theirs again."), required=False
    )


class Reopen(Retake):
    label = _("Play the round again")
    done = _("The round is open again, with new dice.")

    def __init__(self, action_page: ActionPage, round_: Round) -> None:
        super().__init__(action_page, f"reopen-{round_.pk}")
        self.round = round_
        if not any(post.orders for post in round_.submissions.all()):
            del self.fields["keep_orders"]

    def carry_out(self) -> None:
        reviews.reopen(self.round, **self.cleaned_data)


def draft_of(action_page: ActionPage, round_: Round, *, with_narration_box: bool = False) -> dict[str, Any]:
    """What the inbox and the tracker both show of a frozen round."""
    game, start, end = round_.game, round_.start, round_.end
    report, held = reports.round_report(round_), round_.status == Round.Status.HELD
    # An approval holds for the report that the GM read, and for no other. A box brings its own narration.
    read = sha256(repr(_without_narration(round_) if with_narration_box else report).encode()).hexdigest()[
        :10
    ]
    voice, harmful = round_.encounter.campaign.voice(action_page.language), harm_to_preview(round_)
    struck = (
        []
        if round_.encounter.without_consequence
        else [each for each in end.fighters.values() if not each.npc]
    )
    return {
        "report": report,
        "rulings": rulings_wanted(action_page, round_),
        "grave": rounds.gravely_struck(round_),
        "lapsed": [
            " ".join(map(voice, each.words(start.fighters[each.who].person))) for each in round_.lapsed
        ],
        "harms": bool(harmful),
        "take_back_buttons": [
            action_page.press(
                f"take-back-ruling-{post.pk}",
                gettext("Take this ruling back"),
                partial(reviews.take_back, round_, post.pk),
                gettext("It is taken back."),
            )
            for post in harmful[-1:]
            if post.source is None
        ],
        "approve": held
        and action_page.press(
            f"approve-{round_.pk}-{read}",
            gettext("Approve and post"),
            partial(_approve, action_page, round_, with_narration_box),
            gettext("The round is approved."),
            main=True,
            decisive=True,
        ),
        "spare_buttons": [
            action_page.press(
                f"spare-{round_.pk}-{fighter.id}",
                gettext("Spare %(name)s") % {"name": fighter.person.name},
                partial(reviews.amend, round_, [*round_.amendments, *mercy]),
                Amend.done,
            )
            for fighter in struck
            if held and (mercy := sparing_amendments(game, start.fighters[fighter.id], fighter))
        ],
    }


def _without_narration(round_: Round) -> Message:
    bare = copy(round_)
    bare.narration = ""
    return reports.round_report(bare)


def _approve(action_page: ActionPage, round_: Round, with_narration_box: bool) -> None:
    if with_narration_box and in_the_box(action_page.request) != tidy_narration(round_.narration):
        raise NotAllowed(gettext("The narration has been changed since this page was shown."))
    if not reviews.approve(round_, action_page.author):
        raise NotAllowed(gettext("A sheet has changed, and the report with it. Look at it again first."))
