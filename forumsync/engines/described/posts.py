"""A page's posts, by a description. Each is found by its text, and its other parts by their nearness."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, takewhile

from bs4 import Tag

from forumsync.client import PagePost, Selectors, Visibility
from forumsync.engines.described.description import Description, Places
from forumsync.engines.scraping.blocks import LinkPatterns, outermost
from forumsync.engines.scraping.post_parts import PartFinder
from forumsync.engines.scraping.selectors import select
from forumsync.errors import ForumError, Trouble
from forumsync.html.index import attribute, label
from forumsync.html.text import sentences_in, text_of

_NUMBER = re.compile(r"[A-Za-z_-]{0,40}([0-9]{1,18})")
_LINK_TO_A_POST = re.compile(
    r"(?:#[A-Za-z_-]{1,40}|/(?:posts?|comments?)[/-]|[?&](?:pid|post|post_?id|comment)=)([0-9]{1,18})/?$"
)
_A_TOPICS = re.compile("(?:discussion|topic|thread)[_-]?[0-9]", re.IGNORECASE)
_MOST_ROWS = 5
_NEVER = re.compile("(?!)()")
_SMILEY = re.compile("smil|emoji|emoticon")
_NAMED = re.compile(r"[^\W\d]{3}")


@dataclass(frozen=True)
class _Area:
    """Where a post lies. It has no body if the GM's selector found it, and the text is still to guess."""

    block: Tag
    body: Tag | None
    # The rows above, where a theme has no tag around a whole post.
    heading: tuple[Tag, ...] = ()

    def outwards(self) -> Iterator[Tag]:
        start = self.body or self.block
        yield from takewhile(lambda tag: tag is not self.block, (start, *start.parents))
        yield self.block
        yield from self.heading


class PostReader:
    """Nothing in a post's text, a quote or a signature is taken for the forum's own markup."""

    def __init__(self, root: Tag, description: Description, selectors: Selectors) -> None:
        self.guessed, self.numbered = False, True
        self._root, self._description, self._selectors = root, description, selectors
        self._profile = re.compile(description.member_pattern)
        self._left_out = {id(tag) for tag in _matches(description.left_out, root)}
        self._nearest: dict[str, dict[int, tuple[Tag, str]]] = {}
        self._areas = self._find_areas()
        self._bodies = {id(area.body) for area in self._areas if area.body}

    @property
    def blocks(self) -> list[Tag]:
        """What a pager is not in. A lone post may have nothing around it but the page."""
        blocks = [area.block for area in self._areas]
        return [self._areas[0].body or blocks[0]] if len(blocks) == 1 else blocks

    def own(self, selector: str) -> list[Tag]:
        """The matches that no member wrote."""
        return [tag for tag in _matches(selector, self._root) if not self._is_written(tag)]

    def first(self, places: Places) -> str:
        return next((text for place in places for tag in self.own(place) if (text := sentences_in(tag))), "")

    def finds_numbers(self) -> bool:
        return bool(self._by_number()) and self.numbered

    def read(self) -> tuple[PagePost, ...]:
        """Raises ForumError."""
        areas = self._by_number()
        if not areas:
            return ()
        links = LinkPatterns(_NEVER, _NEVER, self._profile)
        # Beside the post's block, the GM's author is looked for here.
        selectors = replace(self._selectors, author="") if self._has_rows() else self._selectors
        finder = PartFinder([(number, area.block) for number, area in areas.items()], links, selectors)
        posts = tuple(self._read_post(number, area, finder) for number, area in areas.items())
        self.guessed = finder.guessed
        return posts

    def _has_rows(self) -> bool:
        return not self._selectors.post.strip() and all(
            map(str.strip, (self._selectors.author, self._selectors.body))
        )

    def _find_areas(self) -> list[_Area]:
        description, selectors = self._description, self._selectors
        if selectors.author.strip() and not select(selectors.author, self._root) and self._has_rows():
            raise ForumError(Trouble.BAD_SELECTOR, selectors.author)
        chosen = selectors.body.strip()
        found = select(chosen, self._root) if chosen else _matches(description.body, self._root)
        if selectors.post.strip():
            blocks = outermost(select(selectors.post, self._root))
            # The GM's own choice stands, even where a class of the theme's has the word `quote`.
            self._left_out -= {id(tag) for each in (*blocks, *found) for tag in (each, *each.parents)}
            holders = _holders(outermost(found))
            areas = [_Area(block, holders.get(id(block))) for block in blocks]
            return [area for area in areas if area.body] or areas
        bodies = outermost(tag for tag in found if not any(id(up) in self._left_out for up in tag.parents))
        if chosen and not bodies and _matches(description.body, self._root):
            raise ForumError(Trouble.BAD_SELECTOR, chosen)
        posts, holders = {id(tag) for tag in _matches(description.post, self._root)}, _holders(bodies)
        shared = {id(up) for body in bodies for up in body.parents if holders[id(up)] is not body}
        by_block: dict[int, _Area] = {}
        for body in bodies:
            around = next((up for up in body.parents if id(up) in posts), None)
            if around is None and not bodies[1:] and not self._has_rows():
                around = self._with_a_member(body)
            block = around or [body, *takewhile(lambda up: id(up) not in shared, body.parents)][-1]
            # A second text in one post is a theme's addition, such as an advert.
            by_block.setdefault(id(block), _Area(block, body))
        if not self._has_rows():
            return list(by_block.values())
        return [replace(area, heading=_rows_above(area.block, holders)) for area in by_block.values()]

    def _with_a_member(self, body: Tag) -> Tag | None:
        """No neighbour bounds a lone post, and the page's header names whoever is logged in."""
        profiles = (
            link for link in self._root.find_all("a") if self._profile.search(attribute(link, "href"))
        )
        inside = {id(body), *self._left_out}
        named = _holders(
            [link for link in profiles if label(link) and inside.isdisjoint(map(id, link.parents))]
        )
        return next((up for up in body.parents if id(up) in named), None)

    def _by_number(self) -> dict[int, _Area]:
        """By the first place that tells most of the posts apart."""
        for place in self._description.number:
            found = [
                (number, area) for area in self._areas if (number := _number(self._value(area, (place,))))
            ]
            numbers: dict[int, _Area] = {}
            for number, area in found:
                numbers.setdefault(number, area)
            # A known engine may show a post twice. On another, such numbers are something else's.
            is_sound = self._description.body or len(numbers) == len(found)
            if numbers and is_sound and 2 * len(found) >= len(self._areas):
                return numbers
        self.numbered = False
        return (
            dict(enumerate(self._areas, 1)) if (self._selectors.post + self._selectors.body).strip() else {}
        )

    def _read_post(self, number: int, area: _Area, finder: PartFinder) -> PagePost:
        places = (self._selectors.author,) if self._has_rows() else self._description.author
        usual, name = self._find(area, places) or (None, "")
        visibility = self._visibility(area)
        parts = finder.find(number, area.block, usual, area.body)
        text = text_of([parts.body], lambda tag: self._stand_in(tag, parts.body, parts.ignored))
        return PagePost(
            id=number,
            author=name if parts.author is usual else label(parts.author),
            author_id=self._member(area, parts.author),
            text="" if visibility is Visibility.WHISPER else text,
            date_text=self._value(area, self._description.date) or None,
            visibility=visibility,
        )

    def _stand_in(self, tag: Tag, body: Tag, ignored: frozenset[int]) -> str | None:
        if tag is not body and (id(tag) in self._left_out or id(tag) in ignored):
            return ""
        return smiley_text(tag) if tag.name == "img" else None

    def _member(self, area: _Area, author: Tag) -> str | None:
        # A name that is an attribute of the whole post has no link of its own.
        is_a_name = not any(tag is author for tag in area.outwards())
        links = (author, *author.find_all("a", limit=3), author.find_parent("a")) if is_a_name else ()
        texts = (*(attribute(link, "href") for link in links), self._value(area, self._description.member))
        return next((found[1] for text in texts if (found := self._profile.search(text))), None)

    def _visibility(self, area: _Area) -> Visibility:
        for visibility in (Visibility.WHISPER, Visibility.DELETED, Visibility.UNAPPROVED):
            selector = getattr(self._description, visibility.value)
            if selector and id(area.block) in self._near(f"{selector} @*"):
                return visibility
        return Visibility.VISIBLE

    def _value(self, area: _Area, places: Places) -> str:
        return (self._find(area, places) or (None, ""))[1]

    def _find(self, area: _Area, places: Places) -> tuple[Tag, str] | None:
        for place in places:
            if place.startswith(":scope @"):
                found = (area.block, attribute(area.block, place.partition("@")[2]))
            else:
                near = self._near(place)
                found = next((near[id(tag)] for tag in area.outwards() if id(tag) in near), (area.block, ""))
            if found[1]:
                return found
        return None

    def _near(self, place: str) -> dict[int, tuple[Tag, str]]:
        """By the `id()` of a tag, the first match that it is or holds, with its value."""
        if place not in self._nearest:
            selector, _, name = place.partition(" @") if place != self._selectors.author else (place, "", "")
            near = self._nearest[place] = {}
            for tag in self.own(selector):
                value = "*" if name == "*" else self._words_of(tag, name)
                if not value or (place in self._description.number and not _number(value)):
                    continue
                for holder in takewhile(lambda each: id(each) not in near, (tag, *tag.parents)):
                    near[id(holder)] = tag, value
        return self._nearest[place]

    def _words_of(self, tag: Tag, attribute_name: str) -> str:
        if attribute_name:
            return " ".join(attribute(tag, attribute_name).split())
        return " ".join(text_of([tag], lambda inner: "" if id(inner) in self._left_out else None).split())

    def _is_written(self, tag: Tag) -> bool:
        return any(id(up) in self._bodies or id(up) in self._left_out for up in tag.parents)


def smiley_text(image: Tag) -> str:
    """What was typed, where that may be part of an order, as in `(1d8)`."""
    typed = attribute(image, "alt")
    marks = f"{attribute(image, 'class')} {attribute(image, 'src')}".lower()
    return typed if len(typed) <= 4 and _SMILEY.search(marks) and not _NAMED.search(typed) else ""


def _number(value: str) -> int | None:
    found = _NUMBER.fullmatch(value) or _LINK_TO_A_POST.search(value[-200:])
    if found is None:
        return None
    # An opening post may go by its topic's number, which says nothing of its rank among posts.
    return 1 if _A_TOPICS.match(value) else int(found[1])


def _matches(selector: str, root: Tag) -> list[Tag]:
    """A description's selectors have no limit of length."""
    return root.select(selector) if selector else []


def _rows_above(block: Tag, holders: dict[int, Tag]) -> tuple[Tag, ...]:
    """The nearest first, as far as the text before."""
    rows = (tag for tag in block.previous_siblings if isinstance(tag, Tag))
    return tuple(islice(takewhile(lambda row: id(row) not in holders, rows), _MOST_ROWS))


def _holders(tags: list[Tag]) -> dict[int, Tag]:
    """By the `id()` of a tag, the first of these within it."""
    holders: dict[int, Tag] = {}
    for tag in tags:
        for parent in takewhile(lambda each: id(each) not in holders, (tag, *tag.parents)):
            holders[id(parent)] = tag
    return holders
