"""What the bot has to say, before any forum's markup. All of its text is untrusted, but for a frame."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

from forumsync.escaping import without_markup_or_smileys, without_orders
from forumsync.frames import Frame
from forumsync.spans import Line, Span, is_marked, line_from_json, line_to_json, reworded, safe_address

# The second has spans, details and a frame. A message that needs none of them is stored in the first.
FORMATS = (1, 2)


class Style(StrEnum):
    PLAIN = "plain"
    HEADING = "heading"
    STRONG = "strong"
    SMALL = "small"
    # Its first line is a title, under which the rest is folded where the forum has spoilers.
    FOLDED = "folded"
    # The same, and in small type where it has none.
    DETAILS = "details"


@dataclass(frozen=True)
class Block:
    """A paragraph, whose lines may be `Line`s. With a link, its text is shown as that link."""

    lines: tuple[str, ...]
    style: Style = Style.PLAIN
    link: str = ""

    @property
    def text(self) -> str:
        """The lines, none of which can be read as an order."""
        return "\n".join(without_orders(line) for line in self.lines)

    def marked_lines(self, escape: Callable[[str], str] = str) -> list[Line]:
        """The lines of `text`, with their marks. `escape` may only add unseen characters."""
        texts = [(line, escape(without_orders(line))) for line in self.lines]
        return [reworded(line, text) if is_marked(line) else Line([Span(text)]) for line, text in texts]

    @property
    def address(self) -> str:
        return safe_address(self.link)

    @property
    def folds(self) -> bool:
        return self.style in (Style.FOLDED, Style.DETAILS)

    @property
    def has_spans(self) -> bool:
        return any(map(is_marked, self.lines))


@dataclass(frozen=True)
class Message:
    blocks: tuple[Block, ...]
    frame: Frame | None = None
    # Its last block is its reference, which stays outside the frame: no mistake in one can hide it.
    signed: bool = False

    @property
    def has_markup(self) -> bool:
        marked = (each.style is not Style.PLAIN or each.address or each.has_spans for each in self.blocks)
        return bool(self.frame) or any(marked)

    def render(self, markup: Callable[[Block], str]) -> str:
        """With no frame. Blocks are separated by a blank line, except after a heading."""
        parts: list[str] = []
        for block in self.blocks:
            if block.text.strip():
                parts += markup(block), "\n" if block.style is Style.HEADING else "\n\n"
        return "".join(parts[:-1])

    def render_framed(self, markup: Callable[[Block], str]) -> str:
        if not self.frame:
            return self.render(markup)
        inside = len(self.blocks) - self.signed
        framed = self.frame.before + Message(self.blocks[:inside]).render(markup) + self.frame.after
        return "\n".join(filter(None, (framed, Message(self.blocks[inside:]).render(markup))))

    def to_json(self) -> dict[str, Any]:
        blocks = [
            {"lines": [line_to_json(line) for line in block.lines], "style": block.style, "link": block.link}
            for block in self.blocks
        ]
        if self.frame:
            return {"format": 2, "blocks": blocks, "frame": asdict(self.frame), "signed": self.signed}
        is_rich = any(block.has_spans or block.style is Style.DETAILS for block in self.blocks)
        return {"format": 2 if is_rich else 1, "blocks": blocks}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Message":
        if stored["format"] not in FORMATS:
            raise ValueError(f"Unknown message format: {stored['format']}")
        blocks = tuple(
            Block(tuple(map(line_from_json, each["lines"])), Style(each["style"]), each["link"])
            for each in stored["blocks"]
        )
        if frame := stored.get("frame"):
            return cls(blocks, Frame(str(frame["before"]), str(frame["after"])), bool(stored["signed"]))
        return cls(blocks)


def as_text(message: Message) -> str:
    return message.render(_plain)


def _plain(block: Block) -> str:
    lines = block.marked_lines(without_markup_or_smileys)
    text = "\n".join("".join(_with_address(span.text, span.address) for span in each.spans) for each in lines)
    return _with_address(text, block.address)


def _with_address(text: str, address: str) -> str:
    return f"{text} ({address})" if address else text
