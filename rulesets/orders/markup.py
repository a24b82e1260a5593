"""Finds the lines that start with `!`, under whatever markup a forum left in the text."""

import re
from collections.abc import Iterator

_INVISIBLE = re.compile(
    r"[\u00ad\u200b\u200c\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
    # The joiner is kept where it holds an emoji together.
    r"|(?<![^\w\s!])\u200d|\u200d(?![^\w\s!])"
)
_BLOCK_TAG = re.compile(r"\[(/?)(quote|code)(?:[= ][^\]\n]{0,200})?\]|```", re.IGNORECASE)
_BREAKING_TAG = re.compile(
    r"\[/?(?:spoiler|hide|hrp|ooc|list|\*|center|left|right|justify)(?:=[^\]\n]{0,200})?\]", re.IGNORECASE
)
_STYLE_TAG = re.compile(r"\[/?(?:b|i|u|color|size|font)(?:=[^\]\n]{0,60})?\]", re.IGNORECASE)
_LEAD = re.compile(
    r"""(?:[\s\-–—•·◦▪●‣+*_`\[({«"“]|\d{1,2}[.)]|(?:hrp|h\.r\.p\.?|hj|hors[ -](?:rp|jeu)|ooc|spoiler)"""
    r"""[\s*_]{0,4}[:\])]?){0,80}+""",
    re.IGNORECASE,
)
_CLOSERS = {"[": "]", "(": ")", "{": "}", "«": "»", "“": "”", '"': '"', "*": "*", "_": "_", "`": "`"}


def marked_lines(text: str) -> Iterator[str]:
    """Each from its `!` on, without what wraps it."""
    text = _outside_blocks(_INVISIBLE.sub("", text).replace("！", "!"))
    for line in _STYLE_TAG.sub("", _BREAKING_TAG.sub("\n", text)).splitlines():
        lead, mark, rest = line.partition("!")
        if mark and _LEAD.fullmatch(lead := lead.strip()):
            yield _unwrapped(mark + rest.replace("**", ""), lead.replace("**", ""))


def _outside_blocks(text: str) -> str:
    """Drops quotes and code. As on a forum, a tag that is never closed is only text."""
    kept: list[str] = []
    opened: dict[str, list[int]] = {"quote": [], "code": [], "fence": []}
    position = 0
    for tag in _BLOCK_TAG.finditer(text):
        kept.append(text[position : tag.start()])
        position = tag.end()
        starts = opened[tag[2].casefold() if tag[2] else "fence"]
        if starts and (tag[1] or not tag[2]):
            kept[starts.pop() :] = ["\n"]
            for others in opened.values():
                while others and others[-1] >= len(kept):
                    others.pop()
        elif tag[1]:
            kept.append("\n")
        else:
            starts.append(len(kept))
            kept.append(tag[0])
    return "".join(kept) + text[position:]


def _unwrapped(line: str, lead: str) -> str:
    for index, opener in enumerate(lead):
        closer = _CLOSERS.get(opener)
        if closer and closer not in lead[index + 1 :].replace(opener, ""):
            order, found, tail = line.rpartition(closer)
            ends_line = not any(character.isalnum() for character in tail)
            if found and (ends_line if opener == closer else line.count(closer) > line.count(opener)):
                line = order
    return line.rstrip()
