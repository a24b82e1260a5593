"""A paste between its preview and its playing. It is stored nowhere: the page carries it."""

from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from hashlib import sha256

from combat.models import Round
from forumsync.manual.names import Member
from forumsync.manual.pasting import Piece
from forumsync.manual.saved_pages import SavedTopic
from forumsync.models import PostVersion
from rulesets.orders.model import Refusal


class Reason(StrEnum):
    """Why a post is not ticked in advance."""

    # The GM may tick these.
    REPEAT = auto()
    DOUBLE = auto()
    OLDER_TEXT = auto()
    SAMPLE = auto()
    UNTICKED = auto()
    REMOVED = auto()
    BEFORE_REPORT = auto()
    BEFORE_SETUP = auto()
    QUOTE = auto()
    DOUBTFUL_PAGE = auto()
    # These have nothing to play.
    REPORT = auto()
    KNOWN = auto()
    MOVED = auto()
    FORUM_DICE = auto()
    EMPTY = auto()
    BEFORE_START = auto()
    ERASED = auto()


_NOTHING_TO_PLAY = frozenset(
    [
        Reason.REPORT,
        Reason.KNOWN,
        Reason.MOVED,
        Reason.FORUM_DICE,
        Reason.EMPTY,
        Reason.BEFORE_START,
        Reason.ERASED,
    ]
)


@dataclass(frozen=True)
class Choice:
    """What the GM made of a post, and what they had been shown."""

    ticked: bool
    author: str
    warning: str
    digest: str
    # The name that was said to play nobody.
    stranger: str = ""


@dataclass
class Paste:
    text: str = ""
    # Of the whole text, if it is one post.
    author: str = ""
    page: SavedTopic | None = None
    # What its page told, even if that is read as a text.
    doubtful: bool = False
    has_next_page: bool = False
    # The order lines that the clipboard's markup shows as quoted.
    quoted: list[str] = field(default_factory=list)
    # By line number, whether a doubtful line opens a post.
    headings: dict[int, bool] = field(default_factory=dict)
    choices: dict[int, Choice] = field(default_factory=dict)
    # How the thread and its fight stood in the preview.
    last_version: int = 0
    round_state: str = ""

    @classmethod
    def of_page(cls, page: SavedTopic) -> "Paste":
        """Posts with no number are known again by their words, as pasted ones are."""
        told = cls(doubtful=page.doubtful, has_next_page=page.has_next_page)
        if page.numbered:
            return replace(told, page=page)
        lines: list[str] = []
        headings = {}
        for seen in page.posts.values():
            for rank, line in enumerate((f"{seen.post.author} wrote:", *seen.post.text.splitlines(), "")):
                headings[len(lines)] = not rank
                lines.append(line)
        return replace(told, text="\n".join(lines), headings=headings)


@dataclass
class Row:
    """A post in the preview."""

    # The number of its first line or, on a saved page, its own.
    key: int
    author: Member
    text: str
    piece: Piece | None = None
    reason: Reason | None = None
    # The stored post that it is, or may be.
    twin: PostVersion | None = None
    edited: bool = False
    ticked: bool = False
    orders: list[str] = field(default_factory=list)
    refusals: tuple[Refusal, ...] = ()
    # The order that a post with none probably meant.
    hint: str | None = None
    plays_nobody: bool = False
    # The player whose name is near that of an author who plays nobody.
    near_name: str = ""
    ignored: bool = False

    @property
    def playable(self) -> bool:
        return self.reason not in _NOTHING_TO_PLAY

    @property
    def choice(self) -> Choice:
        warning = f"{self.reason}:{self.twin.pk if self.twin else ''}" if self.reason else ""
        digest = sha256(self.text.encode(errors="replace")).hexdigest()[:16]
        return Choice(
            self.ticked, self.author.name, warning, digest, self.author.name if self.plays_nobody else ""
        )


@dataclass
class Preview:
    # With the choices that the rows show.
    paste: Paste
    rows: list[Row]
    round: Round | None
