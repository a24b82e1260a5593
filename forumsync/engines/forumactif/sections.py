"""The topics that a Forumactif sub-forum lists."""

from bs4 import Tag

from forumsync.client import ListedTopic, SectionAddress
from forumsync.engines.forumactif.addresses import LINKS, SECTION, TOPIC, heading_links, topic_id
from forumsync.html.index import attribute, classes, label
from forumsync.html.page import Page

# Where widgets such as "latest topics" lie, and the last post of a forum further down.
_ELSEWHERE = frozenset({"module", "marquee", "comments_scroll_div", "left", "right", "sidebar", "lastpost"})


def listed_topics(page: Page) -> tuple[ListedTopic, ...] | None:
    """None if the page is no sub-forum."""
    if page.index.posts or topic_id(page):
        return None
    links = [
        link for link in page.index.all("a") if TOPIC.match(attribute(link, "href")) and _is_listed(link)
    ]
    titles = [link for link in links if "topictitle" in classes(link)]
    has_heading = any(map(SECTION.match, heading_links(page)))
    # An empty sub-forum has only its heading or its button to tell it from a notice.
    is_section = has_heading or any("mode=newtopic" in link for link in page.index.links())
    if not is_section and not (titles and all(map(SECTION.match, page.addresses[:1]))):
        return None
    topics: dict[int, ListedTopic] = {}
    last_posts = _last_posts(page)
    for link in titles or filter(_is_title, links):
        found = TOPIC.match(attribute(link, "href"))
        if found and label(link):
            number = int(found["id"])
            topics.setdefault(number, ListedTopic(number, label(link), found["slug"], last_posts.get(number)))
    return tuple(topics.values())


def section_of(page: Page, base_url: str) -> SectionAddress | None:
    """The breadcrumbs end with it."""
    crumbs = (link for link in page.index.all("a") if "nav" in classes(link) or _is_in_breadcrumbs(link))
    found = [match for link in crumbs if (match := SECTION.match(attribute(link, "href")))]
    return SectionAddress(base_url, int(found[-1]["id"]), found[-1]["slug"]) if found else None


def _is_in_breadcrumbs(link: Tag) -> bool:
    return link.parent is not None and "breadcrumbs" in classes(link.parent)


def _last_posts(page: Page) -> dict[int, int]:
    """By topic, the latest post that the page links to: a widget, or a "first unread", may lag."""
    last: dict[int, int] = {}
    for link in page.index.links():
        if (topic := TOPIC.match(link)) and (post := LINKS.permalink.match(link)):
            last[int(topic["id"])] = max(last.get(int(topic["id"]), 0), int(post[1]))
    return last


def _is_listed(link: Tag) -> bool:
    for holder in (link, *link.parents):
        # As a class, `left` and `right` only float a column of the list.
        names = {*classes(holder)} - {"left", "right"} | {attribute(holder, "id")}
        if not _ELSEWHERE.isdisjoint(names):
            return False
    return True


def _is_title(link: Tag) -> bool:
    """AwesomeBB and custom themes put it in a heading, or in something named a title."""
    holders = [link, link.parent] if link.parent else [link]
    names = " ".join(attribute(tag, "class") for tag in holders).lower()
    in_heading = holders[-1].name in ("h2", "h3", "h4") or "title" in names or "titre" in names
    return in_heading and "#" not in attribute(link, "href") and "last" not in names
