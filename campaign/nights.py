"""The night: once per character and story day, however often it is interrupted or asked for."""

import logging
from collections.abc import Callable, Collection

from django.db import OperationalError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from campaign import log, undo
from campaign.errors import NotAllowed
from campaign.locking import require_lock
from campaign.models import Activity, Character, Clock, DowntimeDay, Entry, Night
from queries.saving import save_all
from rulesets import engine
from rulesets.dice import Dice, RandomDice
from rulesets.downtime.events import OccupationDone
from rulesets.sheets import HouseRules

logger = logging.getLogger(__name__)

BATCH = 200


def sleepers(clock: Clock, frozen: Collection[int] = ()) -> QuerySet[Character]:
    """`frozen` are the ids of those in a fight, for whom time stands still."""
    on_clock = Q(clock=clock) | Q(clock=None) if clock.is_main else Q(clock=clock)
    present = Q(away_until=None) | Q(away_until__lte=timezone.now())
    living = clock.campaign.characters.filter(on_clock, present, extra=False, retired=False)
    return living.exclude(state=Character.State.DEAD).exclude(pk__in=frozen).order_by("pk")


class OwedNights:
    """Plays what is left of a clock's nights, in batches that each take a transaction of their own."""

    def __init__(self, clock: Clock, dice: Dice | None = None) -> None:
        self._clock, self._dice = clock, dice
        self._night_id = self._last_sleeper = 0

    def play_batch(self, frozen: Collection[int], at_dawn: Callable[[list[Night]], None]) -> bool:
        """False once none is owed. `at_dawn` runs once, as the last night ends."""
        clock = self._clock
        require_lock(clock.campaign)
        clock.refresh_from_db(fields=["day", "nights_owed", "asked_by", "pace", "next_night_on"])
        if not clock.nights_owed:
            return False
        night, _ = clock.nights.get_or_create(
            day=clock.day, status=Night.Status.FALLING, defaults={"author": clock.asked_by}
        )
        if night.pk != self._night_id:
            self._night_id, self._last_sleeper = night.pk, 0
        if batch := list(sleepers(clock, frozen).filter(pk__gt=self._last_sleeper)[:BATCH]):
            _play_batch(night, batch, self._dice)
            self._last_sleeper = batch[-1].pk
        else:
            _end(night, at_dawn)
        return bool(clock.nights_owed)


def _play_batch(night: Night, batch: list[Character], dice: Dice | None) -> None:
    """Together, which is quick. If that fails, one by one, so that nobody holds up another."""
    done = set(night.days.filter(character__in=batch).values_list("character", flat=True))
    left = [character for character in batch if character.pk not in done]
    if _try_night(night, left, dice) is None:
        return
    for character in left:
        character.refresh_from_db()
        if error := _try_night(night, [character], dice):
            place = (character.campaign_id, character.pk)
            logger.error("campaign %s: the night of character %s failed", *place, exc_info=error)
            character.refresh_from_db()
            _spend([_day_of(night, character, failed=True)])


def _try_night(night: Night, characters: list[Character], dice: Dice | None) -> Exception | None:
    rules, days = night.clock.campaign.rules, [_day_of(night, each) for each in characters]
    try:
        with transaction.atomic():
            drafts = [_sleep(night, each, rules, dice or RandomDice()) for each in characters]
            log.save(list(filter(None, drafts)))
            for day, draft in zip(days, drafts, strict=True):
                day.entry = draft.entry if draft else None
            _spend(days)
    except OperationalError:  # The database's own trouble: the whole batch is tried again.
        raise
    except Exception as error:
        return error
    return None


def _day_of(night: Night, character: Character, *, failed: bool = False) -> DowntimeDay:
    return DowntimeDay(
        night=night,
        character=character,
        activity=character.todays_activity,
        said_by=character.activity_said_by,
        days_left=character.activity_days,
        failed=failed,
    )


def _sleep(night: Night, character: Character, rules: HouseRules, dice: Dice) -> log.Draft | None:
    campaign, sleeper = night.clock.campaign, character.entrant()
    active = character.activity == Activity.ACTIVE
    currency = campaign.lists.currency if character.undertaken else ""
    outcome = engine.spend_night(campaign.game, rules, sleeper, dice, active=active, currency=currency)
    sheet = campaign.game.sheet_of(outcome.fight.fighters[character.key])
    if not outcome.events and sheet == sleeper.sheet:
        return None
    # With nothing to tell, the entry only notes what has counted down, or may be tried again.
    return log.draft(
        campaign,
        Entry.Kind.OCCUPATION
        if any(isinstance(each, OccupationDone) for each in outcome.events)
        else Entry.Kind.NIGHT,
        outcome.events,
        {character: sheet},
        day=night.day,
        secret=not outcome.events,
    )


def _spend(days: list[DowntimeDay]) -> None:
    DowntimeDay.objects.bulk_create(days)
    counting = {day.character: day.days_left for day in days if day.days_left is not None}
    for character, days_left in counting.items():
        character.activity_days = days_left - 1
        if days_left <= 1:
            character.activity, character.activity_days = character.activity_after, None
            character.activity_said_by = ""
    save_all(counting, ["activity", "activity_days", "activity_said_by"])


def _end(night: Night, at_dawn: Callable[[list[Night]], None]) -> None:
    clock = night.clock
    night.status = Night.Status.OVER
    night.save(update_fields=["status"])
    clock.day, clock.nights_owed = night.day + 1, clock.nights_owed - 1
    if not clock.nights_owed:
        clock.asked_by = ""
        untold = clock.nights.filter(status=Night.Status.OVER, told=False).order_by("day")
        at_dawn(list(untold))
        untold.update(told=True)
    clock.save(update_fields=["day", "nights_owed", "asked_by"])


def undo_night(night: Night, *, author: str, reason: str = "") -> Entry:
    """Raises NotAllowed."""
    clock = night.clock
    require_lock(clock.campaign)
    clock.refresh_from_db(fields=["day", "nights_owed", "pace", "next_night_on"])
    night.refresh_from_db(fields=["status"])
    if night.status != Night.Status.OVER or night.day != clock.day - 1 or clock.nights_owed:
        raise NotAllowed(gettext("Only the latest night can be undone, once it is over."))
    clock.day = night.day
    clock.save(update_fields=["day"])
    entries = Entry.objects.filter(downtime_day__night=night)
    entry = undo.undo(clock.campaign, entries, author=author, reason=reason)
    for day in night.days.exclude(days_left=None).select_related("character"):
        _give_day_back(day)
    night.status, night.undone_by = Night.Status.UNDONE, entry
    night.save(update_fields=["status", "undone_by"])
    return entry


def _give_day_back(day: DowntimeDay) -> None:
    """Unless another choice has been made since."""
    character = day.character
    ran_out = day.days_left == 1 and character.activity_days is None and not character.activity_said_by
    runs_on = character.activity == day.activity and character.activity_days == (day.days_left or 0) - 1
    if ran_out or runs_on:
        character.activity, character.activity_days = day.activity, day.days_left
        character.activity_said_by = day.said_by
        character.save(update_fields=["activity", "activity_days", "activity_said_by"])
