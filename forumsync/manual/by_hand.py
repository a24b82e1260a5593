"""A forum that the bot does not visit: the GM brings the posts. Each function may raise ForumError."""

from collections.abc import Sequence
from contextlib import suppress

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext

from forumsync.adoption import forum_at, known_forum, thread_at
from forumsync.engines import recognise_address, recognise_lead
from forumsync.errors import ForumError, Trouble
from forumsync.http.addresses import origin
from forumsync.inbound.storing import add_version, store_posts
from forumsync.manual.names import Member, folded
from forumsync.manual.pasted_reports import reports_in
from forumsync.manual.pasting import Pasted, read_one, read_several
from forumsync.manual.repeats import without_repeats
from forumsync.manual.saved_pages import MAX_URL, read_saved_page
from forumsync.models import Forum, Post, PostVersion, Thread
from forumsync.models.retry_state import NO_TROUBLE


@transaction.atomic
def new_thread(title: str, url: str = "") -> Thread:
    """The address may be of any forum; the same one gives the same thread. Those with none share a forum."""
    values = {"title": " ".join(title.replace("\x00", "").split())[:300], "starts_after": 0}
    if not url.strip():
        defaults = {"name": gettext("Other forum"), "reads_by_hand": True, "posts_by_hand": True}
        return Forum.objects.get_or_create(base_url="", defaults=defaults)[0].threads.create(**values)
    forum, url, topic_id = locate(url)
    if forum.bot_reads:
        raise ForumError(Trouble.NOT_BY_HAND)
    return thread_at(url, topic_id, forum) or forum.threads.create(url=url, topic_id=topic_id, **values)


@transaction.atomic
def add_post(thread: Thread, author: str, text: str) -> Post | None:
    """None if it has just been added."""
    lock(thread)
    return next(iter(_add(thread, [read_one(author, text)])), None)


@transaction.atomic
def add_pasted(thread: Thread, text: str) -> list[Post]:
    """Several posts, each under a line such as `Aldric :`. Returns those that are new.

    Nobody is asked, so the same words count as a new post once a report has come between.
    """
    lock(thread)
    return _add(thread, read_several(text, _member_numbers(thread).keys(), reports_in(thread, text)))


@transaction.atomic
def add_page(thread: Thread, data: bytes) -> list[Post]:
    """A saved page of the topic. Returns the posts that are new or edited."""
    lock(thread)
    fetched_posts = read_saved_page(thread, data)
    # An older copy of the page must not undo an edit.
    versions = PostVersion.objects.filter(
        post__thread=thread, post__pasted=False, post__remote_id__in=fetched_posts
    )
    known = set(versions.values_list("post__remote_id", "text"))
    changed = store_posts(
        thread, {n: seen for n, seen in fetched_posts.items() if (n, seen.post.text) not in known}
    )
    mark_complete(thread)
    return changed


@transaction.atomic
def mark_complete(thread: Thread) -> None:
    """The GM vouches that every post so far has been added."""
    lock(thread)
    thread.store(**NO_TROUBLE, last_read_at=timezone.now(), starts_after=thread.starts_after or 0)


def lock(thread: Thread) -> None:
    """Locks the thread: a double click sends two requests at once."""
    thread.refresh_from_db(from_queryset=Thread.objects.select_for_update(no_key=True))
    if thread.forum.bot_reads:
        raise ForumError(Trouble.NOT_BY_HAND)


def append(thread: Thread, author: Member, text: str, *, from_bot: bool = False) -> Post:
    """A pasted post, after all the others. The thread must be locked."""
    post = thread.posts.create(
        remote_id=max(thread.last_post_id(), thread.starts_after or 0) + 1,
        pasted=True,
        author_name=author.name[:200],
        author_id=author.number,
        from_bot=from_bot or thread.forum.is_bot(None, author.name),
        permalink=thread.url,
    )
    add_version(post, text)
    return post


def locate(url: str) -> tuple[Forum, str, int | None]:
    """The topic's forum, created if need be, its plain address, and its number if it has one."""
    url = url.strip()
    with suppress(ForumError):
        engine, topic = recognise_address(url)
        known = known_forum(topic.base_url)
        # Nobody can be asked which of two engines an address is for.
        if (known and known.engine == engine.name) or not (recognise_lead(url) or (known and known.engine)):
            forum = forum_at(topic.base_url, engine.name, by_hand=True)
            return forum, engine.page_address(topic.on(forum.base_url), 0), topic.id
    url = url if "://" in url else f"https://{url}"
    with suppress(ForumError):
        if len(url) <= MAX_URL and url.isprintable():
            return forum_at(f"{origin(url)}/", "", by_hand=True), url, None
    raise ForumError(Trouble.NOT_AN_ADDRESS)


def _member_numbers(thread: Thread) -> dict[str, str]:
    """By folded name, and empty where no page has shown one."""
    authors = Post.objects.filter(thread__forum=thread.forum).values_list("author_name", "author_id")
    return {folded(name): number for name, number in authors.order_by("author_id").distinct()}


def _add(thread: Thread, pasted: Sequence[Pasted]) -> list[Post]:
    numbers = _member_numbers(thread)
    posts = [
        append(thread, Member(each.author, numbers.get(folded(each.author), "")), each.text)
        for each in without_repeats(thread, pasted)
    ]
    mark_complete(thread)
    return posts
