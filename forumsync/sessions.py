"""The bot at work on a forum, whatever its engine: its client, its turns and its leases."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import fields

from forumsync import robots
from forumsync.client import Engine, Reply, SectionAddress, Selectors, TopicAddress, TopicPage
from forumsync.engines import ENGINES, recognise_address
from forumsync.errors import ForumError, Trouble
from forumsync.http.validators import Validators
from forumsync.leases import Lease, lease
from forumsync.messages import Message
from forumsync.models import Forum, OutgoingPost, Thread
from forumsync.pacing import SHORT_WAIT, take_turn

logger = logging.getLogger(__name__)

_NO_REPLY_TO_BE_HAD = {
    Trouble.LOCKED,
    Trouble.FORBIDDEN,
    Trouble.NOTICE,
    Trouble.NO_FORM,
    Trouble.CAPTCHA,
    Trouble.FLOOD,
    Trouble.MISSING_TOPIC,
    Trouble.TOO_LARGE,
    Trouble.TOO_DEEP,
}


def selectors_of(place: Forum | Thread) -> Selectors:
    """A thread has its own only where its GM cannot set the forum's."""
    parts = [each.name for each in fields(Selectors)]
    if isinstance(place, Forum):
        return Selectors(**{part: getattr(place, f"{part}_selector") for part in parts})
    own = place.selectors if isinstance(place.selectors, dict) else {}
    return Selectors(**{part: str(own.get(part, "")) for part in parts}) if own else selectors_of(place.forum)


def address_of_topic(thread: Thread) -> TopicAddress:
    """On the forum's present address, with the slug that spares a redirect.

    A rehearsal's thread has no number, and goes by its address.
    """
    topic = TopicAddress("", thread.topic_id or 0)
    with suppress(ForumError):
        _, found = recognise_address(thread.url, thread.forum.engine)
        topic = found if thread.topic_id in (found.id, None) else topic
    return topic.on(thread.forum.base_url)


def engine_and_topic(thread: Thread) -> tuple[Engine, TopicAddress] | None:
    """As far as its address tells, even in a forum that has no engine."""
    if thread.forum.engine and thread.topic_id:
        return ENGINES[thread.forum.engine], address_of_topic(thread)
    with suppress(ForumError):
        engine, topic = recognise_address(thread.url)
        if thread.topic_id in (topic.id, None):
            return engine, topic
    return None


class ForumSession:
    """One that is not `patient` is put off if the host is busy when it begins."""

    def __init__(self, forum: Forum, held: Lease | None = None, *, patient: bool = True) -> None:
        if not forum.bot_reads:
            raise ForumError(Trouble.BY_HAND)
        self.forum = forum
        self.engine = ENGINES[forum.engine]
        self.selectors = selectors_of(forum)
        self.seconds_waited = 0.0
        # For the sub-forum that asks for one, in place of any that is stored.
        self.password_to_try = ""
        self._crawl_delay: float | None = None
        self.validators = Validators()
        self._patient = patient
        self._is_a_poll = not patient
        self._leases = [held] if held else []
        self.client = self.engine.connect(self)

    def pause_if_needed(self, error: ForumError) -> None:
        if error.pauses_forum and (self.forum.trouble, self.forum.paused) != (error.code, True):
            logger.warning("Forum %s is paused: %s", self.forum.pk, error.code)
            self.forum.store_trouble(error, paused=True)

    def heed_robots(self) -> None:
        """Call it before asking for a web page: turns then keep to the delay in robots.txt."""
        if self._crawl_delay is None:
            self._crawl_delay = robots.crawl_delay(self.forum, self.turn)

    @contextmanager
    def turn(self, host: str) -> Iterator[None]:
        """Wraps each request to a host and port."""
        gap = max(self.forum.request_gap, self._crawl_delay or 0)
        with take_turn(host, gap, patient=self._patient) as waited:
            self._patient = True
            self.seconds_waited += waited
            # After the wait: a worker that was replaced meanwhile must not send.
            for held in self._leases:
                if self._is_a_poll:
                    held.keep()
                else:
                    held.renew()
            yield

    @contextmanager
    def only_login(self) -> Iterator[None]:
        """One login at a time, so that a wrong password is tried once and not once per worker."""
        with lease(Forum, self.forum.pk, "logging_in_until") as held:
            if not held:
                raise ForumError(Trouble.BUSY, retry_after=SHORT_WAIT)
            self._leases.append(held)
            try:
                yield
            except ForumError as error:
                self.pause_if_needed(error)
                raise
            finally:
                self._leases.remove(held)


class TopicSession(ForumSession):
    def __init__(
        self,
        thread: Thread,
        held: Lease | None = None,
        *,
        patient: bool = True,
        may_have_held_posts: bool = True,
    ) -> None:
        super().__init__(thread.forum, held, patient=patient)
        self.topic = address_of_topic(thread)
        self.section: SectionAddress | None = None
        self.validator_at: dict[int, dict[str, str]] = {}
        if may_have_held_posts and thread.outgoing_posts.filter(status=OutgoingPost.Status.HELD).exists():
            self.client.expect_held_posts()

    def address_of(self, offset: int) -> str:
        return self.engine.page_address(self.topic, offset)

    def read_page(self, offset: int) -> TopicPage:
        page = self.client.fetch_page(self.topic, offset)
        self.topic, self.section = page.address or self.topic, page.section
        self.validator_at[offset] = self.validators.received
        return page

    def prepare_reply(self, message: Message) -> Reply:
        return self.client.prepare_reply(self.topic, message)

    def last_post(self) -> int | None:
        """The topic's last post, as whoever is about to reply is told it. None if that cannot be had."""
        if not self.forum.bot_posts:
            return None
        try:
            return self.prepare_reply(Message(())).last_post
        except ForumError as error:
            if error.code in _NO_REPLY_TO_BE_HAD:
                return None
            raise
