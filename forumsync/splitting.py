"""Cutting a message that is too long: between paragraphs if possible, else between lines, else words."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeVar

from forumsync.messages import Block, Message, Style

Fits = Callable[[Message], bool]
Sliced = TypeVar("Sliced", str, tuple[str, ...])


def split(message: Message, fits: Fits) -> list[Message]:
    if fits(message):
        return [message]
    parts: list[Message] = []
    current: tuple[Block, ...] = ()
    for block in message.blocks:
        if not fits(Message((*current, block))) and _moves_whole(current, block, fits):
            headings = _trailing_headings(current)
            parts.append(Message(current[: len(current) - len(headings)]))
            current = headings
        *full, current = _fill(current, block, fits)
        parts += map(Message, full)
    return [part for part in (*parts, Message(current)) if part.blocks]


def _trailing_headings(blocks: tuple[Block, ...]) -> tuple[Block, ...]:
    """A heading stays with what it announces."""
    return blocks[-1:] if blocks and blocks[-1].style is Style.HEADING else ()


def _moves_whole(current: tuple[Block, ...], block: Block, fits: Fits) -> bool:
    """Whether the block had better open the next part than start in this one."""
    headings = _trailing_headings(current)
    opening = replace(block, lines=block.lines[:1])
    return fits(Message((*headings, block))) or not fits(Message((*current, opening)))


def _fill(start: tuple[Block, ...], block: Block, fits: Fits) -> Iterator[tuple[Block, ...]]:
    """The parts that the block spreads over, the first of which begins with `start`."""

    def ending_with(lines: tuple[str, ...]) -> tuple[Block, ...]:
        return (*start, replace(block, lines=title + lines)) if lines else start

    def holds(lines: tuple[str, ...]) -> bool:
        return fits(Message(ending_with(lines)))

    # A folded block repeats its title in each part.
    folded = block.style is Style.FOLDED and len(block.lines) > 1
    title, lines = (block.lines[:1], block.lines[1:]) if folded else ((), block.lines)
    while lines and not holds(lines):
        taken = _longest(lines, holds)
        rest = lines[len(taken) :]
        if not taken and not start:
            head, tail = _cut(lines[0], lambda words: holds((words,)))
            taken, rest = (head,), (tail, *lines[1:]) if tail else lines[1:]
        yield ending_with(taken)
        start, lines = (), rest
    yield ending_with(lines)


def _cut(line: str, holds: Callable[[str], bool]) -> tuple[str, str]:
    # With no room even for a letter, the forum will have the last word.
    head = _longest(line, holds) or line
    if head != line:
        head = head.rpartition(" ")[0] or head
    return head, line[len(head) :].lstrip()


def _longest(items: Sliced, holds: Callable[[Sliced], bool]) -> Sliced:
    size = bisect_left(range(1, len(items) + 1), True, key=lambda length: not holds(items[:length]))
    return items[:size]
