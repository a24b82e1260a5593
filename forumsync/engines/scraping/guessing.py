"""Finding the author and the text in a post of an unknown theme, by names and places."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

from bs4 import Tag

from forumsync.engines.scraping.blocks import LinkPatterns, PostBlock, is_typed
from forumsync.html.index import MAX_CLASSES, attribute, children, classes, label, post_number

Place = tuple[str, ...]

MAX_NAME = 60
# A theme's own tags lie near the top of a post.
MAX_DEPTH = 14

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
_NAME = frozenset({"name", "username", "nickname", "nick", "pseudo", "nom", "author", "auteur", "poster"})
_TEXT = frozenset(
    {
        "content",
        "contenu",
        "message",
        "msg",
        "text",
        "texte",
        "txt",
        "prose",
        "entry",
        "body",
        "postbody",
        "corps",
    }
)
_NEITHER = frozenset(
    {
        "avatar",
        "rank",
        "rang",
        "field",
        "fields",
        "champ",
        "champs",
        "label",
        "rpg",
        "contact",
        "info",
        "infos",
    }
    | {"date", "time", "title", "titre", "sig", "sign", "signa", "signature", "edited", "vote", "like"}
    | {"buttons", "boutons", "icons", "actions", "options", "tools", "details", "userinfo"}
)
_PROFILE = frozenset(
    {"profil", "profile", "postprofile", "user", "aside", "head", "header", "foot", "footer"}
)
_CONTAINERS = frozenset({"div", "td", "section", "article", "main", "dd", "li", "p"})
_NEVER_ENTERED = frozenset({"blockquote", "script", "style", "code"})
_TIME = re.compile(r"\b\d{1,2}:\d\d\b")


class ThemeLayout:
    """What the posts of one page have in common: one member's markup cannot outvote the theme's."""

    def __init__(self, blocks: Sequence[PostBlock], links: LinkPatterns) -> None:
        self._blocks = blocks
        self._links = links

    def author(self, block: Tag, body: Tag | None) -> Tag | None:
        tags = dict(reversed(list(_places(block, body))))
        return next(
            (tags[place] for place in self._author_places if place in tags and label(tags[place])), None
        )

    def body(self, number: int, block: Tag, author: Tag) -> Tag | None:
        def likelihood(tag: Tag) -> tuple[bool, bool, bool, int]:
            hinted_child = any(_words(child) & _TEXT and not _is_furniture(child) for child in children(tag))
            wrapped = any(map(_is_wrapper, (*children(tag), *tag.find_all("div", limit=8))))
            return names_a_text(tag), hinted_child, wrapped, self._lengths[_step(tag)]

        return max(self._cells(number, block, author), key=likelihood, default=None)

    @cached_property
    def _author_places(self) -> list[Place]:
        """The likeliest first."""
        posts: Counter[Place] = Counter()
        doubt: dict[Place, int] = {}
        for _, block in self._blocks:
            found = {place: tag for place, tag in _places(block, None) if self._names_someone(tag)}
            posts.update(found.keys())
            for place, tag in found.items():
                doubt.setdefault(place, _doubt(tag, block))
        return sorted(posts, key=lambda place: (-posts[place], doubt[place]))[:2]

    def _names_someone(self, tag: Tag) -> bool:
        words = _words(tag)
        if words & (_NEITHER - {"info", "infos", "details"}):
            return False
        if words & _NAME and not words & _NEITHER:
            # The innermost, as `.author` may wrap `.author-name` and a rank.
            return 0 < len(label(tag)) <= MAX_NAME and not any(
                _words(child) & _NAME for child in children(tag)
            )
        if self._is_member(tag) or not any(map(self._is_member, children(tag))):
            return False
        # A profile's field may link to anyone, and so may a message.
        near = (tag, *islice(tag.parents, 2))
        before = [other for holder in near[:2] if (other := holder.find_previous_sibling())]
        in_field = any(_is_label(other) for other in (*children(tag), *before))
        return not in_field and not any(map(_is_wrapper, near))

    def _is_member(self, tag: Tag) -> bool:
        linked = self._links.profile.search(attribute(tag, "href")) and not is_typed(tag)
        return bool((linked or "usr_grp_clr" in classes(tag)) and label(tag))

    @cached_property
    def _lengths(self) -> Counter[str]:
        lengths: Counter[str] = Counter()
        for number, block in self._blocks:
            author = self.author(block, None)
            for cell in self._cells(number, block, author) if author else ():
                lengths[_step(cell)] += len(label(cell))
        return lengths

    def _cells(self, number: int, block: Tag, author: Tag) -> Iterator[Tag]:
        """The largest tags that hold neither the author nor a link to the post itself."""
        marks = (
            tag for _, tag in _places(block, None) if tag.name == "a" and self._links.post_of(tag) == number
        )
        frame = {id(tag) for mark in (author, *marks) for tag in (mark, *mark.parents)}
        stack = children(block)[::-1]
        while stack:
            tag = stack.pop()
            if tag is author or post_number(tag) is not None:
                continue
            if id(tag) in frame or tag.name in ("table", "tbody", "tr"):
                stack += children(tag)[::-1]
            elif tag.name in _CONTAINERS and _may_be_the_text(tag):
                yield tag


def furniture_in(body: Tag) -> list[Tag]:
    """A guessed body may be a column that also holds the date, the buttons and the signature."""
    column = [child for child in children(body) if _is_furniture(child)] if _is_column(body) else []
    # A tag left open puts the signature at any depth.
    return column + [tag for tag in body.find_all("div") if _words(tag) & {"sig", "signa", "signature"}]


def _is_column(tag: Tag) -> bool:
    return not any(isinstance(node, str) and node.get_text().strip() for node in tag.contents)


def _may_be_the_text(tag: Tag) -> bool:
    if _words(tag) & _TEXT and not _words(tag) & (_NEITHER | _PROFILE):
        return True
    shown = bool(label(tag) or tag.find("img"))
    return shown and not (_is_furniture(tag) or _words(tag) & _PROFILE or tag.find("span", class_="label"))


def _is_furniture(tag: Tag) -> bool:
    text = label(tag)
    is_date = len(text) <= 40 and "!" not in text and _TIME.search(text)
    return bool(is_date or (_words(tag) & _NEITHER and not _looks_written(tag)))


def _looks_written(tag: Tag) -> bool:
    """Members name their own layouts `info` or `title` too; a signature is the forum's, whatever it holds."""
    words = _words(tag)
    return bool(words & {"info", "infos", "title", "titre", "details"}) and "!" in label(tag)


def _is_label(tag: Tag) -> bool:
    """Only its first children count: it is asked again for each tag that follows it."""
    return any("label" in classes(part) for part in (tag, *tag.contents[:8]) if isinstance(part, Tag))


def _is_wrapper(tag: Tag) -> bool:
    """Forumactif's templates put the message in a bare `div`, and most themes keep it."""
    return tag.name == "div" and not tag.attrs


def _doubt(tag: Tag, block: Tag) -> int:
    """High for a name that lies where a member could have typed it."""
    doubt = 0 if _words(tag) & _NAME else 1
    for holder in (tag, *tag.parents):
        if holder is block:
            break
        doubt += 2 if _words(holder) & _TEXT or _is_wrapper(holder) else 0
    return doubt


def _places(block: Tag, skipped: Tag | None) -> Iterator[tuple[Place, Tag]]:
    stack: list[tuple[Place, Tag]] = [((), block)]
    while stack:
        place, tag = stack.pop()
        yield place, tag
        for child in children(tag)[::-1] if len(place) < MAX_DEPTH else ():
            if child is not skipped and child.name not in _NEVER_ENTERED and post_number(child) is None:
                stack.append(((*place, _step(child)), child))


def _step(tag: Tag) -> str:
    # Digits alternate from one post to the next: `row1`, `row2`.
    return tag.name + "." + "".join(classes(tag)[:1]).rstrip("0123456789")


def _words(tag: Tag) -> set[str]:
    names = " ".join(attribute(tag, name)[:MAX_CLASSES] for name in ("class", "id"))
    return {word.lower() for word in _WORD.findall(names)}


def names_a_text(tag: Tag) -> bool:
    return bool(_words(tag) & _TEXT)
