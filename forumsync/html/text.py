"""A message's markup as lines of text."""

import re
from collections.abc import Callable, Sequence

from bs4.element import NavigableString, PageElement, Tag

from forumsync.html.index import attribute, classes

_SPACES = re.compile(r"[ \t\r\n\f]+")
NOT_SHOWN = frozenset({"script", "style", "noscript", "template", "iframe", "textarea", "select", "svg"})
BLOCKS = frozenset(
    {"article", "aside", "blockquote", "br", "center", "dd", "details", "div", "dl", "dt", "fieldset"}
    | {"figure", "footer", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li", "marquee", "ol"}
    | {"p", "pre", "section", "summary", "table", "td", "th", "tr", "ul"}
)
_STRUCK_TAGS = frozenset({"s", "strike", "del"})
_STRUCK_CLASS = re.compile(
    r"(?:(?:bb|bbc|bbcode|is|font|text|txt|texte|text-decoration)[-_])?"
    r"(?:strike(?:[-_]?through|out)?|struck|line[-_]?through)|bb(?:c|code)?[-_]s",
    re.IGNORECASE,
)
# On a block, `barre` is a bar.
_STRUCK_WORDS = frozenset({"barre", "barré", "raye", "rayé"})
_WORD = re.compile(r"\w")
_OPENS_ORDER = re.compile(r"\s*+[!！][^\W_]")
# Not the `!` that ends a sentence.
_ORDER_MARK = re.compile(r"[!！]\w|(?<![^\W_])(?<![^\W_]\s)[!！]")
_MOST_WORDS_IN_A_LABEL = 5


def text_of(roots: Sequence[PageElement], replace: Callable[[Tag], str | None]) -> str:
    """Stripped lines, none blank. `replace` gives the text that stands for a tag, or None to read it."""
    lines = _Lines()
    # Each with whether it is struck out. None marks the end of a block.
    stack: list[tuple[PageElement | None, bool]] = [(root, False) for root in reversed(roots)]
    while stack:
        node, struck = stack.pop()
        if node is None:
            lines.end_line()
        elif isinstance(node, Tag):
            if node.name in BLOCKS:
                lines.end_line()
                stack.append((None, struck))
            stand_in = "" if node.name in NOT_SHOWN else replace(node)
            struck = struck or _is_struck(node)
            if stand_in is None:
                lines.reach(node)
                stack += [(child, struck) for child in reversed(node.contents)]
            else:
                lines.add(stand_in, struck=struck and node.name == "img")
        elif type(node) is NavigableString:
            lines.reach(node)
            lines.add(node, struck=struck)
    return lines.text()


class _Line:
    def __init__(self) -> None:
        self.whole: list[str] = []
        self.unstruck: list[str] = []
        self.holds_order = False

    def text(self) -> str:
        """A story keeps the words that it strikes out in jest. An order, or a whole line, is withdrawn."""
        whole, unstruck = (_SPACES.sub(" ", "".join(parts)).strip() for parts in (self.whole, self.unstruck))
        is_story = _WORD.search(unstruck) and not (_ORDER_MARK.search(whole) or _ORDER_MARK.search(unstruck))
        return whole if is_story else unstruck


class _Lines:
    """A theme's style sheet may set apart tags that touch. They are set apart here only around an order,
    since a word may also be split between tags, and since any change makes a stored post look edited.
    """

    def __init__(self) -> None:
        self._ended: list[str] = []
        self._line = _Line()
        self._at_seam = self._at_new_box = False

    def end_line(self) -> None:
        if self._line.whole:
            self._ended.append(self._line.text())
            self._line = _Line()

    def reach(self, node: PageElement) -> None:
        if _follows_a_box(node):
            self._at_seam = True
            self._at_new_box = self._at_new_box or (isinstance(node, Tag) and _is_box(node))

    def add(self, text: str, *, struck: bool) -> None:
        if not struck and text.strip():
            self._set_apart(text)
        self._line.whole.append(text)
        if not struck:
            self._line.unstruck.append(text)

    def text(self) -> str:
        self.end_line()
        return "\n".join(filter(None, self._ended))

    def _set_apart(self, text: str) -> None:
        opens_order = bool(_OPENS_ORDER.match(text))
        if self._at_seam and self._line.holds_order:
            runs_into_order = (
                self._at_new_box and text[0].isupper() and self._line.unstruck[-1][-1:].isalnum()
            )
            if opens_order or runs_into_order:
                self.end_line()
        elif self._at_seam and opens_order:
            self._end_label()
        self._line.holds_order = self._line.holds_order or opens_order
        self._at_seam = self._at_new_box = False

    def _end_label(self) -> None:
        """A few words stay on the order's line, where they may say who acts."""
        label = "".join(self._line.unstruck).rstrip()
        if len(label.split()) > _MOST_WORDS_IN_A_LABEL or label.endswith((".", "!", "?", "…")):
            self.end_line()
        elif label[-1:].isalnum():
            self._line.unstruck = [label, ": "]


def _follows_a_box(node: PageElement) -> bool:
    before = node.previous_sibling
    if isinstance(before, Tag):
        return before.name not in BLOCKS and (isinstance(node, Tag) or _is_box(before))
    if before is None or not isinstance(node, Tag) or node.name != "span" or str(before).strip():
        return False
    return isinstance(box := before.previous_sibling, Tag) and box.name == "span" and _is_box(box)


def _is_box(tag: Tag) -> bool:
    return (
        bool(classes(tag)) or "block" in _style(tag, "display") or tag.name in ("button", "label", "legend")
    )


def _is_struck(tag: Tag) -> bool:
    if tag.name in _STRUCK_TAGS:
        return True
    if not tag.attrs:
        return False
    names = classes(tag)
    return (
        "line-through" in _style(tag, "text-decoration")
        or any(map(_STRUCK_CLASS.fullmatch, names))
        or (tag.name not in BLOCKS and not _STRUCK_WORDS.isdisjoint(names))
    )


def _style(tag: Tag, prefix: str) -> str:
    """The tag's own rules for the properties that start so."""
    rules = attribute(tag, "style").lower().split(";")
    return " ".join(rule for rule in rules if rule.lstrip().startswith(prefix))


def sentences_in(tag: Tag | None) -> str:
    """On one line. Unlike `label`, it parts the words on either side of a line break."""
    return " ".join(text_of([tag], lambda tag: None).split()) if tag else ""
