"""The reference that ends each of the bot's posts, by which it is known again in the topic."""

import re
from itertools import count

from django.db.models import Q
from django.utils import timezone, translation
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext

from forumsync.messages import Block, Message, Style
from forumsync.models import OutgoingPost, Post, PostVersion, Thread
from forumsync.models.retry_state import NO_TROUBLE

Status = OutgoingPost.Status

# No vowel, so that no word is spelled, and no pair that looks alike.
_ALPHABET = "23456789BCDFGHJKMNPQRSTVWXZ"
_LENGTH = 6
# Opens a rehearsal's, which stays in the topic after its row has gone.
SAMPLE_PREFIX = "R-"
_REFERENCE = re.compile(rf"(?<![0-9A-Za-z])[CR]-[{_ALPHABET}]{{{_LENGTH}}}(?![0-9A-Za-z])")


def derive(thread: Thread, seed: str) -> str:
    """The same seed gives the same reference, so a post that is queued again after a restore is known."""
    taken = thread.outgoing_posts.exclude(status=Status.CANCELLED)
    candidates = (first_choice(thread, seed, attempt) for attempt in count())
    return next(reference for reference in candidates if not taken.filter(reference=reference).exists())


def first_choice(thread: Thread, seed: str, attempt: int = 0) -> str:
    """What `derive` gives, unless another post has it."""
    prefix = SAMPLE_PREFIX if thread.topic_id is None and hasattr(thread, "rehearsal") else "C-"
    return prefix + _spell(thread.salt, f"{attempt}:{seed}")


def _spell(salt: str, seed: str) -> str:
    digest = salted_hmac("forumsync.outbound.references", seed, salt, algorithm="sha256").digest()
    return "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in digest[:_LENGTH])


def signed(message: Message, reference: str, language: str) -> Message:
    with translation.override(language):
        footer = Block((gettext("ref. %(reference)s") % {"reference": reference},), Style.SMALL)
    return Message((*message.blocks, footer), message.frame, signed=bool(message.frame))


def unsigned(message: Message) -> Message:
    return Message(message.blocks[:-1], message.frame)


def references_in(text: str) -> list[str]:
    return _REFERENCE.findall(text)


def note_published(post: Post, text: str) -> None:
    """Marks as published what this post of the topic refers to."""
    references = references_in(text)
    if not references:
        return
    # A moderator may have moved the bot's post before the bot had seen it there.
    is_sent = post.from_bot and not post.pasted
    place = Q(thread=post.thread_id) | (_maybe_sent_on(post.thread.forum_id) if is_sent else Q())
    # The answer to a post tells its number, but not always its page: its link is set again.
    number = Q(remote_id=None) | Q(remote_id=post.remote_id, status=Status.SENT)
    carried = OutgoingPost.objects.filter(place, number, reference__in=references)
    # What the GM had to copy may be under any account. A post that the bot sends is under its own.
    copied = Q(status__in=(Status.BY_HAND, Status.REFUSED, Status.SENT))
    carried = carried.filter(~Q(status=Status.CANCELLED) if post.from_bot else copied)
    carried.filter(sent_at=None).update(sent_at=timezone.now())
    carried.update(**NO_TROUBLE, status=Status.SENT, remote_id=post.remote_id, permalink=post.permalink)


def _maybe_sent_on(forum_id: int) -> Q:
    return Q(thread__forum=forum_id) & (Q(doubts__gt=0) | Q(status=Status.HELD))


def find_among_stored(outgoing: OutgoingPost) -> bool:
    """Whether a poll has seen this post, even if a moderator has deleted it since."""
    versions = PostVersion.objects.filter(post__thread=outgoing.thread_id, text__contains=outgoing.reference)
    for version in versions.select_related("post"):
        note_published(version.post, version.text)
    outgoing.refresh_from_db(fields=["status", "remote_id", "permalink", "sent_at"])
    return outgoing.status == Status.SENT
