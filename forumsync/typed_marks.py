"""The bold, italics and links that a GM types, in BBCode or with asterisks. All the rest stays text."""

import re
from dataclasses import replace

from forumsync.spans import Line, Span, safe_address

_ADDRESS = r"https?://[^\s\[\]<>\"]{1,2000}"
_TOKEN = re.compile(
    rf"""\[(?P<opens>b|i)\]|\[/(?P<closes>b|i|url)\]
    |\[url\](?P<shown>{_ADDRESS})\[/url\]
    |\[url="?(?P<target>{_ADDRESS})"?\]
    |\[(?P<label>[^\[\]\n]{{1,300}})\]\((?P<address>https?://(?:[^\s()\[\]<>"]|\([^\s()]{{0,200}}\)){{1,2000}})\)
    |(?P<bare>{_ADDRESS}(?<![.,;:!?)»*…]))
    |(?P<stars>\*+)
    |(?P<blank>\n[ \t]*\n)""",
    re.IGNORECASE | re.VERBOSE,
)
_STARS = {"*": "i", "**": "b", "***": "bi"}


def read_marks(typed: str) -> list[Line]:
    """A line for each of the text's. A mark that is not closed is left as it was typed."""
    typed = "\n".join(typed.splitlines())
    tokens = list(_TOKEN.finditer(typed))
    closers = _pairs(typed, tokens)
    openers, spans, position = set(closers.values()), [], 0
    in_force: dict[int, re.Match[str]] = {}
    for rank, token in enumerate(tokens):
        marks = _marks(list(in_force.values()))
        spans.append(replace(marks, text=typed[position : token.start()]))
        position = token.end()
        if rank in openers:
            in_force[rank] = token
        elif rank in closers:
            del in_force[closers[rank]]
        elif address := token["shown"] or token["bare"] or token["address"]:
            spans.append(replace(marks, text=token["label"] or address, link=marks.link or address))
        else:
            spans.append(replace(marks, text=token[0]))
    return _lines([*spans, Span(typed[position:])]) if typed else []


def _pairs(typed: str, tokens: list[re.Match[str]]) -> dict[int, int]:
    """By the rank of each token that closes a mark, that of the one that opens it."""
    waiting: dict[str, int] = {}
    closers = {}
    for rank, token in enumerate(tokens):
        if token["blank"]:  # A stray asterisk reaches no further than its paragraph.
            waiting = {kind: opener for kind, opener in waiting.items() if kind not in _STARS}
        elif (stars := token["stars"]) in _STARS:
            before, after = typed[token.start() - 1 : token.start()], typed[token.end() : token.end() + 1]
            if stars in waiting and before.strip():
                closers[rank] = waiting.pop(stars)
            elif after.strip() and not before.isalnum():
                waiting[stars] = rank
        elif token["opens"] or safe_address(token["target"] or ""):
            waiting.setdefault((token["opens"] or "url").lower(), rank)
        elif (kind := (token["closes"] or "").lower()) in waiting:
            closers[rank] = waiting.pop(kind)
    return closers


def _marks(openers: list[re.Match[str]]) -> Span:
    kinds = "".join((each["opens"] or _STARS.get(each["stars"], "")).lower() for each in openers)
    link = next((each["target"] for each in openers if each["target"]), "")
    return Span("", bold="b" in kinds, italic="i" in kinds, link=link)


def _lines(spans: list[Span]) -> list[Line]:
    lines: list[list[Span]] = [[]]
    for span in spans:
        first, *others = span.text.split("\n")
        lines[-1].append(replace(span, text=first))
        lines += [[replace(span, text=text)] for text in others]
    return [Line(each) for each in lines]
