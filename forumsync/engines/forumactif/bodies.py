"""A Forumactif post's body: where the templates put it, and which of its words are its author's own."""

import re

from bs4.element import Tag

from forumsync.engines.forumactif.addresses import LINKS
from forumsync.engines.scraping.blocks import PostBlock, is_typed
from forumsync.engines.scraping.post_parts import PostParts, within
from forumsync.html.codeboxes import announces_quote_or_code, is_spoiler
from forumsync.html.index import Index, children, classes, post_number
from forumsync.html.text import text_of

SIGNATURES = frozenset({"signature_div", "sig-content", "post-signature"})
# What the forum puts after a message. It ends up inside one whose author left a tag open.
_FURNITURE = SIGNATURES | {"edited-message", "fa_like_div", "postprofile", "postfoot", "misc-icons"}
# The same, in names that members also give to their own layouts.
_COMMON_FURNITURE = frozenset({"post-aside", "post-footer", "post-buttons"})
_NOT_OWN_WORDS = frozenset({"attachbox", "vote", "profile-icons", "post-options"})
# Marks where the message ends. The parser leaves none in a page's text.
_END = "\0"
_LABELS = frozenset({"spoiler_title", "spoiler_closed"})
_OPEN_BOXES = frozenset({"spoiler", "hidecode"})
_EDIT_NOTE = re.compile(
    r"^(?:Dernière édition par|Last edited by|Última edi(?:ção|ción) por|Zuletzt von|Ultima modifica di) "
    r".{1,200}\d:\d\d.{0,300}\Z",
    re.MULTILINE,
)
# AwesomeBB; PunBB and Invision; phpBB3 and ModernBB. phpBB2 has only the `.postbody` around these.
_BODIES = ("post-content", "post-entry", "content")
_MEMBERS_WORDS = SIGNATURES | {*_BODIES, "poster-profile", "user-info", "post_userinfo"}


def index_outside(block: Tag, version: str) -> Index:
    """The post without what its author wrote: the message, the signature and the profile's fields."""
    is_phpbb2 = block.name == "tr" or version == "subsilver"
    closed = _MEMBERS_WORDS | {"postbody"} if is_phpbb2 else _MEMBERS_WORDS
    return Index(block, closed=lambda tag: tag.name == "dd" or not closed.isdisjoint(classes(tag)))


def usual_body(outside: Index) -> Tag | None:
    """A theme may give a profile's tabs the same class: then the body is the one in `.postbody`."""
    frame = outside.first(".postbody")
    bodies = [tag for name in _BODIES for tag in outside.all(f".{name}")]
    if frame is None:
        return bodies[0] if len(bodies) == 1 else None
    return next((tag for tag in bodies if tag is frame or within(tag, frame)), frame)


def wraps_the_post(number: int, body: Tag, author: Tag | None, own_links: list[Tag]) -> bool:
    """Whether the theme uses the body's class for more than the message."""
    if author is not None:
        return any(within(tag, body) for tag in (author, *own_links))
    if not own_links and any(
        LINKS.post_of(link) == number for link in body.find_all("a") if not is_typed(link)
    ):
        return True
    beside = (*body.previous_siblings, *body.next_siblings)
    return LINKS.member_in(body) is not None and not any(node.get_text().strip() for node in beside)


class OwnWords:
    """`text` is the author's own. A tag left open draws what follows into the message: `swallowed` are the
    later posts, and `links` the rest of the page's.
    """

    def __init__(self, number: int, parts: PostParts, outside: Index) -> None:
        self.swallowed: list[PostBlock] = []
        self.links: list[Tag] = []
        # A post that comes before any sign of an overflow: the author may have typed it.
        self.holds_lookalike = False
        self._number = number
        self._parts = parts
        self._outside = outside
        self._overflowed = False
        self._note = _edit_note(parts.body)
        self._hidden: list[Tag] = []
        text = text_of([parts.body], self._stand_in).partition(_END)[0].rstrip()
        self.text = _EDIT_NOTE.sub("", text).rstrip()
        outermost = [box for box in self._hidden if not box.find_parent(class_="hidecode")]
        hidden = set(text_of(outermost, lambda _: None).splitlines())
        self.hidden_text = "\n".join(line for line in self.text.splitlines() if line in hidden)

    def _stand_in(self, tag: Tag) -> str | None:
        if tag is self._note:
            return _END
        names = classes(tag)
        if self._is_beyond(tag, names) or id(tag) in self._parts.ignored or _is_borrowed(tag, names):
            self._search(tag)
            return _END if self._overflowed else ""
        if self._overflowed and tag.name == "a":
            self.links.append(tag)
        if "hidecode" in names:
            self._hidden.append(tag)
        return None

    def _is_beyond(self, tag: Tag, names: list[str]) -> bool:
        return bool(tag.attrs) and (post_number(tag) is not None or self._is_furniture(tag, names))

    def _is_furniture(self, tag: Tag, names: list[str]) -> bool:
        if not _FURNITURE.isdisjoint(names) or tag.attrs.get("id") == f"sig{self._number}":
            return True
        if _COMMON_FURNITURE.isdisjoint(names) or "post-content" not in classes(self._parts.body):
            return False
        return not any(self._outside.first(f".{name}") for name in _COMMON_FURNITURE.intersection(names))

    def _search(self, dropped: Tag) -> None:
        """The tag that was left open may lie in a quote or in the signature."""
        stack = [dropped]
        while stack:
            tag = stack.pop()
            number = post_number(tag)
            if number is None:
                self._overflowed = self._overflowed or self._is_furniture(tag, classes(tag))
                stack += children(tag)[::-1]
            elif number == self._number:
                # phpBB2 gives a post a second row.
                self._overflowed = True
            elif self._overflowed:
                self.swallowed.append((number, tag))
            else:
                self.holds_lookalike = True


def holds_furniture(tag: Tag) -> bool:
    known = _FURNITURE | _COMMON_FURNITURE
    return any(not known.isdisjoint(classes(part)) for part in (tag, *tag.find_all()))


def _edit_note(body: Tag) -> Tag | None:
    """PunBB and Invision end the body with one, in any language. It starts at this tag."""
    if "post-entry" not in classes(body):
        return None
    if entry := next((child for child in children(body) if "entry-content" in classes(child)), None):
        return next((child for child in children(entry)[1:] if child.name == "p"), None)
    return next((child for child in children(body) if "clear" in classes(child)), None)


def _is_borrowed(tag: Tag, names: list[str]) -> bool:
    if tag.name in ("blockquote", "code"):
        return True
    if tag.name == "dt":
        return bool(_LABELS.intersection(names)) or (
            tag.parent is not None and "codebox" in classes(tag.parent)
        )
    if tag.name == "table":
        return _is_old_box(tag)
    if "codebox" in names:
        return _OPEN_BOXES.isdisjoint(names) and not _is_old_spoiler(tag) and not is_spoiler(tag)
    if tag.name == "dl" and _OPEN_BOXES.isdisjoint(names):
        return announces_quote_or_code(tag.find("dt", recursive=False)) or "attachbox" in names
    return bool(names) and not (_NOT_OWN_WORDS.isdisjoint(names) and _LABELS.isdisjoint(names))


def _is_old_spoiler(box: Tag) -> bool:
    return any("spoiler_closed" in classes(part) for part in box.find_all("dd", recursive=False))


def _is_old_box(table: Tag) -> bool:
    """phpBB2's quote or code: a row for the label, and a row for the text."""
    rows = (table.find("tbody", recursive=False) or table).find_all("tr", recursive=False, limit=3)
    cell = rows[1].find("td", recursive=False) if len(rows) == 2 else None
    return cell is not None and classes(cell) in (["quote"], ["code"])
