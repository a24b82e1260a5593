"""A Forumactif topic's posts, in the six versions of its templates and in the themes made from them."""

from dataclasses import dataclass, field
from itertools import takewhile

from bs4 import Tag

from forumsync.client import PagePost, Selectors
from forumsync.engines.forumactif.addresses import LINKS
from forumsync.engines.forumactif.authors import author_id, date_text, name_in, swallowed_author, usual_author
from forumsync.engines.forumactif.bodies import (
    OwnWords,
    holds_furniture,
    index_outside,
    usual_body,
    wraps_the_post,
)
from forumsync.engines.forumactif.post_blocks import find_blocks
from forumsync.engines.scraping.blocks import PostBlock
from forumsync.engines.scraping.post_parts import PartFinder, within
from forumsync.errors import ForumError, Trouble
from forumsync.html.index import Index, attribute, classes
from forumsync.html.page import Page

ADVERT = 0


@dataclass
class FoundPosts:
    posts: dict[int, PagePost] = field(default_factory=dict)
    permalinks: list[str] = field(default_factory=list)
    # The forum's own links that lie in the last post: a tag left open draws the foot of the page into it.
    links: list[Tag] = field(default_factory=list)
    blocks: list[Tag] = field(default_factory=list)
    guessed: bool = False


def read_posts(page: Page, selectors: Selectors, version: str) -> FoundPosts:
    """Each post once, adverts aside. `version` is the template's, if the page tells."""
    found = find_blocks(page, selectors)
    real = [(number, block) for number, block in found if number != ADVERT]
    found_posts = FoundPosts(blocks=[block for _, block in found])
    if not real:
        return found_posts
    finder, waiting = PartFinder(real, LINKS, selectors), found[::-1]
    while waiting:
        number, block = waiting.pop()
        outside = index_outside(block, version)
        if number == ADVERT or number in found_posts.posts:
            waiting += outside.posts[::-1]
            continue
        body, words = _read_post(number, block, outside, finder, found_posts)
        # Where the index could not stay out of the message, it met the author's own lookalikes too.
        following = [(other, tag) for other, tag in outside.posts if not within(tag, body)]
        if not waiting:
            found_posts.links += words.links + [link for link in outside.all("a") if not within(link, body)]
            following = following or _swallowed(number, block, outside, body, words)
        waiting += following[::-1]
    found_posts.guessed = finder.guessed or not (page.index.posts or selectors.post)
    return found_posts


def _read_post(
    number: int, block: Tag, outside: Index, finder: PartFinder, found_posts: FoundPosts
) -> tuple[Tag, OwnWords]:
    links = [link for link in outside.all("a") if _is_own(number, link)]
    author, body = usual_author(outside), usual_body(outside)
    if body and author is None and (late := swallowed_author(body)):
        author = late
    elif body and wraps_the_post(number, body, author, links):
        body = None
    parts = finder.find(number, block, author, body)
    words, name = OwnWords(number, parts, outside), name_in(parts.author, outside)
    member = author_id(parts.author, outside)
    found_posts.posts[number] = PagePost(
        number, name, member, words.text, date_text(outside, name), hidden_text=words.hidden_text
    )
    found_posts.permalinks += [attribute(link, "href") for link in links if not within(link, parts.body)]
    return parts.body, words


def _is_own(number: int, link: Tag) -> bool:
    is_subject = link.parent is not None and "topic-title" in classes(link.parent)
    return is_subject or (str(number) in attribute(link, "href") and LINKS.post_of(link) == number)


def _swallowed(number: int, block: Tag, outside: Index, body: Tag, words: OwnWords) -> list[PostBlock]:
    """The posts that a tag left open drew into the message, the signature or a field of the profile.

    Such a tag draws in the rest of its own post first. Otherwise, a post is a lookalike that a member typed.
    """
    apart = [tag for tag in outside.closed[-1:] if not (within(tag, body) or within(body, tag))]
    in_message = words.swallowed or words.holds_lookalike
    holder = apart[0] if apart and not in_message else body
    holders = takewhile(lambda tag: tag is not block, (holder, *holder.parents))
    if any(holds_furniture(later) for tag in holders for later in tag.find_next_siblings()):
        return []
    if words.holds_lookalike:
        # Nothing in this theme tells which it is. Neither lose a post, nor play a forged one.
        raise ForumError(Trouble.BROKEN_POST, f"#{number}")
    return words.swallowed if holder is body else Index(holder).posts
