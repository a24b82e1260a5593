"""The GM's own verbs."""

from django.db.models import Q
from django.utils.translation import gettext

from campaign.errors import NotAllowed
from combat.models import Encounter, Round
from referee import checks, fights, reviews
from referee.orders.author import Author
from rulesets.orders.model import Order
from rulesets.text.spelling import fold


def start_fight(author: Author, order: Order) -> None:
    """The other prepared fights are never named: they are the GM's secret."""
    campaign_thread, typed = author.campaign_thread, fold(order.text)
    prepared = author.campaign.encounters.filter(status=Encounter.Status.PREPARED)
    if typed:
        found = [each for each in prepared if fold(each.name) == typed] or [
            each for each in prepared if typed in fold(each.name)
        ]
    else:
        found = list(prepared.filter(Q(fight_thread__table=campaign_thread) | Q(fight_thread=None)))
    if not found:
        raise NotAllowed(gettext("No prepared fight has this name. Prepare it in the admin first."))
    if len(found) > 1:
        raise NotAllowed(gettext("Several prepared fights could be meant. Give the whole name."))
    fights.start(found[0], campaign_thread, author.name)


def resolve(author: Author, order: Order) -> None:
    """With no fight, it rolls the checks that are still awaited."""
    if not author.round and (awaited := checks.awaited_in(author.campaign_thread)):
        for entry in checks.roll_for_the_rest(author.work, awaited, author.name):
            author.tell(entry)
    else:
        fights.resolve_now(_round(author).encounter)


def approve(author: Author, order: Order) -> None:
    round_ = _round(author)
    if not reviews.approve(round_, author.name):
        author.refuse(
            order.typed, gettext("A sheet has changed, and the report with it. Look at it again first.")
        )


def pause(author: Author, order: Order) -> None:
    if encounter := author.campaign_thread.running_fight:
        fights.pause(encounter)
    else:
        fights.set_holiday(author.campaign, True)
        author.answer(author.words.say("The campaign is on holiday: deadlines and nights stand still."))


def resume(author: Author, order: Order) -> None:
    encounter = author.campaign_thread.running_fight
    if encounter and encounter.paused:
        fights.resume(encounter)
    elif author.campaign.on_holiday:
        fights.set_holiday(author.campaign, False)
        author.answer(author.words.say("The holiday is over: deadlines and nights run again."))
    else:
        raise NotAllowed(gettext("Nothing is paused."))


def call_for_a_check(author: Author, order: Order) -> None:
    author.tell(checks.call(author.campaign_thread, order, author.name))


def end(author: Author, order: Order) -> None:
    """Ends the fight in progress or, if there is none, closes the one that has ended."""
    campaign_thread = author.campaign_thread
    if encounter := campaign_thread.running_fight:
        fights.stop(encounter, author.name)
    elif encounter := campaign_thread.fights.filter(status=Encounter.Status.ENDED).first():
        fights.close(encounter, author.name)
    else:
        raise NotAllowed(gettext("No fight is in progress in this thread."))


def _round(author: Author) -> Round:
    if round_ := author.round:
        return round_
    raise NotAllowed(gettext("No fight is in progress in this thread."))
