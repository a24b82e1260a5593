"""The GM's orders between fights, as forms. Each does what the same order does in a thread."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from campaign import downtime
from campaign.errors import NotAllowed, refusing
from campaign.models import Campaign, Character, Entry
from conteur.access import visible
from conteur.dashboard.actions import ActionForm, ActionPage
from conteur.dashboard.fights.rulings import DiceField
from conteur.forms import choose_among, offer
from referee import checks, posting
from referee.models import CampaignThread
from referee.unit_of_work import UnitOfWork, unit_of_work
from rulesets.common_events import Becomes
from rulesets.conditions import Condition
from rulesets.downtime.lots import Lot
from rulesets.downtime.records import MAX_COUNT, Period
from rulesets.orders.amounts import MAX_DAYS, MAX_DIFFICULTY, MAX_MODIFIER
from rulesets.orders.dealings import lots_in
from rulesets.orders.directions import lasting_condition, with_terms
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order
from rulesets.orders.names import Names
from rulesets.orders.words import Words
from rulesets.phrases import Mistake


class LotsField(forms.CharField):
    def __init__(self, campaign: Campaign, **options: Any) -> None:
        options.setdefault("help_text", gettext("Such as “2 ropes, 10 gold coins”."))
        super().__init__(max_length=2000, **options)
        self.campaign = campaign

    def clean(self, value: Any) -> tuple[Lot, ...]:
        campaign = self.campaign
        try:
            lots = lots_in(
                super().clean(value),
                campaign.game.vocabulary,
                campaign.lists,
                english=campaign.language == "en",
            )
        except Mistake as mistake:
            raise ValidationError(campaign.voice(get_language())(mistake.phrase)) from None
        if self.required and not lots:
            raise ValidationError(self.error_messages["required"])
        return lots


def _cause() -> forms.CharField:
    return forms.CharField(label=_("Why, for the players"), required=False, max_length=150)


class SceneForm(ActionForm):
    """With a `character`, it is about them alone."""

    done = _("Done. It is in the history.")
    main = True
    slug = ""

    def __init__(
        self, action_page: ActionPage, campaign: Campaign, character: Character | None = None
    ) -> None:
        told_in = posting.night_thread(campaign)
        super().__init__(action_page, self.slug, {"campaign_thread": told_in})
        self.campaign, self.character = campaign, character
        if not character:
            who = forms.ModelMultipleChoiceField(
                self._present(), label=gettext("Who"), widget=forms.CheckboxSelectMultiple
            )
            self.fields = {"who": who, **self.fields}
        self.add_fields()
        self.fields["campaign_thread"] = forms.ModelChoiceField(
            CampaignThread.objects.none(),
            label=gettext("Tell it in"),
            required=False,
            empty_label=gettext("The chronicle alone"),
        )
        offer(
            self,
            "campaign_thread",
            campaign.campaign_threads.filter(followed=True, without_consequence=False),
        )

    def add_fields(self) -> None:
        """Those that depend on the campaign."""

    def play(self, work: UnitOfWork, keys: tuple[str, ...]) -> Iterable[Entry]:
        raise NotImplementedError

    def carry_out(self) -> None:
        chosen = [self.character] if self.character else self.cleaned_data["who"]
        with unit_of_work(self.campaign) as work:
            with refusing(self.campaign):
                entries = list(self.play(work, tuple(each.key for each in chosen)))
            work.post_entries(self.cleaned_data["campaign_thread"], entries)

    def deal(self, order: Order) -> list[Entry]:
        outcome = downtime.deal(self.campaign, order, self.action_page.author)
        return [outcome] if isinstance(outcome, Entry) else []

    def direct(self, keys: Iterable[str], **fields: Any) -> list[Entry]:
        chosen = self.campaign.characters.filter(key__in=keys)
        if busy := chosen.filter(participations__engaged=True).first():
            raise NotAllowed(
                gettext("%(name)s is in a fight: give this order in its tracker.") % {"name": busy.name}
            )
        if dead := chosen.filter(state=Character.State.DEAD).first():
            raise NotAllowed(
                self.campaign.voice(self.action_page.language)(Becomes(dead.person, Condition.DEAD).words())
            )
        return [
            downtime.direct(self.campaign, Order(target=key, **fields), self.action_page.author)
            for key in keys
        ]

    def _present(self) -> QuerySet[Character]:
        known = visible(self.action_page.user, Character).filter(
            campaign=self.campaign, extra=False, retired=False
        )
        return known.exclude(state=Character.State.DEAD)


class Check(SceneForm):
    slug, label = "check", _("Make this check")
    skill = forms.CharField(label=_("Skill tested"), max_length=80)
    difficulty = forms.IntegerField(
        label=_("Difficulty"), required=False, min_value=0, max_value=MAX_DIFFICULTY
    )
    modifier = forms.IntegerField(
        label=_("Modifier"),
        help_text=_("Negative for a penalty."),
        required=False,
        min_value=-MAX_MODIFIER,
        max_value=MAX_MODIFIER,
    )
    rolled_by = forms.ChoiceField(
        label=_("Who rolls"),
        choices=[(Verb.CALL, _("The players: the bot waits for them")), (Verb.CHECK, _("The bot, now"))],
    )
    secret = forms.BooleanField(label=_("Only the GMs see the results"), required=False)

    def play(self, work: UnitOfWork, keys: tuple[str, ...]) -> Iterable[Entry]:
        given, author = self.cleaned_data, self.action_page.author
        known = Names((key, (*words, key)) for key, words in self.campaign.game.vocabulary.skills.items())
        skill = next(iter(known.exact(Words.of(given["skill"]))), given["skill"])
        order = Order(
            given["rolled_by"],
            thing=skill,
            number=given["difficulty"],
            modifier=given["modifier"] or 0,
            secret=given["secret"],
            targets=keys,
        )
        if order.verb == Verb.CHECK:
            return checks.roll(work, given["campaign_thread"], order, author)
        if not given["campaign_thread"]:
            raise NotAllowed(gettext("Choose the thread in which the players will answer."))
        return [checks.call(given["campaign_thread"], order, author)]


class ChangeHealth(SceneForm):
    slug, label = "health", _("Roll it")
    verb = forms.ChoiceField(
        label=_("Effect"), choices=[(Verb.WOUND, _("Damage")), (Verb.RESTORE, _("Healing"))]
    )
    dice = DiceField(label=_("How much"), help_text=_("Dice or a number, such as 1d6+1."))
    text = _cause()

    def play(self, work: UnitOfWork, keys: tuple[str, ...]) -> Iterable[Entry]:
        return self.direct(keys, **{name: self.cleaned_data[name] for name in ("verb", "dice", "text")})


def can_impose(campaign: Campaign) -> bool:
    vocabulary = campaign.game.vocabulary
    return vocabulary.takes_status_effects or any(each.own_key for each in vocabulary.conditions)


class Impose(SceneForm):
    slug, label = "impose", _("Impose it")

    def add_fields(self) -> None:
        vocabulary, voice = self.campaign.game.vocabulary, self.campaign.voice(self.action_page.language)
        if not vocabulary.takes_status_effects:
            self.fields["name"] = forms.ChoiceField(label=gettext("Condition"))
            choose_among(
                self, "name", ((each.value, voice(each)) for each in vocabulary.conditions if each.own_key)
            )
            return
        listed = ", ".join(each.name for each in self.campaign.lists.conditions)
        hint = gettext("One of your list (%(names)s), or any other.") % {"names": listed}
        self.fields |= {
            "name": forms.CharField(
                label=gettext("Condition"),
                max_length=80,
                help_text=hint if listed else gettext("Such as “poisoned”."),
            ),
            "toll": DiceField(label=gettext("Toll each night"), required=False),
            "bonus": forms.IntegerField(
                label=gettext("Modifier"),
                help_text=gettext("Negative for a penalty."),
                required=False,
                min_value=-MAX_MODIFIER,
                max_value=MAX_MODIFIER,
            ),
            "days": forms.IntegerField(
                label=gettext("Days that it lasts"), required=False, min_value=1, max_value=MAX_DAYS
            ),
        }

    def play(self, work: UnitOfWork, keys: tuple[str, ...]) -> Iterable[Entry]:
        given, vocabulary = self.cleaned_data, self.campaign.game.vocabulary
        if not vocabulary.takes_status_effects:
            return self.direct(keys, verb=Verb.IMPOSE, option=given["name"])
        terms = {name: given[name] for name in ("toll", "bonus", "days") if given[name]}
        terms |= {"each": Period.NIGHT} if given["toll"] else {}
        condition, effect = with_terms(self.campaign.lists, lasting_condition(given["name"]), terms)
        return self.direct(keys, verb=Verb.IMPOSE, option=condition, status_effect=effect)


class Give(SceneForm):
    slug, label = "give", _("Change the belongings")
    verb = forms.ChoiceField(label=_("You"), choices=[(Verb.GIVE, _("give")), (Verb.TAKE, _("take away"))])

    def add_fields(self) -> None:
        self.fields |= {"lots": LotsField(self.campaign, label=gettext("What")), "text": _cause()}

    def play(self, work: UnitOfWork, keys: tuple[str, ...]) -> Iterable[Entry]:
        return self.deal(
            Order(targets=keys, **{name: self.cleaned_data[name] for name in ("verb", "lots", "text")})
        )


class Award(SceneForm):
    slug, label = "award", _("Give this experience")
    number = forms.IntegerField(
        label=_("Experience, for each"),
        help_text=_("Negative to take some back."),
        min_value=-MAX_COUNT,
        max_value=MAX_COUNT,
    )
    text = _cause()

    def play(self, work: UnitOfWork, keys: tuple[str, ...]) -> Iterable[Entry]:
        if not (number := self.cleaned_data["number"]):
            raise NotAllowed(gettext("Give a number other than 0."))
        return self.deal(Order(Verb.AWARD, targets=keys, number=number, text=self.cleaned_data["text"]))
