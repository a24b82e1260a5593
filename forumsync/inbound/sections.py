"""Watching a sub-forum, whose new topics are offered to the GM."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from forumsync.adoption import adopt_topic, forum_at
from forumsync.client import ListedTopic, SectionAddress, SectionPage
from forumsync.engines import ENGINES, recognise_section
from forumsync.errors import ForumError, Trouble
from forumsync.inbound import polling
from forumsync.leases import Lease, LeaseLost, lease
from forumsync.models import Forum, FoundTopic, Section, Thread
from forumsync.models.retry_state import NO_TROUBLE
from forumsync.sessions import ForumSession

Status = FoundTopic.Status

# New topics are rarer than new posts.
INTERVALS_BETWEEN_READS = 5


@transaction.atomic
def watch(url: str) -> Section:
    """The watch on the sub-forum at this address, created with its forum if need be. Raises ForumError."""
    engine, address = recognise_section(url)
    forum = forum_at(address.base_url, engine.name)
    if not forum.bot_reads:
        raise ForumError(Trouble.BY_HAND)
    defaults = {"url": engine.section_address(replace(address, base_url=forum.base_url.rstrip("/") + "/"))}
    return Section.objects.get_or_create(forum=forum, remote_id=address.id, defaults=defaults)[0]


def due_sections() -> list[int]:
    due = Section.objects.filter(polling.due_now())
    return list(due.order_by("next_read_at", "pk").values_list("pk", flat=True))


def read_section(section_id: int) -> bool:
    """Read a sub-forum's first page, and say whether that worked. Trouble is stored, not raised."""
    with lease(Section, section_id, "reading_until") as held, suppress(LeaseLost):
        section = Section.objects.select_related("forum").filter(pk=section_id, forum__paused=False).first()
        if held and section and section.forum.bot_reads:
            return _read(section, held)
    return False


def address_of_section(forum: Forum, url: str) -> SectionAddress:
    """On the forum's present address, with the slug that spares a redirect. Raises ForumError."""
    return replace(recognise_section(url)[1], base_url=forum.base_url.rstrip("/") + "/")


def offered_topics() -> QuerySet[FoundTopic]:
    """Those that wait for the GM, less any that was adopted by its address."""
    thread = Thread.objects.filter(forum=OuterRef("section__forum"), topic_id=OuterRef("topic_id"))
    return FoundTopic.objects.filter(~Exists(thread), status=Status.OFFERED).select_related("section__forum")


@transaction.atomic
def adopt(found: FoundTopic, *, from_the_start: bool = False) -> Thread:
    """As for any topic, what is already written is not played unless the GM asks."""
    thread = adopt_topic(found.url)
    thread.store(title=thread.title or found.title)
    if from_the_start:
        thread.store(starts_after=0)
    _settle(found, Status.ADOPTED)
    return thread


def dismiss(found: FoundTopic) -> None:
    _settle(found, Status.DISMISSED)


def _settle(found: FoundTopic, status: FoundTopic.Status) -> None:
    found.status = status
    found.save(update_fields=["status"])


def _read(section: Section, held: Lease) -> bool:
    session = ForumSession(section.forum, held, patient=False)
    try:
        page = session.client.fetch_section(_address(section, section.url))
    except ForumError as error:
        held.renew()
        polling.put_off(section, session, error)
        return False
    with transaction.atomic():
        held.renew()
        _offer(section, page.topics)
        _record_read(section, page)
    polling.clear_trouble(section.forum)
    return True


def _address(section: Section, url: str) -> SectionAddress:
    with suppress(ForumError):
        return replace(address_of_section(section.forum, url), id=section.remote_id)
    return SectionAddress(section.forum.base_url.rstrip("/") + "/", section.remote_id)


def _offer(section: Section, topics: Sequence[ListedTopic]) -> None:
    if section.starts_after is None:
        section.store(starts_after=max((topic.id for topic in topics), default=0))
        return
    engine = ENGINES[section.forum.engine]
    for topic in sorted(topics, key=lambda topic: topic.id):
        if topic.id > section.starts_after:
            url = engine.page_address(topic.address(section.forum.base_url), 0)
            section.found_topics.update_or_create(
                topic_id=topic.id, defaults={"title": topic.title[:300], "url": url}
            )


def _record_read(section: Section, page: SectionPage) -> None:
    now = timezone.now()
    section.store(
        **NO_TROUBLE,
        title=page.title[:300],
        url=ENGINES[section.forum.engine].section_address(_address(section, page.url)),
        last_read_at=now,
        next_read_at=now + timedelta(seconds=section.forum.poll_interval * INTERVALS_BETWEEN_READS),
    )
