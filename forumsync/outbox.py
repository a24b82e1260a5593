"""Posts on their way out: saved with the result that they tell, then sent in order and only once."""

import secrets
from contextlib import suppress

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext

from forumsync.delivery import deliver
from forumsync.leases import LeaseLost, lease, unleased
from forumsync.messages import Block, Message, Style
from forumsync.models import Forum, OutgoingPost, Thread
from forumsync.models.troubled import NO_TROUBLE

Status = OutgoingPost.Status

# No vowel, so that no word is spelled, and no pair that looks alike.
_ALPHABET = "23456789BCDFGHJKMNPQRSTVWXZ"
_REFERENCE_LENGTHS = (4, 4, 4, 5, 6)


def queue(thread: Thread, message: Message, language: str) -> OutgoingPost:
    """Save a post for sending, with its reference as a last line. Call it inside the result's transaction."""
    for length in _REFERENCE_LENGTHS:
        with suppress(IntegrityError), transaction.atomic():
            return _save(thread, message, language, length)
    return _save(thread, message, language, length=10)


def _save(thread: Thread, message: Message, language: str, length: int) -> OutgoingPost:
    reference = "C-" + "".join(secrets.choice(_ALPHABET) for _ in range(length))
    with translation.override(language):
        footer = Block((gettext("ref. %(reference)s") % {"reference": reference},), Style.SMALL)
    content = Message((*message.blocks, footer)).to_json()
    return OutgoingPost.objects.create(thread=thread, reference=reference, content=content)


def forums_with_due_posts() -> list[int]:
    forums = Forum.objects.filter(unleased("sending_until"), pk__in=_due().values("thread__forum"))
    return list(forums.order_by("pk").values_list("pk", flat=True))


def send_pending(forum_id: int) -> None:
    """Send what is due on this forum. Safe to call twice, late or at once; trouble is stored, not raised."""
    with lease(Forum, forum_id, "sending_until") as held:
        tried: list[int] = []
        while held and (post := _due().filter(thread__forum=forum_id).exclude(pk__in=tried).first()):
            tried.append(post.pk)
            try:
                deliver(post, held)
            except LeaseLost:
                return
            if post.status == Status.SENT and post.thread.locked:
                # It has been unlocked, so its polls resume.
                post.thread.store(locked=False)


def confirm_sent(post: OutgoingPost) -> bool:
    """The GM saw the post in the topic, or posted it by hand. False if it was not waiting for them."""
    waiting = Q(status__in=OutgoingPost.WAITING_FOR_GM)
    return _decide(post, waiting, status=Status.SENT, sent_at=timezone.now())


def send_again(post: OutgoingPost) -> bool:
    """The GM saw that the post is not in the topic. False if it was not waiting for them."""
    waiting = Q(status__in=OutgoingPost.WAITING_FOR_GM)
    return _decide(post, waiting, status=Status.PENDING, doubts=0, next_try_at=timezone.now())


def cancel(post: OutgoingPost) -> bool:
    """Withdraw a post. False if it is, or may be, on the forum already."""
    unsent = Q(status__in=(Status.PENDING, Status.REFUSED), doubts=0)
    return _decide(post, unsent, status=Status.CANCELLED)


def _decide(post: OutgoingPost, allowed: Q, **values: object) -> bool:
    changed = OutgoingPost.objects.filter(allowed, pk=post.pk).update(**NO_TROUBLE, **values)
    post.refresh_from_db()
    return bool(changed)


def _due() -> QuerySet[OutgoingPost]:
    """The first unfinished post of each thread, if its time has come."""
    now = timezone.now()
    earlier = OutgoingPost.objects.filter(
        thread=OuterRef("thread"),
        pk__lt=OuterRef("pk"),
        status__in=OutgoingPost.IN_PROGRESS + OutgoingPost.WAITING_FOR_GM,
    )
    return OutgoingPost.objects.filter(
        ~Exists(earlier),
        status__in=OutgoingPost.IN_PROGRESS,
        next_try_at__lte=now,
        thread__forum__paused=False,
        thread__forum__next_send_at__lte=now,
    ).select_related("thread__forum")
