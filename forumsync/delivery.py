"""Sending one post, at most once."""

from django.db.models import Max

from forumsync.doubts import find_post, mark_delivered, may_be_held
from forumsync.engines.base import Receipt, Verdict
from forumsync.errors import ForumError, Trouble
from forumsync.leases import Lease
from forumsync.models import OutgoingPost
from forumsync.pages.forms import Form
from forumsync.visits import Visit

Status = OutgoingPost.Status

FIRST_WAIT = 5
QUICK_ATTEMPTS = 3
MAX_DOUBTS = 8
MAX_REFUSALS = 5
_CURED_BY_A_NEW_FORM = {Trouble.STALE_FORM, Trouble.POSTED_MEANWHILE, Trouble.LOGIN_REQUIRED}


def deliver(post: OutgoingPost, held: Lease) -> None:
    """Sends the post, puts it off, or hands it to the GM."""
    visit = Visit(post.thread, held)
    try:
        for _ in range(QUICK_ATTEMPTS):
            refusal = _attempt(post, visit, held)
            if refusal is None or refusal.code not in _CURED_BY_A_NEW_FORM:
                break
    except ForumError as error:
        refusal = error
    if refusal is not None:
        held.renew()
        visit.pause_if_needed(refusal)
        _put_off(post, refusal)


def _attempt(post: OutgoingPost, visit: Visit, held: Lease) -> ForumError | None:
    """The forum's refusal, or None when there is nothing left to do."""
    if _already_there(post, visit):
        return None
    form = visit.reply_form(post.message)
    # Again, for a forum that stores a post late. From here on, the form's last post id guards against it.
    if _already_there(post, visit) or not _record_doubt(post, held):
        return None
    receipt = _send(post, visit, form)
    if receipt is None:
        return None
    held.renew()
    if receipt.refusal is None:
        # The forum took it and the topic does not show it. It may await approval.
        raise ForumError(Trouble.CANNOT_TELL)
    # A captcha may come from a proxy, which does not know what the forum did.
    if receipt.refusal.code is not Trouble.CAPTCHA:
        post.store(doubts=post.doubts - 1, status=Status.SENDING if post.doubts > 1 else Status.PENDING)
    return receipt.refusal


def _already_there(post: OutgoingPost, visit: Visit) -> bool:
    if not post.doubts:
        return False
    if find_post(post, visit):
        return True
    if post.doubts >= MAX_DOUBTS or may_be_held(post):
        raise ForumError(Trouble.CANNOT_TELL)
    return False


def _record_doubt(post: OutgoingPost, held: Lease) -> bool:
    """Committed before the request leaves. False if the post was cancelled meanwhile."""
    held.renew()
    if not post.doubts:
        post.sent_after = post.thread.posts.aggregate(last=Max("remote_id"))["last"] or 0
    post.status, post.doubts = Status.SENDING, post.doubts + 1
    unfinished = OutgoingPost.objects.filter(pk=post.pk, status__in=OutgoingPost.IN_PROGRESS)
    return bool(unfinished.update(status=post.status, doubts=post.doubts, sent_after=post.sent_after))


def _send(post: OutgoingPost, visit: Visit, form: Form) -> Receipt | None:
    """None if the post is on the forum, else the forum's answer."""
    try:
        receipt = visit.engine.receipt(visit.submit(form))
    except ForumError as error:
        if not error.retry_after and find_post(post, visit):
            return None
        raise
    match receipt.verdict:
        case Verdict.STORED:
            mark_delivered(
                post, Status.SENT, visit.engine.permalink(visit.topic, receipt.offset, receipt.post_id)
            )
        case Verdict.HELD:
            mark_delivered(post, Status.HELD)
        case Verdict.REFUSED:
            return receipt
        case Verdict.UNKNOWN:
            if receipt.refusal is None:
                # Should this look fail, a later one must not end in a second send either.
                post.store(doubts=MAX_DOUBTS)
            return None if find_post(post, visit) else receipt
    return None


def _put_off(post: OutgoingPost, error: ForumError) -> None:
    retry_at = post.retry_time(error, FIRST_WAIT)
    if error.code is Trouble.FLOOD:
        post.thread.forum.store(next_send_at=retry_at)
    # Resuming a forum is the GM's own signal to try again.
    waits = not error.pauses_forum and error.code is not Trouble.PAUSED
    post.store_trouble(error, next_try_at=retry_at if waits else post.next_try_at)
    unfinished = OutgoingPost.objects.filter(pk=post.pk, status__in=OutgoingPost.IN_PROGRESS)
    if error.code is Trouble.CANNOT_TELL:
        unfinished.update(status=Status.UNSURE)
    elif error.code is Trouble.REFUSED and post.failures >= MAX_REFUSALS:
        unfinished.update(status=Status.REFUSED)
