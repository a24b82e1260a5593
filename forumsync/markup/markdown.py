"""Messages as Markdown, in which nothing but the bot's own marks is alive. It has no colour and no frame."""

import re
from dataclasses import replace
from html import escape

from forumsync.escaping import without_markup_or_smileys
from forumsync.messages import Block, Message, Style
from forumsync.spans import Line, Span, restyled

# What has a meaning anywhere in a line, then what has one at its start: a heading, a list, a rule.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>~|$^&]|^[#+=-]|(?:(?<=^\d)|(?<=^\d\d))[.)]|(?<=\d{3})[.)](?=\s|$)")
_HARD_BREAK = "  \n"
# One member's name, and no word that calls a whole group.
_MENTIONABLE = re.compile(
    r"(?!(?:all|everyone|here|staff|admins|moderators)$)\w(?:[\w.-]*\w)?", re.IGNORECASE
)


def as_markdown(message: Message) -> str:
    return message.render(_markdown_block)


def _markdown_block(block: Block) -> str:
    marked = [line for line in block.marked_lines(without_markup_or_smileys) if line.strip()]
    bold = {Style.HEADING: len(marked), Style.STRONG: len(marked), Style.FOLDED: 1}.get(block.style, 0)
    lines = [_line(restyled(line, bold=False) if rank < bold else line) for rank, line in enumerate(marked)]
    if block.address:
        lines = [f"[{line}]({block.address})" for line in lines]
    if block.style is Style.DETAILS and lines[1:]:
        return (
            f"<details><summary>{escape(marked[0])}</summary>\n\n{_HARD_BREAK.join(lines[1:])}\n\n</details>"
        )
    text = _HARD_BREAK.join([*(f"**{line}**" for line in lines[:bold]), *lines[bold:]])
    # Only one line break follows a heading.
    return f"{text}  " if block.style is Style.HEADING else text


def _line(line: Line) -> str:
    trimmed = line[len(line) - len(line.lstrip()) : len(line.rstrip())]
    return "".join(map(_marked, restyled(trimmed, colour="").spans))


def _marked(span: Span) -> str:
    if _MENTIONABLE.fullmatch(span.mention):
        return f"@{span.mention}"
    words = span.text.strip()
    if not words or replace(span.marks, mention="") == Span(""):
        return _MARKDOWN.sub(r"\\\g<0>", span.text)
    # A mark must touch its words.
    before, _, after = span.text.partition(words)
    stars = "*" * (span.italic + 2 * span.bold)
    text = stars + _MARKDOWN.sub(r"\\\g<0>", words) + stars
    return before + (f"[{text}]({span.address})" if span.address else text) + after
