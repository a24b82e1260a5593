"""What a board holds."""

import secrets
from dataclasses import dataclass, field
from datetime import datetime

from django.utils import timezone
from django.utils.text import slugify


def slug_of(title: str) -> str:
    return slugify(title.lower().replace("'", " ").replace("œ", "oe"))


@dataclass(eq=False)
class Member:
    id: int
    name: str
    password: str = field(repr=False)
    staff: bool = False
    # May read, but not post.
    muted: bool = False
    # Their replies wait for a moderator's approval.
    moderated: bool = False
    signature: str = ""
    last_posted_at: datetime | None = None

    @property
    def hue(self) -> int:
        """Steps of the golden angle keep any few avatars far apart in colour."""
        return self.id * 137 % 360


@dataclass(eq=False)
class Session:
    member: Member
    tid: str = field(default_factory=lambda: secrets.token_hex(16))
    auth: list[str] = field(default_factory=lambda: [secrets.token_hex(16), secrets.token_hex(16)])


@dataclass(eq=False)
class Post:
    id: int
    topic: "Topic" = field(repr=False)
    author: Member
    text: str
    smileys: bool = True
    posted_at: datetime = field(default_factory=timezone.now)
    noted_edits: int = 0
    noted_edit_at: datetime | None = None

    @property
    def is_last(self) -> bool:
        return self is self.topic.last_post


@dataclass(eq=False)
class Topic:
    id: int
    title: str
    posts: list[Post] = field(default_factory=list, repr=False)
    locked: bool = False
    members_only: bool = False
    # Its sub-forum's number. Visitors only open topics in the first.
    section: int = 1

    @property
    def slug(self) -> str:
        return slug_of(self.title)

    @property
    def path(self) -> str:
        return self.path_at(0)

    @property
    def last_post(self) -> Post:
        return self.posts[-1]

    def path_at(self, offset: int) -> str:
        return f"/t{self.id}p{offset}-{self.slug}" if offset else f"/t{self.id}-{self.slug}"

    def shows_hidden_text_to(self, member: Member | None) -> bool:
        return member is not None and (member.staff or any(post.author is member for post in self.posts))
