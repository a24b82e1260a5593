"""Orders that the GM gives from the tracker."""

from functools import partial
from itertools import chain
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.errors import NotAllowed
from combat.models import Round
from combat.orders import docket_of
from conteur.chronicle.order_builder import choices_for
from conteur.dashboard.actions import ActionForm, ActionPage, text_box
from referee import reviews
from rulesets.fight import Fight, Fighter
from rulesets.orders.keys import ASIDES
from rulesets.orders.writing import Writer


class MenuOrders(ActionForm):
    label = _("Give these orders")
    done = _("The orders are in.")

    def __init__(
        self, action_page: ActionPage, round_: Round, fight: Fight[Any, Any], fighter: Fighter
    ) -> None:
        super().__init__(action_page, f"orders-{round_.pk}-{fighter.id}")
        campaign, self.round = round_.encounter.campaign, round_
        self._choices = {choice.line: choice for choice in choices_for(campaign, fight, fighter)}
        menu = [("", gettext("Nothing")), *((line, choice.label) for line, choice in self._choices.items())]
        for rank in range(1, round_.game.actions(fight, fighter) + 1):
            label = gettext("Action %(rank)d") % {"rank": rank}
            self.fields[f"action{rank}"] = forms.ChoiceField(label=label, choices=menu, required=False)

    def carry_out(self) -> None:
        orders = [self._choices[line].order for line in self.cleaned_data.values() if line]
        if not orders:
            raise NotAllowed(gettext("Choose at least one action."))
        reviews.give_orders(self.round, orders, self.action_page.author)


class TypedOrders(ActionForm):
    label = _("Give these orders")
    done = _("The orders are in.")
    text = text_box(
        _("Orders, as you would post them"),
        max_length=10_000,
        help_text=_("One a line, such as “!Goblin: attack Aldric” or “!penalty Aldric 2”."),
    )

    def __init__(self, action_page: ActionPage, round_: Round) -> None:
        super().__init__(action_page, f"typed-{round_.pk}")
        self.round = round_

    def carry_out(self) -> None:
        orders = reviews.read_orders(self.round, self.cleaned_data["text"], self.action_page.language)
        reviews.give_orders(self.round, orders, self.action_page.author)


def received(
    action_page: ActionPage, round_: Round, fight: Fight[Any, Any], *, secrets: bool
) -> list[dict[str, Any]]:
    """Each post's orders, beside how they were read."""
    campaign, docket = round_.encounter.campaign, docket_of(round_)
    people = [each.person for each in fight.fighters.values()]
    writer = Writer(round_.game.vocabulary, people, campaign.voice(action_page.language))
    standing = [*chain(*docket.orders.values()), *docket.stances.values(), *docket.directions]
    latest_moves = dict(round_.processed_posts.values_list("version__post__remote_id", "moves"))
    return [
        {
            "author": given.author,
            "orders": [
                (
                    order.typed,
                    "" if order.verb in ASIDES else writer.line(order).lstrip("!"),
                    order in standing,
                )
                for order in given.orders
            ],
            "not_taken": [
                line
                for line in latest_moves.get(given.source or 0, ())
                if given.mistaken and all(line != order.typed for order in given.orders)
            ],
            "mistaken": [fight.fighters[key].person.name for key in given.mistaken],
            "take_back": given.source is None
            and action_page.press(
                f"take-back-{given.pk}",
                gettext("Take back"),
                partial(reviews.take_back, round_, given.pk),
                gettext("It is taken back."),
            ),
        }
        for given in round_.submissions.all()
        if (secrets or given.source) and (given.orders or given.mistaken)
    ]
