"""A message's markup as lines of text."""

import re
from collections.abc import Callable, Sequence

from bs4.element import NavigableString, PageElement, Tag

_SPACES = re.compile(r"[ \t\r\n\f]+")
_NOT_SHOWN = frozenset({"script", "style", "noscript", "template", "iframe", "textarea", "select", "svg"})
_BLOCKS = frozenset(
    {"article", "aside", "blockquote", "br", "center", "dd", "details", "div", "dl", "dt", "fieldset"}
    | {"figure", "footer", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li", "marquee", "ol"}
    | {"p", "pre", "section", "summary", "table", "td", "th", "tr", "ul"}
)


def text_of(roots: Sequence[PageElement], replace: Callable[[Tag], str | None]) -> str:
    """Stripped lines, none blank. `replace` gives the text that stands for a tag, or None to read it."""
    lines: list[list[str]] = [[]]
    # None marks the end of a block.
    stack: list[PageElement | None] = [*reversed(roots)]
    while stack:
        node = stack.pop()
        if node is None:
            lines.append([])
        elif isinstance(node, Tag):
            if node.name in _BLOCKS:
                lines.append([])
                stack.append(None)
            stand_in = "" if node.name in _NOT_SHOWN else replace(node)
            if stand_in is None:
                stack += node.contents[::-1]
            else:
                lines[-1].append(stand_in)
        elif type(node) is NavigableString:
            lines[-1].append(node)
    stripped = (_SPACES.sub(" ", "".join(parts)).strip() for parts in lines if parts)
    return "\n".join(filter(None, stripped))
