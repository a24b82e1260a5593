"""Orders between fights: rest, travel, care, actions and the GM's word."""

from django.utils.translation import gettext

from campaign import downtime
from campaign.errors import NotAllowed
from campaign.models import Entry
from referee import nights
from referee.models import Notice
from referee.orders.author import Author
from referee.words.states import activity_lines
from rulesets import storage
from rulesets.conditions import LASTING, Condition
from rulesets.orders.keys import WOUNDS
from rulesets.orders.model import Order
from rulesets.play import Request


def spend_days(author: Author, order: Order) -> None:
    require_time(author)
    character, clock = author.character(order.actor), author.campaign_thread.clock_id
    if clock and character.clock_id != clock:
        raise NotAllowed(
            gettext("%(name)s lives by another clock than this thread's. Give this order in another.")
            % {"name": character.name}
        )
    if entry := downtime.plan_days(character, order, author.name):
        author.tell(entry)
    character.refresh_from_db()
    lines = activity_lines(author.words, character)
    # The entry has said it.
    author.answer(*(lines[1:] if character.undertaken and entry and not entry.secret else lines))


def tend(author: Author, order: Order) -> None:
    require_at_peace(author, order.actor, order.target, *order.targets)
    outcome = downtime.tend(author.campaign, order, author.name)
    if not isinstance(outcome, Request):
        author.tell(outcome)
        return
    put_to_the_gm(author, order, Notice.Kind.RULING)


def put_to_the_gm(author: Author, order: Order, kind: Notice.Kind) -> None:
    author.campaign.notices.create(
        kind=kind,
        post=author.post,
        character=author.character(order.actor),
        text=order.typed,
        stored_order=storage.dump(Order, order, author.campaign.game),
    )
    author.refuse(order.typed, author.words.say("The GM will say what comes of it."))


def rule(author: Author, order: Order) -> None:
    character = author.character(order.target)
    notice = author.campaign.notices.filter(
        kind__in=Notice.AWAITING, character=character, settled=False
    ).first()
    if notice is None or order.ruling is None:
        raise NotAllowed(
            gettext("Nothing that %(name)s did awaits a ruling here.") % {"name": character.name}
        )
    if order.ruling.harms and not (order.ruling.target or notice.order.target):
        raise NotAllowed(gettext("Say on whom this falls, as in “on %(name)s”.") % {"name": character.name})
    nights.rule(notice, order.ruling, author.name)


def direct(author: Author, order: Order) -> None:
    require_at_peace(author, order.target)
    if order.verb not in WOUNDS and order.option not in LASTING and not Condition(order.option).own_key:
        name = author.character(order.target).name
        raise NotAllowed(
            gettext("This only counts in a fight, and %(name)s is in none here.") % {"name": name}
        )
    tell_or_confirm(author, downtime.direct(author.campaign, order, author.name))


def tell_or_confirm(author: Author, entry: Entry) -> None:
    """What only concerns hidden NPCs is not told, and must not pass for a failure."""
    author.tell(entry)
    if entry.secret:
        author.answer(author.words.say("Noted, for the GMs only."))


def require_consequence(author: Author) -> None:
    if author.campaign_thread.without_consequence:
        raise NotAllowed(gettext("This thread is without consequence. Give this order in another."))


def require_time(author: Author) -> None:
    require_consequence(author)
    if author.campaign_thread.outside_time:
        raise NotAllowed(gettext("This thread stands outside time: no day passes here."))


def require_at_peace(author: Author, *keys: str | None) -> None:
    require_consequence(author)
    if busy := author.campaign.characters.filter(key__in=keys, participations__engaged=True).first():
        raise NotAllowed(gettext("%(name)s is in a fight in another thread.") % {"name": busy.name})
