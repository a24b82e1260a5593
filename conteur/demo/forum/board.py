"""A forum's whole state, in memory. Its methods refuse nothing that a visitor would be refused."""

import secrets
import threading
from bisect import insort
from dataclasses import dataclass
from itertools import count

from django.utils import timezone

from conteur.demo.forum.contents import Member, Post, Session, Topic

__all__ = ["Board", "Member", "Post", "Topic"]


@dataclass(eq=False)
class Board:
    """Safe to use from any thread, and its settings can be changed while it is served."""

    name: str = "Conteur"
    language: str = "fr"
    page_size: int = 10
    # A sub-forum shows so many topics, and the index all.
    list_size: int = 50
    flood_seconds: float = 0
    min_length: int = 0
    max_length: int = 65_000
    takes_links: bool = True
    takes_bbcode: bool = True
    repeat_first_post: bool = False
    # Real boards answer a stored post either with a redirect or with a page that says so.
    confirm_posts: bool = False
    # For maintenance: only staff see more than a notice and the login page.
    closed: bool = False

    def __post_init__(self) -> None:
        self.lock = threading.RLock()
        self.members: dict[int, Member] = {}
        self.topics: dict[int, Topic] = {}
        self.posts: dict[int, Post] = {}
        self.awaiting_approval: list[Post] = []
        self.sessions: dict[str, Session] = {}
        self._topic_ids = count(1)
        self._post_ids = count(1)

    def add_member(self, name: str, password: str, staff: bool = False) -> Member:
        with self.lock:
            if self.member_named(name):
                raise ValueError(f"{name!r} is already a member")
            member = Member(len(self.members) + 1, name, password, staff)
            self.members[member.id] = member
            return member

    def member_named(self, name: str) -> Member | None:
        wanted = name.strip().casefold()
        with self.lock:
            return next((each for each in self.members.values() if each.name.casefold() == wanted), None)

    def add_topic(self, title: str, author: Member, text: str) -> Topic:
        with self.lock:
            topic = Topic(next(self._topic_ids), title)
            self.add_post(topic, author, text)
            self.topics[topic.id] = topic
            return topic

    def add_post(self, topic: Topic, author: Member, text: str) -> Post:
        with self.lock:
            post = Post(next(self._post_ids), topic, author, text)
            topic.posts.append(post)
            self.posts[post.id] = post
            return post

    def hold_post(self, topic: Topic, author: Member, text: str) -> Post:
        """The post has its number, but nobody sees it until it is approved."""
        with self.lock:
            post = Post(next(self._post_ids), topic, author, text)
            self.awaiting_approval.append(post)
            return post

    def approve_post(self, post: Post) -> None:
        """It appears at its original place, behind any later post."""
        with self.lock:
            self.awaiting_approval.remove(post)
            insort(post.topic.posts, post, key=lambda each: each.id)
            self.posts[post.id] = post

    def edit_post(self, post: Post, text: str, editor: Member | None = None) -> None:
        """Leaves no note while the post is the last one, or when staff edit it."""
        with self.lock:
            post.text = text
            if not post.is_last and not (editor or post.author).staff:
                post.noted_edits += 1
                post.noted_edit_at = timezone.now()

    def delete_post(self, post: Post) -> None:
        """A topic goes with its only post."""
        with self.lock:
            del self.posts[post.id]
            post.topic.posts.remove(post)
            if not post.topic.posts:
                del self.topics[post.topic.id]

    def open_session(self, member: Member) -> str:
        key = secrets.token_hex(16)
        with self.lock:
            self.sessions[key] = Session(member)
        return key

    def expire_sessions(self) -> None:
        with self.lock:
            self.sessions.clear()

    def permalink(self, post: Post) -> str:
        with self.lock:
            position = post.topic.posts.index(post)
        return f"{post.topic.path_at(position - position % self.page_size)}#{post.id}"
