"""Forumactif's addresses, and which page of which topic a page is."""

import re

from bs4 import Tag

from forumsync.engines.blocks import Links
from forumsync.pages.index import attribute, label
from forumsync.pages.page import Page

# A browser saves links whole, and a site copier makes them relative.
_ROOT = r"^(?:(?:https?:)?//[^/]+/|\.{0,2}/)?"
_SLUG = r"(?P<slug>[\w%-]{0,250})"
# `/t12n-` and `/t12p-` lead to other topics, and do not match.
TOPIC = re.compile(rf"{_ROOT}t(?P<id>[0-9]{{1,18}})(?:p(?P<offset>[0-9]{{1,9}}))?-{_SLUG}")
SECTION = re.compile(rf"{_ROOT}f(?P<id>[0-9]{{1,18}})(?:p[0-9]{{1,9}})?-{_SLUG}")
LINKS = Links(
    quote=re.compile(rf"{_ROOT}post\?(?=.*\bmode=quote)(?:[^&]*&)?p=([0-9]{{1,18}})\b"),
    permalink=re.compile(rf"{_ROOT}t[0-9]+(?:p[0-9]+)?-[^#]*#p?([0-9]{{1,18}})$"),
    profile=re.compile(rf"{_ROOT}u([1-9][0-9]{{0,17}})(?:$|[?#.])"),
)
_REPLY = re.compile(rf"{_ROOT}post\?(?=.*\bmode=reply)(?:[^&]*&)?t=([0-9]{{1,18}})\b")


def offset_of(address: str) -> int | None:
    found = TOPIC.match(address)
    return int(found["offset"] or 0) if found else None


def reply_links(page: Page) -> list[Tag]:
    return [link for link in page.index.all("a") if _REPLY.match(attribute(link, "href"))]


def heading_links(page: Page) -> list[str]:
    return [attribute(link, "href") for heading in page.index.all("h1") for link in heading.find_all("a")]


def topic_id(page: Page) -> str | None:
    """As the page itself says, outside its posts."""
    for address in (*page.addresses, *heading_links(page)):
        if found := TOPIC.match(address):
            return found["id"]
    replies = (_REPLY.match(attribute(link, "href")) for link in reply_links(page))
    return next((found[1] for found in replies if found), None)


def next_page(page: Page, permalinks: list[str], inner_links: list[Tag]) -> str | None:
    """The nearest later page of this same topic."""
    own = [found for address in (*page.addresses, *permalinks) if (found := TOPIC.match(address))]
    tags = (*page.index.all("a"), *inner_links)
    links = [(found, link) for link in tags if (found := TOPIC.match(attribute(link, "href")))]
    numbers = [(found, link) for found, link in links if label(link).isdecimal() and "#" not in found.string]
    topic = own[0]["id"] if own else topic_id(page) or next((found["id"] for found, _ in numbers), None)
    # The latest, as a repeated first post links to the first page.
    current = max((int(found["offset"] or 0) for found in own if found["id"] == topic), default=0)
    if not (page.addresses and current):
        current = max(
            current, _offset_shown([(found, link) for found, link in numbers if found["id"] == topic])
        )
    later = (found for found, _ in links if found["id"] == topic and int(found["offset"] or 0) > current)
    # A widget's link to the last post has an anchor, and may skip pages.
    pages = (found for found in later if not LINKS.permalink.match(found.string))
    nearest = min(pages, key=lambda found: int(found["offset"]), default=None)
    return nearest.string if nearest else None


def _offset_shown(numbers: list[tuple[re.Match[str], Tag]]) -> int:
    """In "1, 2, 3", the page that is shown is in bold, and follows the last link with a lower number."""
    bar = numbers[0][1].parent if numbers else None
    bold = (label(tag) for tag in bar.find_all(("strong", "b"))) if bar else ()
    shown = next((int(text[:9]) for text in bold if text.isdecimal()), 1)
    before = [int(found["offset"] or 0) for found, link in numbers if int(label(link)[:9]) < shown]
    return max(before) + 1 if before else 0
