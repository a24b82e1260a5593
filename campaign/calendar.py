"""When nights fall: by the clock's pace, or at the GM's word. `campaign.nights` then plays them."""

from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext

from campaign.errors import NotAllowed
from campaign.locking import locked, require_lock
from campaign.models import Activity, Campaign, Character, Clock
from campaign.nights import sleepers
from rulesets import storage
from rulesets.forecast import can_worsen
from rulesets.text.spelling import fold

MOST_NIGHTS_AT_ONCE = 60


def due_clocks() -> list[int]:
    due = Q(next_night_at__lte=timezone.now()) | Q(nights_owed__gt=0)
    return list(Clock.objects.filter(due).values_list("pk", flat=True))


def let_night_fall(clock: Clock, frozen: Collection[int]) -> None:
    """Owes one night if its hour has come, however many have gone by."""
    _reload(clock)
    if clock.next_night_on is None or clock.next_night_at is None or clock.next_night_at > timezone.now():
        return
    missed = (clock.latest_nightfall_on - clock.next_night_on).days // clock.pace
    clock.next_night_on += timedelta(days=(missed + 1) * clock.pace)
    clock.awaits_consent = not clock.risk_accepted and bool(at_risk(clock, frozen, limit=1))
    if not clock.awaits_consent:
        clock.nights_owed += 1
        # Nobody needs asking about nights that would change nothing.
        if sleepers(clock, frozen).filter(Q(state=Character.State.WOUNDED) | ~Q(undertaken="")).exists():
            clock.nights_missed += missed
    clock.save()


def at_risk(clock: Clock, frozen: Collection[int], limit: int = 10) -> list[Character]:
    """Those whom the coming night can make worse."""
    game, rules, found = clock.campaign.game, clock.campaign.rules, []
    for character in sleepers(clock, frozen).filter(state=Character.State.WOUNDED).iterator():
        with suppress(*storage.UNREADABLE):  # The night itself reports a sheet that does not read.
            if can_worsen(game, rules, character.sheet, active=character.todays_activity == Activity.ACTIVE):
                found.append(character)
        if len(found) == limit:
            break
    return found


def ask_for_nights(clock: Clock, count: int, author: str, from_day: int | None = None) -> bool:
    """`from_day` is the day that the GM saw: False if it is no longer the one, as after a second click."""
    if not 1 <= count <= MOST_NIGHTS_AT_ONCE:
        raise NotAllowed(gettext("Ask for 1 to %(limit)d nights at a time.") % {"limit": MOST_NIGHTS_AT_ONCE})
    with locked(clock.campaign):
        _reload(clock)
        if from_day is not None and from_day != clock.day + clock.nights_owed:
            return False
        clock.nights_owed, clock.asked_by = clock.nights_owed + count, author[:200]
        clock.save()
        return True


def answer_on_risk(clock: Clock, *, accepted: bool, author: str) -> None:
    """Yes lets the night that was held fall. No leaves nights to the GM's word."""
    with locked(clock.campaign):
        _reload(clock)
        if not clock.awaits_consent:
            return
        clock.awaits_consent, clock.risk_accepted = False, accepted
        if accepted:
            clock.nights_owed, clock.asked_by = clock.nights_owed + 1, author[:200]
        else:
            clock.pace = 0
        clock.save()


def answer_on_missed(clock: Clock, *, play: bool, author: str) -> None:
    with locked(clock.campaign):
        _reload(clock)
        if play and clock.nights_missed:
            clock.nights_owed += min(clock.nights_missed, MOST_NIGHTS_AT_ONCE)
            clock.asked_by = author[:200]
        clock.nights_missed = 0
        clock.save()


def clock_named(campaign: Campaign, name: str, day: int | None = None, *, pace: int = 0) -> Clock:
    """A new one starts at `day`, or else where the campaign's stands. Raises NotAllowed."""
    require_lock(campaign)
    clock = next((each for each in campaign.clocks.all() if fold(each.name) == fold(name)), None)
    if clock is None:
        return campaign.clocks.create(name=name, day=day or campaign.main_clock.day, pace=pace)
    if day not in (None, clock.day):
        raise NotAllowed(
            gettext("This clock is already at day %(day)d. Only nights move it.") % {"day": clock.day}
        )
    return clock


def set_pace(clock: Clock, pace: int) -> None:
    with locked(clock.campaign):
        _reload(clock)
        if pace != clock.pace:
            clock.next_night_on = None
        clock.pace, clock.awaits_consent = pace, clock.awaits_consent and bool(pace)
        clock.save()


def bring_night_back(clock: Clock) -> None:
    """After the system's clock was ahead. The nights that it skipped were not missed."""
    with locked(clock.campaign):
        _reload(clock)
        planned = clock.next_night_on
        clock.save()  # Saving brings a date that is too far forward.
        if planned and clock.next_night_on and clock.next_night_on < planned:
            skipped = -((clock.next_night_on - planned).days // clock.pace)
            clock.nights_missed = max(clock.nights_missed - skipped, 0)
            clock.save()


def _reload(clock: Clock) -> None:
    require_lock(campaign := clock.campaign)
    clock.refresh_from_db()
    clock.campaign = campaign
