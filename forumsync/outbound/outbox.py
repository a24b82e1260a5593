"""Posts on their way out: saved with the result that they tell, then sent in order and only once."""

import logging
import secrets
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime
from typing import Any

from django.db import OperationalError, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from forumsync.errors import Trouble
from forumsync.leases import LeaseLost, lease, unleased
from forumsync.messages import Message
from forumsync.models import Forum, OutgoingPost, Post, PostVersion, Thread
from forumsync.models.forum import LACKS_PASSWORD
from forumsync.models.retry_state import NO_TROUBLE
from forumsync.outbound import references
from forumsync.outbound.delivery import deliver, put_off_after_own_error
from forumsync.outbound.splitting import divide
from forumsync.rehearsal import transcript
from queries.prepared import prepared

Status = OutgoingPost.Status
logger = logging.getLogger(__name__)

# Seconds after which a worker starts no other post, and leaves the rest to the next call.
LONGEST_RUN = 20

_noted: ContextVar[list[int] | None] = ContextVar("queued posts", default=None)


@transaction.atomic(savepoint=False)
def queue(
    thread: Thread, message: Message, language: str, key: str = "", *, is_answer: bool = False
) -> OutgoingPost:
    """Save a message for sending, with a reference as its last line. Call it in the result's transaction.

    Returns the last part, if the message is split. A key is posted once in a thread, unless cancelled.
    """
    seed = f"key:{key}" if key else secrets.token_hex()
    reference = references.first_choice(thread, seed)
    [thread] = _as_it_stands(thread.pk, key or None, reference)
    found: Any = thread
    if found.may_be_known:
        if key and (known := thread.outgoing_posts.filter(key=key).exclude(status=Status.CANCELLED).first()):
            return known
        reference = references.derive(thread, seed)
    for_the_bot = thread.forum.bot_posts or thread.forum.lacks_password
    post = thread.outgoing_posts.create(
        reference=reference,
        key=key,
        language=language,
        is_answer=is_answer,
        content=references.signed(message, reference, language).to_json(),
        status=Status.PENDING if for_the_bot else Status.BY_HAND,
        doubts=int((thread.restored or thread.forum.posting_paused) and for_the_bot),
        sent_after=found.last_post or 0,
    )
    post.store(batch=post.pk)
    is_divided = divide(post, thread.forum.max_post_length)
    if key and (is_divided or found.may_be_known):
        for part in post.parts:
            references.find_among_stored(part)
        post.refresh_from_db()
    if (noted := _noted.get()) is not None:
        noted.append(post.pk)
    return post


@prepared
def _as_it_stands(thread: int, key: str | None, reference: str) -> QuerySet[Thread]:
    """The caller's copy of the forum may be older than a pause."""
    twins = OutgoingPost.objects.filter(Q(reference=reference) | Q(key=key), thread=thread)
    shown = PostVersion.objects.filter(post__thread=thread, text__contains=reference)
    posts = Post.objects.filter(thread=thread).order_by("-remote_id")
    return (
        Thread.objects.filter(pk=thread)
        .select_related("forum")
        .annotate(
            may_be_known=Exists(twins) if key is None else Exists(twins) | Exists(shown),
            last_post=Subquery(posts.values("remote_id")[:1]),
        )
    )


@contextmanager
def noting_queued() -> Iterator[list[int]]:
    """The ids of the posts that are queued within, some of which may have been rolled back."""
    noted: list[int] = []
    token = _noted.set(noted)
    try:
        yield noted
    finally:
        _noted.reset(token)


def forums_with_due_posts(
    queued_before: datetime | None = None, but_threads: Collection[int] = ()
) -> list[int]:
    due = _due().exclude(thread__in=but_threads)
    due = due.filter(queued_at__lt=queued_before) if queued_before else due
    forums = Forum.objects.filter(unleased("sending_until"), pk__in=due.values("thread__forum"))
    return list(forums.order_by("pk").values_list("pk", flat=True))


def send_pending(forum_id: int, but_threads: Collection[int] = ()) -> None:
    """Send what is due on this forum. Safe to call twice, late or at once; trouble is stored, not raised."""
    started = time.monotonic()
    with lease(Forum, forum_id, "sending_until") as held:
        while held and (
            post := _due().filter(thread__forum=forum_id).exclude(thread__in=but_threads).first()
        ):
            try:
                with transcript.of_sending(post):
                    deliver(post, held)
            except LeaseLost:
                logger.warning("Thread %s, post %s: another worker took over", post.thread_id, post)
                return
            except OperationalError:  # The database's own trouble: the next tick tries again.
                raise
            except Exception as error:
                logger.exception("Thread %s, post %s: could not be sent", post.thread_id, post)
                put_off_after_own_error(post, error)
            if time.monotonic() - started > LONGEST_RUN:
                return


def confirm_sent(post: OutgoingPost) -> bool:
    """The GM saw the post in the topic, or posted it by hand. False if it was not waiting for them."""
    last_known = post.thread.last_post_id()
    return _decide(post, status=Status.SENT, sent_at=timezone.now(), sent_after=last_known)


def send_again(post: OutgoingPost) -> bool:
    """The GM saw that the post is not in the topic. False if it was not waiting for them."""
    return _decide(post, status=Status.PENDING, doubts=0, next_try_at=timezone.now())


def try_now(post: OutgoingPost) -> bool:
    """Ends the wait that follows a failure. False if the bot is no longer trying this post."""
    return post.advance(next_try_at=timezone.now())


@transaction.atomic
def cancel(post: OutgoingPost) -> bool:
    """Withdraw every part of a message, or none: False if one is, or may be, on the forum already."""
    # Locked first, then listed: a worker may be adding parts.
    list(post.parts.select_for_update())
    unsent = Q(status__in=(Status.PENDING, Status.REFUSED, Status.BY_HAND), doubts=0)
    withdrawn = not post.parts.exclude(unsent).exists()
    if withdrawn:
        post.parts.update(**NO_TROUBLE, status=Status.CANCELLED)
    post.refresh_from_db()
    return withdrawn


def waiting_answers(thread: Thread) -> QuerySet[OutgoingPost]:
    """Not one that is leaving this very moment, or that the bot is looking for."""
    waiting = (Status.PENDING, *OutgoingPost.WAITING_FOR_GM)
    return thread.outgoing_posts.filter(is_answer=True, status__in=waiting)


def drop_answers(thread: Thread, batches: Collection[int]) -> int:
    """The GM's word: what is left of these answers is never sent. Returns how many posts that spares."""
    return waiting_answers(thread).filter(batch__in=batches).update(**NO_TROUBLE, status=Status.CANCELLED)


@transaction.atomic
def doubt_all(forum: Forum) -> None:
    """After a restore, when the forum may hold posts that the database has forgotten.

    Pauses posting. Whatever is unfinished, or queued during the pause or before its thread has been read,
    is looked for before it is sent.
    """
    forum.store(posting_paused=True)
    forum.threads.update(restored=True)
    unfinished = OutgoingPost.objects.filter(thread__forum=forum, status__in=OutgoingPost.UNFINISHED)
    unfinished.filter(doubts=0).exclude(status=Status.BY_HAND).update(doubts=1)


def _decide(post: OutgoingPost, **values: object) -> bool:
    waiting = OutgoingPost.objects.filter(pk=post.pk, status__in=OutgoingPost.WAITING_FOR_GM)
    changed = waiting.update(**NO_TROUBLE, **values)
    post.refresh_from_db()
    return bool(changed)


def _due() -> QuerySet[OutgoingPost]:
    """The posts whose turn and time have come, reports first.

    A thread's posts leave in order. Once one of its answers is held up, its reports overtake them all.
    """
    now = timezone.now()
    unfinished = OutgoingPost.objects.filter(thread=OuterRef("thread"), status__in=OutgoingPost.UNFINISHED)
    earlier = unfinished.filter(
        Q(batch__lt=OuterRef("batch")) | Q(batch=OuterRef("batch"), part__lt=OuterRef("part"))
    )
    held_up = unfinished.filter(~Q(trouble="") | Q(status__in=OutgoingPost.WAITING_FOR_GM), is_answer=True)
    overtakes = Q(Exists(held_up), ~Exists(earlier.filter(is_answer=False)), is_answer=False)
    due = OutgoingPost.objects.filter(
        ~Exists(earlier) | overtakes,
        ~Q(thread__forum__in=Forum.objects.filter(LACKS_PASSWORD)),
        Q(thread__rehearsal=None) | Q(thread__rehearsal__ends_at__gt=now),
        Q(status__in=OutgoingPost.IN_PROGRESS) | Q(status=Status.UNSURE, trouble=Trouble.NO_PROOF),
        next_try_at__lte=now,
        thread__forum__paused=False,
        thread__forum__posting_paused=False,
        thread__forum__next_send_at__lte=now,
    )
    return due.select_related("thread__forum", "thread__rehearsal").order_by("is_answer", "batch", "part")
