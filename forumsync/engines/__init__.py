"""The forum software that the bot speaks to, and how it is recognised: shared code's way to an engine."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from urllib.parse import SplitResult, urljoin, urlsplit

from forumsync.client import NO_SELECTORS, Engine, Lead, SectionAddress, Selectors, TopicAddress, TopicPage
from forumsync.engines.forumactif import Forumactif
from forumsync.engines.phpbb import Phpbb
from forumsync.engines.scraping.engine import HtmlEngine, trouble_for_status
from forumsync.engines.scraping.selectors import check_selector as check_selector
from forumsync.engines.scraping.summaries import summarise as summarise
from forumsync.errors import ForumError, Trouble
from forumsync.html.page import Page
from forumsync.http.addresses import origin
from forumsync.http.client import Client
from forumsync.markup.bbcode import as_bbcode
from forumsync.markup.html import as_html
from forumsync.markup.markdown import as_markdown
from forumsync.messages import Message

MAX_ADDRESS = 2000
MAX_BASE_URL = 300
# Stands for the address of a forum that has none, under which a saved page's relative links are read.
_NOWHERE = "https://unknown.invalid/"

# Forumactif comes first: it descends from phpBB, and its pages bear phpBB's marks too.
ENGINES: dict[str, Engine] = {engine.name: engine for engine in (Forumactif(), Phpbb())}

# For a message that goes to no forum in particular.
MARKUPS: dict[str, Callable[[Message], str]] = {
    "bbcode": ENGINES[Forumactif.name].render,
    "markdown": as_markdown,
    "html": as_html,
}


def recognise_address(url: str) -> tuple[Engine, TopicAddress]:
    """Reads an address as people paste it: in quotes, with no scheme, or from any page of the topic."""
    site, parts = _split(url)
    for engine in ENGINES.values():
        topic = engine.parse_address(site, parts)
        if topic and len(topic.base_url) <= MAX_BASE_URL:
            return engine, topic
    raise ForumError(Trouble.BAD_ADDRESS)


def recognise_lead(url: str) -> tuple[Engine, Lead] | None:
    """None for a topic's plain address, as for one that no engine knows. Raises ForumError."""
    site, parts = _split(url)
    if any(engine.parse_address(site, parts) for engine in ENGINES.values()):
        return None
    for engine in ENGINES.values():
        lead = engine.parse_lead(site, parts)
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


def recognise_page(page: Page, selectors: Selectors = NO_SELECTORS) -> HtmlEngine:
    """Raises ForumError if the page is no engine's. With a selector for posts, any page can be read."""
    for engine in ENGINES.values():
        if isinstance(engine, HtmlEngine) and engine.recognises(page):
            return engine
    if selectors.post:
        return Forumactif()
    raise ForumError(trouble_for_status(page.status, Trouble.NOT_A_TOPIC))


def read_saved(data: bytes, selectors: Selectors, home: str = "") -> TopicPage:
    """A page that a browser saved, with its address if it tells. `home` is its forum's. Raises ForumError."""
    page = Page(data)
    engine, shown = _read(page, selectors)
    address = _first_topic(engine.own_links(page, shown), home or _NOWHERE)
    if address is None or address.base_url.startswith(_NOWHERE):
        return replace(shown, address=address)
    return engine.with_links(shown, address)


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
    """By the name of their markup. Only that of the forum's own engine goes beyond what all forums show."""
    texts = {"BBCode": as_bbcode(message), "Markdown": as_markdown(message)}
    if known := ENGINES.get(engine):
        texts[known.markup_name] = known.render_to_copy(message)
    return texts


def _read(page: Page, selectors: Selectors) -> tuple[HtmlEngine, TopicPage]:
    engine = recognise_page(page, selectors)
    if engine.section_gate(page):
        raise ForumError(Trouble.SECTION_PASSWORD)
    if barrier := engine.barrier(page):
        raise barrier
    shown = engine.read_topic(page, selectors)
    if page.cut_short:
        raise ForumError(Trouble.CUT_SHORT)
    return engine, shown


def _first_topic(links: Iterable[str], home: str) -> TopicAddress | None:
    for link in links:
        with suppress(ForumError, ValueError):
            return recognise_address(urljoin(home, link))[1]
    return None


def _split(url: str) -> tuple[str, SplitResult]:
    url = url.strip().strip("<>\"'«» \xa0\u202f").replace("&amp;", "&")
    if "://" not in url:
        url = f"https://{url}"
    if len(url) > MAX_ADDRESS:
        raise ForumError(Trouble.BAD_ADDRESS)
    return origin(url), urlsplit(url)
