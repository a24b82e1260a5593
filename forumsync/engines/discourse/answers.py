"""What Discourse's API answers, as far as the bot needs it."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field

from forumsync.client import PagePost, TopicPage, Visibility
from forumsync.engines.described.posts import smiley_text
from forumsync.engines.discourse.description import DISCOURSE
from forumsync.html.text import text_of
from forumsync.html.tree import parse

REGULAR = 1

Number = Annotated[int, Field(gt=0, lt=10**18)]
Words = Annotated[str, AfterValidator(lambda text: text.replace("\0", ""))]


class Post(BaseModel):
    id: Number
    post_type: int = REGULAR
    # Neither is left once the account is deleted.
    user_id: Annotated[int, Field(gt=-(10**18), lt=10**18)] | None = None
    username: Words | None = None
    created_at: Words | None = None
    # The HTML that readers see. Its Markdown comes only with a single post.
    cooked: str = ""
    raw: str = ""
    hidden: bool = False
    user_deleted: bool = False
    deleted_at: str | None = None

    def as_shown(self) -> PagePost:
        if self.post_type != REGULAR:
            return PagePost(self.id, "", None, "", self.created_at, Visibility.WHISPER)
        visibility = Visibility.UNAPPROVED if self.hidden else Visibility.VISIBLE
        if self.user_deleted or self.deleted_at:
            visibility = Visibility.DELETED
        member = None if self.user_id is None else str(self.user_id)
        return PagePost(self.id, self.username or "?", member, self._own_words(), self.created_at, visibility)

    def _own_words(self) -> str:
        """From the HTML, so that they are those of a saved page. An edit need not raise a post's version."""
        root = parse(f"<div>{self.cooked}</div>")
        left_out = set(map(id, root.select(DISCOURSE.left_out)))
        return text_of(
            [root], lambda tag: "" if id(tag) in left_out else smiley_text(tag) if tag.name == "img" else None
        )


class PostStream(BaseModel):
    posts: list[Post]
    # All the topic's posts, whispers included. From 10,000, only the last is named.
    stream: list[Number] = []
    last_id: Number | None = Field(None, alias="lastId")


class Topic(BaseModel):
    id: Number
    title: Words = ""
    closed: bool = False
    archived: bool = False
    chunk_size: Annotated[int, Field(gt=0)] = 20
    post_stream: PostStream

    @property
    def last_post(self) -> int | None:
        return next(reversed(self.post_stream.stream), self.post_stream.last_id)

    def as_page(self, offset: int, next_page: str) -> TopicPage:
        posts = self.post_stream.posts
        goes_on = len(posts) >= self.chunk_size and all(post.id != self.last_post for post in posts)
        return TopicPage(
            engine=DISCOURSE.name,
            title=self.title,
            posts=tuple({post.id: post.as_shown() for post in posts}.values()),
            locked=self.closed or self.archived,
            next_page=next_page if goes_on else None,
            next_offset=offset + 1 if goes_on else None,
            last_offset=max(len(self.post_stream.stream) - 1, 0) // self.chunk_size,
        )


class Member(BaseModel):
    id: Annotated[int, Field(gt=-(10**18), lt=10**18)]
    pending_posts_count: int = 0


class Profile(BaseModel):
    user: Member


class ListedTopic(BaseModel):
    id: Number
    title: Words
    category_id: int | None = None


class TopicList(BaseModel):
    topics: list[ListedTopic]


class Category(BaseModel):
    topic_list: TopicList


class Outcome(BaseModel):
    """The answer to a reply or to an edit."""

    id: Number | None = None
    action: str = ""
    errors: list[str] = []
