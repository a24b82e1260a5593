"""Messages as HTML, in which nothing but the bot's own tags is alive. It has no frame."""

from html import escape

from forumsync.messages import Block, Message, Style
from forumsync.spans import Span

_PATTERNS = {
    Style.HEADING: "<h3>{}</h3>",
    Style.STRONG: "<p><strong>{}</strong></p>",
    Style.SMALL: "<p><small>{}</small></p>",
}


def as_html(message: Message) -> str:
    return message.render(_html_block)


def _html_block(block: Block) -> str:
    lines = ["".join(map(_tagged, line.spans)) for line in block.marked_lines()]
    title = lines.pop(0) if block.folds and lines[1:] else None
    text = _linked("<br>\n".join(lines), block.address)
    if title is not None:
        return f"<details><summary>{title}</summary>\n<p>{text}</p>\n</details>"
    return _PATTERNS.get(block.style, "<p>{}</p>").format(text)


def _tagged(span: Span) -> str:
    text = escape(span.text, quote=False)
    text = f"<em>{text}</em>" if span.italic else text
    text = f"<strong>{text}</strong>" if span.bold else text
    return _linked(f'<span style="color: {span.ink}">{text}</span>' if span.ink else text, span.address)


def _linked(text: str, address: str) -> str:
    return f'<a href="{escape(address)}" rel="nofollow noreferrer">{text}</a>' if address else text
