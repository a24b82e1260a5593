"""Messages as BBCode, in which nothing but the bot's own tags, and its frame, is alive."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from forumsync.escaping import JOINER, without_markup, without_markup_or_smileys
from forumsync.messages import Block, Message, Style
from forumsync.spans import Line, Span, restyled

# Any of these would end a tag's argument.
_IN_ARGUMENT = str.maketrans({"[": "(", "]": ")", '"': "”"})
# A name with nothing that could end the mention, or start a tag or an order.
_MENTIONABLE = re.compile(r"[\w .'’-]+")


@dataclass(frozen=True)
class Dialect:
    """Sizes are pixels on one forum and percents on the next. By default, only what all of them render."""

    heading: str = "[b]{}[/b]"
    small: str = "{}"
    spoilers: bool = False
    # What notifies a member, given their name.
    mention: str = ""
    # A regular expression for the first character of what the forum rewrites, though it is no tag.
    commands: str = ""


PLAIN = Dialect()


def as_bbcode(message: Message, dialect: Dialect = PLAIN) -> str:
    """For someone to copy into a form in which smileys may be on."""
    return render(message, dialect, without_markup_or_smileys)


def render(message: Message, dialect: Dialect, escape: Callable[[str], str] = without_markup) -> str:
    patterns = {
        Style.HEADING: dialect.heading,
        Style.STRONG: "[b]{}[/b]",
        Style.SMALL: dialect.small,
        Style.DETAILS: dialect.small,
    }

    def linked(lines: Iterable[Line], block: Block) -> str:
        text = "\n".join("".join(_tagged(span, dialect) for span in line.spans) for line in lines)
        return f"[url={block.address}]{text}[/url]" if block.address else text

    def harmless(text: str) -> str:
        return re.sub(dialect.commands, rf"\g<0>{JOINER}", escape(text)) if dialect.commands else escape(text)

    def markup(block: Block) -> str:
        lines = block.marked_lines(harmless)
        if block.folds and dialect.spoilers and "".join(lines[1:]).strip():
            title = escape(block.text.partition("\n")[0].translate(_IN_ARGUMENT))
            return f'[spoiler="{title}"]{linked(lines[1:], block)}[/spoiler]'
        if block.style is Style.DETAILS:
            lines = [restyled(title, bold=True) for title in lines[:1]] + lines[1:]
        return patterns.get(block.style, "{}").format(linked(lines, block))

    return message.render_framed(markup)


def _tagged(span: Span, dialect: Dialect) -> str:
    if dialect.mention and _MENTIONABLE.fullmatch(span.mention):
        return dialect.mention.format(span.mention)
    text = f"[i]{span.text}[/i]" if span.italic else span.text
    text = f"[b]{text}[/b]" if span.bold else text
    text = f"[color={span.ink}]{text}[/color]" if span.ink else text
    return f"[url={span.address}]{text}[/url]" if span.address else text
