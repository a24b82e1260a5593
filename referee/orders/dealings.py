"""Orders about belongings and experience."""

from campaign import downtime
from referee import loot
from referee.models import Notice
from referee.orders.author import Author
from referee.orders.downtime import put_to_the_gm, require_at_peace, require_consequence, tell_or_confirm
from rulesets.downtime import listing
from rulesets.orders.model import Order
from rulesets.play import Request


def deal(author: Author, order: Order) -> None:
    """The GM may give or take in the middle of a fight, as they may edit a sheet."""
    require_at_peace(author, *([order.actor, *order.targets] if order.actor else []))
    outcome = downtime.deal(author.campaign, order, author.name)
    if isinstance(outcome, Request):
        put_to_the_gm(author, order, Notice.Kind.SPENDING)
    else:
        tell_or_confirm(author, outcome)


def hand_out(author: Author, order: Order) -> None:
    require_consequence(author)
    encounter = loot.latest_fight(author.campaign_thread)
    if order.targets:
        tell_or_confirm(author, loot.hand_out(encounter, order, author.name))
    else:
        author.answer(author.words.phrase(listing.loot(loot.fallen(encounter), author.campaign.lists)))


def show_inventory(author: Author, order: Order) -> None:
    campaign, named = author.campaign, order.target or order.actor
    keys = [named] if named else author.speaker.plays
    owners = (
        campaign.characters.filter(key__in=keys)
        if keys
        else campaign.characters.filter(npc=False, retired=False)
    )
    lines = (
        listing.inventory_of(campaign.game, campaign.rules, each.fighter(), campaign.lists) for each in owners
    )
    author.answer(*map(author.words.phrase, lines))


def show_shop(author: Author, order: Order) -> None:
    author.answer(*map(author.words.phrase, listing.shop(author.campaign.lists)))
