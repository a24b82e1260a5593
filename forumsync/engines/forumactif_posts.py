"""Finding a Forumactif post's author and words, in each version of its templates."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bs4 import PageElement, Tag

from forumsync.engines.base import PagePost
from forumsync.errors import ForumError, Trouble
from forumsync.pages.index import Index, attribute, classes, label, post_number
from forumsync.pages.page import Page
from forumsync.pages.text import text_of

ADVERT = 0


@dataclass(frozen=True)
class Template:
    """Where a post's parts are, as `Index` keys. Another version or a custom theme is one more of these."""

    body: str
    author: str
    # With none, the date is what follows the name in the `.author` line.
    date: str = ""
    # Whether bare text in the body is the forum's, such as the edit note.
    wrapped: bool = False


TEMPLATES = (
    Template(body=".content", author=".postprofile-name", date=".topic-date"),  # ModernBB
    Template(body=".post-entry", author=".popmenubutton", wrapped=True),  # Invision
    Template(body=".content", author=".author"),  # phpBB3
)

# What the forum puts after a message. It ends up inside one whose author left a tag open.
_FURNITURE = frozenset({"signature_div", "edited-message", "fa_like_div", "postprofile"})
_NOT_OWN_WORDS = _FURNITURE | {"attachbox", "vote", "spoiler_title", "spoiler_closed"}
_PROFILE = re.compile(r"(?:https?://[^/]+)?/u([0-9]{1,18})(?:[?#].*)?")
_DATE_LEAD = re.compile(r"^(?:le|am|on|em|el|il|[»,-])\s+")


def read_posts(page: Page, templates: Sequence[Template] = TEMPLATES) -> tuple[list[PagePost], list[str]]:
    """The page's posts, each once, and the links that the forum puts around their messages."""
    closed = {template.body.removeprefix(".") for template in templates} | {"signature_div"}
    posts: dict[int, PagePost] = {}
    links: list[str] = []
    blocks = page.index.posts[::-1]
    while blocks:
        number, block = blocks.pop()
        parts = Index(block, closed=lambda tag: not closed.isdisjoint(classes(tag)))
        message = _Message()
        if number != ADVERT and number not in posts:
            posts[number] = _read_post(number, parts, templates, message)
            links += parts.links()
        blocks += (message.swallowed + parts.posts)[::-1]
    return list(posts.values()), links


class _Message:
    """Sorts a message's tags into the author's own words and the rest."""

    def __init__(self) -> None:
        self.overflowed = False
        self.swallowed: list[tuple[int, Tag]] = []

    def stand_in(self, tag: Tag) -> str | None:
        names = classes(tag)
        if (number := post_number(tag)) is not None:
            # Unless an open tag made the message overflow, its author typed this lookalike.
            if self.overflowed:
                self.swallowed.append((number, tag))
            return ""
        self.overflowed = self.overflowed or not _FURNITURE.isdisjoint(names)
        if tag.name in ("blockquote", "code") or not _NOT_OWN_WORDS.isdisjoint(names):
            return ""
        if "codebox" in names and "spoiler" not in names and "hidecode" not in names:
            return ""
        is_box_label = tag.name == "dt" and tag.parent is not None and "codebox" in classes(tag.parent)
        return "" if is_box_label else None


def _read_post(number: int, parts: Index, templates: Sequence[Template], message: _Message) -> PagePost:
    for template in templates:
        body, author = parts.first(template.body), parts.first(template.author)
        if body is not None and author is not None:
            break
    else:
        raise ForumError(Trouble.UNKNOWN_THEME)
    name, date = _read_byline(parts.first(".author"))
    if template.author != ".author":
        name = label(author)
    if template.date:
        date = text_of(parts.all(template.date)[:1], lambda tag: "" if "vote" in classes(tag) else None)
    roots: list[PageElement] = [body]
    if template.wrapped:
        roots = [child for child in body.contents if isinstance(child, Tag)]
    return PagePost(
        id=number,
        author=name or _name_in_profile(parts),
        author_id=_author_id(parts, author),
        text=text_of(roots, message.stand_in),
        date_text=date or None,
    )


def _read_byline(byline: Tag | None) -> tuple[str, str]:
    """The name and date in "by NAME on DATE", if the name has a tag of its own."""
    for child in byline.contents if byline else ():
        if isinstance(child, Tag) and (name := label(child)):
            tail = " ".join("".join(node.get_text() for node in child.next_siblings).split())
            return name, _DATE_LEAD.sub("", tail)
    return "", ""


def _name_in_profile(parts: Index) -> str:
    """A guest's name is bare text in the byline, with nothing to part it from the date."""
    name = label(parts.first("dt"))
    if not name:
        raise ForumError(Trouble.UNKNOWN_THEME)
    return name


def _author_id(parts: Index, author: Tag) -> str | None:
    avatar = attribute(parts.first(".postprofile-avatar"), "data-id")
    if re.fullmatch("[1-9][0-9]{0,17}", avatar):
        return avatar
    # Not the rest of the profile: members fill it in, and may link to anyone.
    for area in (author, parts.first(".author"), parts.first("dt")):
        for link in Index(area).links() if area else ():
            if found := _PROFILE.fullmatch(link):
                return found[1]
    return None
