"""A message as one forum takes it, and what a refusal teaches of that. The stored message never changes."""

import re
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from typing import Any

from django.utils import translation
from django.utils.translation import gettext

from forumsync.engines import ENGINES, posted_length
from forumsync.errors import ForumError, Trouble
from forumsync.escaping import JOINER
from forumsync.frames import Frame
from forumsync.messages import Block, Message, Style
from forumsync.models import Forum
from forumsync.models.forum import SHORTEST_LIMIT
from forumsync.spans import Line, Span, is_marked, spans_of

# A number, perhaps with its thousands set apart.
_NUMBER = re.compile(r"[0-9]{1,3}(?:[ ,.][0-9]{3}){1,2}\b|[0-9]{1,9}")
_WITHOUT_SIZES = {Style.HEADING: Style.STRONG, Style.SMALL: Style.PLAIN, Style.DETAILS: Style.FOLDED}
# The blank line that follows a block.
_GAP = 2


def as_posted(message: Message, forum: Forum, language: str) -> Message:
    """Its last block, which holds the reference, stays the last."""
    return _padded(plainer(message, forum), forum, language)


def plainer(message: Message, forum: Forum) -> Message:
    """With no markup that the forum refuses, or would show as tags."""
    blocks = tuple(_plainer(block, forum) for block in message.blocks)
    if message.frame and not frame_obstacle(message.frame, forum):
        return replace(message, blocks=blocks)
    return Message(blocks)


def frame_obstacle(frame: Frame, forum: Forum) -> str:
    """Why the bot's posts go to this forum without their frame, if they do."""
    engine = ENGINES.get(forum.engine)
    if frame.is_html and not (forum.takes_html and (engine is None or engine.may_take_html)):
        return gettext("it takes no HTML")
    if not forum.takes_bbcode or (engine and engine.markup_name != "BBCode"):
        return gettext("it takes no BBCode")
    if "size" in frame.tags and not forum.takes_sizes:
        return gettext("it takes no text sizes")
    if frame.has_links and forum.links != Forum.Links.CLICKABLE:
        return gettext("it takes no links")
    return "" if frame_fits(frame, forum.max_post_length) else gettext("its posts are too short for it")


def frame_fits(frame: Frame | None, limit: int) -> bool:
    return frame is not None and 2 * len(frame.source) <= limit


def learn(forum: Forum, refusal: ForumError, message: Message, language: str) -> bool:
    """Stores the mildest setting that answers the refusal. False if none would change this post.

    Each lesson only tightens a setting, so a forum cannot keep the bot trying.
    """
    refused = as_posted(message, forum, language)
    for setting, value in _remedies(forum, refusal):
        trial = copy(forum)
        setattr(trial, setting, value)
        if as_posted(message, trial, language) != refused:
            forum.store(**{setting: value})
            return True
    return False


def numbers_in(notice: str) -> list[int]:
    return [int(re.sub(r"\D", "", number)) for number in _NUMBER.findall(notice)]


def _remedies(forum: Forum, refusal: ForumError) -> Iterator[tuple[str, Any]]:
    match refusal.code:
        case Trouble.TOO_SHORT:
            # The notice may also give the post's own length.
            needed = max(numbers_in(refusal.detail), default=0)
            if forum.min_post_length < needed <= forum.max_post_length:
                yield "min_post_length", needed
        case Trouble.TOO_LONG:
            # It could not be split, but it may do with less filler.
            allowed = min(numbers_in(refusal.detail), default=0)
            if max(forum.min_post_length, SHORTEST_LIMIT) <= allowed < forum.max_post_length:
                yield "max_post_length", allowed
        case Trouble.FONT_SIZE:
            yield "takes_sizes", False
        case Trouble.LINKS:
            if forum.links == Forum.Links.CLICKABLE:
                yield "links", Forum.Links.AS_TEXT
            yield "links", Forum.Links.LEFT_OUT
        case Trouble.BBCODE:
            yield "takes_bbcode", False
        case Trouble.HTML:
            yield "takes_html", False


def _plainer(block: Block, forum: Forum) -> Block:
    if block.address and forum.links == Forum.Links.LEFT_OUT:
        return Block(())
    if block.has_spans and not (forum.takes_bbcode and forum.links == Forum.Links.CLICKABLE):
        block = replace(block, lines=tuple(_plainer_line(line, forum) for line in block.lines))
    if block.address and (forum.links == Forum.Links.AS_TEXT or not forum.takes_bbcode):
        # Escaping would break the scheme, and a browser does without it.
        *lines, last = block.lines or ("",)
        block = Block((*lines, f"{last} ({block.address.partition('://')[2]})"), block.style)
    if not forum.takes_bbcode:
        return replace(block, style=Style.PLAIN)
    return block if forum.takes_sizes else replace(block, style=_WITHOUT_SIZES.get(block.style, block.style))


def _plainer_line(line: str, forum: Forum) -> str:
    spans = []
    for span in spans_of(line):
        spans.append(replace(span, link="") if forum.takes_bbcode else Span(span.text))
        if span.address and span.link != span.text and forum.links != Forum.Links.LEFT_OUT:
            spans.append(Span(f" ({span.address.partition('://')[2]})"))
    return plain if is_marked(plain := Line(spans)) else str(plain)


def _padded(message: Message, forum: Forum, language: str) -> Message:
    """The filler cannot be seen, and a line says that it is there."""
    if not forum.min_post_length:
        return message
    # Some forums count neither tags nor runs of spaces.
    words = " ".join(word for block in message.blocks for word in block.text.split())
    room = forum.max_post_length - posted_length(message, forum.engine) - _GAP
    missing = forum.min_post_length - len(words)
    if missing <= 0 or room <= 0:
        return message
    with translation.override(language):
        note = gettext("(lengthened to the forum's minimum)")
    filler = (note if len(note) <= room else "").ljust(min(missing, room), JOINER)
    return replace(message, blocks=(*message.blocks[:-1], Block((filler,)), *message.blocks[-1:]))
