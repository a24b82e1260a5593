"""Finding out whether a doubtful send reached the topic."""

from django.utils import timezone

from forumsync.engines.base import Visibility
from forumsync.errors import ForumError, Trouble
from forumsync.models import OutgoingPost
from forumsync.models.troubled import NO_TROUBLE
from forumsync.paging import Pager
from forumsync.references import find_among_stored, references_in
from forumsync.topic_visits import TopicVisit

Status = OutgoingPost.Status

_UNREADABLE = {Trouble.MISSING_TOPIC, Trouble.FORBIDDEN, Trouble.UNKNOWN_THEME, Trouble.PAGING}
# About an hour and a half of backing off.
MAX_FAILED_LOOKS = 10


def mark_sent(post: OutgoingPost, remote_id: int, permalink: str) -> None:
    post.store(
        **NO_TROUBLE, status=Status.SENT, remote_id=remote_id, permalink=permalink, sent_at=timezone.now()
    )


def mark_held(post: OutgoingPost) -> None:
    post.advance(**NO_TROUBLE, status=Status.HELD, was_held=True, sent_at=timezone.now())


def find_post(post: OutgoingPost, visit: TopicVisit) -> bool:
    """True, with the post marked as delivered, if it is on the forum; False if it surely is not.

    Raises ForumError if the topic cannot be read, or cannot tell.
    """
    if find_among_stored(post):
        return True
    visit.start_recounting()
    try:
        stretch = Pager(post.thread, visit).read_since(post.sent_after)
    except ForumError as error:
        if error.code in _UNREADABLE or (post.failures >= MAX_FAILED_LOOKS and not error.pauses_forum):
            raise ForumError(Trouble.CANNOT_TELL, error.detail) from error
        raise
    sightings = (*stretch.posts.values(), *stretch.hidden)
    own = [seen for seen in sightings if visit.forum.is_bot(seen.post.author_id, seen.post.author)]
    for seen in own:
        if post.reference in references_in(seen.post.text):
            if seen.post.visibility is Visibility.UNAPPROVED:
                mark_held(post)
            else:
                mark_sent(post, seen.post.id, seen.permalink)
            return True
    # A post of the bot's with no reference may be this one, cut short or edited.
    if any(seen.post.id > post.sent_after and not references_in(seen.post.text) for seen in own):
        raise ForumError(Trouble.CANNOT_TELL)
    return False


def may_be_held(post: OutgoingPost) -> bool:
    """Whether the bot's last post here went to the moderators, where this one could be waiting unseen."""
    delivered = post.thread.outgoing_posts.filter(status__in=OutgoingPost.DELIVERED)
    return bool(delivered.values_list("was_held", flat=True).last())
