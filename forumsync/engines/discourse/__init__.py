"""Discourse. The bot goes by its API, and a saved page is read by a description."""

import json
import re
from contextlib import suppress
from typing import TYPE_CHECKING
from urllib.parse import SplitResult

from forumsync.client import NO_SELECTORS, SectionAddress, Selectors, TopicAddress, TopicPage, Visit
from forumsync.engines.described import DescribedEngine
from forumsync.engines.discourse.answers import Topic
from forumsync.engines.discourse.api import Api
from forumsync.engines.discourse.client import DiscourseClient
from forumsync.engines.discourse.description import DISCOURSE
from forumsync.errors import ForumError, Trouble
from forumsync.html.index import attribute
from forumsync.html.page import Page
from forumsync.http.client import Client
from forumsync.markup.markdown import as_markdown
from forumsync.messages import Message

if TYPE_CHECKING:
    from forumsync.sessions import ForumSession

_CATEGORY = re.compile(r"/c/((?:[^/]{1,100}/){0,2}?[^/]{1,100})/([1-9][0-9]{0,17})(?:/l/\w+)?/?$")


class Discourse(DescribedEngine):
    markup_name = "Markdown"
    posts = has_api = True

    def __init__(self) -> None:
        super().__init__(DISCOURSE)

    def connect(self, session: "ForumSession") -> DiscourseClient:
        return DiscourseClient(session, self)

    def parse_own_address(self, site: str, url: SplitResult) -> TopicAddress | None:
        return self.parse_address(site, url)

    def parse_section_address(self, site: str, url: SplitResult) -> SectionAddress | None:
        found = _CATEGORY.search(url.path)
        return (
            SectionAddress(f"{site}{url.path[: found.start()]}/", int(found[2]), found[1]) if found else None
        )

    def section_address(self, section: SectionAddress) -> str:
        return f"{section.base_url}c/{section.slug or '-'}/{section.id}"

    def render(self, message: Message) -> str:
        return as_markdown(message)

    def render_to_copy(self, message: Message) -> str:
        return self.render(message)

    def visits(self, topic: TopicAddress) -> list[tuple[Visit, str]]:
        return []

    def inspect(self, topic: TopicAddress) -> TopicPage:
        api = Api(Client(topic.base_url, allow_private=True), topic.base_url)
        return self.page_of(api.topic(topic, topic.offset), topic)

    def page_of(self, found: Topic, address: TopicAddress) -> TopicPage:
        if found.id != address.id or not found.post_stream.posts:
            raise ForumError(Trouble.NOT_A_TOPIC)
        shown = found.as_page(address.offset, self.page_address(address, address.offset + 1))
        return self.with_links(shown, address)

    def holds_posts(self, page: Page, selectors: Selectors) -> bool:
        return super().holds_posts(page, selectors) or _preloaded(page) is not None

    def read_topic(self, page: Page, selectors: Selectors = NO_SELECTORS) -> TopicPage:
        """A page that was saved as it arrived has its posts only as data for its scripts."""
        found = None if page.index.first(".cooked") else _preloaded(page)
        return found.as_page(0, f"/t/{found.id}?page=2") if found else super().read_topic(page, selectors)


def _preloaded(page: Page) -> Topic | None:
    if (holder := page.index.first("#data-preloaded")) is not None:
        with suppress(ValueError, TypeError, AttributeError, RecursionError):
            data = json.loads(attribute(holder, "data-preloaded") or holder.string or "")
            topics = (text for name, text in data.items() if re.fullmatch("topic_[0-9]+", name))
            return next(
                (topic for topic in map(Topic.model_validate_json, topics) if topic.post_stream.posts), None
            )
    return None
