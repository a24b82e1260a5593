"""A Forumactif topic's posts, in the six versions of its templates and in the themes made from them."""

import re
from dataclasses import dataclass, field

from bs4 import Tag

from forumsync.engines import blocks
from forumsync.engines.base import PagePost
from forumsync.engines.forumactif.addresses import LINKS, SECTION, TOPIC, reply_links, topic_id
from forumsync.engines.forumactif.authors import author_id, date_text, name_in, usual_author
from forumsync.engines.forumactif.message import SIGNATURES, Words
from forumsync.engines.parts import Finder, within
from forumsync.engines.selectors import Selectors
from forumsync.pages.index import Index, attribute, classes
from forumsync.pages.page import Page

ADVERT = 0

# AwesomeBB; PunBB and Invision; phpBB3 and ModernBB. phpBB2 has only the `.postbody` around these.
_BODIES = (".post-content", ".post-entry", ".content")
# What members write: messages, signatures and profile fields.
_MEMBERS_WORDS = SIGNATURES | {key[1:] for key in _BODIES} | {"poster-profile", "user-info", "post_userinfo"}
_MULTIQUOTE = re.compile(r"post_mq[0-9]+_([0-9]{1,18})")


@dataclass
class Reading:
    posts: dict[int, PagePost] = field(default_factory=dict)
    permalinks: list[str] = field(default_factory=list)
    guessed: bool = False


def read_posts(page: Page, selectors: Selectors, version: str) -> Reading:
    """Each post once, adverts aside. `version` is the template's, if the page tells."""
    found = _blocks(page, selectors)
    real = [(number, block) for number, block in found if number != ADVERT]
    reading = Reading(guessed=not (page.index.posts or selectors.post))
    if not real:
        return reading
    finder, waiting = Finder(real, LINKS, selectors), found[::-1]
    while waiting:
        number, block = waiting.pop()
        is_phpbb2 = block.name == "tr" or version == "subsilver"
        outside = Index(block, closed=_closed_in_phpbb2 if is_phpbb2 else _closed)
        if number == ADVERT or number in reading.posts:
            waiting += outside.posts[::-1]
        else:
            waiting += _read_post(number, block, outside, finder, reading)[::-1]
    reading.guessed |= finder.guessed
    return reading


def _read_post(
    number: int, block: Tag, outside: Index, finder: Finder, reading: Reading
) -> list[blocks.Block]:
    """Returns the posts that this one swallowed."""
    links = [link for link in outside.all("a") if LINKS.post_of(link) == number or _is_subject(link)]
    author, body = usual_author(outside), _usual_body(outside)
    if body and _wraps_the_post(number, body, author, links):
        body = None
    parts = finder.find(number, block, author, body)
    words = Words(number, parts, outside)
    name = name_in(parts.author, outside)
    reading.posts[number] = PagePost(
        number, name, author_id(parts.author, outside), words.text, date_text(outside, name)
    )
    reading.permalinks += [attribute(link, "href") for link in links if not within(link, parts.body)]
    # Where the index could not stay out of the message, it met the author's own lookalikes too.
    beside = [(other, tag) for other, tag in outside.posts if not within(tag, parts.body)]
    return words.swallowed + _past_signatures(outside, parts.body) + beside


def _past_signatures(outside: Index, body: Tag) -> list[blocks.Block]:
    """Posts drawn into a signature or a profile field by a tag left open."""
    closed = (
        tag for tag in outside.closed if tag is not body and not within(tag, body) and not within(body, tag)
    )
    return [post for tag in closed if tag.find_next_sibling() is None for post in Index(tag).posts]


def _closed(tag: Tag) -> bool:
    return tag.name == "dd" or not _MEMBERS_WORDS.isdisjoint(classes(tag))


def _closed_in_phpbb2(tag: Tag) -> bool:
    return _closed(tag) or "postbody" in classes(tag)


def _is_subject(link: Tag) -> bool:
    return link.parent is not None and "topic-title" in classes(link.parent)


def _usual_body(outside: Index) -> Tag | None:
    """A theme may give a profile's tabs the same class: then the body is the one in `.postbody`."""
    frame = outside.first(".postbody")
    bodies = [tag for key in _BODIES for tag in outside.all(key)]
    framed = [tag for tag in bodies if tag is frame or within(tag, frame)]
    if framed or frame is None:
        return framed[0] if framed else bodies[0] if len(bodies) == 1 else None
    return frame


def _wraps_the_post(number: int, body: Tag, author: Tag | None, links: list[Tag]) -> bool:
    """Whether the theme uses that class for more than the message."""
    if author is not None and within(author, body):
        return True
    if author is not None and links:
        return any(within(link, body) for link in links) and "postbody" in classes(body)
    inner = (link for link in body.find_all("a") if not blocks.is_typed(link))
    if not links and any(LINKS.post_of(link) == number for link in inner):
        return author is None
    return author is None and _holds_all_the_text(body)


def _holds_all_the_text(body: Tag) -> bool:
    beside = (*body.previous_siblings, *body.next_siblings)
    return LINKS.member_in(body) is not None and not any(node.get_text().strip() for node in beside)


def _blocks(page: Page, selectors: Selectors) -> list[blocks.Block]:
    if selectors.post.strip():
        return blocks.selected(selectors.post, page.root, LINKS)
    if page.index.posts:
        return page.index.posts
    links = page.index.all("a")
    breadcrumb = next((link for link in links if SECTION.match(attribute(link, "href"))), None)
    landmarks = (page.index.first("h1"), page.index.first("#quick_reply"), breadcrumb, *reply_links(page)[:1])
    return blocks.around(
        blocks.numbered(links, LINKS.quote) or _permalinks(page) or _buttons(page), landmarks
    )


def _permalinks(page: Page) -> list[blocks.Block]:
    """A list of topics links to posts too, but is not their topic, and lacks their anchors."""
    topic = topic_id(page)
    anchors = {attribute(link, "name") for link in page.index.all("a")}

    def is_own(number: int, link: Tag) -> bool:
        if topic is None:
            return str(number) in anchors or page.index.first(f"#{number}", f"#p{number}") is not None
        found = TOPIC.match(attribute(link, "href"))
        return found is not None and found["id"] == topic

    return [mark for mark in blocks.numbered(page.index.all("a"), LINKS.permalink) if is_own(*mark)]


def _buttons(page: Page) -> list[blocks.Block]:
    tags = (*page.index.all("img"), *page.index.all("span"))
    return [(int(found[1]), tag) for tag in tags if (found := _MULTIQUOTE.fullmatch(attribute(tag, "id")))]
