"""What characters do between fights: rest or travel, care, free rolls."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet

from campaign import log
from campaign.errors import NotAllowed
from campaign.models import Activity, Campaign, Character, Entry
from rulesets import engine
from rulesets.combat import free_rolls
from rulesets.combat.amendments import nothing_to_change
from rulesets.conditions import Condition
from rulesets.dice import RandomDice
from rulesets.fight import Fight
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order
from rulesets.phrases import Mistake
from rulesets.play import Outcome, Request
from rulesets.sheets import HouseRules, Sheet


@transaction.atomic
def set_activity(characters: QuerySet[Character], activity: Activity, days: int | None, said_by: str) -> None:
    """With `days`, the standing choice comes back afterwards."""
    characters.filter(activity_days=None).update(activity_after=F("activity"))
    characters.update(activity=activity, activity_days=days, activity_said_by=said_by[:200])


def tend(campaign: Campaign, order: Order, author: str, rulings: Sequence[Order] = ()) -> Entry | Request:
    """Care out of a fight. If the rules leave it to the GM, nothing is recorded until there is a ruling."""
    named = [order.actor, order.target, *(given.ruling.target for given in rulings if given.ruling)]
    characters, camp = _gather(campaign, named)
    outcome = engine.tend(campaign.game, camp, order, RandomDice(), rulings)
    if outcome.requests:
        return outcome.requests[0]
    return _record(campaign, Entry.Kind.CARE, outcome, characters, author)


def direct(campaign: Campaign, order: Order, author: str) -> Entry:
    """The GM's `!impose` or `!retire`, out of a fight."""
    characters, camp = _gather(campaign, [order.target])
    fighter, condition = camp.fighters[order.target or ""], Condition(order.option)
    if fighter.has(condition) != (order.verb == Verb.LIFT):
        raise NotAllowed(campaign.voice()(nothing_to_change(fighter, condition)))
    outcome = engine.direct(campaign.game, camp, order, RandomDice())
    return _record(campaign, Entry.Kind.DECISION, outcome, characters, author)


def roll_freely(
    campaign: Campaign, order: Order, author: str, *, lasting: bool = True, rules: HouseRules | None = None
) -> Entry:
    """`!jet` or `!test`, in a fight or out of one. If `lasting`, what a test does stays on the sheet.

    `rules` are those of the fight, if there is one.
    """
    characters, camp = _gather(campaign, [order.actor], rules)
    game = campaign.game.under(camp.rules)
    try:
        outcome = free_rolls.roll_freely(game, camp, order, RandomDice(), author)
    except Mistake as mistake:
        raise NotAllowed(campaign.voice()(mistake.phrase)) from None
    sheets: dict[Character, Sheet | None] = dict.fromkeys(characters)
    for each in characters if lasting else ():
        before, after = (game.sheet_of(fight.fighters[each.key]) for fight in (camp, outcome.fight))
        sheets[each] = None if after == before else after
    return log.record(campaign, Entry.Kind.ROLL, outcome.events, sheets, author=author)


def _gather(
    campaign: Campaign, keys: Iterable[str | None], rules: HouseRules | None = None
) -> tuple[list[Character], Fight[Any, Any]]:
    characters = list(campaign.characters.filter(key__in=[key for key in keys if key]))
    return characters, engine.gather(
        campaign.game, rules or campaign.rules, [each.entrant() for each in characters]
    )


def _record(
    campaign: Campaign, kind: Entry.Kind, outcome: Outcome[Any, Any], characters: list[Character], author: str
) -> Entry:
    sheets = {each: campaign.game.sheet_of(outcome.fight.fighters[each.key]) for each in characters}
    day = characters[0].day if characters else None
    return log.record(campaign, kind, outcome.events, sheets, author=author, day=day)
