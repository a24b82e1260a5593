"""A fight moving on: from the last order, or the deadline, to the report."""

from contextlib import suppress
from datetime import datetime

from django.db.models import Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from campaign.models import Character, UnreadableSheet
from combat import deadlines, rounds
from combat.deadlines import Due
from combat.models import Encounter, Round, Submission
from forumsync.models import OutgoingPost, Thread
from referee import loot, posting
from referee.models import CampaignThread, Notice
from referee.unit_of_work import UnitOfWork
from referee.words import reports
from referee.words.awaited import awaited_line, reminder


def advance(work: UnitOfWork, campaign_thread: CampaignThread, round_: Round, known_until: datetime) -> None:
    """`known_until` is the time up to which every post of the thread has been read."""
    _wait_for_the_forum(campaign_thread, round_)
    deadline = round_.deadline_at
    match deadlines.what_is_due(round_, known_until):
        case Due.DEADLINE if deadlines.a_side_is_silent(round_) and not deadlines.is_conceded(round_):
            _pause_for_silence(work, round_.encounter)
        case Due.PLAY | Due.DEADLINE:
            _play(work, round_)
        case Due.REMINDER:
            _remind(work, round_)
        case None if round_.deadline_at != deadline:
            work.announce_deadline(round_)


def publish(work: UnitOfWork, round_: Round, author: str = "") -> None:
    report(work, round_, rounds.commit(round_, author))


def report(work: UnitOfWork, round_: Round, following: Round | None) -> None:
    campaign_thread, entries = posting.thread_of(round_.encounter), [round_.entry] if round_.entry else []
    message = reports.round_report(round_, following)
    work.post(campaign_thread, message, entries, opens=following, key=report_key(round_))
    _recheck_daily(campaign_thread, round_)
    if following is None:
        warn_of_danger(round_.encounter)
        loot.note(round_.encounter)


def report_key(round_: Round) -> str:
    return _key(round_, "report")


def warn_of_danger(encounter: Encounter) -> None:
    """As a fight ends, nights start again for its fighters."""
    campaign = encounter.campaign
    for participant in [] if encounter.without_consequence else encounter.cast():
        character = participant.character
        sleeps = not character.extra and character.state != Character.State.DEAD
        with suppress(UnreadableSheet):  # The night itself reports a sheet that does not read.
            if sleeps and campaign.game.warnings(campaign.rules, character.fighter()):
                campaign.notices.get_or_create(kind=Notice.Kind.AT_RISK, character=character, settled=False)


def _play(work: UnitOfWork, round_: Round) -> None:
    if rounds.play(round_):
        publish(work, round_)
    else:
        line = awaited_line(work.words, round_)
        work.post_bulletin(round_.encounter, line, key=_key(round_, "held"))


def _wait_for_the_forum(campaign_thread: CampaignThread, round_: Round) -> None:
    """Players have their full time from when they could see the report, and answer it."""
    post = next(reversed(posting.announcements_of(round_)), None)
    if campaign_thread.thread.locked or (post and post.status in OutgoingPost.UNFINISHED):
        since = timezone.now()
    elif post and post.sent_at:
        since = post.sent_at
    else:
        return
    if since - round_.opened_at > deadlines.OUTAGE:
        deadlines.put_off(round_, since + deadlines.period(round_.encounter))


def _remind(work: UnitOfWork, round_: Round) -> None:
    round_.reminded = True
    work.call_players(round_, reminder)


def _pause_for_silence(work: UnitOfWork, encounter: Encounter) -> None:
    encounter.paused = Encounter.Pause.SILENCE
    encounter.save(update_fields=["paused"])
    words = work.words
    lines = [
        words.say(
            "A whole side has not answered, so the fight is paused. It goes on as soon as they post an order."
        )
    ]
    if encounter.duel:
        lines.append(words.say("Whoever is left waiting can end the duel with !yield."))
    work.post_bulletin(encounter, *lines)


def _recheck_daily(campaign_thread: CampaignThread, round_: Round) -> None:
    last_two = Submission.objects.filter(
        round__encounter=round_.encounter_id, round__number__gte=round_.number - 1, source__isnull=False
    )
    first = Subquery(last_two.order_by("source").values("source")[:1])
    Thread.objects.filter(pk=campaign_thread.thread_id).update(recheck_from=Coalesce(first, "recheck_from"))


def _key(round_: Round, what: str) -> str:
    return f"{round_.encounter.seal}:{round_.number}:{round_.take}:{what}"
