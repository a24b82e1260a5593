"""What days are spent on: a player's own words, or one of the GM's activities."""

from rulesets import rulings
from rulesets.downtime import dealings, events, experience, inventory
from rulesets.downtime.lots import Lot, money
from rulesets.downtime.records import Lists, Occupation, Undertaking
from rulesets.fight import F, R
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order, Ruling
from rulesets.phrases import Mistake
from rulesets.play import Play


def plan(play: Play[F, R], order: Order, lists: Lists) -> None:
    """`!repos`, `!actif` and `!activité`. With no words of its own, it only ends what was under way."""
    fighter = play.fighters[order.actor or ""]
    former, planned = fighter.sheet.undertaking, _undertaking(play, order, lists)
    if former and former.occupation and planned and planned.occupation == former.occupation:
        planned = former
    elif former and former.occupation:
        play.tell(events.OccupationLeft(fighter.person, former.what))
    _set(fighter, planned)
    if planned:
        play.tell(events.DaysPlanned.of(fighter.person, planned))


def _undertaking(play: Play[F, R], order: Order, lists: Lists) -> Undertaking | None:
    if occupation := next((each for each in lists.activities if each.name == order.thing), None):
        item = occupation.item and inventory.described(play.game, play.rules, lists, occupation.item)
        return Undertaking(
            what=occupation.name,
            active=not occupation.restful,
            days_left=occupation.days,
            occupation=occupation,
            reward=item or None,
        )
    if order.text:
        return Undertaking(what=order.text, active=order.verb == Verb.ACTIVE, days_left=order.number)
    return None


def end_day(play: Play[F, R], fighter: F, currency: str) -> None:
    """An occupation waits for someone who is in no state to work."""
    undertaking = fighter.sheet.undertaking
    if not undertaking or not undertaking.days_left or (undertaking.occupation and not fighter.standing):
        return
    if undertaking.days_left > 1:
        _set(fighter, undertaking.model_copy(update={"days_left": undertaking.days_left - 1}))
        return
    _set(fighter, None)
    if occupation := undertaking.occupation:
        play.tell(events.OccupationDone(fighter.person, occupation.name))
        if rulings.passes(play, fighter, Ruling(difficulty=occupation.difficulty, skill=occupation.skill)):
            _reward(play, fighter, undertaking, occupation, currency)


def _reward(play: Play[F, R], fighter: F, done: Undertaking, occupation: Occupation, currency: str) -> None:
    parcels: list[dealings.Parcel] = [(Lot(done.reward.name), [done.reward])] if done.reward else []
    parcels += [(money(occupation.money, currency), ())] * bool(occupation.money)
    try:
        if lots := tuple(dealings.receive(play, fighter, parcel) for parcel in parcels):
            play.tell(events.ItemsMoved(None, fighter.person, lots))
        if occupation.xp:
            experience.gain(play, fighter, occupation.xp)
        is_whole = not occupation.improves or experience.improve(play, fighter, f"{occupation.improves} +1")
    except Mistake:  # A full sheet must not cost its owner the night.
        is_whole = False
    if not is_whole:
        play.tell(events.SheetLeftToTheGm())


def _set(fighter: F, undertaking: Undertaking | None) -> None:
    fighter.sheet = fighter.sheet.model_copy(update={"undertaking": undertaking})
