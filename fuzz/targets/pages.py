"""A forum's page, read as each kind of page by each engine. ForumError is the refusal."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from forumsync.client import TopicAddress
from forumsync.engines import ENGINES, UNKNOWN, recognise_page
from forumsync.engines.scraping.engine import HtmlEngine
from forumsync.engines.scraping.reader import HtmlReader
from forumsync.errors import ForumError
from forumsync.html.page import Page
from forumsync.messages import Block, Message

MESSAGE = Message((Block(("Round 1",)),))
LARGEST_NUMBER = 2**63 - 1


def check(data: bytes) -> None:
    page = Page(data, "https://forum.invalid/t7-pont")
    try:
        _ = page.index, page.cut_short
    except ForumError:
        return
    engines = [recognise_page(page)]
    if engines == [UNKNOWN]:
        engines = [engine for engine in ENGINES.values() if isinstance(engine, HtmlReader)]
    for engine in engines:
        readers: list[Callable[[Page], object]] = [partial(_check_topic, engine), *_readers_of_forms(engine)]
        for read in readers:
            with suppress(ForumError):
                read(page)


def _readers_of_forms(engine: HtmlReader) -> list[Callable[[Page], object]]:
    if not isinstance(engine, HtmlEngine):
        return []
    return [
        engine.read_section,
        partial(engine.section_of, topic=TopicAddress("https://forum.invalid/", 7)),
        engine.logged_in,
        engine.check_login,
        engine.receipt,
        partial(engine.member_id, cookies={}),
        partial(engine.login_form, username="Conteur", password="secret"),
        partial(engine.reply_form, message=MESSAGE),
    ]


def _check_topic(engine: HtmlReader, page: Page) -> None:
    """What is read must be fit for the database."""
    topic = engine.read_topic(page)
    numbers = [post.id for post in topic.posts]
    assert len(set(numbers)) == len(numbers), "a post is read twice"
    assert all(0 <= number <= LARGEST_NUMBER for number in numbers)
    assert 0 <= (topic.next_offset or 0) < 2**31
    for post in topic.posts:
        assert len(post.author_id or "") <= 20
        assert b"\0" not in f"{topic.title}{post.author}{post.text}".encode()
