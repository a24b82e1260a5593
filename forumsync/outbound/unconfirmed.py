"""Finding out whether a doubtful send reached the topic."""

from django.utils import timezone

from forumsync.client import Reply, Visibility
from forumsync.errors import ForumError, Trouble
from forumsync.inbound.fetched_pages import FetchedPages
from forumsync.inbound.paging import Pager
from forumsync.inbound.staleness import up_to_date
from forumsync.models import OutgoingPost
from forumsync.models.retry_state import NO_TROUBLE
from forumsync.outbound.references import find_among_stored, references_in
from forumsync.sessions import TopicSession

Status = OutgoingPost.Status

# These seldom pass by themselves, so the GM is asked at once.
_UNREADABLE = {
    Trouble.MISSING_TOPIC,
    Trouble.FORBIDDEN,
    Trouble.UNKNOWN_THEME,
    Trouble.PAGING,
    Trouble.NO_NEXT_PAGE,
}
# About an hour and a half of backing off.
MAX_FAILED_LOOKS = 10


def mark_sent(post: OutgoingPost, remote_id: int, permalink: str) -> None:
    post.store(
        **NO_TROUBLE, status=Status.SENT, remote_id=remote_id, permalink=permalink, sent_at=timezone.now()
    )


def mark_held(post: OutgoingPost) -> None:
    unsettled = OutgoingPost.objects.filter(pk=post.pk, status__in=(*OutgoingPost.IN_PROGRESS, Status.UNSURE))
    unsettled.update(**NO_TROUBLE, status=Status.HELD, was_held=True, sent_at=timezone.now())
    post.refresh_from_db()


def find_post(post: OutgoingPost, session: TopicSession, reply: Reply | None = None) -> bool:
    """True, with the post marked as delivered, if it is on the forum.

    False proves that it is not there only when given a reply that was prepared since it was sent:
    the pages, which may be old copies, must then show the last post that it names.
    Raises ForumError if the topic cannot be read, or cannot tell.
    """
    if find_among_stored(post):
        return True
    session.client.expect_held_posts()
    try:
        fetched = Pager(post.thread, session).read_since(post.sent_after)
    except ForumError as error:
        raise _after_failed_look(post, error) from error
    fetched_posts = (*fetched.posts.values(), *fetched.hidden)
    own = [seen for seen in fetched_posts if session.forum.is_bot(seen.post.author_id, seen.post.author)]
    for seen in own:
        if post.reference in references_in(seen.post.text):
            if seen.post.visibility is Visibility.UNAPPROVED:
                mark_held(post)
            else:
                mark_sent(post, seen.post.id, seen.permalink)
            return True
    if fetched.stopped_by:
        raise _after_failed_look(post, fetched.stopped_by)
    # A post of the bot's with no reference may be this one, cut short or edited.
    if any(seen.post.id > post.sent_after and not references_in(seen.post.text) for seen in own):
        raise ForumError(Trouble.CANNOT_TELL)
    if reply is not None:
        _require_proof(post, fetched, reply)
    return False


def _require_proof(post: OutgoingPost, fetched: FetchedPages, reply: Reply) -> None:
    resumed_at = (fetched.ids_around(offset)[1] for offset in fetched.skipped)
    may_be_skipped = any(number is None or number > post.sent_after for number in resumed_at)
    if reply.last_post is None or may_be_skipped:
        raise ForumError(Trouble.CANNOT_TELL)
    if reply.may_merge or not up_to_date(post.thread, fetched, reply.last_post):
        raise ForumError(Trouble.NO_PROOF)


def _after_failed_look(post: OutgoingPost, error: ForumError) -> ForumError:
    if error.code in _UNREADABLE or (post.failures >= MAX_FAILED_LOOKS and not error.pauses_forum):
        return ForumError(Trouble.NO_PROOF, error.detail, error.retry_after)
    return error


def may_be_held(post: OutgoingPost) -> bool:
    """Whether the bot's last post here went to the moderators, where this one could be waiting unseen."""
    delivered = post.thread.outgoing_posts.filter(status__in=OutgoingPost.DELIVERED)
    return bool(delivered.values_list("was_held", flat=True).last())
