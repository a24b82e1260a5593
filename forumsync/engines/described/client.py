"""Reading a described engine's pages, whose addresses may count pages and not posts."""

from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING

from forumsync.client import TopicAddress, TopicPage
from forumsync.engines.described.odd_addresses import later_page
from forumsync.engines.scraping.reading_client import ReadingClient
from forumsync.errors import ForumError, Trouble
from forumsync.html.page import Page

if TYPE_CHECKING:
    from forumsync.engines.described import DescribedEngine


class DescribedClient(ReadingClient):
    engine: "DescribedEngine"

    def _topic_page(self, topic: TopicAddress, offset: int, suffix: str) -> Page:
        is_known = self.engine.addresses.is_usual(topic) or self._page_links.get((topic.id, offset))
        if offset and not is_known:
            if (topic.id, 1) not in self._page_links:
                self._read_page(topic, 0)
            second = self._page_links.get((topic.id, 1))
            link = second and later_page(self.engine.page_address(topic, 0), second, offset)
            # The topic is then walked from its first page, as it is if this link leads elsewhere.
            if not link:
                raise ForumError(Trouble.NOT_A_TOPIC)
            self._page_links[topic.id, offset] = link
        return super()._topic_page(topic, offset, suffix)

    def _placed(self, address: TopicAddress, page: Page, shown: TopicPage) -> TopicPage:
        if not shown.numbered:
            raise ForumError(Trouble.NO_POST_NUMBERS)
        # The opening post may head every page.
        numbers = [post.id for post in shown.posts[1:]]
        backwards = [earlier > later for earlier, later in pairwise(numbers)]
        # On a known engine, one step back is a moderator's doing. On another, replies may be nested.
        if any(backwards) and (all(backwards) or not self.engine.description.body):
            raise ForumError(Trouble.OUT_OF_ORDER)
        is_usual = self.engine.addresses.is_usual(address)
        if shown.next_page is None:
            return shown
        if is_usual and self.engine.addresses.count_posts:
            return replace(shown, next_offset=shown.next_offset or address.offset + len(shown.posts))
        if not is_usual:
            self._page_links[address.id, address.offset + 1] = self._at_home(page, shown.next_page)
        return replace(
            shown, next_offset=address.offset + 1, last_offset=shown.last_offset if is_usual else 0
        )
