"""Once the system's clock is set back, the times stored before lie in the future, and nothing comes due."""

import logging
from datetime import datetime, timedelta

from django.db.models import Model
from django.utils import timezone

from campaign import calendar
from campaign.models import Clock
from combat import deadlines
from combat.models import Encounter, Round
from forumsync import leases
from forumsync.models import Forum, Host, OutgoingPost, PostVersion, Rehearsal, Section, Thread
from forumsync.rehearsal.lifecycle import PATIENCE
from referee.failures import guarded
from referee.models import Account, CampaignThread, Failure
from referee.unit_of_work import thread_work

logger = logging.getLogger(__name__)

# Two machines' clocks may differ by that much, and waiting it out does no harm.
TOLERANCE = timedelta(minutes=1)

# Waits, and times of what has happened. A thread's last read comes last: it shows that this is left to do.
_NOW_AT_THE_LATEST: dict[type[Model], tuple[str, ...]] = {
    Host: ("next_request_at", "retry_after", "asked_at", "answered_at"),
    Forum: ("next_send_at", "queued_until"),
    OutgoingPost: ("next_try_at", "queued_at", "sent_at"),
    PostVersion: ("seen_at",),
    Encounter: ("started_at", "ended_at"),
    Round: ("opened_at",),
    Account: ("answered_since",),
    Failure: ("retry_at",),
    Rehearsal: ("next_try_at", "started_at"),
    Section: ("next_read_at", "last_read_at"),
    Thread: ("next_read_at", "full_read_at", "watched_until", "rechecked_at", "last_read_at"),
}
# A lease is shortened, and not freed: its holder may be in the middle of a request.
_LEASES: dict[type[Model], tuple[str, ...]] = {
    Forum: ("sending_until", "logging_in_until"),
    Rehearsal: ("working_until",),
    Section: ("reading_until",),
    Thread: ("reading_until",),
}


def was_set_back(previous_tick: datetime | None) -> bool:
    limit = timezone.now() + TOLERANCE
    ticked_ahead = previous_tick is not None and previous_tick > limit
    return ticked_ahead or Thread.objects.filter(last_read_at__gt=limit).exists()


def bring_times_back() -> None:
    logger.warning("The system's clock was set back: waits that it made too long are shortened")
    now = timezone.now()
    _cap(_LEASES, now + leases.DURATION)
    _cap({Rehearsal: ("ends_at",)}, now + PATIENCE)
    for clock in Clock.objects.exclude(next_night_on=None).select_related("campaign"):
        with guarded("clock", clock.pk):
            calendar.bring_night_back(clock)
    open_rounds = Round.objects.filter(status=Round.Status.OPEN)
    for campaign_thread in CampaignThread.objects.filter(fight_threads__encounter__rounds__in=open_rounds):
        with guarded("thread", campaign_thread.thread_id), thread_work(campaign_thread) as work:
            round_ = work.round_in(campaign_thread)
            if round_ and not round_.frozen and deadlines.bring_back(round_):
                work.announce_deadline(round_)
    _cap(_NOW_AT_THE_LATEST, now)


def _cap(columns: dict[type[Model], tuple[str, ...]], latest: datetime) -> None:
    for model, names in columns.items():
        for name in names:
            model._default_manager.filter(**{f"{name}__gt": latest}).update(**{name: latest})
