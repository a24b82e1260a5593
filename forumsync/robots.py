"""What a forum asks of bots. The bot keeps to its delay; what it disallows is for the GM to weigh."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from forumsync.client import TopicAddress, Visit
from forumsync.engines import ENGINES
from forumsync.errors import ForumError, Trouble
from forumsync.http import robots
from forumsync.http.addresses import host_and_port
from forumsync.models import Forum, RobotsFile
from forumsync.models.retry_state import NO_TROUBLE
from forumsync.pacing import LONGEST_GAP, leave_alone, take_turn
from queries.prepared import prepared

KEPT_FOR = timedelta(days=1)
RETRY_AFTER = timedelta(hours=1)


@dataclass(frozen=True)
class Wishes:
    file: RobotsFile
    disallowed: tuple[Visit, ...]

    @property
    def delay_is_too_long(self) -> bool:
        return self.file.crawl_delay > LONGEST_GAP


def crawl_delay(forum: Forum, turn: robots.Turn) -> float:
    """The seconds to leave between requests. The file is read first, if it is due. Raises ForumError."""
    file = _file_of(forum)
    if file.next_read_at <= timezone.now():
        _read(forum, file, turn)
    return min(file.crawl_delay, LONGEST_GAP)


def read_now(forum: Forum) -> None:
    """At the GM's request, so even where the bot does not read yet. Raises ForumError."""
    file = _file_of(forum)
    gap = max(forum.request_gap, min(file.crawl_delay, LONGEST_GAP))
    _read(forum, file, partial(take_turn, gap=gap, patient=True))


def retry_now(forum: Forum) -> None:
    """What kept the file from being read may have been mended."""
    with suppress(ForumError):
        failed = RobotsFile.objects.filter(address=robots.address_on(forum.base_url)).exclude(trouble="")
        failed.update(next_read_at=timezone.now())


def wishes(forum: Forum, topics: Iterable[TopicAddress]) -> Wishes | None:
    """From the stored file, for these topics. None if it has never been asked for."""
    file = None
    with suppress(ForumError):
        file = RobotsFile.objects.filter(address=robots.address_on(forum.base_url)).first()
    if file is None or not (file.read_at or file.trouble):
        return None
    rules, engine = robots.Rules(file.text), ENGINES[forum.engine]
    refused = {visit for topic in topics for visit, url in engine.visits(topic) if not rules.allow(url)}
    return Wishes(file, tuple(visit for visit in Visit if visit in refused))


def _file_of(forum: Forum) -> RobotsFile:
    address = robots.address_on(forum.base_url)
    if found := _files_at(address):
        return found[0]
    return RobotsFile.objects.get_or_create(address=address, defaults={"next_read_at": timezone.now()})[0]


@prepared
def _files_at(address: str) -> QuerySet[RobotsFile]:
    return RobotsFile.objects.defer("text").filter(address=address)


def _read(forum: Forum, file: RobotsFile, turn: robots.Turn) -> None:
    """After a failure, the last file that was read still counts."""
    try:
        text = robots.fetch(forum.base_url, allow_private=settings.CONTEUR_ALLOW_PRIVATE_FORUMS, turn=turn)
    except ForumError as error:
        if error.code is not Trouble.BUSY:
            file.store_trouble(error, next_read_at=timezone.now() + RETRY_AFTER)
        # The forum's pages may do better, unless the host has asked for time.
        if error.retry_after:
            raise
        return
    now, delay = timezone.now(), robots.Rules(text).delay
    file.store(**NO_TROUBLE, text=text, crawl_delay=delay, read_at=now, next_read_at=now + KEPT_FOR)
    if delay:
        leave_alone(host_and_port(forum.base_url), min(delay, LONGEST_GAP))
