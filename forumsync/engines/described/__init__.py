"""An engine made from a short description. `docs/engines.md` tells how to write one."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING
from urllib.parse import SplitResult, urljoin

from forumsync.client import NO_SELECTORS, ForumClient, Selectors, TopicAddress, TopicPage
from forumsync.engines.described import odd_addresses
from forumsync.engines.described.addresses import Addresses
from forumsync.engines.described.client import DescribedClient
from forumsync.engines.described.description import Description
from forumsync.engines.described.posts import PostReader
from forumsync.engines.scraping.pagers import NextPage, PageLinks
from forumsync.engines.scraping.reader import HtmlReader, trouble_for_status
from forumsync.engines.scraping.selectors import why_no_post
from forumsync.errors import ForumError, Trouble
from forumsync.html.index import attribute
from forumsync.html.page import Page
from forumsync.markup.html import as_html
from forumsync.messages import Message, as_text

if TYPE_CHECKING:
    from forumsync.sessions import ForumSession

# A pager's buttons that lead nowhere on this page, though they keep an address.
_DEAD_LINKS = 'li:is([class*="inactive"], [class*="disabled"]), a:is(.h-hide-imp, [class*="--template"])'
_TOPIC_LINKS_LOOKED_AT = 2000


class DescribedEngine(HtmlReader):
    def __init__(self, description: Description) -> None:
        self.description, self.addresses = description, Addresses(description)
        self.name, self.label, self.dialect = description.name, description.label, description.dialect
        if description.takes_rich_text:
            self.markup_name = ""

    def connect(self, session: "ForumSession") -> ForumClient:
        return DescribedClient(session, self)

    def parse_address(self, site: str, url: SplitResult) -> TopicAddress | None:
        return self.addresses.parse(site, url)

    def parse_own_address(self, site: str, url: SplitResult) -> TopicAddress | None:
        return self.parse_address(site, url) or odd_addresses.parse(site, url)

    def locate(self, link: str) -> tuple[int, int] | None:
        return self.addresses.locate(link)

    def page_address(self, topic: TopicAddress, offset: int) -> str:
        return self.addresses.page(topic, offset)

    def permalink(self, topic: TopicAddress, offset: int, post_id: int) -> str:
        return self._address(self.description.permalink, topic, post_id)

    def reply_address(self, topic: TopicAddress) -> str:
        return self._address(self.description.reply_form, topic)

    def render_to_copy(self, message: Message) -> str:
        return as_text(message) if self.description.takes_rich_text else super().render_to_copy(message)

    def rich_text(self, message: Message) -> str:
        return as_html(message) if self.description.takes_rich_text else ""

    def recognises(self, page: Page) -> bool:
        return any(page.index.first(mark) for mark in self.description.marks if mark.startswith("#"))

    def holds_posts(self, page: Page, selectors: Selectors) -> bool:
        """A class alone may be another forum's, or a member's doing."""
        marked = page.index.first(*self.description.marks) is not None and not page.index.posts
        return marked and PostReader(page.root, self.description, selectors).finds_numbers()

    def read_topic(self, page: Page, selectors: Selectors = NO_SELECTORS) -> TopicPage:
        reader = PostReader(page.root, self.description, selectors)
        if not (posts := reader.read()):
            raise why_no_post(page, selectors, self.why_not(page, Trouble.NOT_A_TOPIC))
        onward = self._next_page(page, reader, selectors)
        place = self.locate(onward.address or "")
        return TopicPage(
            engine=self.name,
            title=reader.first(self.description.title),
            posts=posts,
            locked=bool(reader.own(self.description.locked)),
            next_page=onward.address,
            next_offset=place[1] if place else None,
            next_page_missing=onward.missing,
            last_offset=onward.last_offset,
            guessed=reader.guessed,
            numbered=reader.numbered,
        )

    def why_not(self, page: Page, otherwise: Trouble) -> ForumError:
        """The cause of a page's being another than the one that was asked for."""
        return ForumError(trouble_for_status(page.status, otherwise))

    def own_links(self, page: Page, shown: TopicPage) -> Iterator[str]:
        yield from (self.whole_address(page, address) for address in page.addresses)
        # Else the topic that the page links to most, outside its posts' texts.
        links = PostReader(page.root, self.description, NO_SELECTORS).own("a[href]")[:_TOPIC_LINKS_LOOKED_AT]
        addresses = [attribute(link, "href").partition("#")[0] for link in links]
        topics = [(place[0], address) for address in addresses if (place := self.locate(address))]
        for topic, count in Counter(topic for topic, _ in topics).most_common(1):
            yield from (
                self.whole_address(page, address) for each, address in topics if each == topic and count > 1
            )

    def whole_address(self, page: Page, link: str) -> str:
        with suppress(ValueError):
            here = urljoin(next(iter(page.addresses), ""), attribute(page.index.first("base"), "href"))
            return urljoin(here, link)
        return link

    def _address(self, pattern: str, topic: TopicAddress, post_id: int = 0) -> str:
        if not (pattern and self.addresses.is_usual(topic)):
            return self.page_address(topic, 0)
        return topic.base_url + pattern.format(
            id=topic.id, post=post_id, first_page=self.addresses.first_page(topic)
        )

    def _next_page(self, page: Page, reader: PostReader, selectors: Selectors) -> NextPage:
        def may_be_own(link: str) -> bool:
            return not page.addresses or any(
                odd_addresses.may_be_one_topic(self.whole_address(page, link), self.whole_address(page, own))
                for own in page.addresses
            )

        topic, offset = next(filter(None, map(self.locate, page.addresses)), (None, None))
        ignored = [*reader.blocks, *reader.own(_DEAD_LINKS), *reader.own(self.description.other_pagers)]
        links = PageLinks(page, self.locate, ignored)
        onward = links.next_page(topic, offset, selectors)
        if onward.address:
            return onward
        for link in (attribute(tag, "href") for tag in reader.own('link[rel="next"]')):
            # SMF's leads to the next topic.
            place = self.locate(link)
            if (topic in (None, place[0]) and place[1] > (offset or 0)) if place else may_be_own(link):
                return NextPage(link, last_offset=onward.last_offset)
        return replace(links.by_numbers(may_be_own, selectors) or onward, last_offset=onward.last_offset)
