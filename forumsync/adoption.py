"""Starting to follow a topic."""

import copy
import re
from contextlib import suppress
from dataclasses import replace
from urllib.parse import urlsplit

from django.db import transaction
from django.db.models import Q

from forumsync.client import Engine, Lead, TopicAddress
from forumsync.engines import (
    UNKNOWN,
    recognise_address,
    recognise_lead,
    recognise_section,
    same_topic,
    topic_of_saved,
)
from forumsync.errors import ForumError, Trouble
from forumsync.http.addresses import origin, site_name
from forumsync.models import Forum, Post, Thread
from forumsync.sessions import ForumSession


@transaction.atomic
def adopt_topic(url: str, engine_name: str = "") -> Thread:
    """The thread of the topic at this address, created with its forum if need be. Raises ForumError.

    `engine_name` comes from `look_at`, for an address of no known shape.
    """
    engine, topic = recognise_address(url, engine_name)
    forum = forum_at(topic.base_url, engine.name)
    address = engine.page_address(topic.on(forum.base_url), 0)
    if forum.engine != engine.name:
        _change_engine(forum, engine)
    if known := thread_at(address, topic.id, forum):
        return known
    return Thread.objects.get_or_create(forum=forum, topic_id=topic.id, defaults={"url": address})[0]


def thread_at(address: str, topic_id: int | None, forum: Forum) -> Thread | None:
    """One that was entered when its address was not understood is under its site, with no engine."""
    if topic_id is None:
        return forum.threads.filter(url=address).first()
    site = known_forum(f"{origin(address)}/")
    older = Q(forum=forum, topic_id=None) | (Q(forum=site) if site and not site.engine else Q())
    candidates = Thread.objects.filter(older, rehearsal=None).exclude(url="").order_by("pk")
    numbered = forum.threads.filter(topic_id=topic_id).first()
    return numbered or next((thread for thread in candidates if same_topic(thread.url, address)), None)


def _change_engine(forum: Forum, engine: Engine) -> None:
    """An address may have been taken for another engine's. It is believed once a topic has been read."""
    if forum.holds_a_password or Post.objects.filter(thread__forum=forum).exists():
        raise ForumError(Trouble.OTHER_ENGINE)
    forum.store(engine=engine.name)


def follow_lead(engine: Engine, lead: Lead, *, may_visit: bool, may_log_in: bool) -> str:
    """The plain address of the topic that it leads to. Call it outside any transaction. Raises ForumError."""
    known, as_it_is = known_forum(lead.base_url), ""
    with suppress(ForumError):
        rival, topic = recognise_address(lead.base_url + lead.path)
        as_it_is = rival.page_address(topic, 0)
        if known and known.engine == rival.name:
            return as_it_is
    if known and known.engine == engine.name and lead.topic_id:
        return engine.page_address(TopicAddress(lead.base_url, lead.topic_id), 0)
    session = _visit(lead.base_url, engine, may_visit=may_visit, may_log_in=may_log_in)
    lead = replace(lead, base_url=session.forum.base_url.rstrip("/") + "/")
    try:
        return engine.page_address(session.client.find_topic(lead), 0)
    except ForumError as error:
        # A sub-forum's password is asked of the GM once the thread exists.
        if error.code is Trouble.SECTION_PASSWORD and lead.topic_id:
            return engine.page_address(TopicAddress(lead.base_url, lead.topic_id), 0)
        if error.code in (Trouble.BAD_ADDRESS, Trouble.FORBIDDEN) and as_it_is:
            return as_it_is
        if error.code in (Trouble.BAD_ADDRESS, Trouble.SECTION_PASSWORD) and not lead.topic_id:
            raise ForumError(Trouble.UNSEEN_POST) from None
        raise


def look_at(url: str, *, may_visit: bool) -> tuple[str, str]:
    """For an address of no known shape: the topic's own, and its engine's name, as its page tells a guest.

    Call it outside any transaction. Raises ForumError.
    """
    _, typed = recognise_address(url, UNKNOWN.name)
    session = _visit(typed.base_url, UNKNOWN, may_visit=may_visit, may_log_in=False)
    engine, topic = topic_of_saved(session.client.save_page(UNKNOWN.page_address(typed, 0)))
    return engine.page_address(topic, 0), engine.name


def _visit(base_url: str, engine: Engine, *, may_visit: bool, may_log_in: bool) -> ForumSession:
    known = known_forum(base_url)
    if not may_visit:
        raise ForumError(Trouble.BY_HAND)
    if known and known.paused:
        raise ForumError(Trouble.PAUSED)
    if known and may_log_in and known.bot_reads and known.engine == engine.name:
        return ForumSession(known)
    # A guest. What its client stores goes nowhere, since this forum has no row.
    forum = copy.copy(known) if known else Forum(base_url=base_url)
    forum.pk, forum.engine, forum.bot_username, forum.reads_by_hand = None, engine.name, "", False
    forum.sealed_section_passwords = forum.sealed_cookies = ""
    return ForumSession(forum)


def home_of(url: str) -> str:
    """A forum's address, from that of any of its pages."""
    for recognise in (recognise_address, recognise_lead, recognise_section):
        with suppress(ForumError):
            if found := recognise(url):
                return found[1].base_url
    parts = urlsplit(url)
    folder = re.sub(r"/(?:app\.php/.*|[^/]+\.(?:php|html?))$", "", parts.path)
    return f"{parts.scheme}://{parts.netloc}{folder.rstrip('/')}/"


def known_forum(base_url: str) -> Forum | None:
    place = place_of(base_url)
    return next((known for known in Forum.objects.order_by("pk") if place_of(known.base_url) == place), None)


def forum_at(base_url: str, engine: str, *, by_hand: bool = False) -> Forum:
    """One board, however its address is typed: two rows would play every order twice."""
    forum = known_forum(base_url)
    if forum is None:
        defaults = {
            "name": urlsplit(base_url).netloc[:200],
            "reads_by_hand": by_hand,
            "posts_by_hand": by_hand,
        }
        forum, _ = Forum.objects.get_or_create(base_url=base_url, defaults=defaults)
    if engine and not forum.engine:
        forum.store(engine=engine)
    return forum


def place_of(base_url: str) -> str:
    site, slash, folder = base_url.partition("://")[2].partition("/")
    return f"{site_name(site)}{slash}{folder}".rstrip("/")
