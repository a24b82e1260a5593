"""What the bot has to say, before any forum's markup. All of its text is untrusted."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

FORMAT = 1

# Control characters, lone surrogates, and the marks that reverse the direction of what follows.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
# An order may follow a bullet, a bracket, or a label such as "[HRP :".
_OPENS_WITH_ORDER = re.compile(r"(?:[\W_]|hrp|hj|ooc|hors[ -]?(?:rp|jeu))*?[!！]", re.IGNORECASE)
_NOT_AN_ORDER = "cf. "


class Style(StrEnum):
    PLAIN = "plain"
    HEADING = "heading"
    STRONG = "strong"
    SMALL = "small"


@dataclass(frozen=True)
class Block:
    """A paragraph. With a link, its text is shown as that link."""

    lines: tuple[str, ...]
    style: Style = Style.PLAIN
    link: str = ""

    @property
    def text(self) -> str:
        """The lines, none of which can be read as an order."""
        return "\n".join(_inert(line) for line in self.lines)


@dataclass(frozen=True)
class Message:
    blocks: tuple[Block, ...]

    def render(self, markup: Callable[[Block], str]) -> str:
        """Blocks are separated by a blank line, except after a heading."""
        parts: list[str] = []
        for block in self.blocks:
            if block.text.strip():
                parts += markup(block), "\n" if block.style is Style.HEADING else "\n\n"
        return "".join(parts[:-1])

    def to_json(self) -> dict[str, Any]:
        blocks = [
            {"lines": [_printable(line) for line in block.lines], "style": block.style, "link": block.link}
            for block in self.blocks
        ]
        return {"format": FORMAT, "blocks": blocks}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Message":
        if stored["format"] != FORMAT:
            raise ValueError(f"Unknown message format: {stored['format']}")
        return cls(tuple(Block(tuple(b["lines"]), Style(b["style"]), b["link"]) for b in stored["blocks"]))


def as_text(message: Message) -> str:
    return message.render(_plain)


def _plain(block: Block) -> str:
    return f"{block.text} ({_printable(block.link)})" if block.link else block.text


def _printable(line: str) -> str:
    return _UNPRINTABLE.sub("", " ".join(line.splitlines()))


def _inert(line: str) -> str:
    # A word in front, rather than a hidden character, leaves the order fit to copy.
    line = _printable(line)
    return _NOT_AN_ORDER + line if _OPENS_WITH_ORDER.match(line) else line
