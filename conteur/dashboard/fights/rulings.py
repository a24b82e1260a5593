"""The GM's answer to what the rules leave open, in a fight or between two."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from campaign.errors import NotAllowed
from campaign.games import voice_for
from campaign.models import Character
from combat.models import Round
from combat.orders import docket_of
from conteur.access import visible
from conteur.dashboard.actions import NO_CHOICE, ActionForm, ActionPage
from conteur.forms import choose_among
from referee import fights, reviews
from referee import nights as referee_nights
from referee.models import Notice
from rulesets.conditions import GMS_OWN, Condition
from rulesets.downtime.records import NO_LISTS, Lists
from rulesets.formulas import Formula
from rulesets.orders.amounts import MAX_DIFFICULTY, MAX_MODIFIER, MAX_ROUNDS
from rulesets.orders.directions import with_terms
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order, Ruling
from rulesets.orders.wounds import without_unit
from rulesets.people import Person
from rulesets.phrases import Mistake, Term
from rulesets.play import Question, Request
from rulesets.ruleset import AnyRuleset
from rulesets.rulings import harm_foretold
from rulesets.voice import Voice


class DiceField(forms.CharField):
    def clean(self, value: Any) -> Formula | None:
        typed = super().clean(value)
        try:
            return Formula.parse(without_unit(typed)) if typed else None
        except Mistake as mistake:
            raise ValidationError(voice_for(None, get_language() or "en")(mistake.phrase)) from None


def condition_menu(
    game: AnyRuleset, voice: Voice, label: str, lists: Lists = NO_LISTS
) -> forms.TypedChoiceField:
    offered = (*game.vocabulary.conditions, *(Condition.own(GMS_OWN, each.name) for each in lists.conditions))
    choices = [("", NO_CHOICE), *((each.value, voice(each)) for each in offered)]
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=Condition, empty_value=None, required=False
    )


class _RulingForm(ActionForm):
    label = _("Give this ruling")
    done = _("Your ruling is given.")
    main = True
    denied = forms.TypedChoiceField(
        label=_("Your answer"),
        choices=[("no", _("Allowed")), ("yes", _("Not allowed"))],
        coerce=lambda key: key == "yes",
    )
    difficulty = forms.IntegerField(
        label=_("Difficulty"),
        help_text=_("Leave empty for no test."),
        required=False,
        min_value=0,
        max_value=MAX_DIFFICULTY,
    )
    skill = forms.ChoiceField(label=_("Skill tested"), required=False)
    modifier = forms.IntegerField(
        label=_("Modifier"),
        help_text=_("Negative for a penalty."),
        required=False,
        min_value=-MAX_MODIFIER,
        max_value=MAX_MODIFIER,
    )
    target = forms.ChoiceField(label=_("The effects fall on"), required=False)
    damage = DiceField(label=_("Damage"), help_text=_("Dice or a number, such as 1d6+1."), required=False)
    healing = DiceField(label=_("Healing"), required=False)
    rounds = forms.IntegerField(
        label=_("Rounds that it takes"),
        help_text=_("The time to carry it out, and not how long it lasts."),
        required=False,
        min_value=1,
        max_value=MAX_ROUNDS,
    )
    text = forms.CharField(label=_("A sentence for the report"), required=False, max_length=200)

    def __init__(
        self,
        action_page: ActionPage,
        name: str,
        game: AnyRuleset,
        lists: Lists,
        people: Iterable[Person],
        order: Order,
    ) -> None:
        super().__init__(action_page, name, {"target": order.target})
        voice = voice_for(game, action_page.language)
        choose_among(
            self,
            "skill",
            [
                ("", NO_CHOICE),
                *((str(key), voice.word(Term(key))) for key in game.vocabulary.skills),
            ],
        )
        self.people = {each.id: each for each in people}
        choose_among(
            self, "target", [("", NO_CHOICE), *((key, each.name) for key, each in self.people.items())]
        )
        self.fields["condition"] = condition_menu(game, voice, gettext("Condition caused"), lists)
        self.lists = lists
        self.order_fields([name for name in self.fields if name not in ("rounds", "text")])

    def clean(self) -> None:
        if not self.errors and (ruling := self.ruling()).has_effects and not ruling.target:
            self.add_error("target", gettext("Choose on whom the effects fall."))

    def ruling(self) -> Ruling:
        ruling = Ruling(
            **{name: value for name, value in self.cleaned_data.items() if value not in (None, "")}
        )
        return (
            replace(ruling, status_effect=with_terms(self.lists, ruling.condition, {})[1])
            if ruling.condition
            else ruling
        )

    def summary(self) -> str:
        given = (each for each in self if self.cleaned_data[each.name] not in (None, ""))
        return " · ".join(
            gettext("%(label)s: %(value)s")
            % {
                "label": each.label,
                "value": dict(getattr(each.field, "choices", ())).get(each.data, each.data),
            }
            for each in given
        )


class RoundRuling(_RulingForm):
    def __init__(self, action_page: ActionPage, round_: Round, request: Request) -> None:
        campaign, people = round_.encounter.campaign, [each.person for each in round_.start.fighters.values()]
        # A fighter's rulings are used in order: the name changes once one is given.
        self._given = self._count(round_, request)
        super().__init__(
            action_page,
            f"ruling-{round_.pk}-{request.who.id}-{self._given}",
            round_.game,
            campaign.lists,
            people,
            request.order,
        )
        self.round, self.request = round_, request
        self.question = campaign.voice(action_page.language)(request.question)
        if request.question not in (Question.EFFECT, Question.LIMIT):
            self.fields = {name: self.fields[name] for name in ("denied", "modifier")}

    def carry_out(self) -> None:
        order = Order(Verb.RULE, target=self.request.who.id, ruling=self.ruling(), typed=self.summary())
        with fights.working_on(self.round.encounter):
            if self._count(self.round, self.request) != self._given:
                raise NotAllowed(gettext("This has already been settled."))
            reviews.give_orders(self.round, [order], self.action_page.author)

    @staticmethod
    def _count(round_: Round, request: Request) -> int:
        return sum(
            bool(order.ruling) and order.target == request.who.id for order in docket_of(round_).directions
        )


class DowntimeRuling(_RulingForm):
    def __init__(self, action_page: ActionPage, notice: Notice) -> None:
        characters = visible(action_page.user, Character).filter(
            campaign=notice.campaign, extra=False, retired=False
        )
        free = characters.exclude(participations__engaged=True)
        super().__init__(
            action_page,
            f"ruling-notice-{notice.pk}",
            notice.campaign.game,
            notice.campaign.lists,
            [each.person for each in free],
            notice.order,
        )
        self.notice = notice
        del self.fields["rounds"]
        self.fields["previewed"] = forms.CharField(widget=forms.HiddenInput, required=False)

    def clean(self) -> None:
        self._previewed = self.cleaned_data.pop("previewed", "")
        super().clean()

    def carry_out(self) -> None:
        ruling = self.ruling()
        if ruling.harms and self._previewed != repr(ruling):
            self._ask_to_confirm(ruling)
        else:
            referee_nights.rule(self.notice, ruling, self.action_page.author)

    def _ask_to_confirm(self, ruling: Ruling) -> None:
        """Between fights there is no draft: the dice are rolled as the ruling is posted."""
        self.stays, self.label = True, _("Confirm and post")
        self.data = {**dict(self.data.items()), self.add_prefix("previewed"): repr(ruling)}
        voice, who = self.notice.campaign.voice(self.action_page.language), self.people[ruling.target or ""]
        self.warning = " ".join([gettext("Nothing is posted yet."), *map(voice, harm_foretold(ruling, who))])
        messages.warning(self.action_page.request, gettext("Your ruling does harm. Confirm it below."))


def rulings_wanted(action_page: ActionPage, round_: Round) -> list[RoundRuling]:
    """Each fighter's first request. Their next one shows once that is answered."""
    first: dict[str, Request] = {}
    for request in round_.requests:
        first.setdefault(request.who.id, request)
    return [RoundRuling(action_page, round_, request) for request in first.values()]
