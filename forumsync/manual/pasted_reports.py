"""The bot's own posts in a paste. A report's line such as `Aldric : 12 PV` must open no post."""

import re
from collections.abc import Mapping, Sequence

from forumsync.engines import texts_to_copy
from forumsync.manual.names import folded
from forumsync.models import OutgoingPost, Thread
from forumsync.outbound.fitting import as_posted
from forumsync.outbound.references import references_in

# By reference, the lines of each post.
Reports = Mapping[str, Sequence[str]]

_MARKUP = re.compile(r"\[/?[a-z]{1,8}(?:=[^\[\]]{0,300})?\]|https?://\S*")
_FOOTER = re.compile(r"refc[0-9a-z]{6}")
_TITLE = re.compile(r"[*# ]{0,6}(?:round \d{1,4}|combat|fight)[^·]{0,30} · ")
_PLAYERS_ORDER = re.compile(r"(?:^|:) ?[!！]\w")


def reports_in(thread: Thread, text: str) -> Reports:
    wanted = set(references_in(text.replace("\\", "")))
    posts = thread.outgoing_posts.exclude(status=OutgoingPost.Status.CANCELLED)
    numbers = [pk for pk, reference in posts.values_list("pk", "reference") if reference in wanted]
    return {post.reference: _lines(post, thread) for post in posts.filter(pk__in=numbers)}


def _lines(post: OutgoingPost, thread: Thread) -> list[str]:
    """The forum's settings may have changed since it was posted."""
    posted = as_posted(post.message, thread.forum, post.language)
    lines = [line for block in (*post.message.blocks, *posted.blocks) for line in block.text.splitlines()]
    if frame := posted.frame:
        # Its tags share a line with the report's first and last.
        source = texts_to_copy(posted, thread.forum.engine)["BBCode"].splitlines()
        return [*frame.words, *source, *lines]
    return lines


def report_lines(lines: Sequence[str], reports: Reports) -> dict[int, str]:
    """By number, the lines that are the bot's, each with its post's reference."""
    if not reports:
        return {}
    gists = [_gist(line) for line in lines]
    footers = {_gist(f"ref {reference}"): reference for reference in reports}
    wording = {reference: list(filter(None, map(_gist, said))) for reference, said in reports.items()}
    vocabulary = {reference: set(said) for reference, said in wording.items()}
    found: dict[int, str] = {}
    floor = 0
    for end, gist in enumerate(gists):
        if reference := footers.get(gist):
            start = _start(gists, range(end - 1, floor - 1, -1), wording[reference], vocabulary[reference])
            found |= dict.fromkeys(range(end if start is None else start, end + 1), reference)
            floor = end + 1
        elif lines[end].lstrip().startswith("!"):  # The bot never starts a line so.
            floor = end + 1
    return found


def unknown_report_lines(lines: Sequence[str], known: Mapping[int, str]) -> dict[int, str]:
    """The same for a fight's reports that the thread does not know, from their title to their reference."""
    found: dict[int, str] = {}
    title = None
    for number, line in enumerate(lines):
        plain = _MARKUP.sub("", folded(line))
        if number in known or _PLAYERS_ORDER.search(plain):
            title = None
        elif title is None:
            title = number if _TITLE.match(plain) else None
        elif (references := references_in(line.replace("\\", ""))) and _FOOTER.fullmatch(_gist(line)):
            found |= dict.fromkeys(range(title, number + 1), references[0])
            title = None
    return found


def _start(gists: Sequence[str], above: range, wording: Sequence[str], vocabulary: set[str]) -> int | None:
    """A forum adds lines of its own, such as `Spoiler:`, so a few unknown ones do not end the search."""
    start, unknown = None, 0
    for number in above:
        if gists[number] in vocabulary:
            start, unknown = number, 0
            if gists[number] == wording[0]:
                break
        elif gists[number] and (unknown := unknown + 1) > 2:
            break
    return start


def _gist(line: str) -> str:
    """What is left of a line however it was copied: as it shows, as BBCode or as Markdown."""
    return "".join(filter(str.isalnum, _MARKUP.sub("", folded(line))))
