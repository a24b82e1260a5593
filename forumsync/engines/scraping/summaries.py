"""What may be kept of a request and its answer."""

from dataclasses import dataclass, field

from forumsync.client import Engine
from forumsync.engines.scraping.engine import HtmlEngine
from forumsync.engines.scraping.reader import HtmlReader
from forumsync.errors import MAX_DETAIL, ForumError
from forumsync.escaping import printable
from forumsync.html import known_words
from forumsync.html.index import label
from forumsync.html.outline import Outliner
from forumsync.html.page import Page
from forumsync.html.text import sentences_in
from forumsync.http.recording import Exchange

MOST_FIELDS = 60


@dataclass
class Summary:
    # Its shape alone, as in the outline.
    address: str
    # The forum's own, which may name someone: for the GM, and never for a bug report.
    words: str = ""
    # Facts, then the page's outline. They are made of known words alone.
    structure: list[str] = field(default_factory=list)


def summarise(exchange: Exchange, engine: Engine, home: str) -> Summary:
    outliner = Outliner(home, exchange.url)
    headers = {name.lower(): value for name, value in exchange.headers.items()}
    summary = Summary(outliner.address(exchange.url))
    facts = summary.structure
    if exchange.sent_fields is not None:
        facts.append(f"fields sent: {' '.join(map(outliner.name, exchange.sent_fields[:MOST_FIELDS]))}")
    if not exchange.status:
        return summary
    content_type = headers.get("content-type", "")
    facts.append(f"headers: {' '.join(sorted(known_words.HEADERS.intersection(headers))) or 'none of note'}")
    facts.append(f"type: {_known(content_type.partition(';')[0], known_words.CONTENT_TYPES)}")
    if "location" in headers:
        facts.append(f"redirects to: {outliner.address(headers['location'])}")
    if exchange.body and isinstance(engine, HtmlReader) and "json" not in content_type:
        page = Page(exchange.body, exchange.url, exchange.status, content_type)
        try:
            facts += _facts(page, engine) + outliner.outline(page.root)
            summary.words = printable(_words(page, engine, exchange)[:MAX_DETAIL])
        except ForumError as error:
            facts.append(f"unreadable: {error.code}")
    return summary


def _facts(page: Page, engine: HtmlReader) -> list[str]:
    logged_in = isinstance(engine, HtmlEngine) and engine.logged_in(page)
    return [
        f"charset: {_known(page.charset, known_words.CHARSETS)}",
        f"recognised: {engine.recognises(page)}, logged in: {logged_in}, "
        f"posts: {len(page.index.posts)}, cut short: {page.cut_short}",
    ]


def _words(page: Page, engine: HtmlReader, exchange: Exchange) -> str:
    """Any page has something that looks like a notice, so one is taken only from an answer to a form."""
    answers = exchange.sent_fields is not None or exchange.status >= 400
    notice = (engine.notice(page) or sentences_in(page.index.first(".error"))) if answers else ""
    return notice or label(page.index.first("title"))


def _known(word: str, known: frozenset[str]) -> str:
    word = word.strip().lower()
    return word if word in known else "other"
