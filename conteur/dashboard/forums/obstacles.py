"""What keeps the bot from a thread. Whatever a page promises of a post or of a read comes from here."""

from collections.abc import Collection
from datetime import datetime, tzinfo

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext

from forumsync.models import OutgoingPost, Thread
from forumsync.outbound.delivery import cap_lifts_at
from referee.models import Heartbeat
from referee.quotas import suspended_campaigns

Status = OutgoingPost.Status

# One failed request is the weather.
FAILURES_WORTH_TELLING = 2


def obstacle_to_reading(thread: Thread) -> str:
    """The end of a sentence, or nothing."""
    if suspended_campaigns().filter(campaign_threads__thread=thread).exists():
        return gettext("the campaign is suspended")
    if thread.forum.bot_reads and thread.forum.paused:
        return gettext("the forum is paused")
    if thread.forum.bot_reads and thread.failures >= FAILURES_WORTH_TELLING:
        return gettext("the bot fails to read the topic")
    return "" if Heartbeat.is_beating() else gettext("no worker is running")


def obstacle_to_posting(thread: Thread) -> str:
    """The end of a sentence, or nothing. Where the GM posts, the bot has nothing in its way."""
    forum = thread.forum
    if forum.lacks_password:
        return gettext("the bot does not have its password")
    if not forum.bot_posts:
        return ""
    if forum.posting_paused and not forum.paused:
        return gettext("posting is paused")
    if thread.locked and not forum.paused:
        return gettext("the topic is locked")
    stuck = Q(status__in=OutgoingPost.WAITING_FOR_GM) | Q(~Q(trouble=""), status__in=OutgoingPost.IN_PROGRESS)
    if thread.outgoing_posts.filter(stuck, is_answer=False).exists() and not forum.paused:
        return gettext("an earlier post is held up")
    return obstacle_to_reading(thread)


def _news_of(post: OutgoingPost) -> tuple[int, str]:
    """A message's level, and its words."""
    thread = post.thread
    cause = obstacle_to_posting(thread)
    if not cause and post.status == Status.PENDING and cap_lifts_at(post):
        cause = gettext("the bot has reached its hourly limit")
    if cause:
        level, words = messages.WARNING, gettext("The post for “%(thread)s” cannot leave yet: %(cause)s.")
    elif thread.forum.bot_posts:
        level, words = messages.SUCCESS, gettext("The post for “%(thread)s” is on its way to the forum.")
    else:
        level, words = (
            messages.INFO,
            gettext("The post for “%(thread)s” is yours to copy, from that thread's page or the inbox."),
        )
    return level, words % {"thread": thread, "cause": cause}


def tell_of_posts(request: HttpRequest, queued: Collection[int]) -> None:
    """Once for each thread, after the action that queued them."""
    posts = OutgoingPost.objects.filter(pk__in=queued, status__in=OutgoingPost.UNFINISHED)
    for post in {post.thread_id: post for post in posts.select_related("thread__forum")}.values():
        messages.add_message(request, *_news_of(post))


def next_try(moment: datetime, zone: tzinfo) -> str:
    moment, now = moment.astimezone(zone), timezone.now().astimezone(zone)
    if moment <= now:
        return gettext("Next try in a moment.")
    when = {"time": date_format(moment, "TIME_FORMAT"), "day": date_format(moment, "MONTH_DAY_FORMAT")}
    if moment.date() == now.date():
        return gettext("Next try at %(time)s.") % when
    return gettext("Next try on %(day)s at %(time)s.") % when
