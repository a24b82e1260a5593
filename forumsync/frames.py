"""The BBCode or HTML in which a board dresses the bot's posts. It is posted as it was written."""

import re
from collections import Counter
from dataclasses import dataclass
from html.parser import HTMLParser

from django.core.exceptions import ValidationError
from django.utils.translation import gettext

LONGEST = 5000

_PLACE = re.compile(r"\{ ?(?:compte[ -]rendu|rapport|report) ?\}", re.IGNORECASE)
_HTML_TAG = re.compile(r"<(?:/?[a-z][^<>]*>|!--)", re.IGNORECASE)
_BBCODE_TAG = re.compile(r"\[(/?)([a-z]+)(?:[= ][^\[\]\n]*)?\]", re.IGNORECASE)
# These must be closed. Any other word in brackets may be a mere word.
_PAIRED_BBCODE = frozenset(
    [
        "b",
        "i",
        "u",
        "s",
        "strike",
        "color",
        "size",
        "font",
        "center",
        "left",
        "right",
        "justify",
        "quote",
        "code",
        "spoiler",
        "hide",
        "url",
        "img",
        "list",
        "table",
        "tr",
        "td",
        "th",
        "sub",
        "sup",
        "scroll",
        "updown",
    ]
)
# What is inside them is not shown as a post's text, or not to everyone.
_SWALLOWING_BBCODE = frozenset({"code", "hide", "url", "img"})
_SWALLOWING_HTML = frozenset(
    {"style", "textarea", "title", "template", "noscript", "select", "svg", "xmp", "a"}
)
_RUNNING_HTML = frozenset(
    {"script", "iframe", "frame", "object", "embed", "form", "base", "meta", "plaintext"}
)
_UNPAIRED_HTML = frozenset({"br", "hr", "img", "link", "wbr", "col", "source", "p", "li", "tr", "td", "th"})


@dataclass(frozen=True)
class Frame:
    before: str
    after: str

    @classmethod
    def of(cls, written: str) -> "Frame | None":
        """None unless it says, once, where the report goes."""
        parts = _PLACE.split(written.replace("\r\n", "\n").strip())
        return cls(*parts) if len(parts) == 2 and any(parts) else None

    @property
    def source(self) -> str:
        return f"{self.before}\n{self.after}"

    @property
    def is_html(self) -> bool:
        return bool(_HTML_TAG.search(self.source))

    @property
    def tags(self) -> set[str]:
        """Those of BBCode."""
        found = _BBCODE_TAG.findall(self.source.lower())
        return {name for closes, name in found if closes or name == "hr"}

    @property
    def has_links(self) -> bool:
        return "://" in self.source or "url" in self.tags

    @property
    def words(self) -> list[str]:
        """Its lines, as the forum shows them."""
        return _BBCODE_TAG.sub("", _HTML_TAG.sub("\n", self.source)).splitlines()


def check_frame(written: str) -> None:
    """Raises ValidationError for one that could hide the report, or break the page around it."""
    if len(written) > LONGEST:
        raise ValidationError(gettext("A frame has %(limit)d characters at most.") % {"limit": LONGEST})
    if written.strip() and len(_PLACE.findall(written)) != 1:
        raise ValidationError(gettext("Write {report} once, where the report goes."))
    if frame := Frame.of(written):
        _check_bbcode(frame)
        if frame.is_html:
            _check_html(frame)


def _check_bbcode(frame: Frame) -> None:
    opened: Counter[str] = Counter()
    for side in (frame.before, frame.after):
        for closes, name in _BBCODE_TAG.findall(side.lower()):
            if name in _PAIRED_BBCODE:
                opened[name] += -1 if closes else 1
                if opened[name] < 0:
                    raise _never_opened(f"[/{name}]")
        if side is frame.before and (around := sorted(_SWALLOWING_BBCODE & set(+opened))):
            raise _swallows(f"[{around[0]}]")
    if unclosed := sorted(+opened):
        raise _never_closed(f"[{unclosed[0]}]")
    if re.search(r"\[[a-z]+=[^\]\n]*$", frame.before, re.IGNORECASE):
        raise _inside_a_tag()


def _check_html(frame: Frame) -> None:
    checker = _HtmlChecker()
    checker.feed(f"{frame.before}{checker.REPORT}{frame.after}{checker.END}")
    checker.close()
    if not checker.shows_the_report:
        raise _inside_a_tag()
    if unclosed := sorted(+checker.opened):
        raise _never_closed(f"<{unclosed[0]}>")
    if not checker.ended:
        raise ValidationError(gettext("The frame ends in the middle of a tag or of a comment."))


class _HtmlChecker(HTMLParser):
    # As tags, so that the parser only meets them where a tag can be.
    REPORT, END = "<conteur-report>", "<conteur-end>"

    def __init__(self) -> None:
        super().__init__()
        self.opened: Counter[str] = Counter()
        self.shows_the_report = self.ended = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        running = [name for name, value in attrs if name.startswith("on") or _is_script(value)]
        if tag in _RUNNING_HTML or running:
            cause = gettext("A frame is for dressing, and runs nothing: take out %(tag)s.")
            raise ValidationError(cause % {"tag": running[0] if running else f"<{tag}>"})
        if f"<{tag}>" == self.REPORT:
            if around := sorted(_SWALLOWING_HTML & set(+self.opened)):
                raise _swallows(f"<{around[0]}>")
            self.shows_the_report = True
        elif f"<{tag}>" == self.END:
            self.ended = True
        elif tag not in _UNPAIRED_HTML:
            self.opened[tag] += 1

    def handle_endtag(self, tag: str) -> None:
        if tag not in _UNPAIRED_HTML:
            self.opened[tag] -= 1
            if self.opened[tag] < 0:
                raise _never_opened(f"</{tag}>")


def _is_script(value: str | None) -> bool:
    return "".join((value or "").lower().split()).startswith("javascript:")


def _never_opened(tag: str) -> ValidationError:
    return ValidationError(gettext("%(tag)s closes a tag that was not opened.") % {"tag": tag})


def _never_closed(tag: str) -> ValidationError:
    return ValidationError(gettext("%(tag)s is never closed.") % {"tag": tag})


def _swallows(tag: str) -> ValidationError:
    return ValidationError(gettext("The report would not read properly inside %(tag)s.") % {"tag": tag})


def _inside_a_tag() -> ValidationError:
    return ValidationError(gettext("{report} goes between tags: not inside one, a style or a comment."))
