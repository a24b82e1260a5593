"""What a GM does to a fight, from the admin or from the thread. Each raises NotAllowed, with the reason."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.utils import timezone
from django.utils.translation import gettext

from campaign.errors import NotAllowed
from campaign.models import Campaign, Character, Entry
from combat import deadlines, ending, retakes, review, starting
from combat.models import Encounter, Participant, Round
from referee import loot, posting, progress
from referee.models import CampaignThread, FightThread, ProcessedPost
from referee.unit_of_work import UnitOfWork, unit_of_work
from referee.words import reports
from referee.words.awaited import call


@contextmanager
def working_on(encounter: Encounter) -> Iterator[UnitOfWork]:
    """A unit of work, with the fight as it is now."""
    with unit_of_work(encounter.campaign) as work:
        encounter.refresh_from_db()
        encounter.campaign = work.campaign
        yield work


def start(encounter: Encounter, campaign_thread: CampaignThread, author: str) -> None:
    with working_on(encounter) as work:
        if campaign_thread.campaign_id != encounter.campaign_id:
            raise NotAllowed(gettext("%(name)s belongs to another campaign.") % {"name": campaign_thread})
        require_free(campaign_thread, but_for=encounter)
        opening = starting.start(encounter, author, without_consequence=campaign_thread.without_consequence)
        FightThread.objects.update_or_create(encounter=encounter, defaults={"table": campaign_thread})
        progress.report(work, opening, encounter.current_round)


def join(encounter: Encounter, newcomers: Sequence[Participant], author: str) -> None:
    """Call it in the transaction that saved them, so that a refusal takes them out again."""
    with working_on(encounter) as work:
        entry = starting.join(encounter, newcomers, author)
        work.post(posting.thread_of(encounter), reports.arrivals(current_round(encounter), entry), [entry])


def pause(encounter: Encounter) -> None:
    _set_pause(encounter, Encounter.Pause.GM)


def resume(encounter: Encounter) -> None:
    _set_pause(encounter, "")


def set_deadline(encounter: Encounter, days: int | None) -> None:
    """The round under way gets that long from now."""
    with working_on(encounter) as work:
        encounter.deadline_days = days
        encounter.save(update_fields=["deadline_days"])
        if round_ := encounter.current_round:
            before = round_.deadline_at
            deadlines.restart(round_)
            if round_.deadline_at != before and not round_.frozen:
                work.announce_deadline(round_)


def resolve_now(encounter: Encounter, seen: Round | None = None, *, hold: bool = False) -> None:
    """A worker plays the round once it has read the thread. `seen` guards against a second click."""
    with working_on(encounter):
        round_ = current_round(encounter, seen)
        if round_.frozen:
            raise NotAllowed(gettext("This round is already played, and waits for the GM."))
        if hold:
            review.hold(round_)
        round_.forced_at = round_.forced_at or timezone.now()
        if encounter.paused == Encounter.Pause.SILENCE:
            encounter.paused = ""
            encounter.save(update_fields=["paused"])
        # The round is about to be played, so the deadline that this may start is not announced.
        deadlines.schedule(round_)


def undo(
    encounter: Encounter, entry: Entry, *, author: str, reason: str = "", keep_orders: bool = False
) -> None:
    """`entry` is `combat.retakes.undoable` as the GM saw it."""
    with working_on(encounter) as work:
        campaign_thread = posting.thread_of(encounter)
        require_free(campaign_thread, but_for=encounter)
        undone = retakes.undo(encounter, entry, author=author, reason=reason, keep_orders=keep_orders)
        # The round that had taken these posts is gone, and an edit must find the new one.
        ProcessedPost.objects.filter(
            round=None,
            version__post__thread=campaign_thread.thread,
            version__post__remote_id__in=undone.reopened.submissions.values("source"),
        ).update(round=undone.reopened)
        loot.note(encounter)
        unseen = posting.withdraw(entry.reports.select_related("post"))
        words, number = work.words, undone.reopened.label
        if entry.kind == Entry.Kind.FIGHT_STOPPED:
            cause = words.say("The GM takes the fight up again.")
        elif unseen:
            cause = words.say("The GM has round {number} played again, with new dice.", number=number)
        else:
            cause = words.say(
                "The GM has undone round {number}: its report no longer counts, and the dice will be new.",
                number=number,
            )
        message = reports.correction(undone.reopened, cause, reason)
        work.post(campaign_thread, message, [undone.correction], opens=undone.reopened)


def stop(encounter: Encounter, author: str) -> None:
    with working_on(encounter) as work:
        entry = ending.stop(encounter, author)
        line = work.words.say("The GM ends the fight.")
        work.post(posting.thread_of(encounter), reports.bulletin(encounter, line), [entry])
        progress.warn_of_danger(encounter)
        loot.note(encounter)


def close(encounter: Encounter, author: str = "") -> None:
    with working_on(encounter) as work:
        entry = ending.close(encounter, author)
        campaign_thread = posting.ooc_thread(posting.thread_of(encounter))
        work.post(campaign_thread, reports.closing(encounter), [entry], key=f"{encounter.seal}:closed")


def close_if_due(encounter: Encounter) -> None:
    with working_on(encounter):
        if encounter.pk in ending.due_to_close():
            close(encounter)


def set_holiday(campaign: Campaign, on_holiday: bool) -> None:
    with unit_of_work(campaign):
        campaign.on_holiday = on_holiday
        campaign.save(update_fields=["on_holiday"])


def end_absence(character: Character) -> None:
    with unit_of_work(character.campaign):
        Character.objects.filter(pk=character.pk).update(away_until=None)


def current_round(encounter: Encounter, seen: Round | None = None) -> Round:
    round_ = encounter.current_round
    if round_ is None:
        raise NotAllowed(gettext("This fight is not in progress."))
    if seen is not None and seen != round_:
        raise NotAllowed(gettext("The fight has moved on since. Look at it again."))
    return round_


def require_free(campaign_thread: CampaignThread, but_for: Encounter | None = None) -> None:
    if not campaign_thread.followed:
        raise NotAllowed(
            gettext("The thread “%(name)s” is not followed: follow it first.") % {"name": campaign_thread}
        )
    if (running := campaign_thread.running_fight) and running != but_for:
        raise NotAllowed(
            gettext("“%(name)s” is being fought in this thread: end it first.") % {"name": running}
        )


def _set_pause(encounter: Encounter, why: str) -> None:
    with working_on(encounter) as work:
        round_ = current_round(encounter)
        if bool(encounter.paused) == bool(why) and encounter.paused != Encounter.Pause.SILENCE:
            return
        encounter.paused = why
        encounter.save(update_fields=["paused"])
        deadlines.schedule(round_)  # Now, since the bulletin gives the deadline.
        words = work.words
        if why:
            lines = [words.say("The GM pauses the fight.")]
        else:
            forum = posting.ooc_thread(posting.thread_of(encounter)).thread.forum
            lines = [words.say("The fight goes on."), call(words, round_, forum)]
        work.post_bulletin(encounter, *lines)
