"""A topic's page as the GM's browser saved it, and which topic it says it belongs to."""

from contextlib import suppress
from dataclasses import dataclass, replace

from forumsync.adoption import place_of
from forumsync.client import NO_SELECTORS, TopicPage, Visibility
from forumsync.engines import (
    ENGINES,
    NOWHERE,
    address_of_saved,
    links_to_topic,
    read_saved,
    recognise_address,
    same_topic,
)
from forumsync.errors import ForumError, Trouble
from forumsync.http.addresses import belongs_to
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
    # It may be another topic's, or another forum's.
    doubtful: bool = False
    has_next_page: bool = False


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


def look_at_saved_page(thread: Thread, data: bytes, *, copied: bool = False) -> SavedTopic:
    """Stores nothing. Raises ForumError. A copy has no address, so its topic is only doubted."""
    try:
        shown = read_saved(data, selectors_of(thread), thread.forum.base_url)
    except ForumError:
        if not copied or selectors_of(thread) == NO_SELECTORS:
            raise
        # It reads, but not as the GM has taught: it is most likely another forum's.
        other = _visible_posts(read_saved(data, NO_SELECTORS))
        return SavedTopic(None, "", other, numbered=False, doubtful=True)
    url = ENGINES[shown.engine].page_address(shown.address, 0) if shown.address else address_of_saved(data)
    url = "" if url.startswith(NOWHERE) else url
    # The number of a topic whose address has an odd shape is not the forum's own.
    if thread.forum.engine and not _is_plain(thread.url):
        shown = replace(shown, address=None)
    posts = _visible_posts(shown)
    belongs = _belongs(thread, shown, posts, url) or _leads_to(thread, shown, data)
    if not (belongs or copied):
        raise ForumError(Trouble.OTHER_TOPIC, shown.title)
    doubtful = not belongs or _is_from_another_site(thread, posts, url)
    # Another page's numbers would overwrite this topic's posts.
    may_clash = not belongs or (doubtful and thread.posts.filter(pasted=False).exists())
    return SavedTopic(
        shown.address.id if shown.address else None,
        shown.title,
        posts,
        url if len(url) <= MAX_URL else "",
        numbered=shown.numbered and not may_clash and not numbers_have_moved(thread, posts),
        doubtful=doubtful,
        has_next_page=bool(shown.next_page),
    )


def _visible_posts(shown: TopicPage) -> dict[int, FetchedPost]:
    return {post.id: FetchedPost(post, None) for post in shown.posts if post.visibility is Visibility.VISIBLE}


def _leads_to(thread: Thread, shown: TopicPage, data: bytes) -> bool:
    """A page that does not say where it is from still links to its topic's other pages."""
    is_nameless = shown.address is None and not address_of_saved(data)
    return is_nameless and links_to_topic(data, thread.url)


def _is_from_another_site(thread: Thread, posts: dict[int, FetchedPost], url: str) -> bool:
    """Every forum has a topic 1. One that has changed its address still shows the same posts."""
    links = thread.posts.exclude(permalink="").order_by("-remote_id").values_list("permalink", flat=True)
    with suppress(ForumError):
        known = links.first() or thread.url
        if url and known and not (belongs_to(url, known) or belongs_to(known, url)):
            return not _shares_a_text(thread, posts)
    return False


def _shares_a_text(thread: Thread, posts: dict[int, FetchedPost]) -> bool:
    known = PostVersion.objects.filter(post__thread=thread, post__remote_id__in=posts)
    return any(
        posts[number].post.text == text for number, text in known.values_list("post__remote_id", "text")
    )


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
    return not _shares_a_text(namesake, posts)
