"""What a read has seen."""

from dataclasses import dataclass, field

from forumsync.engines.base import PagePost


@dataclass(frozen=True)
class Sighting:
    post: PagePost
    # None on a saved page.
    offset: int | None
    permalink: str


@dataclass
class Stretch:
    """Every post on the consecutive pages at these offsets."""

    offsets: list[int] = field(default_factory=list)
    posts: dict[int, Sighting] = field(default_factory=dict)
    # Posts shown to the bot alone, as their author or as a moderator.
    hidden: list[Sighting] = field(default_factory=list)
    title: str = ""
    locked: bool = False
    reaches_the_end: bool = False
    # The topic may have older posts than its first page shows.
    recent_only: bool = False

    def ids_at(self, offset: int) -> set[int]:
        return {number for number, seen in self.posts.items() if seen.offset == offset}
