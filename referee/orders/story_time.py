"""Orders about a thread's place in the story's time."""

import re

from django.utils.translation import gettext

from campaign import calendar
from campaign.errors import NotAllowed
from campaign.models import Character
from campaign.nights import sleepers
from combat.state import characters_in_a_fight
from referee import campaign_threads
from referee.orders.author import Author
from referee.orders.downtime import require_time
from referee.words import dates
from rulesets.orders.model import Order
from rulesets.text.spelling import fold, is_a_slip_for

_OUTSIDE = ("hors du temps", "hors temps", "aucune", "aucun", "outside time", "outside", "none")
_MAIN = ("campagne", "de la campagne", "principale", "principal", "campaign", "main")
_WITH_A_DAY = re.compile(r"(.*?)[\s,]*(?:\b(?:au |at |on )?(?:jour|day)\s+([1-9]\d{0,5}))?", re.IGNORECASE)
_LONGEST_NAME = 80


def night(author: Author, order: Order) -> None:
    require_time(author)
    clock = author.campaign_thread.story_clock
    calendar.ask_for_nights(clock, order.number or 1, author.name)
    wounded = sleepers(clock, characters_in_a_fight(author.campaign.pk)).filter(state=Character.State.WOUNDED)
    if not any(not character.hidden for character in wounded):  # There may be no digest to show it.
        author.answer(dates.today(author.words, clock))


def show_date(author: Author, order: Order) -> None:
    if author.campaign_thread.outside_time:
        author.answer(author.words.say("This thread stands outside time: no day passes here."))
    else:
        author.answer(dates.today(author.words, author.campaign_thread.story_clock))


def follow_clock(author: Author, order: Order) -> None:
    """A name that no clock has makes a new one, whose nights pass only when asked."""
    found = _WITH_A_DAY.fullmatch(order.text)
    name, day = (found[1], int(found[2]) if found[2] else None) if found else ("", None)
    if not name or len(name) > _LONGEST_NAME:
        raise NotAllowed(
            gettext("Write “!clock NAME”, “!clock NAME day 12”, “!clock campaign” or “!clock outside time”.")
        )
    is_outside = any(is_a_slip_for(name, each) for each in _OUTSIDE)
    known = author.campaign.clocks.count()
    clock = calendar.clock_named(author.campaign, "" if is_outside or fold(name) in _MAIN else name, day)
    if author.campaign.clocks.count() > known:
        author.answer(author.words.say("This clock is new."))
    former = author.campaign.clocks.filter(pk=author.campaign_thread.clock_id or 0)
    campaign_threads.set_options(
        author.campaign_thread, clock=None if clock.is_main else clock, outside_time=is_outside
    )
    former.filter(characters=None, campaign_threads=None, nights=None, nights_owed=0).delete()
    show_date(author, order)
