"""The forum client that fills in forms, as a member does."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING
from urllib.parse import urldefrag

from forumsync.client import (
    Receipt,
    Reply,
    SectionAddress,
    SectionPage,
    TopicAddress,
    Verdict,
)
from forumsync.engines.scraping.browser import Browser
from forumsync.engines.scraping.reading_client import ReadingClient
from forumsync.errors import ForumError, Trouble, UnreadablePage
from forumsync.html.forms import Form
from forumsync.html.index import label
from forumsync.html.page import Page
from forumsync.messages import Message

if TYPE_CHECKING:
    from forumsync.engines.scraping.engine import HtmlEngine
    from forumsync.sessions import ForumSession

_REVIEW_OF_POSTS = re.compile(rb"""class=["'](?:post|topicreview)[ "']""")


class HtmlClient(ReadingClient):
    engine: "HtmlEngine"
    browser: Browser
    visitor = Browser

    def __init__(self, session: "ForumSession", engine: "HtmlEngine") -> None:
        super().__init__(session, engine)
        self._reply_links: dict[int, str | None] = {}

    def log_in(self) -> None:
        self.browser.log_in_afresh()

    def prepare_reply(self, topic: TopicAddress, message: Message) -> Reply:
        page = self._reply_page(topic)
        try:
            form = self.engine.reply_form(page, message)
        except ForumError as error:
            raise self._closure_or(error, page) from None
        self.browser.require_home(form.action)
        if message.has_markup and self.engine.shows_raw_tags(page):
            raise ForumError(Trouble.BBCODE)
        if message.blocks and self.engine.may_ignore_locks(page) and self._is_locked(topic):
            raise ForumError(Trouble.LOCKED)
        return Reply(self.engine.last_post(form), partial(self._send, topic, form))

    def fetch_section(self, section: SectionAddress) -> SectionPage:
        page = self.browser.get(self.engine.section_address(section))
        topics = self.engine.read_section(page)
        if page.cut_short:
            raise ForumError(Trouble.CUT_SHORT)
        return SectionPage(label(page.index.first(".page-title", ".forum-title", "title")), topics, page.url)

    def _is_locked(self, topic: TopicAddress) -> bool:
        try:
            return self._read_page(topic, 0).locked
        except UnreadablePage:  # The GM may have gone past it.
            return False

    def _reply_page(self, topic: TopicAddress) -> Page:
        """The latest posts are shown under the form. If they are past a limit, they are left out."""
        address = self._reply_link(topic) or self.engine.reply_address(topic)
        try:
            return self.browser.get(address)
        except UnreadablePage as error:
            review = _REVIEW_OF_POSTS.search(error.source, max(error.source.find(b"</textarea>"), 0))
            if review is None:
                raise
            return Page(error.source[: review.start()] + b">", address)

    def _reply_link(self, topic: TopicAddress) -> str | None:
        """None if the page has no such button, or cannot be read: the form's usual address then tells why."""
        if self.engine.follows_reply_link and topic.id not in self._reply_links:
            try:
                page = self.browser.get(self.engine.reading_address(topic, 0))
            except UnreadablePage:
                return None
            with suppress(ForumError):
                link = self.engine.reply_link(page, topic, self.session.selectors)
                self._reply_links[topic.id] = self._at_home(page, link)
        return self._reply_links.get(topic.id)

    def _send(self, topic: TopicAddress, form: Form) -> Receipt:
        answer = self.browser.submit(form)
        receipt = self.engine.receipt(answer)
        if receipt.verdict is not Verdict.STORED:
            return receipt
        _, offset = self.engine.locate(urldefrag(answer.location).url) or (topic.id, 0)
        return replace(receipt, permalink=self.engine.permalink(topic, offset, receipt.post_id))
