"""The forum software that the bot speaks to, and how it is recognised: shared code's way to an engine."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from urllib.parse import SplitResult, urljoin, urlsplit

from forumsync.client import NO_SELECTORS, Engine, Lead, SectionAddress, Selectors, TopicAddress, TopicPage
from forumsync.engines.described import DescribedEngine, catalogue, odd_addresses
from forumsync.engines.discourse import Discourse
from forumsync.engines.forumactif import Forumactif
from forumsync.engines.mybb import Mybb
from forumsync.engines.phpbb import Phpbb
from forumsync.engines.picking import Fragment as Fragment
from forumsync.engines.picking import Picker as Picker
from forumsync.engines.scraping.blocks import outermost
from forumsync.engines.scraping.reader import HtmlReader
from forumsync.engines.scraping.selectors import check_selector as check_selector
from forumsync.engines.scraping.summaries import summarise as summarise
from forumsync.errors import ForumError, Trouble
from forumsync.html.index import attribute, label
from forumsync.html.page import Page
from forumsync.html.saved_files import saved_file as saved_file
from forumsync.html.text import text_of
from forumsync.http.addresses import belongs_to, origin, site_name
from forumsync.http.client import Client
from forumsync.markup.bbcode import as_bbcode
from forumsync.markup.html import as_html
from forumsync.markup.markdown import as_markdown
from forumsync.messages import Message, as_text

MAX_ADDRESS = 2000
MAX_BASE_URL = 300
_PAGER_LINKS_LOOKED_AT = 100
# Stands for the address of a forum that has none, under which a saved page's relative links are read.
NOWHERE = "https://unknown.invalid/"

UNKNOWN = DescribedEngine(catalogue.UNKNOWN)
# Forumactif comes first: it descends from phpBB, and its pages bear phpBB's marks too.
ENGINES: dict[str, Engine] = {
    engine.name: engine
    for engine in (
        Forumactif(),
        Phpbb(),
        Mybb(),
        Discourse(),
        *map(DescribedEngine, catalogue.READ_ONLY),
        UNKNOWN,
    )
}

# For a message that goes to no forum in particular.
MARKUPS: dict[str, Callable[[Message], str]] = {
    "bbcode": ENGINES[Forumactif.name].render,
    "markdown": as_markdown,
    "html": as_html,
}


def recognise_address(url: str, engine_name: str = "") -> tuple[Engine, TopicAddress]:
    """Reads an address as people paste it: in quotes, with no scheme, or from any page of the topic.

    Name the forum's engine only where the address is known to be a topic's.
    """
    site, parts = _split(url)
    for engine in [ENGINES[engine_name]] if engine_name else ENGINES.values():
        topic = (engine.parse_own_address if engine_name else engine.parse_address)(site, parts)
        if topic and len(topic.base_url) <= MAX_BASE_URL:
            return engine, topic
    raise ForumError(Trouble.BAD_ADDRESS)


def recognise_lead(url: str) -> tuple[Engine, Lead] | None:
    """None for a topic's plain address, as for one that no engine knows. Raises ForumError.

    One engine's lead may be another's plain address: `/topic/12-round-3/` is phpBB's 3, or Invision's 12.
    """
    site, parts = _split(url)
    for engine in ENGINES.values():
        lead = None if engine.parse_address(site, parts) else engine.parse_lead(site, parts)
        if lead and len(lead.base_url) <= MAX_BASE_URL:
            return engine, lead
    return None


def recognise_section(url: str) -> tuple[Engine, SectionAddress]:
    """The same for a sub-forum."""
    try:
        site, parts = _split(url)
    except ForumError:
        raise ForumError(Trouble.BAD_SECTION_ADDRESS) from None
    for engine in ENGINES.values():
        section = engine.parse_section_address(site, parts)
        if section and len(section.base_url) <= MAX_BASE_URL:
            return engine, section
    raise ForumError(Trouble.BAD_SECTION_ADDRESS)


def recognise_page(page: Page, selectors: Selectors = NO_SELECTORS) -> HtmlReader:
    readers = [engine for engine in ENGINES.values() if isinstance(engine, HtmlReader)]
    # A link in a post is enough for some to recognise a page.
    sure = (
        engine
        for engine in readers
        if isinstance(engine, DescribedEngine) and engine.holds_posts(page, selectors)
    )
    return next(chain(sure, (engine for engine in readers if engine.recognises(page))), UNKNOWN)


def read_saved(data: bytes, selectors: Selectors, home: str = "") -> TopicPage:
    """A page that a browser saved, with its address if it tells. `home` is its forum's. Raises ForumError."""
    page = Page(data)
    engine, shown = _read(page, selectors)
    address = _first_topic(engine, engine.own_links(page, shown), home or NOWHERE)
    if address is None or address.base_url.startswith(NOWHERE):
        return replace(shown, address=address)
    return engine.with_links(shown, address)


def picker_for(data: bytes) -> Picker:
    """For a saved page. Raises ForumError."""
    page = Page(data)
    return Picker(page, lambda selectors: _read(page, selectors)[1])


def address_of_saved(data: bytes) -> str:
    """Where a saved page says that it comes from, if it does. Raises ForumError."""
    return next(
        (address for address in Page(data).addresses if address.startswith(("http://", "https://"))), ""
    )


def topic_of_saved(data: bytes) -> tuple[Engine, TopicAddress]:
    """For a page whose address has a shape that no engine knows. Raises ForumError."""
    page = Page(data)
    engine, url = recognise_page(page), address_of_saved(data)
    if engine is not UNKNOWN:
        address = read_saved(data, NO_SELECTORS, url).address
        if address and belongs_to(address.base_url, url):
            return engine, address
    canonical = urljoin(url, page.addresses[-1])
    is_plainer = belongs_to(canonical, url) and odd_addresses.may_be_one_topic(canonical, url)
    return recognise_address(canonical if is_plainer else url, engine.name)


def same_topic(one: str, other: str) -> bool:
    """Whether two addresses, of any shape, may be pages of one topic."""
    with suppress(ForumError):
        if site_name(origin(one).partition("://")[2]) != site_name(origin(other).partition("://")[2]):
            return False
        with suppress(ForumError):
            first, second = (recognise_address(each)[1] for each in (one, other))
            return (first.id, urlsplit(first.base_url).path) == (second.id, urlsplit(second.base_url).path)
        return odd_addresses.same_topic(one, other)
    return False


def links_to_topic(data: bytes, url: str) -> bool:
    """Whether a saved page has a numbered link, as in a pager, to this address's topic. Raises ForumError."""
    numbered = (attribute(link, "href") for link in Page(data).index.all("a") if label(link).isdigit())
    return any(same_topic(link, url) for link in islice(numbered, _PAGER_LINKS_LOOKED_AT))


def quoted_lines(data: bytes) -> list[str]:
    """What a page, or any part of one, marks as quotes, code or signatures. Raises ForumError."""
    return text_of(
        outermost(Page(data).root.select(catalogue.UNKNOWN.left_out)), lambda tag: None
    ).splitlines()


def read_as_guest(url: str, selectors: Selectors) -> TopicPage:
    """The address must come from the operator: it may be a private one. Raises ForumError."""
    try:
        engine, topic = recognise_address(url)
    except ForumError:
        shown = None
    else:
        shown = engine.inspect(topic)
    return shown or _read(Client(url, allow_private=True).get(url), selectors)[1]


def posted_length(message: Message, engine: str) -> int:
    # A forum of no known engine most likely speaks phpBB's BBCode.
    return len(ENGINES[engine or Phpbb.name].render(message))


def texts_to_copy(message: Message, engine: str) -> dict[str, str]:
    """By the name of their markup, the engine's own first. It alone goes beyond what all forums show."""
    texts = {"BBCode": as_bbcode(message), "Markdown": as_markdown(message), "": as_text(message)}
    known = ENGINES.get(engine)
    own = {known.markup_name: known.render_to_copy(message)} if known else {}
    return own | texts | own


def _read(page: Page, selectors: Selectors) -> tuple[HtmlReader, TopicPage]:
    engine = recognise_page(page, selectors)
    if engine.section_gate(page):
        raise ForumError(Trouble.SECTION_PASSWORD)
    if barrier := engine.barrier(page):
        raise barrier
    shown = engine.read_topic(page, selectors)
    if page.cut_short:
        raise ForumError(Trouble.CUT_SHORT)
    return engine, shown


def _first_topic(engine: Engine, links: Iterable[str], home: str) -> TopicAddress | None:
    for link in links:
        with suppress(ForumError, ValueError):
            topic = engine.parse_address(*_split(urljoin(home, link)))
            if topic and len(topic.base_url) <= MAX_BASE_URL:
                return topic
    return None


def _split(url: str) -> tuple[str, SplitResult]:
    url = url.strip().strip("<>\"'«» \xa0\u202f").replace("&amp;", "&")
    if "://" not in url:
        url = f"https://{url}"
    if len(url) > MAX_ADDRESS:
        raise ForumError(Trouble.BAD_ADDRESS)
    return origin(url), urlsplit(url)
