"""Telling a Forumactif member's own words from what they quote, and from what the forum adds."""

import re

from bs4.element import PageElement, Tag

from forumsync.engines.blocks import Block
from forumsync.engines.parts import Parts
from forumsync.pages.index import Index, classes, label, post_number
from forumsync.pages.text import text_of

SIGNATURES = frozenset({"signature_div", "sig-content", "post-signature"})
# What the forum puts after a message. It ends up inside one whose author left a tag open.
_FURNITURE = SIGNATURES | {
    "edited-message",
    "fa_like_div",
    "postprofile",
    "postfoot",
    "post-aside",
    "misc-icons",
}
_NOT_OWN_WORDS = _FURNITURE | {"attachbox", "vote", "profile-icons", "post-options"}
_LABELS = frozenset({"spoiler_title", "spoiler_closed"})
_OPEN_BOXES = frozenset({"spoiler", "hidecode"})
_QUOTE_OR_CODE = re.compile(
    r"(?:a écrit|wrote|escreveu|escribió|schrieb|ha scritto|^Citation|^Quote|^Code)\s?:$"
)
_EDIT_NOTE = re.compile(
    r"^(?:Dernière édition par|Last edited by|Última edi(?:ção|ción) por|Zuletzt von|Ultima modifica di) "
    r".{1,200}\d:\d\d.{0,300}\Z",
    re.MULTILINE,
)


class Words:
    """`text` is the author's own. `swallowed` are later posts, drawn into the message by a tag left open."""

    def __init__(self, number: int, parts: Parts, outside: Index) -> None:
        self.swallowed: list[Block] = []
        self._number = number
        self._parts = parts
        self._outside = outside
        self._overflowed = False
        self.text = _EDIT_NOTE.sub("", text_of(_roots(parts.body), self._stand_in)).rstrip()

    def _stand_in(self, tag: Tag) -> str | None:
        if id(tag) in self._parts.ignored:
            return ""
        names = classes(tag)
        if names and (number := post_number(tag)) is not None:
            self._meet_post(number, tag)
            return ""
        if names and self._is_furniture(tag, names):
            self._overflowed = True
            self._search(tag)
            return ""
        if _is_borrowed(tag, names):
            self._search(tag)
            return ""
        return None

    def _is_furniture(self, tag: Tag, names: list[str]) -> bool:
        # Members use this name too, but then AwesomeBB's own is found outside the message.
        is_footer = "post-footer" in names and not self._outside.first(".post-footer")
        return not _FURNITURE.isdisjoint(names) or (is_footer and tag.find(class_="post-date") is not None)

    def _meet_post(self, number: int, tag: Tag) -> None:
        # phpBB2 gives a post a second row. Unless the message overflowed, its author typed any other.
        if number == self._number:
            self._overflowed = True
        elif self._overflowed:
            self.swallowed.append((number, tag))

    def _search(self, dropped: Tag) -> None:
        """The tag that was left open may lie in a quote or in the signature."""
        stack = dropped.contents[::-1]
        while stack:
            tag = stack.pop()
            if isinstance(tag, Tag):
                if (number := post_number(tag)) is not None:
                    self._meet_post(number, tag)
                    continue
                self._overflowed = self._overflowed or not _FURNITURE.isdisjoint(classes(tag))
                stack += tag.contents[::-1]


def _roots(body: Tag) -> list[PageElement]:
    """PunBB and Invision end the body with an edit note, in any language."""
    if "post-entry" not in classes(body):
        return [body]
    children = [child for child in body.contents if isinstance(child, Tag)]
    if entry := next((child for child in children if "entry-content" in classes(child)), None):
        last = [child for child in entry.contents if isinstance(child, Tag)][-1:]
        return [node for node in entry.contents if not (last and node is last[0] and last[0].name == "p")]
    ends = [body.index(child) for child in children if "clear" in classes(child)][-1:]
    return body.contents[: ends[0]] if ends else [body]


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
        return _OPEN_BOXES.isdisjoint(names) and not _is_old_spoiler(tag)
    if tag.name == "dl" and _OPEN_BOXES.isdisjoint(names):
        return bool(_QUOTE_OR_CODE.search(label(tag.find("dt")))) or "attachbox" in names
    return bool(names) and not (_NOT_OWN_WORDS.isdisjoint(names) and _LABELS.isdisjoint(names))


def _is_old_spoiler(box: Tag) -> bool:
    return any("spoiler_closed" in classes(part) for part in box.find_all("dd", recursive=False))


def _is_old_box(table: Tag) -> bool:
    """phpBB2's quote or code: a row for the label, and a row for the text."""
    rows = (table.find("tbody", recursive=False) or table).find_all("tr", recursive=False, limit=3)
    cell = rows[1].find("td", recursive=False) if len(rows) == 2 else None
    return cell is not None and classes(cell) in (["quote"], ["code"])
