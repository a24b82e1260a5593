"""One of the bot's posts: to read, to copy, or to settle."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext

from campaign.errors import NotAllowed
from conteur.access import keeps
from conteur.chronicle.links import on_the_web
from conteur.dashboard.actions import ActionForm, ActionPage, page_of
from conteur.dashboard.forums.obstacles import next_try
from forumsync.engines import texts_to_copy
from forumsync.errors import Trouble
from forumsync.models import OutgoingPost
from forumsync.outbound import outbox
from forumsync.outbound.fitting import as_posted
from forumsync.sessions import engine_and_topic

Status = OutgoingPost.Status


def decisions(action_page: ActionPage, post: OutgoingPost) -> list[ActionForm]:
    return [*_retrying(action_page, post), *_settling(action_page, post), *_dropping(action_page, post)]


def outlook(post: OutgoingPost) -> str:
    """When a post that has failed is tried again."""
    forum = post.thread.forum
    if not _is_backing_off(post):
        return ""
    if forum.lacks_password:
        return gettext("It is not tried again until the bot has its password.")
    if forum.paused or forum.posting_paused:
        return gettext("It is not tried again until the forum is resumed.")
    return next_try(max(post.next_try_at, forum.next_send_at), post.thread.campaign_thread.campaign.zone)


def remedies(action_page: ActionPage, post: OutgoingPost) -> list[tuple[str, str]]:
    """Links, with their labels."""
    forum = post.thread.forum
    is_refused = post.status == Status.REFUSED or post.trouble == Trouble.REFUSED
    if not (is_refused and keeps(action_page.user, forum)):
        return []
    return [(gettext("What this forum accepts"), f"{page_of(forum)}#accepted")]


def _is_backing_off(post: OutgoingPost) -> bool:
    return post.status in OutgoingPost.IN_PROGRESS and bool(post.trouble)


def _retrying(action_page: ActionPage, post: OutgoingPost) -> list[ActionForm]:
    forum = post.thread.forum
    # A limit is not lifted by trying again.
    in_vain = post.trouble in (Trouble.HOURLY_CAP, Trouble.FLOOD)
    is_stopped = forum.paused or forum.posting_paused or forum.lacks_password
    if in_vain or is_stopped or not _is_backing_off(post):
        return []
    label, retry = gettext("Try again now"), partial(outbox.try_now, post)
    done = gettext("The bot is trying again.")
    return [action_page.press(f"retry-{post.pk}", label, retry, done, main=True, for_any_gm=True)]


def _settling(action_page: ActionPage, post: OutgoingPost) -> list[ActionForm]:
    if post.status not in OutgoingPost.WAITING_FOR_GM:
        return []
    label = gettext("It is in the topic") if post.status == Status.UNSURE else gettext("I have posted it")
    buttons = [
        action_page.press(
            f"sent-{post.pk}",
            label,
            partial(outbox.confirm_sent, post),
            ActionForm.done,
            main=True,
            for_any_gm=True,
        )
    ]
    if post.thread.forum.bot_posts:
        label = (
            gettext("It is not there: send it")
            if post.status == Status.UNSURE
            else gettext("Let the bot send it")
        )
        buttons.append(
            action_page.press(f"send-{post.pk}", label, partial(outbox.send_again, post), ActionForm.done)
        )
    return buttons


def _dropping(action_page: ActionPage, post: OutgoingPost) -> list[ActionForm]:
    waiting = outbox.waiting_answers(post.thread).values_list("batch", flat=True)
    if not post.is_answer or post.batch not in (batches := set(waiting)):
        return []

    def button(name: str, label: str, chosen: set[int]) -> ActionForm:
        return action_page.press(
            name, label, partial(_drop, post, chosen), gettext("Dropped: the bot will not send it.")
        )

    buttons = [button(f"drop-{post.pk}", gettext("Drop this answer"), {post.batch})]
    if len(batches) > 1:
        label = gettext("Drop all %(count)d waiting answers") % {"count": len(batches)}
        buttons.append(button(f"drop-{post.pk}-to-{max(batches)}", label, batches))
        buttons[-1].done = gettext("Dropped: the bot will not send them.")
    return buttons


def _drop(post: OutgoingPost, batches: set[int]) -> None:
    if not outbox.drop_answers(post.thread, batches):
        raise NotAllowed(gettext("Too late: the bot is already sending it."))
    # A warning of the hourly allowance may have been among them.
    post.thread.campaign_thread.campaign.accounts.update(warned=False)


def copies(post: OutgoingPost) -> list[tuple[str, str, str]]:
    """Each with its box's id and its label, in the forum's own markup first."""
    known = engine_and_topic(post.thread)
    message = as_posted(post.message, post.thread.forum, post.language)
    texts = texts_to_copy(message, known[0].name if known else post.thread.forum.engine)
    return [
        (f"copy-{post.pk}-{rank}", label or gettext("Plain text"), text)
        for rank, (label, text) in enumerate(texts.items())
    ]


def reply_to_copy(post: OutgoingPost) -> dict[str, str]:
    """The context of `reply.html`."""
    box, label, text = copies(post)[0]
    reply = {"id": box, "label": label, "text": text, "address": on_the_web(post.thread.url)}
    if known := engine_and_topic(post.thread):
        engine, topic = known
        reply["address"] = on_the_web(engine.reply_address(topic))
        reply["html"] = engine.rich_text(as_posted(post.message, post.thread.forum, post.language))
        reply["label"] = gettext("Formatted text") if reply["html"] else label
    return reply


def page(request: HttpRequest, post: OutgoingPost) -> HttpResponse:
    action_page, title = ActionPage(request), gettext("Post %(reference)s") % {"reference": post.reference}
    return action_page.show(
        "forums/post",
        title,
        post=post,
        outlook=outlook(post),
        buttons=decisions(action_page, post),
        remedies=remedies(action_page, post),
        copies=copies(post),
    )
