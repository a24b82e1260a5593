"""Lines in which some words stand out. The marks are kept beside the text, so no text can forge one."""

import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from itertools import groupby
from typing import Any, Self, SupportsIndex
from urllib.parse import quote

from forumsync.escaping import JOINER, printable

COLOUR = re.compile("#[0-9a-fA-F]{6}")


def safe_address(link: str) -> str:
    """The link if it leads to a web page, with nothing in it that could end a tag."""
    if not link.startswith(("http://", "https://")):
        return ""
    return quote(link, safe=":/?#&=%+,;~", errors="replace")


@dataclass(frozen=True)
class Span:
    text: str
    bold: bool = False
    italic: bool = False
    colour: str = ""
    link: str = ""
    # The member whom it notifies, on a forum that can.
    mention: str = ""

    @property
    def address(self) -> str:
        return safe_address(self.link)

    @property
    def ink(self) -> str:
        return self.colour if COLOUR.fullmatch(self.colour) else ""

    @property
    def marks(self) -> "Span":
        return replace(self, text="")


class Line(str):
    """As a string, it is its plain text: whatever knows nothing of spans only loses the marks."""

    spans: tuple[Span, ...]

    def __new__(cls, spans: Iterable[Span]) -> Self:
        alike = groupby((span for span in spans if span.text), lambda span: span.marks)
        merged = tuple(replace(marks, text="".join(span.text for span in run)) for marks, run in alike)
        line = super().__new__(cls, "".join(span.text for span in merged))
        line.spans = merged
        return line

    def __getnewargs__(self) -> tuple[Any]:
        return (self.spans,)

    def __getitem__(self, place: SupportsIndex | slice) -> str:
        if not isinstance(place, slice) or place.step:
            return super().__getitem__(place)
        start, stop, _ = place.indices(len(self))
        kept = []
        for span in self.spans:
            kept.append(replace(span, text=span.text[max(start, 0) : max(stop, 0)]))
            start, stop = start - len(span.text), stop - len(span.text)
        return Line(kept)

    @classmethod
    def of(cls, *parts: str | Span) -> "Line":
        return cls(span for part in parts for span in ((part,) if isinstance(part, Span) else spans_of(part)))


def spans_of(line: str) -> tuple[Span, ...]:
    return line.spans if isinstance(line, Line) else (Span(line),)


def restyled(line: str, **marks: Any) -> Line:
    return Line(replace(span, **marks) for span in spans_of(line))


def reworded(line: str, text: str) -> Line:
    """`text` is the line with a few unseen characters put in or taken out. The marks stay on their words."""
    spans, start = [], 0
    for span in spans_of(line):
        end = start
        for letter in filter(_is_seen, span.text):
            end = text.find(letter, end) + 1 or end
        # What follows its last letter is its own, up to the next one that is seen.
        tail = len(span.text) - len(span.text.rstrip())
        while text[end : end + 1] == JOINER or (tail and text[end : end + 1].isspace()):
            tail, end = tail - text[end].isspace(), end + 1
        spans.append(replace(span, text=text[start:end]))
        start = end
    return Line([*spans, Span(text[start:])])


def _is_seen(letter: str) -> bool:
    return letter.isprintable() and letter not in " \u0335\u0336"


def is_marked(line: str) -> bool:
    return isinstance(line, Line) and any(span.marks != Span("") for span in line.spans)


def line_to_json(line: str) -> str | list[dict[str, Any]]:
    if not is_marked(line):
        return printable(line)
    spans = reworded(line, printable(line)).spans
    return [{key: value for key, value in asdict(span).items() if value} for span in spans]


def line_from_json(stored: str | list[dict[str, Any]]) -> str:
    if isinstance(stored, str):
        return stored
    kinds = {key: type(value) for key, value in asdict(Span("")).items()}
    return Line(Span(**{key: kinds[key](value) for key, value in span.items()}) for span in stored)
