"""Working out a theme's selectors from the words that the GM taps. Only a page's text ever leaves here."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice, takewhile

from bs4.element import NavigableString, PageElement, Tag
from soupsieve import escape

from forumsync.client import Selectors, TopicPage
from forumsync.engines.scraping.blocks import outermost
from forumsync.engines.scraping.guessing import names_a_text
from forumsync.engines.scraping.selectors import MAX_SELECTOR, select
from forumsync.errors import ForumError, Trouble
from forumsync.escaping import printable
from forumsync.html.index import attribute, children, classes, label
from forumsync.html.page import Page
from forumsync.html.text import BLOCKS, NOT_SHOWN

MOST_FRAGMENTS, LONGEST_FRAGMENT = 3000, 160
# Of tags, and of names for each, so that a tap on a huge page is soon answered.
_MOST_LEVELS, _MOST_NAMES, _MOST_COMPARED = 4, 3, 300
_NUMBERED_ID = re.compile(r"([A-Za-z_-]{1,40})[0-9]+")
_ROLES = ("itemprop", "component", "data-role")
_PLAIN_WORD = re.compile(r"[\w/-]{1,40}")


@dataclass(frozen=True)
class Fragment:
    """Words that follow one another in one tag."""

    number: int
    text: str
    opens_a_line: bool


class Picker:
    """A tap is a fragment's number. Any method may raise ForumError."""

    def __init__(self, page: Page, read: Callable[[Selectors], TopicPage]) -> None:
        self._page, self._read = page, read
        self.fragments: list[Fragment] = []
        self._tags: list[Tag] = []
        for tag, text, opens_a_line in _runs(self._page.root):
            if self._tags and self._tags[-1] is tag:
                last = self.fragments[-1]
                self.fragments[-1] = replace(last, text=f"{last.text} {text}"[:LONGEST_FRAGMENT])
            elif len(self._tags) < MOST_FRAGMENTS:
                self.fragments.append(Fragment(len(self._tags), text[:LONGEST_FRAGMENT], opens_a_line))
                self._tags.append(tag)

    def post_around(self, tap: int) -> list[Fragment]:
        """The largest tag there that its neighbours resemble, or else the whole page."""
        post = next((tag for tag in reversed(_upwards(self._tapped(tap))) if _is_repeated(tag)), None)
        within = {id(tag) for tag in (post, *post.descendants)} if post else set()
        found = [each for each, tag in zip(self.fragments, self._tags, strict=True) if id(tag) in within]
        return found if found[1:] else self.fragments

    def selectors(self, author: int, text: int, left_out: Sequence[int] = ()) -> tuple[Selectors, TopicPage]:
        """Those that read the most posts, with the page as they read it."""
        name, words = self._tapped(author), self._tapped(text)
        shared = [tag for tag in _upwards(words) if any(tag is other for other in _upwards(name))]
        if not shared or shared[0] is name or shared[0] is words:
            raise ForumError(Trouble.NOT_ONE_POST)
        names = [tag for tag in _below(shared[0], name) if label(tag) == label(name)]
        bodies = [tag for tag in _below(shared[0], words) if _may_hold_a_text(tag, shared[0])]
        tried = [self._within(post, names, bodies) for post in shared[:_MOST_LEVELS]]
        tried.append(self._in_rows(names, bodies))
        readings = []
        for selectors in filter(None, tried):
            with suppress(ForumError):
                selectors = replace(selectors, ignore=self._ignored(left_out, selectors.body, words))
                readings.append((selectors, self._read(selectors)))
        sound = [
            each
            for each in readings
            if any(post.author.split() == label(name).split() for post in each[1].posts)
        ]
        if not sound:
            raise ForumError(Trouble.NOT_ONE_POST)
        return max(sound, key=lambda each: _worth(*each))

    def _tapped(self, tap: int) -> Tag:
        if not 0 <= tap < len(self._tags):
            raise ForumError(Trouble.NOT_ONE_POST)
        return self._tags[tap]

    def _within(self, post: Tag, names: list[Tag], bodies: list[Tag]) -> Selectors | None:
        found = []
        for selector in _selectors_for(post):
            blocks = outermost(select(selector, self._page.root))
            if not any(block is post for block in blocks):
                continue
            author, body = _best(names, post, blocks), _best(bodies, post, blocks, alone=True)
            if author and body:
                whole = sum(bool(select(author, block) and select(body, block)) for block in blocks)
                found.append(((whole, -len(blocks)), Selectors(selector, author, body)))
        return max(found, key=lambda each: each[0], default=(None, None))[1]

    def _in_rows(self, names: list[Tag], bodies: list[Tag]) -> Selectors | None:
        """For a theme with no tag around a whole post: the page has as many such names as such texts."""

        def counted(tags: list[Tag]) -> dict[int, str]:
            selectors = [selector for tag in tags[:_MOST_LEVELS] for selector in _selectors_for(tag)]
            return {len(outermost(select(each, self._page.root))): each for each in reversed(selectors)}

        authors, texts = counted(names), counted(bodies)
        count = max(authors.keys() & texts.keys(), default=0)
        return Selectors("", authors[count], texts[count]) if count > 1 else None

    def _ignored(self, taps: Sequence[int], body: str, words: Tag) -> str:
        """For each tap, the largest named tag around it that leaves the post's own words alone."""
        bodies, kept = {id(tag) for tag in select(body, self._page.root)}, set(map(id, _upwards(words)))
        chosen: list[str] = []
        for around in map(_upwards, map(self._tapped, taps)):
            inner = list(takewhile(lambda tag: id(tag) not in bodies and id(tag) not in kept, around))
            names = (name for tag in reversed(inner) for name in _names_of(tag))
            spares_words = (name for name in names if kept.isdisjoint(map(id, select(name, self._page.root))))
            if (name := next(spares_words, "")) and len(", ".join([*chosen, name])) <= MAX_SELECTOR:
                chosen += [name] * (name not in chosen)
        return ", ".join(chosen)


def _worth(selectors: Selectors, read: TopicPage) -> tuple[int, bool, bool, int]:
    """A forum's own numbers are greater than ranks, which move when a post is deleted."""
    return len(read.posts), read.numbered, bool(selectors.post), len(str(read.posts[-1].id))


def _runs(root: Tag) -> Iterator[tuple[Tag, str, bool]]:
    """Each text that shows, with its tag, and whether it opens a line. None marks the end of a block."""
    stack: list[PageElement | None] = [root]
    opens_a_line = True
    while stack:
        node = stack.pop()
        if isinstance(node, Tag) and node.name not in NOT_SHOWN and node.name != "head":
            stack += (
                [None, *reversed(node.contents), None] if node.name in BLOCKS else reversed(node.contents)
            )
        elif node is None:
            opens_a_line = True
        elif type(node) is NavigableString and node.parent and any(map(str.isalnum, node)):
            yield (
                node.parent,
                " ".join(printable(node[: 10 * LONGEST_FRAGMENT].strip()).split()),
                opens_a_line,
            )
            opens_a_line = False


def _upwards(tag: Tag) -> list[Tag]:
    return list(takewhile(lambda each: each.name not in ("body", "html", "[document]"), (tag, *tag.parents)))


def _below(holder: Tag, tag: Tag) -> list[Tag]:
    """From the tag up to the holder's child."""
    return list(takewhile(lambda each: each is not holder, _upwards(tag)))


def _is_repeated(tag: Tag) -> bool:
    own = _inner_names(tag)
    alike = (other for other in children(tag.parent or tag) if other is not tag and other.name == tag.name)
    others = map(_inner_names, islice(alike, 10))
    return len(own) > 1 and any(2 * len(own & names) > len(own | names) for names in others)


def _inner_names(tag: Tag) -> set[str]:
    inner = (each for each in islice(tag.descendants, _MOST_COMPARED) if isinstance(each, Tag))
    return {name for each in inner for name in _names_of(each)[:1]}


def _may_hold_a_text(tag: Tag, post: Tag) -> bool:
    """A member's bold, or paragraph, holds only a part of it."""
    return tag.parent is post or bool(_names_of(tag)) or tag.name in ("div", "td", "dd", "article", "section")


def _names_of(tag: Tag) -> list[str]:
    """Selectors that other posts may share. A digit is most often a post's own, or every other post's."""
    found = _NUMBERED_ID.fullmatch(attribute(tag, "id"))
    roles = ((name, attribute(tag, name)) for name in _ROLES)
    return [
        *(f'[{name}="{value}"]' for name, value in roles if _PLAIN_WORD.fullmatch(value)),
        *(
            f".{escape(name)}"
            for name in classes(tag)
            if _PLAIN_WORD.fullmatch(name) and not re.search("[0-9]", name)
        ),
        *([f'[id^="{found[1]}"]'] if found else []),
    ]


def _selectors_for(tag: Tag) -> list[str]:
    """The plainest first: its own names, then its place under its parent."""
    names, bare, parent = _names_of(tag), escape(tag.name), tag.parent or tag
    own = list(dict.fromkeys([*names[:_MOST_NAMES], *names[-1:]]))
    rank = len(tag.find_previous_siblings(tag.name)) + 1
    above = next(iter(_names_of(parent)), escape(parent.name))
    return [*(bare + name for name in own), f"{above} > {bare}", f"{above} > {bare}:nth-of-type({rank})"]


def _best(tags: list[Tag], post: Tag, blocks: list[Tag], *, alone: bool = False) -> str:
    """The selector that first finds one of these tags in its post, and finds something in the most others."""
    found = []
    for tag in tags[:2] + tags[2:][-2 * _MOST_LEVELS :]:
        for selector in _selectors_for(tag):
            if next(iter(outermost(select(selector, post))), None) is tag:
                counts = (len(outermost(select(selector, block))) for block in blocks[:50])
                posts = sum(count == 1 if alone else count > 0 for count in counts)
                found.append(((posts, ">" not in selector, alone and names_a_text(tag)), selector))
    return max(found, key=lambda each: each[0], default=(None, ""))[1]
