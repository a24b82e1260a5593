"""An engine whose topics are read from its web pages."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import urlsplit

from bs4 import Tag

from forumsync.client import (
    NO_SELECTORS,
    Engine,
    Lead,
    SectionAddress,
    Selectors,
    TopicAddress,
    TopicPage,
    Visit,
)
from forumsync.engines.scraping.notices import barrier_in, says_closed
from forumsync.engines.scraping.selectors import select
from forumsync.errors import ForumError, Trouble
from forumsync.html.forms import Form
from forumsync.html.index import attribute
from forumsync.html.page import Page
from forumsync.html.text import text_of
from forumsync.markup import bbcode
from forumsync.messages import Message

_HEADING_LINKS = "h1.page-title a, h2.topic-title a"


class HtmlReader(Engine):
    markup_name = "BBCode"
    posts = False
    dialect = bbcode.PLAIN
    # Added to a page's address while the bot has posts awaiting approval. It may hide the oldest posts.
    recount_suffix: str = ""

    def render(self, message: Message) -> str:
        return bbcode.render(message, self.dialect)

    def render_to_copy(self, message: Message) -> str:
        return bbcode.as_bbcode(message, self.dialect)

    @abstractmethod
    def permalink(self, topic: TopicAddress, offset: int, post_id: int) -> str: ...

    @abstractmethod
    def recognises(self, page: Page) -> bool: ...

    @abstractmethod
    def read_topic(self, page: Page, selectors: Selectors = NO_SELECTORS) -> TopicPage:
        """Raises ForumError on a page that is no topic."""

    def locate(self, link: str) -> tuple[int, int] | None:
        """The topic and the offset of the page that a link leads to. None for any other link, or a post's."""
        return None

    def topic_number(self, page: Page, selectors: Selectors) -> int | None:
        """For a page whose address is not in the engine's usual form."""
        return None

    def section_of(self, page: Page, topic: TopicAddress) -> SectionAddress | None:
        """The sub-forum in the breadcrumbs of a topic's page. See `TopicPage.section`."""
        return None

    def topic_led_to(self, lead: Lead, page: Page, selectors: Selectors) -> TopicAddress:
        """`page` is what the lead gave. Raises ForumError."""
        raise ForumError(Trouble.BAD_ADDRESS)

    def view_form(self, page: Page, asked: str) -> Form | None:
        """If a redirect lost the options of the address `asked`, and it shows: the form that sets them."""
        return None

    def notice(self, page: Page) -> str:
        """The text of one of the forum's own information pages."""
        return ""

    def barrier(self, page: Page) -> ForumError | None:
        """If the page says that this account may go no further, whatever was asked for."""
        if page.index.posts or page.index.first("textarea"):  # These show what players wrote.
            return None
        return barrier_in(self.notice(page))

    def section_gate(self, page: Page) -> tuple[str, Tag] | None:
        """If a sub-forum asks for a password of its own: its number, and the form."""
        return None

    def visits(self, topic: TopicAddress) -> list[tuple[Visit, str]]:
        # A later page too, which some files disallow alone.
        return [(Visit.READING, self.reading_address(topic, offset)) for offset in (0, 30)]

    def closure(self, page: Page) -> ForumError | None:
        """If the page says that the forum is down for now, be it the forum's own page or its host's."""
        if self.recognises(page):
            words = "" if page.index.posts else self.notice(page)
        else:
            words = text_of([page.root], lambda tag: None)[:2000] or urlsplit(page.location).path
        return ForumError(Trouble.BOARD_CLOSED, words) if says_closed(words) else None

    def own_links(self, page: Page, shown: TopicPage) -> Iterator[str]:
        """Those that may tell a saved page's topic, the surest first.

        A post may link to any topic, but only this one's links end in its posts' numbers.
        """
        anchors = tuple(f"#{post.id}" for post in shown.posts)
        yield from (link for link in page.index.links() if link.endswith(anchors))
        yield from page.addresses
        yield from (attribute(tag, "href") for tag in select(_HEADING_LINKS, page.root))

    def with_links(self, shown: TopicPage, address: TopicAddress) -> TopicPage:
        """The page at this address, with its posts' permalinks."""
        posts = (
            replace(post, permalink=self.permalink(address, address.offset, post.id)) for post in shown.posts
        )
        return replace(shown, posts=tuple(posts), address=address)

    def reading_address(self, topic: TopicAddress, offset: int) -> str:
        """The address at which the bot asks for a page."""
        return self.page_address(topic, offset)


def trouble_for_status(status: int, otherwise: Trouble) -> Trouble:
    if status in (401, 403):
        return Trouble.FORBIDDEN
    return Trouble.MISSING_TOPIC if status in (404, 410) else otherwise
