"""Parsing a page, within limits."""

import re
from typing import Any

from bs4 import BeautifulSoup, Tag
from bs4.builder._lxml import LXMLTreeBuilder
from bs4.element import AttributeDict, NavigableString, Script, Stylesheet

from forumsync.errors import ForumError, Trouble

# A page of fifty long posts has about ten thousand, opening and closing ones together.
MAX_TAGS = 100_000
# Browsers stop nesting here too.
MAX_DEPTH = 512
# BeautifulSoup would also set aside what is in `<rp>`, a tag that role-players make up for their posts.
_NOT_TEXT: dict[str, type[NavigableString]] = {"script": Script, "style": Stylesheet}
# However long, a run of line breaks reads as two.
_BLANK_LINES = r"(?i)(?:<br\s*/?>\s*(?:&nbsp;\s*){0,9}){3,500}"
_BLANK_LINES_IN_TEXT, _BLANK_LINES_IN_BYTES = re.compile(_BLANK_LINES), re.compile(_BLANK_LINES.encode())


def without_blank_lines(source: bytes) -> bytes:
    return _BLANK_LINES_IN_BYTES.sub(b"<br><br>", source)


class _Soup(BeautifulSoup):
    def pushTag(self, tag: Tag) -> None:  # noqa: N802
        if len(self.tagStack) > MAX_DEPTH:
            raise ForumError(Trouble.TOO_DEEP)
        super().pushTag(tag)

    def string_container(self, base_class: type[NavigableString] | None = None) -> type[NavigableString]:
        """As BeautifulSoup's own, which spends a tenth of a parse on a type annotation."""
        if base_class or not self.string_container_stack:
            return base_class or NavigableString
        return _NOT_TEXT[self.string_container_stack[-1].name]


class _Builder(LXMLTreeBuilder):
    def start(self, tag: Any, attrib: Any, nsmap: Any = None) -> None:
        """HTML has no namespaces, for which each attribute would be looked at and copied twice."""
        soup: Any = self.soup
        soup.handle_starttag(tag, None, None, AttributeDict(attrib))


def parse(text: str) -> Tag:
    """`class` and `rel` stay strings: splitting them for every tag would slow the parse."""
    text = _BLANK_LINES_IN_TEXT.sub("<br><br>", text)
    if text.count("<") > MAX_TAGS:
        raise ForumError(Trouble.TOO_LARGE)
    builder = _Builder(multi_valued_attributes=None, string_containers=_NOT_TEXT)
    # The doctype spares BeautifulSoup's warnings about text that looks like XML or a file name.
    return _Soup("<!DOCTYPE html>" + text, builder=builder)
