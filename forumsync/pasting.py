"""Several posts in one pasted text, each under a line such as `Aldric :` or `Aldric a écrit :`."""

import re
import unicodedata
from collections.abc import Set
from dataclasses import dataclass

from forumsync.errors import ForumError, Trouble
from forumsync.pages.pasted import own_words

MAX_CHARACTERS = 200_000
MAX_POSTS = 200
LONGEST_NAME = 60

_INVISIBLE = re.compile("[\ufeff\u200b\x00\ud800-\udfff]")
_BOLD = re.compile(r"\[/?b\]|\*\*", re.IGNORECASE)
_HEADING = re.compile(
    rf"(?P<name>[^!>\[«\"—–:-][^:]{{0,{LONGEST_NAME}}}?)"
    r"(?P<verb> (?:a [ée]crit|a dit|wrote|said))? ?[:：] ?(?P<order>!.*)?",
    re.IGNORECASE,
)
# What players themselves put before a colon.
_LABEL = re.compile(
    r"hrp|hj|ooc|hors[ -]?(rp|jeu)|spoiler|code|citation|quote|[ée]dit|p\.?s\.?"
    r"|(action|ordre|order|note)s?|r[ée]sum[ée]"
    r"|(je|tu|il|elle|on|nous|vous|ils|elles|i|he|she|we|they|puis|then) .*",
    re.IGNORECASE,
)
_PARTICLES = frozenset({"de", "du", "des", "le", "la", "les", "of", "the"})
_OPENER = re.compile(r"\[(?:quote|code)[= \]]", re.IGNORECASE)
_CLOSER = re.compile(r"\[/(?:quote|code)\]", re.IGNORECASE)


@dataclass(frozen=True)
class Pasted:
    author: str
    text: str


def read_one(author: str, text: str) -> Pasted:
    post = Pasted(" ".join(_cleaned(author).split())[:200], own_words(_cleaned(text)))
    if not post.author:
        raise ForumError(Trouble.NO_AUTHOR)
    if not post.text:
        raise ForumError(Trouble.NOTHING_PASTED)
    return post


def read_several(text: str, known_names: Set[str]) -> list[Pasted]:
    """`known_names`, in lower case, are taken for authors whatever they look like. Raises ForumError."""
    posts = [Pasted(author, own_words("\n".join(lines))) for author, lines in _sections(text, known_names)]
    posts = [post for post in posts if post.text]
    if not posts:
        raise ForumError(Trouble.NOTHING_PASTED)
    return posts


def _cleaned(text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise ForumError(Trouble.TOO_MUCH_PASTED)
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def _sections(text: str, known_names: Set[str]) -> list[tuple[str, list[str]]]:
    text = _cleaned(text)
    sections: list[tuple[str, list[str]]] = []
    depth, closers_left = 0, len(_CLOSER.findall(text))
    for line in filter(str.strip, text.splitlines()):
        heading = (
            None if depth and closers_left else _HEADING.fullmatch(" ".join(_BOLD.sub("", line).split()))
        )
        name = heading["name"].strip() if heading else ""
        if heading and (heading["verb"] or not sections or name.casefold() in known_names or _is_name(name)):
            sections.append((name, [heading["order"] or ""]))
            depth = 0
        elif sections:
            sections[-1][1].append(line)
        else:
            raise ForumError(Trouble.NO_AUTHOR, line)
        if len(sections) > MAX_POSTS:
            raise ForumError(Trouble.TOO_MUCH_PASTED)
        closers = len(_CLOSER.findall(line))
        depth, closers_left = max(depth + len(_OPENER.findall(line)) - closers, 0), closers_left - closers
    return sections


def _is_name(words: str) -> bool:
    """Tells `Aldric le Brave :` from `Aldric lève la main :`."""
    rest = words.split()[1:]
    if _LABEL.fullmatch(words) or len(rest) > 4:
        return False
    return all(
        not word[0].islower() or word in _PARTICLES or before in _PARTICLES or word[1:2] in ("'", "’")
        for before, word in zip(["", *rest], rest, strict=False)
    )
