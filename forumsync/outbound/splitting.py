"""A message as the posts that carry it. The last part keeps the message's own row and reference."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeVar

from django.db import transaction
from django.db.models import F

from forumsync.engines import posted_length
from forumsync.errors import ForumError
from forumsync.messages import Block, Message, Style
from forumsync.models import OutgoingPost
from forumsync.models.forum import SHORTEST_LIMIT
from forumsync.models.retry_state import NO_TROUBLE
from forumsync.outbound import references
from forumsync.outbound.fitting import as_posted, frame_fits, numbers_in, plainer


def divide(post: OutgoingPost, limit: int) -> bool:
    """Moves what exceeds the limit into new parts before this one. False if there is nothing to move."""

    whole = references.unsigned(post.message)

    def framed(piece: Message) -> Message:
        return Message(piece.blocks, whole.frame if frame_fits(whole.frame, limit) else None)

    def fits(piece: Message) -> bool:
        return _length(post, references.signed(framed(piece), post.reference, post.language)) <= limit

    *earlier, last = map(framed, split(whole, fits))
    if not earlier:
        return False
    with transaction.atomic():
        unsent = OutgoingPost.objects.filter(pk=post.pk, status__in=OutgoingPost.UNFINISHED)
        content = references.signed(last, post.reference, post.language).to_json()
        if unsent.update(**NO_TROUBLE, content=content):
            post.refresh_from_db()
            _insert_before(post, earlier)
    post.refresh_from_db()
    return True


def limit_after(refusal: ForumError, post: OutgoingPost) -> int:
    """The limit that a "too long" notice names, or else half of what was refused."""
    forum = post.thread.forum
    refused = posted_length(as_posted(post.message, forum, post.language), forum.engine)
    named = [number for number in numbers_in(refusal.detail) if SHORTEST_LIMIT <= number < refused]
    return min(named, default=max(refused // 2, SHORTEST_LIMIT, forum.min_post_length))


def _insert_before(post: OutgoingPost, pieces: list[Message]) -> None:
    post.parts.filter(part__gte=post.part).update(part=F("part") + len(pieces))
    for number, piece in enumerate(pieces, post.part):
        reference = references.derive(post.thread, f"part:{post.reference}:{number}")
        post.thread.outgoing_posts.create(
            reference=reference,
            batch=post.batch,
            part=number,
            language=post.language,
            is_answer=post.is_answer,
            content=references.signed(piece, reference, post.language).to_json(),
            status=post.status,
            doubts=post.doubts,
            sent_after=post.sent_after,
        )


def _length(post: OutgoingPost, message: Message) -> int:
    forum = post.thread.forum
    return posted_length(plainer(message, forum), forum.engine)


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
    folded = block.folds and len(block.lines) > 1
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
    end = len(head if head == line else head.rpartition(" ")[0] or head)
    return line[:end], line[len(line) - len(line[end:].lstrip()) :]


def _longest(items: Sliced, holds: Callable[[Sliced], bool]) -> Sliced:
    size = bisect_left(range(1, len(items) + 1), True, key=lambda length: not holds(items[:length]))
    return items[:size]
