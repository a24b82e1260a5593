"""Finding out whether a doubtful send reached the topic."""

import re

from django.utils import timezone

from forumsync.engines.base import Visibility
from forumsync.errors import ForumError, Trouble
from forumsync.models import OutgoingPost, PostVersion
from forumsync.models.troubled import NO_TROUBLE
from forumsync.paging import read_since
from forumsync.visits import Visit

Status = OutgoingPost.Status

_REFERENCE = re.compile(r"\bC-[0-9A-Z]{4,}\b")
_UNREADABLE = {Trouble.MISSING_TOPIC, Trouble.FORBIDDEN, Trouble.UNKNOWN_THEME, Trouble.PAGING}
# About an hour and a half of backing off.
MAX_FAILED_LOOKS = 10


def mark_delivered(post: OutgoingPost, status: OutgoingPost.Status, permalink: str = "") -> None:
    post.store(**NO_TROUBLE, status=status, permalink=permalink, sent_at=timezone.now())


def find_post(post: OutgoingPost, visit: Visit) -> bool:
    """True, with the post marked as delivered, if it is on the forum; False if it surely is not.

    Raises ForumError if the topic cannot be read, or cannot tell.
    """
    if permalink := _seen_earlier(post):
        mark_delivered(post, Status.SENT, permalink)
        return True
    try:
        stretch = read_since(post.thread, visit, post.sent_after)
    except ForumError as error:
        if error.code in _UNREADABLE or (post.failures >= MAX_FAILED_LOOKS and not error.pauses_forum):
            raise ForumError(Trouble.CANNOT_TELL, error.detail) from error
        raise
    own = [
        seen
        for seen in (*stretch.posts.values(), *stretch.hidden)
        if seen.post.id > post.sent_after and visit.forum.is_bot(seen.post.author_id, seen.post.author)
    ]
    for seen in own:
        if post.reference in _REFERENCE.findall(seen.post.text):
            held = seen.post.visibility is Visibility.UNAPPROVED
            mark_delivered(post, Status.HELD if held else Status.SENT, seen.permalink)
            return True
    # A post of the bot's with no reference may be this one, cut short or edited.
    if any(not _REFERENCE.search(seen.post.text) for seen in own):
        raise ForumError(Trouble.CANNOT_TELL)
    return False


def may_be_held(post: OutgoingPost) -> bool:
    """Whether the bot's last post here went to the moderators, where this one could be waiting unseen."""
    delivered = post.thread.outgoing_posts.filter(status__in=(Status.SENT, Status.HELD))
    return delivered.values_list("status", flat=True).last() == Status.HELD


def _seen_earlier(post: OutgoingPost) -> str | None:
    """A poll may have seen the post, even if a moderator has deleted it since."""
    versions = PostVersion.objects.filter(
        post__thread=post.thread, post__from_bot=True, post__remote_id__gt=post.sent_after
    )
    for text, permalink in versions.values_list("text", "post__permalink"):
        if post.reference in _REFERENCE.findall(text):
            return permalink
    return None
