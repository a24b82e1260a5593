"""What the GM can try at once from a forum's page. Call those that visit it outside any transaction."""

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.views.decorators.debug import sensitive_variables

from forumsync import robots
from forumsync.client import SectionAddress, Selectors, TopicPage
from forumsync.errors import ForumError, Trouble
from forumsync.models import Forum, OutgoingPost, Section, Thread
from forumsync.models.retry_state import NO_TROUBLE
from forumsync.sessions import ForumSession, TopicSession, address_of_topic


def preview(thread: Thread, selectors: Selectors) -> TopicPage:
    """The last known page, as these selectors read it. No post is stored. Raises ForumError."""
    if thread.forum.paused:
        raise ForumError(Trouble.PAUSED)
    session = TopicSession(thread)
    session.selectors = selectors
    return session.read_page(_last_offset(thread))


def save_last_page(thread: Thread) -> bytes:
    """As a browser would, for the GM to point at its posts. Raises ForumError."""
    if thread.forum.paused:
        raise ForumError(Trouble.PAUSED)
    session = TopicSession(thread)
    return session.client.save_page(session.address_of(_last_offset(thread)))


def _last_offset(thread: Thread) -> int:
    return thread.posts.aggregate(at=Max("page_offset"))["at"] or 0


def try_login(forum: Forum) -> None:
    """Sends the password once. Raises ForumError; a refusal or a captcha also pauses the forum."""
    ForumSession(forum).client.log_in()


@sensitive_variables()
def try_section_password(place: Thread | Section, password: str) -> None:
    """It is kept if it opens the sub-forum of this topic, or this sub-forum. Raises ForumError."""
    if place.forum.paused:
        raise ForumError(Trouble.PAUSED)
    session = ForumSession(place.forum)
    session.password_to_try = password
    if isinstance(place, Thread):
        session.client.fetch_page(address_of_topic(place), 0)
    else:
        session.client.fetch_section(SectionAddress(place.forum.base_url.rstrip("/") + "/", place.remote_id))
    # Others may lie in the same sub-forum. Those that do not will say so again.
    for places in (place.forum.threads, place.forum.sections):
        places.filter(trouble=Trouble.SECTION_PASSWORD).update(**NO_TROUBLE)
    retry_now(place.forum)


@transaction.atomic
def leave_to_the_gm(forum: Forum) -> None:
    """It is played by hand from now on, so what had stopped the bot holds up nothing."""
    forum.store(**NO_TROUBLE, paused=False, reads_by_hand=True, posts_by_hand=True)
    for thread in forum.threads.all():
        start = thread.last_post_id() if thread.starts_after is None else thread.starts_after
        thread.store(**NO_TROUBLE, locked=False, unreadable_page=None, starts_after=start)
    retry_now(forum)


@transaction.atomic
def resume(forum: Forum) -> None:
    """Lifts both pauses."""
    forum.store(**NO_TROUBLE, paused=False, posting_paused=False)
    retry_now(forum)


@transaction.atomic
def account_mended(forum: Forum) -> None:
    """Lifts the pause that its trouble caused. One that the GM or a restore asked for stays."""
    if forum.trouble:
        forum.store(**NO_TROUBLE, paused=False)
    retry_now(forum)


def retry_now(forum: Forum) -> None:
    """Makes what was backing off due at once. A Retry-After still holds."""
    now = timezone.now()
    robots.retry_now(forum)
    forum.threads.update(next_read_at=now, failures=0, locked=False)
    forum.sections.update(next_read_at=now, failures=0)
    looked_for = (*OutgoingPost.IN_PROGRESS, OutgoingPost.Status.UNSURE)
    unsent = OutgoingPost.objects.filter(thread__forum=forum, status__in=looked_for)
    unsent.update(next_try_at=now, failures=0)
