"""Several posts in one pasted text, each under a line such as `Aldric :` or `Aldric a écrit :`."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Set
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import dropwhile

from forumsync.errors import ForumError, Trouble
from forumsync.forum_dice import forum_roll, is_result
from forumsync.manual.copied_pages import Layout, layout_of
from forumsync.manual.headings import LONGEST_NAME as LONGEST_NAME
from forumsync.manual.headings import (
    Context,
    Heading,
    Likelihood,
    has_an_order,
    heading_in,
    judge,
    name_alone_in,
)
from forumsync.manual.names import KnownNames, Member, folded
from forumsync.manual.own_words import block_spans, own_words
from forumsync.manual.pasted_reports import Reports, report_lines, unknown_report_lines

MAX_CHARACTERS = 200_000
MAX_POSTS = 200

_INVISIBLE = re.compile("[\ufeff\u200b\x00\ud800-\udfff]")
_ACCENTED = re.compile(r"[^\u0300-\u036f][\u0300-\u036f]{1,4}")
_QUOTE_OPENER = re.compile(
    r"(?:.{1,80} (?:a [ée]crit|a dit|[wW]rote|said)|Citation|Quote|Code)\s?:"
    r"|Originally [pP]osted by |Envoyé par |Quote from|Citation de|QUOTE\b|Quote$"
)
_THE_FORUM = Member("Forumactif")


@dataclass(frozen=True)
class Pasted:
    author: str
    text: str


@dataclass
class Piece:
    """A post, as a paste was divided. Its author or its text may be missing."""

    # The number of its first line.
    start: int
    author: Member
    heading: Heading | None = None
    lines: list[str] = field(default_factory=list)
    # The GM may take its heading for a line of the post above.
    doubtful: bool = False
    # By number, the lines that the GM may take for the heading of another post.
    possible_headings: dict[int, Heading] = field(default_factory=dict)
    # It is the bot's post of this reference.
    reference: str = ""
    has_an_order: bool = False
    # What a copied page shows around the post: its header, buttons and menus.
    forum_lines: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return own_words("\n".join(self.lines))

    @property
    def is_a_roll(self) -> bool:
        return bool(self.lines and forum_roll(self.lines[0]))

    @property
    def has_quotes(self) -> bool:
        return len("".join(self.text.split())) < len("".join("".join(self.lines).split()))

    @property
    def may_quote_an_order(self) -> bool:
        """A copied page shows where a quote or code starts, but not where it ends."""
        if not (self.heading and self.heading.of_a_page):
            return False
        from_the_quote = dropwhile(lambda line: not _QUOTE_OPENER.match(line), self.text.splitlines())
        return any(map(has_an_order, from_the_quote))

    def append(self, line: str) -> None:
        self.lines.append(line)
        self.has_an_order = self.has_an_order or has_an_order(line)


def read_one(author: str, text: str) -> Pasted:
    post = Pasted(" ".join(cleaned(author).split())[:200], own_words(cleaned(text)))
    if not post.author:
        raise ForumError(Trouble.NO_AUTHOR)
    if not post.text:
        raise ForumError(Trouble.NOTHING_PASTED)
    return post


def read_several(text: str, known_names: Set[str], reports: Reports | None = None) -> list[Pasted]:
    """`known_names` are taken for authors whatever they look like. Raises ForumError."""
    pieces = divide(text, KnownNames(map(Member, known_names)), reports=reports)
    posts = []
    for piece in pieces:
        if not piece.author.name:
            raise ForumError(Trouble.NO_AUTHOR, piece.lines[0])
        if words := piece.text:
            posts.append(Pasted(piece.heading.name if piece.heading else piece.author.name, words))
    if not posts:
        raise ForumError(Trouble.NOTHING_PASTED)
    return posts


def divide(
    text: str,
    names: KnownNames,
    *,
    author: str = "",
    reports: Reports | None = None,
    headings: Mapping[int, bool] | None = None,
) -> list[Piece]:
    """Every line that is not blank goes to one piece. Raises ForumError.

    With an `author`, it is all one post. `headings` is the GM's word on whether a line opens a post.
    """
    lines = cleaned(text).splitlines()
    divider = _Divider(lines, names, headings or {}, cleaned(author).strip())
    in_reports = report_lines(lines, reports or {})
    in_reports |= unknown_report_lines(lines, in_reports)
    to_read = dict(_lines_to_read(lines))
    layout = (
        Layout() if author else layout_of(lines, [n for n, quoted in to_read.items() if not quoted], names)
    )
    for number, quoted in to_read.items():
        line = lines[number]
        if quoted:
            divider.add(number, None)
        elif number in in_reports:
            divider.add_to_report(number, in_reports[number])
        elif number in layout.forum_lines:
            divider.leave_out(number)
        else:
            divider.add(
                number, layout.headings.get(number) or heading_in(line) or name_alone_in(line, divider.names)
            )
        if len(divider.pieces) > MAX_POSTS:
            raise ForumError(Trouble.TOO_MUCH_PASTED)
    if divider.menus:
        divider.pieces[0].forum_lines[:0] = divider.menus
    return divider.pieces


def cleaned(text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise ForumError(Trouble.TOO_MUCH_PASTED)
    # A letter at a time: sorting a long run of accents takes quadratic time.
    return _ACCENTED.sub(lambda letter: unicodedata.normalize("NFC", letter[0]), _INVISIBLE.sub("", text))


class _Divider:
    def __init__(
        self, lines: list[str], names: KnownNames, headings: Mapping[int, bool], author: str
    ) -> None:
        self.lines, self.headings, self.one_post = lines, headings, bool(author)
        # Whoever heads a post is known from there on.
        self.known_before, self.names = names, deepcopy(names)
        self.pieces: list[Piece] = []
        self.author = names.member(author)
        self.menus: list[str] = []

    def leave_out(self, number: int) -> None:
        (self.pieces[-1].forum_lines if self.pieces else self.menus).append(self.lines[number])

    def add(self, number: int, heading: Heading | None) -> None:
        if self._add_to_roll(number):
            return
        likelihood = self._judge(number, heading) if heading else Likelihood.TEXT
        if heading and self.headings.get(number, likelihood.opens):
            self._open(number, heading, doubtful=likelihood.doubtful or number in self.headings)
            return
        if not self.pieces or self.pieces[-1].reference or self.pieces[-1].author is _THE_FORUM:
            self.pieces.append(Piece(number, self.author))
        self.pieces[-1].append(self.lines[number])
        if heading and (likelihood.doubtful or number in self.headings):
            self.pieces[-1].possible_headings[number] = heading

    def _add_to_roll(self, number: int) -> bool:
        """The forum's dice are a post of their own, even where the GM has put no name above them."""
        line, last = self.lines[number], self.pieces[-1] if self.pieces else None
        if forum_roll(line):
            # On a copied page, a post has a header: this is a quote.
            if last is None or (last.lines and not (last.heading and last.heading.of_a_page)):
                self.pieces.append(last := Piece(number, _THE_FORUM))
        elif not (last and last.is_a_roll and is_result(line)):
            return False
        last.lines.append(line)
        return True

    def add_to_report(self, number: int, reference: str) -> None:
        last = self.pieces[-1] if self.pieces else None
        if last is None or (last.lines and last.reference != reference):
            self.pieces.append(last := Piece(number, Member("Conteur")))
        last.reference = reference
        last.lines.append(self.lines[number])

    def _judge(self, number: int, heading: Heading) -> Likelihood:
        if heading.of_a_page:
            return Likelihood.HEADING
        likelihood = judge(heading, self.names, self._context(number))
        return Likelihood.UNLIKELY if self.one_post and likelihood.opens else likelihood

    def _context(self, number: int) -> Context | None:
        if not self.pieces:
            return None
        last = self.pieces[-1]
        following = (self.lines[at].strip() for at in range(number + 1, len(self.lines)))
        return Context(
            author=self.author,
            author_is_known=self.known_before.find(self.author.name) is not None,
            inline=bool(last.heading and last.heading.rest),
            is_empty=not last.lines,
            has_an_order=last.has_an_order or bool(last.reference) or last.is_a_roll,
            after_a_blank=not self.lines[number - 1].strip() or bool(last.reference) or last.is_a_roll,
            next_line=next(filter(None, following), ""),
            heading=last.heading,
            after_a_colon=bool(last.lines) and self.lines[number - 1].rstrip().endswith(":"),
        )

    def _open(self, number: int, heading: Heading, *, doubtful: bool) -> None:
        self.author = self.names.member(heading.name)
        self.names.add(heading.name, self.author)
        piece = Piece(number, self.author, heading, doubtful=doubtful)
        self.pieces.append(piece)
        if heading.rest:
            # For someone with several parts, the name also says who acts.
            parts = self.author.speaks_for
            says_who = heading.gives_an_order and len(parts) > 1 and folded(heading.name) in parts
            piece.append(f"{heading.name} : {heading.rest}" if says_who else heading.rest)


def _lines_to_read(lines: list[str]) -> Iterator[tuple[int, bool]]:
    """The number of each line that is not blank, and whether it starts inside a quote or code."""
    spans, position = block_spans("\n".join(lines))[::-1], 0
    for number, line in enumerate(lines):
        while spans and spans[-1][1] <= position:
            spans.pop()
        if line.strip():
            yield number, bool(spans and spans[-1][0] < position) or line.lstrip().startswith(">")
        position += len(line) + 1
