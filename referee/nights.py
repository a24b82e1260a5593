"""Nights from their hour to their digest, and what the GM decides between fights."""

from collections.abc import Iterator
from functools import partial

from django.utils.translation import gettext

from campaign import calendar, downtime, nights
from campaign.errors import NotAllowed
from campaign.models import Activity, Character, Clock, Night
from combat.state import characters_in_a_fight
from forumsync.messages import Block
from referee import posting
from referee.models import Notice
from referee.unit_of_work import UnitOfWork, background_work, unit_of_work
from referee.words import digests
from rulesets import storage
from rulesets.conditions import Condition
from rulesets.dice import Dice
from rulesets.forecast import night_preview
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order, Ruling
from rulesets.play import Request


def run_clock(clock: Clock, dice: Dice | None = None) -> None:
    """Plays the nights that are due or were asked for. Safe to call twice, late or at once."""
    with background_work(clock.campaign):
        calendar.let_night_fall(clock, characters_in_a_fight(clock.campaign_id))
    owed, goes_on = nights.OwedNights(clock, dice), clock.nights_owed > 0
    while goes_on:
        with background_work(clock.campaign) as work:
            goes_on = owed.play_batch(characters_in_a_fight(clock.campaign_id), partial(_post_digest, work))


def preview(clock: Clock, language: str, *, secrets: bool = True) -> Iterator[str]:
    """Who will test in the coming night, and the odds. No die is rolled."""
    campaign = clock.campaign
    rules, voice = campaign.rules, campaign.voice(language)
    sleepers = nights.sleepers(clock, characters_in_a_fight(campaign.pk)).exclude(state=Character.State.WELL)
    for character in (each for each in sleepers.iterator() if secrets or not each.hidden):
        active = character.todays_activity == Activity.ACTIVE
        try:
            odds = night_preview(campaign.game, rules, character.sheet, active, character.person)
        except storage.UNREADABLE:
            yield gettext("The sheet of %(name)s cannot be read.") % {"name": character.name}
        else:
            yield from [voice(odds)] if odds else []


def _post_digest(work: UnitOfWork, played: list[Night]) -> None:
    clock, day = played[0].clock, played[-1].day
    if (campaign_thread := posting.night_thread(clock.campaign, clock)) and (
        message := digests.digest(played)
    ):
        key = f"night:{clock.name}:{day}:{clock.nights.filter(day=day).count()}"
        work.post(campaign_thread, message, nights=played, key=key)


def undo_night(night: Night, *, author: str, reason: str = "") -> None:
    campaign = night.clock.campaign
    with unit_of_work(campaign) as work:
        entry = nights.undo_night(night, author=author, reason=reason)
        for report in night.reports.select_related("post__thread__campaign_thread"):
            # A digest of several nights still has the others to tell.
            if report.nights.count() == 1 and posting.withdraw([report]):
                continue
            words = work.words
            title = words.say("Correction · {name}", name=digests.heading(words, [night]))
            line = words.say("The GM has undone this night: its rolls no longer count.")
            message = words.framed(words.heading(title), Block((line, *words.narration(reason))))
            work.post(report.post.thread.campaign_thread, message, [entry])


def decide_fate(character: Character, *, dies: bool, author: str) -> None:
    """The GM's word on someone who is dying."""
    campaign = character.campaign
    with unit_of_work(campaign) as work:
        character.refresh_from_db(fields=Character.SHEET_FIELDS)
        if character.state != Character.State.DYING:
            raise NotAllowed(gettext("%(name)s is not dying.") % {"name": character.name})
        verb, condition = (Verb.IMPOSE, Condition.DEAD) if dies else (Verb.LIFT, Condition.DYING)
        entry = downtime.direct(campaign, Order(verb, target=character.key, option=condition), author)
        work.post_entry(posting.night_thread(campaign), entry)


def rule(notice: Notice, ruling: Ruling, author: str) -> None:
    """Settles an action, or a use of an object or a power, or of experience, that waits for the GM."""
    campaign = notice.campaign
    with unit_of_work(campaign) as work:
        if not campaign.notices.filter(pk=notice.pk, kind__in=Notice.AWAITING, settled=False).update(
            settled=True
        ):
            raise NotAllowed(gettext("This has already been settled."))
        given = Order(Verb.RULE, target=notice.order.actor, ruling=ruling)
        carry_out = downtime.deal if notice.kind == Notice.Kind.SPENDING else downtime.tend
        entry = carry_out(campaign, notice.order, author, [given])
        if isinstance(entry, Request):
            raise NotAllowed(gettext("This needs more than one ruling. Change the sheets instead."))
        work.post_entry(posting.thread_answering(notice), entry)
