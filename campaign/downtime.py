"""What characters do between fights: rest or travel, care, dealings, free rolls."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import get_language

from campaign import log
from campaign.errors import NotAllowed, refusing
from campaign.models import Activity, Campaign, Character, Entry
from rulesets import engine
from rulesets.combat import free_rolls
from rulesets.combat.amendments import nothing_to_change
from rulesets.combat.status_effects import bears
from rulesets.conditions import Condition
from rulesets.dice import RandomDice
from rulesets.fight import Fight
from rulesets.orders.keys import REQUESTS, WOUNDS, Verb
from rulesets.orders.model import Order
from rulesets.play import Outcome, Request
from rulesets.sheets import HouseRules, Sheet


@transaction.atomic
def set_activity(characters: QuerySet[Character], activity: Activity, days: int | None, said_by: str) -> None:
    """With `days`, the standing choice comes back afterwards."""
    characters.filter(activity_days=None).update(activity_after=F("activity"))
    characters.update(activity=activity, activity_days=days, activity_said_by=said_by[:200])


def tend(campaign: Campaign, order: Order, author: str, rulings: Sequence[Order] = ()) -> Entry | Request:
    """Care or an action out of a fight. If it is for the GM to rule on, nothing is recorded until then."""
    named = [
        order.actor,
        order.target,
        *order.targets,
        *(given.ruling.target for given in rulings if given.ruling),
    ]
    characters, camp = _gather(campaign, named)
    outcome = engine.tend(campaign.game, camp, order, RandomDice(), rulings)
    if outcome.requests:
        return outcome.requests[0]
    kind = Entry.Kind.ACTION if order.verb in REQUESTS else Entry.Kind.CARE
    return _record(campaign, kind, outcome, characters, author)


def try_deal(
    campaign: Campaign, order: Order, rulings: Sequence[Order] = (), fallen: Sequence[str] = ()
) -> tuple[list[Character], Outcome[Any, Any]]:
    """What `deal` would do. Raises NotAllowed."""
    characters, camp = _gather(campaign, [order.actor, *order.targets, *fallen])
    with refusing(campaign):
        return characters, engine.deal(campaign.game, camp, order, campaign.lists, rulings, fallen)


def deal(
    campaign: Campaign, order: Order, author: str, rulings: Sequence[Order] = (), fallen: Sequence[str] = ()
) -> Entry | Request:
    """Belongings or experience. `fallen` are the keys of those who hold the loot."""
    characters, outcome = try_deal(campaign, order, rulings, fallen)
    if outcome.requests:
        return outcome.requests[0]
    kind = Entry.Kind.EXPERIENCE if order.verb in (Verb.AWARD, Verb.SPEND) else Entry.Kind.BELONGINGS
    return _record(campaign, kind, outcome, characters, author)


def plan_days(character: Character, order: Order, author: str) -> Entry | None:
    """`!repos`, `!actif` or `!activité`. Only days with a purpose are written in the history."""
    campaign, is_plain = character.campaign, not (order.text or order.thing)
    if is_plain:
        activity = Activity.REST if order.verb == Verb.REST else Activity.ACTIVE
        set_activity(campaign.characters.filter(pk=character.pk), activity, order.number, author)
    if is_plain and not character.undertaken:
        return None
    [fresh], outcome = try_deal(campaign, replace(order, actor=character.key))
    sheets = {fresh: campaign.game.sheet_of(outcome.fight.fighters[fresh.key])}
    return log.record(
        campaign,
        Entry.Kind.PLANS,
        outcome.events,
        sheets,
        author=author,
        day=fresh.day,
        secret=not outcome.events,
    )


def direct(campaign: Campaign, order: Order, author: str) -> Entry:
    """The GM's `!impose`, `!retire`, `!blesse` or `!rétablis`, out of a fight."""
    characters, camp = _gather(campaign, [order.target])
    if order.verb not in WOUNDS and not order.status_effect:
        fighter, condition = camp.fighters[order.target or ""], Condition(order.option)
        if bears(fighter, condition) != (order.verb == Verb.LIFT):
            raise NotAllowed(campaign.voice(get_language())(nothing_to_change(fighter, condition)))
    outcome = engine.direct(campaign.game, camp, order, RandomDice())
    return _record(campaign, Entry.Kind.DECISION, outcome, characters, author)


def roll_freely(
    campaign: Campaign, order: Order, author: str, *, lasting: bool = True, rules: HouseRules | None = None
) -> Entry:
    """`!jet` or `!test`, in a fight or out of one. If `lasting`, what a test does stays on the sheet.

    `rules` are those of the fight, if there is one.
    """
    characters, camp = _gather(campaign, [order.actor, order.target, *order.targets], rules)
    game = campaign.game.under(camp.rules)
    with refusing(campaign):
        outcome = free_rolls.roll_freely(game, camp, order, RandomDice(), author)
    sheets: dict[Character, Sheet | None] = dict.fromkeys(characters)
    # A player's order changes no sheet but their own.
    for each in [each for each in characters if lasting and each.key == order.actor]:
        before, after = (game.sheet_of(fight.fighters[each.key]) for fight in (camp, outcome.fight))
        sheets[each] = None if after == before else after
    return log.record(campaign, Entry.Kind.ROLL, outcome.events, sheets, author=author, secret=order.secret)


def call_for_a_check(campaign: Campaign, call: Order, author: str) -> Entry:
    characters, camp = _gather(campaign, call.targets)
    told = [free_rolls.call_for(camp, call)]
    return log.record(campaign, Entry.Kind.ROLL, told, dict.fromkeys(characters), author=author)


def announce_secret_roll(roll: Entry) -> Entry:
    return log.record(roll.campaign, Entry.Kind.ROLL, free_rolls.in_public(roll.events), author=roll.author)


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
