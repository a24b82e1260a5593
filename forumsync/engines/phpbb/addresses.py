"""phpBB's addresses: its own, and those that extensions rewrite for search engines."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urlsplit

from forumsync.engines.scraping.blocks import LinkPatterns
from forumsync.engines.scraping.pagers import OTHER_TOPIC, SAME_TOPIC

_ID = "(?P<id>[1-9][0-9]{0,17})"
# An accented letter takes up to twelve characters of an address.
_SLUG = "[^/]{1,1000}"
_PAGE = "[0-9]{1,9}"
_LONGEST_PATH = 2000

# The three presets of phpBB SEO, whose last is also that of its ancestor for 3.0, and that one's short form.
_TOPICS = [
    re.compile(pattern)
    for pattern in (
        rf"/topic/{_SLUG}-{_ID}(?:/page[/-]{_PAGE})?/?\Z",
        rf"/t/{_ID}/{_SLUG}(?:/p/{_PAGE})?/?\Z",
        rf"/(?:{_SLUG}-t|topic){_ID}(?:-{_PAGE})?\.html\Z",
    )
]
_SECTIONS = [
    re.compile(pattern)
    for pattern in (
        rf"/forum/{_SLUG}-{_ID}(?:/page[/-]{_PAGE})?/?\Z",
        rf"/f/{_ID}/{_SLUG}(?:/p/{_PAGE})?/?\Z",
        rf"/forum-{_ID}/{_SLUG}\.html\Z",
        rf"/{_SLUG}-f{_ID}(?:-{_PAGE})?\.html\Z",
    )
]
_BEFORE_A_MEMBERS_NUMBER = (
    r"^(?=.*\bmode=viewprofile).*?[?&]u=",
    r"/member/[^/?#]{1,1000}-",
    r"/u/",
    r"/(?:member|membre)-?",
    r"-u(?=[0-9]{1,18}(?:/|\.html))",
)
LINKS = LinkPatterns(
    quote=re.compile(r"^(?=.*posting\.php\?)(?=.*\bmode=quote).*?[?&]p=([0-9]{1,18})\b"),
    permalink=re.compile(r"#p([0-9]{1,18})$"),
    profile=re.compile(rf"(?:{'|'.join(_BEFORE_A_MEMBERS_NUMBER)})([1-9][0-9]{{0,17}})(?![\w%-])"),
)
_NEIGHBOUR = re.compile(r"[?&]view=(?:next|previous)")
# A post, the first unread one, or the view for printing.
_NOT_A_PAGE = re.compile(r"[?&](?:p|view)=|#p[0-9]")


@dataclass(frozen=True)
class Rewritten:
    # What comes before the rewritten part, with its last slash: most often the board's folder.
    folder: str
    id: int


def parameter(address: str, name: str) -> int | None:
    found = re.search(rf"[?&]{name}=([0-9]{{1,18}})(?![0-9])", address)
    return int(found[1]) if found else None


def locate(link: str) -> tuple[int, int] | None:
    """Only phpBB's own form tells an offset: a rewritten address may count pages, or posts."""
    if _NEIGHBOUR.search(link):
        return OTHER_TOPIC, 0
    path, mark, _ = link.partition("?")
    if not mark or (path.rpartition("/")[2] != "viewtopic.php" and path) or _NOT_A_PAGE.search(link):
        return None
    return parameter(link, "t") or SAME_TOPIC, parameter(link, "start") or 0


def rewritten_topic(link: str) -> Rewritten | None:
    return _rewritten(link, _TOPICS)


def rewritten_section(link: str) -> Rewritten | None:
    return _rewritten(link, _SECTIONS)


def topic_in(link: str) -> int | None:
    rewritten = rewritten_topic(link)
    return rewritten.id if rewritten else parameter(link, "t")


def section_in(link: str) -> int | None:
    if rewritten := rewritten_section(link):
        return rewritten.id
    return parameter(link, "f") if "viewforum.php" in link else None


def post_landed_on(location: str) -> int | None:
    """Where phpBB sends whoever has posted. A rewritten address keeps the post's number only as an anchor."""
    if "viewtopic.php" in location:
        return parameter(location, "p")
    found = LINKS.permalink.search(location)
    return int(found[1]) if found else None


def _rewritten(link: str, patterns: Iterable[re.Pattern[str]]) -> Rewritten | None:
    try:
        path = urlsplit(link).path
    except ValueError:
        return None
    if len(path) > _LONGEST_PATH:
        return None
    found = next(filter(None, (pattern.search(path) for pattern in patterns)), None)
    return Rewritten(path[: found.start() + 1], int(found["id"])) if found else None
