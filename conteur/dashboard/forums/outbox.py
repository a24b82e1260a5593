"""One of the bot's posts: to read, to copy, or to settle."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext

from conteur.dashboard.desk import Desk, Task
from forumsync import outbox
from forumsync.markup import as_bbcode, as_markdown
from forumsync.messages import as_text
from forumsync.models import OutgoingPost

Status = OutgoingPost.Status


def decisions(desk: Desk, post: OutgoingPost) -> list[Task]:
    if post.status not in OutgoingPost.WAITING_FOR_GM:
        return []
    label = gettext("It is in the topic") if post.status == Status.UNSURE else gettext("I have posted it")
    buttons = [desk.press(f"sent-{post.pk}", label, partial(outbox.confirm_sent, post), Task.done, main=True)]
    if post.thread.forum.bot_posts:
        label = (
            gettext("It is not there: send it")
            if post.status == Status.UNSURE
            else gettext("Let the bot send it")
        )
        buttons.append(desk.press(f"send-{post.pk}", label, partial(outbox.send_again, post), Task.done))
    return buttons


def copies(post: OutgoingPost) -> list[tuple[str, str, str]]:
    """Each with its box's id and its label."""
    texts = {
        "BBCode": as_bbcode(post.message, post.thread.forum.engine),
        "Markdown": as_markdown(post.message),
        gettext("Plain text"): as_text(post.message),
    }
    return [(f"copy-{post.pk}-{rank}", label, text) for rank, (label, text) in enumerate(texts.items())]


def page(request: HttpRequest, post: OutgoingPost) -> HttpResponse:
    desk, title = Desk(request), gettext("Post %(reference)s") % {"reference": post.reference}
    return desk.show("forums/post", title, post=post, buttons=decisions(desk, post), copies=copies(post))
