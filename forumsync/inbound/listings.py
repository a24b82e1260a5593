"""One request for a sub-forum's list tells which of its threads have news."""

import logging
from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise
from typing import Any

from django.db import transaction
from django.db.models import Max, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from forumsync.client import ListedTopic
from forumsync.errors import ForumError, Trouble
from forumsync.inbound import routine
from forumsync.inbound.sections import address_of_section
from forumsync.leases import Lease, unleased
from forumsync.models import Post, PostVersion, Thread
from forumsync.sessions import ForumSession

logger = logging.getLogger(__name__)

# With fewer threads, a list saves little, and edits are seen later for it.
FEWEST_THREADS = 4


def enough_neighbours(now: datetime) -> Subquery:
    """For an annotation, which is null unless the thread's sub-forum is worth listing."""
    neighbours = Thread.objects.filter(
        forum=OuterRef("forum"), section_url=OuterRef("section_url"), full_read_at__gt=now
    )
    return Subquery(neighbours.values("pk")[FEWEST_THREADS - 1 : FEWEST_THREADS])


def poll_list(thread: Thread, held: Lease) -> None:
    """In place of this thread's routine read, and of its neighbours'. Those with news become due."""
    session, started = ForumSession(thread.forum, held, patient=False), timezone.now()
    try:
        page = session.client.fetch_section(address_of_section(thread.forum, thread.section_url))
    except ForumError as error:
        if error.code is not Trouble.BUSY:  # Each is then read by itself, which tells the GM of any trouble.
            logger.info("Thread %s: its list was not read: %s %s", thread.pk, error.code, error.detail)
            _neighbours(thread).update(routine_read_at=None)
        return
    with transaction.atomic():
        held.renew()
        _sort_out(thread, page.topics, started)


def _neighbours(thread: Thread) -> QuerySet[Thread]:
    """Itself included. Not one that is being read: its reader sets its times."""
    return Thread.objects.filter(
        routine.in_routine(),
        unleased("reading_until") | Q(pk=thread.pk),
        forum=thread.forum_id,
        section_url=thread.section_url,
    )


def _sort_out(thread: Thread, topics: Sequence[ListedTopic], started: datetime) -> None:
    listed = {topic.id: topic.last_post for topic in topics if topic.last_post}
    oldest, newest = _oldest_shown(topics), max(listed.values(), default=0)
    shown = Post.objects.filter(thread=OuterRef("pk"), page_offset__gte=0).order_by("-remote_id")
    rows: Any = _neighbours(thread).annotate(last_post=Subquery(shown.values("remote_id")[:1]))
    quiet, with_news, unknown = {}, [], []
    for pk, topic, last_post, up_to in rows.values_list("pk", "topic_id", "last_post", "listed_up_to"):
        if topic in listed and listed[topic] != last_post:
            with_news.append(pk)
        # Any post since the previous list would have kept its topic on this first page.
        elif topic in listed or (last_post and up_to and last_post < oldest <= up_to):
            quiet[pk] = last_post
        else:
            unknown.append(pk)
    threads = _neighbours(thread)
    latest = PostVersion.objects.filter(
        post__thread__in=quiet, post__remote_id=max(quiet.values(), default=0)
    )
    next_poll = routine.next_poll(thread.forum, latest.aggregate(at=Max("seen_at"))["at"])
    threads.filter(pk__in=quiet).update(
        last_read_at=started, next_read_at=next_poll, routine_read_at=next_poll, listed_up_to=newest
    )
    # They are read after this list was, so it accounts for them too.
    threads.filter(pk__in=with_news).update(next_read_at=started, routine_read_at=None, listed_up_to=newest)
    threads.filter(pk__in=unknown, listed_up_to__lt=newest).update(listed_up_to=newest)
    threads.filter(pk__in=unknown).update(routine_read_at=None)


def _oldest_shown(topics: Sequence[ListedTopic]) -> int:
    """The last row's post. 0 unless the list is in the order of last posts, pinned topics aside."""
    lower_half = [topic.last_post or 0 for topic in topics[len(topics) // 2 :]]
    is_in_order = len(lower_half) > 1 and all(above > below for above, below in pairwise(lower_half))
    return lower_half[-1] if is_in_order else 0
