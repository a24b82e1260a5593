"""Finding each post's block in a page whose theme has dropped the usual classes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from bs4 import Tag

from forumsync.engines.scraping.selectors import select
from forumsync.errors import ForumError, Trouble
from forumsync.html.index import attribute, classes, post_number

PostBlock = tuple[int, Tag]

_NUMBERED = re.compile(r"[a-z_-]*([0-9]{1,18})", re.IGNORECASE)


@dataclass(frozen=True)
class LinkPatterns:
    """An engine's addresses. The first group of each is a number: a post's, or a member's."""

    quote: re.Pattern[str]
    permalink: re.Pattern[str]
    profile: re.Pattern[str]

    def post_of(self, tag: Tag) -> int | None:
        address = attribute(tag, "href")
        found = self.quote.search(address) or self.permalink.search(address)
        return int(found[1]) if found else None

    def member_in(self, area: Tag | None) -> str | None:
        for link in [area, *area.find_all("a")] if area else ():
            if found := self.profile.search(attribute(link, "href")):
                return found[1]
        return None


def is_typed(link: Tag) -> bool:
    """Whether it bears the marks of a link that a member wrote."""
    return "target" in link.attrs or not {"postlink", "postlink-local", "mentiontag"}.isdisjoint(
        classes(link)
    )


def numbered(links: Iterable[Tag], pattern: re.Pattern[str]) -> list[PostBlock]:
    found = ((pattern.search(attribute(link, "href")), link) for link in links)
    return [(int(match[1]), link) for match, link in found if match and not is_typed(link)]


def around(marks: list[PostBlock], landmarks: Iterable[Tag | None]) -> list[PostBlock]:
    """For each post, the largest tag that holds its link and no other post's.

    A lone post stops short of the `landmarks`, which belong to the page.
    """
    every_mark, marks = marks, _of_the_theme(marks)
    holders: dict[int, set[int]] = defaultdict(set)
    for number, mark in marks:
        _claim(mark, number, holders)
    for landmark in landmarks if len({number for number, _ in marks}) == 1 else ():
        _claim(landmark, -1, holders)
    blocks: dict[int, Tag] = {}
    for number, block in marks:
        while block.parent and block.parent.name != "body" and len(holders[id(block.parent)]) == 1:
            block = block.parent
        blocks.setdefault(number, block)
    _require_all(every_mark, marks, blocks)
    return list(blocks.items())


def _require_all(every_mark: list[PostBlock], used: list[PostBlock], blocks: dict[int, Tag]) -> None:
    """A tag left open moves the posts after it. Their links still look like the theme's."""
    looks = {_look(link) for _, link in used}
    numbers = {id(block): number for number, block in blocks.items()}
    suspects = []
    for number, link in every_mark:
        if number and number not in blocks and _look(link) in looks:
            holder = next((numbers[id(tag)] for tag in link.parents if id(tag) in numbers), None)
            # A member may link to an earlier post, but not to a later one.
            if holder is None or holder < number:
                suspects.append(holder or number)
    if suspects:
        # The fault lies where the posts that were found meet those that were not.
        first_found = min(blocks)
        earlier = [number for number in suspects if number < first_found]
        raise ForumError(Trouble.BROKEN_POST, f"#{max(earlier, default=suspects[0])}")


def _look(link: Tag) -> tuple[str, ...]:
    holder = link.parent or link
    return attribute(link, "class"), holder.name, attribute(holder, "class")


def _claim(tag: Tag | None, number: int, holders: Mapping[int, set[int]]) -> None:
    for parent in tag.parents if tag else ():
        if len(holders[id(parent)]) > 1:
            return
        holders[id(parent)].add(number)


def _of_the_theme(marks: list[PostBlock]) -> list[PostBlock]:
    """A theme puts its link at the same place in every post. Members put theirs anywhere."""
    places: dict[tuple[str, ...], list[PostBlock]] = defaultdict(list)
    for number, link in marks:
        place = tuple(parent.name for parent in link.parents)
        if "blockquote" not in place:
            places[place].append((number, link))

    def posts(group: list[PostBlock]) -> int:
        return min(len({number for number, _ in group}), len({id(link.parent) for _, link in group}))

    return max(places.values(), key=posts, default=[])


def selected(selector: str, root: Tag, links: LinkPatterns) -> list[PostBlock]:
    """The outermost tags that the GM's selector finds, except those with no number, such as adverts."""
    found = select(selector, root)
    blocks = [(number, tag) for tag in outermost(found) if (number := _number_in(tag, links)) is not None]
    if found and not blocks:
        raise ForumError(Trouble.BAD_SELECTOR, selector)
    return blocks


def outermost(tags: Iterable[Tag]) -> list[Tag]:
    found = list(tags)
    matched = set(map(id, found))
    return [tag for tag in found if not any(id(parent) in matched for parent in tag.parents)]


def _number_in(block: Tag, links: LinkPatterns) -> int | None:
    if (number := post_number(block)) is not None:
        return number
    anchors = block.find_all("a")
    if quotes := numbered(anchors, links.quote):
        return quotes[0][0]
    for name in ("data-post-id", "id"):
        if found := _NUMBERED.fullmatch(attribute(block, name)):
            return int(found[1])
    return next((number for number, _ in numbered(anchors, links.permalink)), None)
