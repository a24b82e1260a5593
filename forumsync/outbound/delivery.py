"""What becomes of a post whose turn has come: it is sent, split, put off, or handed to the GM."""

import logging
from datetime import datetime, timedelta

from django.utils import timezone

from forumsync.errors import ForumError, Trouble
from forumsync.leases import Lease
from forumsync.models import OutgoingPost
from forumsync.models.retry_state import NO_TROUBLE
from forumsync.outbound.fitting import learn
from forumsync.outbound.sending import look_again, send
from forumsync.outbound.splitting import divide, limit_after
from forumsync.sessions import TopicSession

Status = OutgoingPost.Status
logger = logging.getLogger(__name__)

FIRST_WAIT = 5
MAX_OWN_ERRORS = 5
# A refusal that is not understood may be flood control in another language, so its tries are further apart.
MAX_REFUSALS = 3
WAIT_AFTER_REFUSAL = 30
# The same text would be refused again.
_FAULTS_OF_THE_TEXT = {
    Trouble.TOO_LONG,
    Trouble.TOO_SHORT,
    Trouble.FONT_SIZE,
    Trouble.LINKS,
    Trouble.BBCODE,
    Trouble.HTML,
}
HOUR = timedelta(hours=1)


def deliver(post: OutgoingPost, held: Lease) -> None:
    forum = post.thread.forum
    if post.status == Status.UNSURE:
        _keep_looking(post, held)
    elif not forum.bot_posts:
        post.advance(status=Status.UNSURE if post.doubts else Status.BY_HAND)
    elif free_at := cap_lifts_at(post):
        logger.warning("Thread %s, post %s: %s", post.thread_id, post, Trouble.HOURLY_CAP)
        post.advance(trouble=Trouble.HOURLY_CAP, trouble_detail="", next_try_at=free_at)
    # A post in doubt is looked for as it was sent.
    elif post.doubts or not divide(post, forum.max_post_length):
        _send(post, held)


def put_off_after_own_error(post: OutgoingPost, cause: Exception) -> None:
    """It must hold up no other thread, nor its own for ever."""
    error = ForumError(Trouble.OWN_ERROR, type(cause).__name__)
    unsettled = OutgoingPost.objects.filter(pk=post.pk, status__in=OutgoingPost.UNFINISHED)
    unsettled.update(
        trouble=error.code,
        trouble_detail=error.detail,
        failures=post.failures + 1,
        next_try_at=post.retry_time(error, FIRST_WAIT),
    )
    unsettled.filter(failures__gte=MAX_OWN_ERRORS).update(status=Status.UNSURE)


def cap_lifts_at(post: OutgoingPost) -> datetime | None:
    thread = post.thread
    cap = thread.forum.hourly_cap
    if cap and post.is_answer:
        cap = max(cap * 2 // 3, 1)  # The last third is kept for reports.
    recent = thread.outgoing_posts.filter(sent_at__gt=timezone.now() - HOUR).order_by("-sent_at")
    oldest = recent.values_list("sent_at", flat=True)[cap - 1 : cap].first() if cap else None
    return oldest + HOUR if oldest else None


def _send(post: OutgoingPost, held: Lease) -> None:
    session = TopicSession(post.thread, held)
    error = send(post, session, held)
    if error is None:
        logger.info("Thread %s, post %s: %s as #%s", post.thread_id, post, post.status, post.remote_id)
        if post.status == Status.SENT and post.thread.locked:
            # It has been unlocked, so its polls resume.
            post.thread.store(locked=False)
        return
    held.renew()
    if error.code is Trouble.BUSY:
        # Waiting one's turn is no failure.
        post.advance(next_try_at=timezone.now() + timedelta(seconds=error.retry_after))
        return
    logger.warning("Thread %s, post %s: %s %s", post.thread_id, post, error.code, error.detail)
    session.pause_if_needed(error)
    if error.code is Trouble.TOO_LONG and divide(post, limit := limit_after(error, post)):
        post.thread.forum.store(max_post_length=limit)
    elif not learn(post.thread.forum, error, post.message, post.language):
        _put_off(post, error)


def _keep_looking(post: OutgoingPost, held: Lease) -> None:
    """The question to the GM goes away once a page shows the post, or proves that it is not there."""
    unsettled = OutgoingPost.objects.filter(pk=post.pk, status=Status.UNSURE)
    if not post.thread.forum.bot_posts:
        unsettled.update(trouble=Trouble.CANNOT_TELL)
        return
    session = TopicSession(post.thread, held)
    try:
        found = look_again(post, session)
    except ForumError as error:
        held.renew()
        session.pause_if_needed(error)
        unsettled.update(
            trouble=Trouble.CANNOT_TELL if error.code is Trouble.CANNOT_TELL else Trouble.NO_PROOF,
            failures=post.failures + 1,
            next_try_at=post.retry_time(error, FIRST_WAIT),
        )
        return
    if not found:
        held.renew()
        unsettled.update(**NO_TROUBLE, status=Status.SENDING)


def _put_off(post: OutgoingPost, error: ForumError) -> None:
    is_unnamed = error.code is Trouble.REFUSED
    retry_at = post.retry_time(error, WAIT_AFTER_REFUSAL if is_unnamed else FIRST_WAIT)
    if error.code is Trouble.FLOOD:
        post.thread.forum.store(next_send_at=retry_at)
    status = post.status
    if error.code in (Trouble.CANNOT_TELL, Trouble.NO_PROOF):
        status = Status.UNSURE
    elif error.code in _FAULTS_OF_THE_TEXT or (is_unnamed and post.failures + 1 >= MAX_REFUSALS):
        status = Status.REFUSED
    post.advance(
        status=status,
        next_try_at=retry_at,
        trouble=error.code,
        trouble_detail=error.detail,
        failures=post.failures + 1,
    )
