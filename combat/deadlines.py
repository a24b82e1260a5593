"""A round's clock: the grace period, the reminder, the deadline, and what stops them."""

from datetime import UTC, datetime, timedelta
from enum import Enum, auto

from django.utils import timezone

from campaign.locking import require_lock
from campaign.models import Character
from combat.models import Encounter, Round, Submission
from combat.orders import docket_of, still_awaited, submissions_of
from combat.state import current_fight
from rulesets.orders.keys import Verb

# Rounds that nobody can act in play themselves, but not for ever.
MOST_UNATTENDED_ROUNDS = 10
LONGEST_NOTICE = timedelta(days=2)
# A deadline noticed later than this was slept through, by the site or by the forum.
OUTAGE = timedelta(hours=1)
LEAVING = frozenset({Verb.YIELD, Verb.FLEE})

TIMES = ["ready_at", "deadline_at", "time_left", "reminded", "extended", "forced_at", "wake_at"]


class Due(Enum):
    PLAY = auto()
    REMINDER = auto()
    DEADLINE = auto()


def schedule(round_: Round) -> None:
    """Sets an open round's times from how things stand, and saves them. Every unit of work ends with it."""
    if round_.status == Round.Status.OPEN:
        set_times(round_)
        round_.save(update_fields=TIMES)


def set_times(round_: Round) -> None:
    """Of an open round that is about to be saved."""
    require_lock(round_.encounter.campaign)
    encounter, awaited = round_.encounter, still_awaited(round_)
    returns = [who.away_until for who in awaited_characters(round_, awaited) if who.away and who.away_until]
    _time_deadline(round_, stopped=bool(returns or encounter.paused or encounter.campaign.on_holiday))
    if awaited:  # Whoever gives up does not wait for a deadline that may never come.
        endless = not (round_.deadline_at or encounter.campaign.on_holiday)
        ready = endless and encounter.paused != Encounter.Pause.GM and is_conceded(round_)
    else:
        ready = not (encounter.paused or _runs_unattended(round_))
    _time_grace(round_, ready=ready)
    waiting = [_reminder_time(round_), round_.deadline_at] if awaited else []
    round_.wake_at = min(filter(None, [round_.forced_at, round_.ready_at, *waiting, *returns]), default=None)


def what_is_due(round_: Round, known_until: datetime) -> Due | None:
    """`known_until` is the time up to which every post has been read: nobody is late beyond it."""
    now = timezone.now()
    if round_.forced_at or round_.ready_at:
        return Due.PLAY if min(filter(None, [round_.forced_at, round_.ready_at])) <= known_until else None
    if round_.deadline_at is None or not still_awaited(round_):
        return None
    if (reminder := _reminder_time(round_)) and reminder <= known_until:
        if now - reminder > OUTAGE:
            give_notice(round_)
        return Due.REMINDER
    if round_.deadline_at > known_until:
        return None
    if now - round_.deadline_at > OUTAGE and not round_.extended:
        round_.extended = True
        give_notice(round_)
        return None
    return Due.DEADLINE


def give_notice(round_: Round) -> None:
    """Leaves the players at least the time that a reminder gives."""
    put_off(round_, timezone.now() + _notice(round_.encounter))


def put_off(round_: Round, until: datetime) -> None:
    if round_.deadline_at:
        round_.deadline_at = max(round_.deadline_at, _on_the_hour(until, round_.encounter))


def restart(round_: Round) -> None:
    """Gives the round its full time again, as when the GM changes the fight's deadline."""
    round_.deadline_at = round_.time_left = None
    round_.reminded = round_.extended = False
    schedule(round_)


def bring_back(round_: Round) -> bool:
    """After the system's clock was ahead. True if the deadline has changed."""
    now, before = timezone.now(), round_.deadline_at
    round_.ready_at, round_.forced_at = None, round_.forced_at and min(round_.forced_at, now)
    if before and before > now + period(round_.encounter) + timedelta(days=1):
        restart(round_)
    else:
        schedule(round_)
    return round_.deadline_at != before


def period(encounter: Encounter) -> timedelta:
    return timedelta(days=encounter.deadline_days or 0)


def awaited_characters(round_: Round, awaited: dict[str, int]) -> list[Character]:
    cast = round_.encounter.cast() if awaited else []
    return [each.character for each in cast if each.character.key in awaited]


def a_side_is_silent(round_: Round) -> bool:
    """Whether, on some side, players are awaited, and none has posted or left a tactic."""
    fighters, docket, awaited = current_fight(round_).fighters, docket_of(round_), still_awaited(round_)
    silent = {fighters[key].side for key in awaited if not fighters[key].npc}
    heard = {each.side for each in fighters.values() if not each.npc and docket.has_spoken(each.id)}
    if silent - heard and not _runs_unattended(round_):
        heard |= {
            fighters[each.key].side for each in awaited_characters(round_, awaited) if each.fallback_tactic
        }
    if silent - heard and round_.turn:
        unheard = {*awaited, *_silent_since_last_turn(round_, len(fighters))}
        heard |= {
            each.side
            for each in fighters.values()
            if each.standing and not (each.npc or each.tactic or each.id in unheard)
        }
    return bool(silent - heard)


def _silent_since_last_turn(round_: Round, most: int) -> set[str]:
    """Post by post, a side is silent once all its players have let their turn go by."""
    silent, who = set[str](), _whose_turn(round_)
    for earlier in round_.encounter.rounds.filter(status=Round.Status.RESOLVED).order_by("-pk")[:most]:
        if _whose_turn(earlier) in (None, who):
            break
        silent.update(earlier.silent)
    return silent


def _whose_turn(round_: Round) -> str | None:
    turn = round_.game.turn(round_.start)
    return turn.who.id if turn else None


def end_silence(round_: Round) -> None:
    """Lifts the pause once the silent side has been heard."""
    encounter = round_.encounter
    if encounter.paused == Encounter.Pause.SILENCE and not a_side_is_silent(round_):
        encounter.paused = ""
        encounter.save(update_fields=["paused"])


def is_conceded(round_: Round) -> bool:
    """Whether all who face the awaited side are leaving the fight."""
    fighters, orders = current_fight(round_).fighters, docket_of(round_).orders
    awaited = {fighters[key].side for key in still_awaited(round_)}
    verbs = [
        {order.verb for order in orders.get(key, ())}
        for key, fighter in fighters.items()
        if fighter.standing and fighter.side not in awaited
    ]
    return bool(awaited and verbs) and all(own and own <= LEAVING for own in verbs)


def _time_grace(round_: Round, *, ready: bool) -> None:
    if not ready:
        round_.ready_at = None
    elif round_.ready_at is None:
        # A turn that nobody has posted for has no typo to wait for.
        at_once = bool(round_.turn) and not submissions_of(round_)
        grace = 0 if at_once else round_.encounter.campaign.grace_seconds
        round_.ready_at = timezone.now() + timedelta(seconds=grace)


def _time_deadline(round_: Round, *, stopped: bool) -> None:
    encounter, now = round_.encounter, timezone.now()
    if not encounter.deadline_days:
        round_.deadline_at = round_.time_left = None
    elif stopped and round_.deadline_at:
        round_.time_left, round_.deadline_at = round_.deadline_at - now, None
    elif not stopped and not round_.deadline_at:
        # What was left ended on the hour, so it goes to the nearest one: a short stop then adds nothing.
        left = period(encounter) if round_.time_left is None else round_.time_left - timedelta(minutes=30)
        until = now + max(left, _notice(encounter))
        round_.deadline_at, round_.time_left = _on_the_hour(until, encounter), None


def _reminder_time(round_: Round) -> datetime | None:
    if round_.reminded or not round_.deadline_at:
        return None
    return round_.deadline_at - _notice(round_.encounter)


def _notice(encounter: Encounter) -> timedelta:
    return min(LONGEST_NOTICE, period(encounter) / 3)


def _on_the_hour(moment: datetime, encounter: Encounter) -> datetime:
    local = moment.astimezone(encounter.campaign.zone)
    past = timedelta(minutes=local.minute, seconds=local.second, microseconds=local.microsecond)
    return moment.astimezone(UTC) + (-past % timedelta(hours=1))


def _runs_unattended(round_: Round) -> bool:
    since = round_.number - MOST_UNATTENDED_ROUNDS
    if since <= 0 or submissions_of(round_):
        return False
    return not Submission.objects.filter(round__encounter=round_.encounter, round__number__gte=since).exists()
