"""All that shared code knows of a forum's software. `docs/engines.md` tells how to implement it.

A post's number is all that is known of its identity. Shared code may assume that it:

- is a positive integer of at most 18 digits, which no other post of the forum has;
- stays the same when the post is edited, or moves to another page;
- is greater than that of every post written before it in the topic.

Numbers are only compared. They need not be consecutive, nor be what the forum shows, and no address is
made from one: a post comes with its permalink. A topic's number obeys the same rules among topics.

A page is known by its offset, which is 0 for the first and grows by one step from each page to the next.
It counts the posts before the page, or the pages where the forum's addresses do.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TYPE_CHECKING
from urllib.parse import SplitResult

from forumsync.errors import ForumError, Trouble, UnreadablePage
from forumsync.messages import Message

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    from forumsync.sessions import ForumSession

MAX_PAGE_BYTES = 5_000_000


@dataclass(frozen=True)
class TopicAddress:
    base_url: str
    id: int
    slug: str = ""
    offset: int = 0

    def on(self, base_url: str) -> "TopicAddress":
        return replace(self, base_url=base_url.rstrip("/") + "/")


@dataclass(frozen=True)
class Lead:
    """An address that only the forum can turn into a topic's: a post's, or one of a common shape."""

    base_url: str
    # From `base_url` on.
    path: str
    # What it names, if the forum is known to run this engine.
    topic_id: int | None = None


@dataclass(frozen=True)
class SectionAddress:
    """A sub-forum."""

    base_url: str
    id: int
    slug: str = ""


@dataclass(frozen=True)
class Selectors:
    """Where a custom theme puts a post's parts, as the GM says in CSS.

    One that is empty leaves that part to the engine. `author`, `body` and `ignore` apply within a post.
    """

    post: str = ""
    author: str = ""
    body: str = ""
    ignore: str = ""
    next_page: str = ""


NO_SELECTORS = Selectors()


class Visibility(StrEnum):
    VISIBLE = "visible"
    DELETED = "deleted"
    UNAPPROVED = "unapproved"
    # Or one of the staff's notices. Its words are not read.
    WHISPER = "whisper"


@dataclass(frozen=True)
class PagePost:
    id: int
    author: str
    author_id: str | None
    # The author's own words: no markup, quote or signature.
    text: str
    date_text: str | None
    visibility: Visibility = Visibility.VISIBLE
    permalink: str = ""
    # The lines of `text` that the forum draws in a hidden block.
    hidden_text: str = ""


@dataclass(frozen=True)
class TopicPage:
    engine: str
    title: str
    posts: tuple[PagePost, ...]
    locked: bool
    # The link as the page spells it, and the offset that it leads to. None on the last page.
    next_page: str | None
    next_offset: int | None
    # The theme is unknown, and a post's author or text was found by its place in the page.
    guessed: bool = False
    # The topic seems to go on, but no link to its next page was found.
    next_page_missing: bool = False
    # The offset of the furthest page that this one links to.
    last_offset: int = 0
    # The page's number, where `next_offset` is only reckoned from it and from the count of its posts.
    number: int | None = None
    # Where the page says that its topic is. A slug learnt so spares a redirect.
    address: TopicAddress | None = None
    # If not, the page shows no post's number, and `id` is only a rank in it.
    numbered: bool = True
    # Its sub-forum, on an engine whose lists give each topic's last post.
    section: SectionAddress | None = None


@dataclass(frozen=True)
class ListedTopic:
    id: int
    title: str
    slug: str = ""
    last_post: int | None = None

    def address(self, base_url: str) -> TopicAddress:
        return TopicAddress("", self.id, self.slug).on(base_url)


@dataclass(frozen=True)
class SectionPage:
    title: str
    topics: tuple[ListedTopic, ...]
    # After any redirect.
    url: str


class Verdict(StrEnum):
    STORED = "stored"
    HELD = "held"
    # The forum surely stored nothing, so the post may be sent again.
    REFUSED = "refused"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Receipt:
    """What the answer to a reply says. An unknown one has a `refusal` if its wording suggests one."""

    verdict: Verdict
    refusal: ForumError | None = None
    post_id: int = 0
    permalink: str = ""
    # The forum's words, where they are not understood.
    notice: str = ""


@dataclass(frozen=True)
class Reply:
    """A post that is ready to leave."""

    # The topic's last post, from an answer that no cache keeps: pages that show it are up to date.
    # With None, a post that may have been lost is never sent again without the GM's word.
    last_post: int | None
    # Never repeats a request that may have been stored. After a ForumError, the post may be there or not.
    # The forum must refuse it if an earlier try has been stored since `last_post` was asked for.
    send: Callable[[], Receipt]
    # The forum may add it to the bot's last post. No number then shows an earlier try, nor stops a second.
    may_merge: bool = False


class Visit(StrEnum):
    """What the bot asks a forum for a page for."""

    READING = "reading"
    LOGIN = "login"
    REPLY = "reply"


class ForumClient(ABC):
    """Talks to one forum, for the length of one task. Any method may raise ForumError.

    Each request is made within `session.turn`, which spaces it, and stops a worker that was replaced.
    """

    # The pages now being fetched may leave out the topic's oldest posts.
    recent_only = False

    def __init__(self, session: "ForumSession") -> None:
        self.session = session
        self.forum = session.forum

    @abstractmethod
    def fetch_page(self, topic: TopicAddress, offset: int) -> TopicPage:
        """Its posts come with their permalinks. Past the topic's end, it raises NOT_A_TOPIC."""

    def log_in(self) -> None:
        """Tries the bot's account afresh, even on a paused forum. Other methods log in when they need to."""
        raise ForumError(Trouble.READ_ONLY)

    def prepare_reply(self, topic: TopicAddress, message: Message) -> Reply:
        """Posts nothing. Unless the message is empty, it raises LOCKED even if the bot could post anyway."""
        raise ForumError(Trouble.READ_ONLY)

    def save_page(self, address: str) -> bytes:
        """One of the forum's web pages, as a browser would save it."""
        raise ForumError(Trouble.NOT_A_TOPIC)

    def find_topic(self, lead: Lead) -> TopicAddress:
        raise ForumError(Trouble.BAD_ADDRESS)

    def fetch_section(self, section: SectionAddress) -> SectionPage:
        """The sub-forum's latest topics."""
        raise ForumError(Trouble.NOT_A_SECTION)

    def skip_page(self, topic: TopicAddress, page: UnreadablePage) -> TopicPage:
        """A page for which `fetch_page` raised this, with no post but with the way to the next one."""
        raise page

    def expect_held_posts(self) -> bool:
        """The bot may have posts awaiting approval. True if pages are fetched differently from now on."""
        return False


class Engine(ABC):
    """One forum software: its addresses, its markup and its client. One instance serves every forum."""

    # Stored, in at most 20 characters.
    name: str
    # As the GM reads them. The second is empty for plain text.
    label: "StrOrPromise"
    markup_name: str
    # The bot can log in and reply. If not, it reads as a guest.
    posts: bool = True
    # It is reached by an API, with a key in place of a password. A theme then changes nothing.
    has_api: bool = False
    # Its boards can let members post HTML.
    may_take_html: bool = False
    # The BBCode of a board that has added none. Empty if it renders whatever a frame is likely to hold.
    stock_tags: frozenset[str] = frozenset()

    @abstractmethod
    def parse_address(self, site: str, url: SplitResult) -> TopicAddress | None:
        """None unless it is one of this engine's topics. `site` is the scheme, host and port."""

    @abstractmethod
    def page_address(self, topic: TopicAddress, offset: int) -> str:
        """For a browser. `parse_address` must read it back."""

    @abstractmethod
    def render(self, message: Message) -> str:
        """The text that the client posts. Its length is what counts against the forum's limit."""

    @abstractmethod
    def connect(self, session: "ForumSession") -> ForumClient:
        """Makes no request yet."""

    def parse_own_address(self, site: str, url: SplitResult) -> TopicAddress | None:
        """On a forum that is known to run this engine, an address of any shape may be a topic's."""
        return self.parse_address(site, url)

    def reply_address(self, topic: TopicAddress) -> str:
        """Where a member writes a reply."""
        return self.page_address(topic, 0)

    def render_to_copy(self, message: Message) -> str:
        """For the GM to post, in a form whose options the bot does not set."""
        return self.render(message)

    def rich_text(self, message: Message) -> str:
        """As HTML for the clipboard, where the forum's editor takes that and no markup."""
        return ""

    def visits(self, topic: TopicAddress) -> list[tuple[Visit, str]]:
        """The web pages that playing in this topic takes, to be held against robots.txt."""
        return []

    def inspect(self, topic: TopicAddress) -> TopicPage | None:
        """For the operator: a page as a guest, with no database. None to have it read as a web page."""
        return None

    def parse_lead(self, site: str, url: SplitResult) -> Lead | None:
        """It goes with the client's `find_topic`."""
        return None

    def parse_section_address(self, site: str, url: SplitResult) -> SectionAddress | None:
        """It goes with `section_address`, and with the client's `fetch_section`."""
        return None

    def section_address(self, section: SectionAddress) -> str:
        raise ForumError(Trouble.BAD_SECTION_ADDRESS)
