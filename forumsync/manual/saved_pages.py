"""A topic's page as the GM's browser saved it, and which topic it says it belongs to."""

from contextlib import suppress
from dataclasses import dataclass, replace

from forumsync.adoption import place_of
from forumsync.client import TopicPage, Visibility
from forumsync.engines import ENGINES, NOWHERE, address_of_saved, read_saved, recognise_address, same_topic
from forumsync.errors import ForumError, Trouble
from forumsync.inbound.fetched_pages import FetchedPost
from forumsync.inbound.ranks import numbers_have_moved
from forumsync.models import PostVersion, Thread
from forumsync.sessions import engine_and_topic, selectors_of

MAX_URL = 600


@dataclass(frozen=True)
class SavedTopic:
    topic_id: int | None
    title: str
    posts: dict[int, FetchedPost]
    # Its first page's, if it tells.
    url: str = ""
    # If not, the posts' numbers are only ranks, and they must be taken as pasted.
    numbered: bool = True


def read_saved_page(thread: Thread, data: bytes) -> dict[int, FetchedPost]:
    """The page's posts. Raises ForumError."""
    topic = look_at_saved_page(thread, data)
    if not topic.numbered:
        raise ForumError(Trouble.NO_POST_NUMBERS)
    tie_to_topic(thread, topic)
    return topic.posts


def tie_to_topic(thread: Thread, topic: SavedTopic) -> None:
    """The first page ties a thread that has no address to its topic. Raises ForumError."""
    if topic.topic_id is not None and not _may_be_topic(thread, topic.topic_id, topic.posts):
        raise ForumError(Trouble.OTHER_TOPIC, topic.title)
    is_free = topic.topic_id is not None and not thread.forum.threads.filter(topic_id=topic.topic_id).exists()
    number = topic.topic_id if is_free else thread.topic_id
    thread.store(topic_id=number, title=thread.title or topic.title[:300], url=thread.url or topic.url)


def look_at_saved_page(thread: Thread, data: bytes) -> SavedTopic:
    """Stores nothing. Raises ForumError."""
    shown = read_saved(data, selectors_of(thread), thread.forum.base_url)
    url = ENGINES[shown.engine].page_address(shown.address, 0) if shown.address else address_of_saved(data)
    url = "" if url.startswith(NOWHERE) else url
    # The number of a topic whose address has an odd shape is not the forum's own.
    if thread.forum.engine and not _is_plain(thread.url):
        shown = replace(shown, address=None)
    visible = (post for post in shown.posts if post.visibility is Visibility.VISIBLE)
    posts = {post.id: FetchedPost(post, None) for post in visible}
    if not _belongs(thread, shown, posts, url):
        raise ForumError(Trouble.OTHER_TOPIC, shown.title)
    topic_id = shown.address.id if shown.address else None
    numbered = shown.numbered and not numbers_have_moved(thread, posts)
    return SavedTopic(topic_id, shown.title, posts, url if len(url) <= MAX_URL else "", numbered)


def _is_plain(url: str) -> bool:
    with suppress(ForumError):
        return bool(recognise_address(url))
    return not url


def _belongs(thread: Thread, shown: TopicPage, posts: dict[int, FetchedPost], url: str) -> bool:
    if (address := shown.address) is None:
        seen = thread.posts.filter(pasted=False)
        shares_a_post = (
            shown.numbered and seen.filter(remote_id__in=[post.id for post in shown.posts]).exists()
        )
        is_named = shown.title.casefold() == thread.title.casefold() or same_topic(url, thread.url)
        return shares_a_post or is_named or not seen.exists()
    forum = thread.forum
    if forum.engine and place_of(address.base_url) != place_of(forum.base_url):
        return False
    # Until a page has given it a number, a thread may have the address of another topic of this engine.
    typed = None if thread.topic_id else engine_and_topic(thread)
    if typed and typed[0].name == shown.engine and typed[1].id != address.id:
        return False
    return _may_be_topic(thread, address.id, posts)


def _may_be_topic(thread: Thread, topic_id: int, posts: dict[int, FetchedPost]) -> bool:
    if thread.topic_id is not None:
        return thread.topic_id == topic_id
    namesake = thread.forum.threads.filter(topic_id=topic_id).first()
    if namesake is None or thread.forum.base_url:
        return namesake is None
    # Threads with no forum come from many boards, each of which numbers its own topics.
    known = PostVersion.objects.filter(post__thread=namesake, post__remote_id__in=posts)
    return not any(
        posts[number].post.text == text for number, text in known.values_list("post__remote_id", "text")
    )
