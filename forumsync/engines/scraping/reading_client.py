"""The forum client that reads a topic's web pages."""

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING
from urllib.parse import urldefrag, urljoin, urlsplit

from forumsync.client import ForumClient, Lead, TopicAddress, TopicPage
from forumsync.engines.scraping.guest import Guest
from forumsync.engines.scraping.pagers import marks_a_next_page, next_offset_in_source
from forumsync.engines.scraping.reader import HtmlReader, trouble_for_status
from forumsync.errors import ForumError, Trouble, UnreadablePage
from forumsync.html.index import attribute
from forumsync.html.page import Page
from forumsync.http.addresses import belongs_to, origin

if TYPE_CHECKING:
    from forumsync.sessions import ForumSession


class ReadingClient(ForumClient):
    visitor = Guest

    def __init__(self, session: "ForumSession", engine: HtmlReader) -> None:
        super().__init__(session)
        self.engine = engine
        self.browser = self.visitor(session, engine)
        # By topic and offset, the pagers' links that are not in the engine's usual form.
        self._page_links: dict[tuple[int, int], str | None] = {}

    def fetch_page(self, topic: TopicAddress, offset: int) -> TopicPage:
        if not self.recent_only:
            return self._read_page(topic, offset)
        if recounted := self._recounted_page(topic, offset):
            return recounted
        # Recounting hides old posts, and they may be all there is. A passing notice would be gone by now.
        page = self._read_page(topic, offset)
        if recounted := self._recounted_page(topic, offset):
            return recounted
        self.recent_only = False
        return page

    def save_page(self, address: str) -> bytes:
        page = self.browser.get(address)
        self.browser.require_home(page.url)
        if page.status >= 400:
            raise ForumError(trouble_for_status(page.status, Trouble.NOT_A_TOPIC))
        return page.as_saved()

    def find_topic(self, lead: Lead) -> TopicAddress:
        page = self.browser.get(lead.base_url + lead.path)
        self.browser.require_home(page.url)
        try:
            return self.engine.topic_led_to(lead, page, self.session.selectors)
        except ForumError as error:
            raise self._closure_or(error, page) from None

    def skip_page(self, topic: TopicAddress, page: UnreadablePage) -> TopicPage:
        onward = next_offset_in_source(page.source, self.engine.locate, topic.id, page.offset)
        if onward is None and page.offset and marks_a_next_page(page.source):
            # A rewritten link tells no offset, but the first page tells the size of all.
            size = self._read_page(topic, 0).next_offset
            onward = page.offset + size if size else None
        link = self.engine.page_address(topic, onward) if onward else None
        return TopicPage(self.engine.name, "", (), False, link, onward)

    def expect_held_posts(self) -> bool:
        before, self.recent_only = self.recent_only, bool(self.engine.recount_suffix)
        return self.recent_only != before

    def _recounted_page(self, topic: TopicAddress, offset: int) -> TopicPage | None:
        try:
            return self._read_page(topic, offset, self.engine.recount_suffix)
        except ForumError as error:
            # A topic with no recent post gets a notice, whose words and status may be a missing topic's.
            if error.code in (Trouble.NOTICE, Trouble.MISSING_TOPIC):
                return None
            raise

    def _read_page(self, topic: TopicAddress, offset: int, suffix: str = "") -> TopicPage:
        try:
            page = self._topic_page(topic, offset, suffix)
            shown = self._posts_in(page)
        except UnreadablePage as error:
            detail = error.detail or self.engine.page_address(topic, offset)
            raise UnreadablePage(error.code, detail, error.source, offset) from None
        if page.cut_short:
            raise ForumError(Trouble.CUT_SHORT)
        reached = self._topic_at(page.url)
        number = reached.id if reached else self.engine.topic_number(page, self.session.selectors)
        if number not in (topic.id, None):
            raise ForumError(Trouble.MISSING_TOPIC)
        address = replace(reached or topic, base_url=topic.base_url, offset=offset)
        shown = replace(shown, section=self.engine.section_of(page, topic))
        return self.engine.with_links(self._placed(address, page, shown), address)

    def _placed(self, address: TopicAddress, page: Page, shown: TopicPage) -> TopicPage:
        """With the offset of its next page, where only this one's tells."""
        if not (shown.number and shown.next_page):
            return shown
        # The pages before tell the size of one better than its posts, which may repeat the opening post.
        size = (address.offset // (shown.number - 1) if shown.number > 1 else 0) or len(shown.posts)
        self._page_links[address.id, address.offset + size] = self._at_home(page, shown.next_page)
        return replace(shown, next_offset=address.offset + size)

    def _topic_page(self, topic: TopicAddress, offset: int, suffix: str) -> Page:
        asked = self.engine.reading_address(topic, offset) + suffix
        page = self.browser.get(self._page_links.get((topic.id, offset)) or asked)
        if form := self.engine.view_form(page, asked):
            answer = self.browser.submit(form)
            return page if answer.location else answer
        return page

    def _topic_at(self, url: str) -> TopicAddress | None:
        with suppress(ForumError):
            return self.engine.parse_address(origin(url), urlsplit(url))
        return None

    def _posts_in(self, page: Page) -> TopicPage:
        try:
            return self.engine.read_topic(page, self.session.selectors)
        except ForumError as error:
            if error.code is Trouble.BROKEN_POST:
                raise UnreadablePage(error.code, error.detail, page.body) from None
            raise self._closure_or(error, page) from None

    def _closure_or(self, error: ForumError, page: Page) -> ForumError:
        """A host's maintenance page is no topic, and holds no form, but that is not the cause."""
        return (None if isinstance(error, UnreadablePage) else self.engine.closure(page)) or error

    def _at_home(self, page: Page, link: str | None) -> str | None:
        """A page's link as a whole address, unless it leads to another site."""
        with suppress(ForumError, ValueError):
            base = urljoin(page.url, attribute(page.index.first("base"), "href"))
            if link and belongs_to(address := urljoin(base, link), self.forum.base_url):
                return urldefrag(address).url
        return None
