"""The one way to change a campaign.

A unit of work takes the campaign's lock, loads a round once, and collects the bot's replies. On the way out
it posts them, and sets each round's times from how things now stand. A use case may call another:
the inner unit is a savepoint, and its replies join the outer one's.
"""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial

from django.db import OperationalError, transaction
from django.utils import timezone

from campaign.locking import locked
from campaign.models import Campaign, Entry, Night, UnreadableSheet
from combat import deadlines
from combat.models import Encounter, Round
from combat.orders import still_awaited
from forumsync.messages import Message
from forumsync.models import Forum
from forumsync.outbound import outbox
from referee import failures, posting, replies
from referee.models import CampaignThread, Report
from referee.words import awaited, reports
from referee.words.wording import Wording

logger = logging.getLogger(__name__)

Announce = Callable[[Round], None]

_innermost: ContextVar["UnitOfWork | None"] = ContextVar("unit of work", default=None)


class UnitOfWork:
    def __init__(self, campaign: Campaign, pending: list[replies.Reply]) -> None:
        self.campaign, self.replies = campaign, pending
        self._rounds: dict[int, Round | None] = {}

    @property
    def words(self) -> Wording:
        return Wording(self.campaign)

    def round_in(self, campaign_thread: CampaignThread) -> Round | None:
        """The same object each time, until that round is over or something else may have changed it."""
        if campaign_thread.pk not in self._rounds or self._has_just_played(campaign_thread):
            self._rounds[campaign_thread.pk] = round_ = campaign_thread.current_round
            if round_:
                posting.thread_of.keep(round_.encounter, campaign_thread)
        return self._rounds[campaign_thread.pk]

    def post(
        self,
        campaign_thread: CampaignThread,
        message: Message,
        entries: Iterable[Entry] = (),
        *,
        nights: Iterable[Night] = (),
        opens: Round | None = None,
        key: str = "",
    ) -> None:
        """After the replies so far. With a `key`, a restored backup cannot post it again."""
        self.post_replies()
        campaign_thread.date(entries := list(entries))
        self._queue(campaign_thread, message, entries, nights=nights, opens=opens, key=key)

    def post_entry(self, campaign_thread: CampaignThread | None, entry: Entry) -> None:
        """Tells care, or a decision of the GM's, made away from any thread."""
        self.post_entries(campaign_thread, [entry])

    def post_entries(self, campaign_thread: CampaignThread | None, entries: Iterable[Entry]) -> None:
        if campaign_thread and (public := [entry for entry in entries if not entry.secret]):
            campaign_thread.date(public)
            self.post(campaign_thread, Message(tuple(self.words.entry_blocks(public))), public)

    def post_bulletin(self, encounter: Encounter, *lines: str, key: str = "") -> None:
        """News of a fight that is not part of its story."""
        ooc = posting.ooc_thread(posting.thread_of(encounter))
        self.post(ooc, reports.bulletin(encounter, *lines), key=key)

    def post_replies(self) -> None:
        for each in replies.posts_for(self.replies):
            self._queue(each.campaign_thread, each.message, each.entries, is_answer=each.changes_nothing)
        self.replies.clear()

    def announce_deadline(self, round_: Round) -> None:
        self.call_players(round_, awaited.deadline_line)

    def call_players(self, round_: Round, line: Callable[[Wording, Round, Forum], str]) -> None:
        """A bulletin that mentions them, by their names on the forum that it goes to."""
        ooc = posting.ooc_thread(posting.thread_of(round_.encounter))
        self.post(ooc, reports.bulletin(round_.encounter, line(self.words, round_, ooc.thread.forum)))

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        """What fails within leaves nothing: no row, no reply, and no change to a loaded round."""
        before = list(self.replies)
        try:
            with transaction.atomic():
                yield
        except Exception:
            self.replies[:] = before
            self._rounds.clear()
            raise

    @contextmanager
    def item(self, set_aside: Callable[[Exception], None]) -> Iterator[None]:
        """One of several. If it fails, it is undone and handed to `set_aside`, and the others go on."""
        try:
            with self.savepoint():
                yield
        except OperationalError:  # The database's own trouble: all of it is tried again.
            raise
        except Exception as error:
            set_aside(error)

    def schedule(self, round_: Round, announce: Announce | None = None) -> None:
        if round_.status == Round.Status.OPEN and not self.set_times(round_, announce):
            round_.save(update_fields=deadlines.TIMES)

    def set_times(self, round_: Round, announce: Announce | None = None) -> bool:
        """Of an open round. Only if its clock starts again is it saved, and are the players told."""
        before = round_.deadline_at
        deadlines.end_silence(round_)
        deadlines.set_times(round_)
        if _waits_for_a_paste(round_):
            round_.wake_at = None
        if round_.deadline_at in (None, before) or not still_awaited(round_):
            return False
        round_.save(update_fields=deadlines.TIMES)
        (announce or self.announce_deadline)(round_)
        return True

    def schedule_round_in(self, campaign_thread: CampaignThread) -> None:
        # The next round was scheduled as it opened.
        if not self._has_just_played(campaign_thread) and (round_ := self.round_in(campaign_thread)):
            self.schedule(round_)

    def schedule_every_round(self, announce: Announce | None = None) -> None:
        """An absence, a holiday, a tactic or a sheet may stop any fight's clock, or mend what failed."""
        self._rounds.clear()
        failures.retry_now(self.campaign)
        open_rounds = Round.objects.filter(encounter__campaign=self.campaign, status=Round.Status.OPEN)
        for round_ in open_rounds.select_related("encounter"):
            round_.encounter.campaign = self.campaign
            with self.item(partial(_leave_to_its_worker, round_)):
                self.schedule(round_, announce)

    def resume_after(self, inner: "UnitOfWork") -> None:
        self.replies[:] = inner.replies
        self._rounds.clear()
        if inner.campaign is not self.campaign:
            self.campaign.refresh_from_db()

    def _has_just_played(self, campaign_thread: CampaignThread) -> bool:
        loaded = self._rounds.get(campaign_thread.pk)
        return loaded is not None and not loaded.unfinished

    def _queue(
        self,
        campaign_thread: CampaignThread,
        message: Message,
        entries: Iterable[Entry],
        *,
        nights: Iterable[Night] = (),
        opens: Round | None = None,
        key: str = "",
        is_answer: bool = False,
    ) -> None:
        post = outbox.queue(campaign_thread.thread, message, self.campaign.language, key, is_answer=is_answer)
        [report] = Report.objects.bulk_create(
            [Report(post=post, opens=opens)],
            update_conflicts=True,
            unique_fields=["post"],
            update_fields=["opens"],
        )
        report.entries.add(*entries)
        report.nights.add(*nights)


@contextmanager
def unit_of_work(campaign: Campaign) -> Iterator[UnitOfWork]:
    """For a change that may bear on any of the campaign's fights, as whatever a GM does."""
    with background_work(campaign) as work:
        yield work
        work.schedule_every_round()


@contextmanager
def thread_work(campaign_thread: CampaignThread) -> Iterator[UnitOfWork]:
    """For playing a thread's posts or its round, which leaves the campaign's other fights alone."""
    with background_work(campaign_thread.campaign) as work:
        yield work
        work.schedule_round_in(campaign_thread)


@contextmanager
def background_work(campaign: Campaign) -> Iterator[UnitOfWork]:
    """For what bears on no running fight, such as a night."""
    outer = _innermost.get()
    if outer and outer.campaign != campaign:
        outer = None
    work = UnitOfWork(campaign, list(outer.replies) if outer else [])
    token = _innermost.set(work)
    try:
        with locked(campaign):
            yield work
            if outer is None:
                work.post_replies()
    finally:
        _innermost.reset(token)
    if outer:
        outer.resume_after(work)


def _waits_for_a_paste(round_: Round) -> bool:
    """By hand, only the GM's next paste can show who is late: a worker would wake for nothing."""
    is_late = round_.due and not (round_.forced_at or round_.ready_at)
    return is_late and not posting.thread_of(round_.encounter).thread.forum.bot_reads


def _leave_to_its_worker(round_: Round, error: Exception) -> None:
    """A fight that cannot be scheduled holds up nothing else."""
    if not isinstance(error, UnreadableSheet):  # That one is scheduled when its sheet is mended.
        logger.error("round %s could not be scheduled", round_.pk, exc_info=error)
        # Its worker meets the same error, and tells the GM.
        Round.objects.filter(pk=round_.pk).update(wake_at=timezone.now())
