"""`conteur inspect`: what the bot sees in a forum page."""

import argparse
import json
import re
from collections.abc import Iterator
from dataclasses import fields

from django.core.exceptions import ValidationError
from django.utils.translation import gettext, ngettext
from rich.console import Console
from rich.text import Text

from conteur.commands import CommandFailed
from forumsync.client import PagePost, Selectors, TopicPage, Visibility
from forumsync.engines import check_selector
from forumsync.errors import ForumError, Trouble, describe
from forumsync.inspection import inspect_page
from rulesets.orders.lines import certain_order_lines

# What could move the cursor, change colours or reverse a line.
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source", metavar=gettext("PAGE_OR_URL"), help=gettext("a saved page, or a topic's address")
    )
    parser.add_argument("--json", action="store_true", help=gettext("print JSON, for a program"))
    theme = parser.add_argument_group(gettext("CSS selectors, for a custom theme"))
    for flag, purpose in {
        "--post": gettext("each post, with its author and its text"),
        "--author": gettext("the author's name, within a post"),
        "--body": gettext("the text, within a post"),
        "--ignore": gettext("what to leave out of the text"),
        "--next-page": gettext("the link to the next page"),
    }.items():
        theme.add_argument(flag, default="", metavar="CSS", type=_selector, help=purpose)


def run(arguments: argparse.Namespace) -> None:
    selectors = Selectors(**{part.name: getattr(arguments, part.name) for part in fields(Selectors)})
    try:
        topic = inspect_page(arguments.source, selectors)
    except ForumError as error:
        raise CommandFailed(str(error)) from error
    if arguments.json:
        print(_as_json(topic))
        return
    console = Console(soft_wrap=True)
    for line, style in _listing(topic):
        console.print(Text(_CONTROLS.sub("\ufffd", line), style))


def _selector(text: str) -> str:
    try:
        check_selector(text)
    except ValidationError as error:
        raise argparse.ArgumentTypeError(error.messages[0]) from None
    return text


def _orders(post: PagePost) -> list[str]:
    return certain_order_lines(post.text) if post.visibility is Visibility.VISIBLE else []


def _as_json(topic: TopicPage) -> str:
    posts = [
        {
            "id": str(post.id),
            "author": post.author,
            "author_id": post.author_id,
            "text": post.text,
            "orders": _orders(post),
            "visibility": post.visibility,
        }
        for post in topic.posts
    ]
    page = {"engine": topic.engine, "title": topic.title, "locked": topic.locked, "guessed": topic.guessed}
    page |= {"next_page": topic.next_page, "next_page_missing": topic.next_page_missing}
    text = json.dumps(page | {"posts": posts}, ensure_ascii=False, indent=2)
    return _CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", text)


def _listing(topic: TopicPage) -> Iterator[tuple[str, str]]:
    """Lines, each with its style."""
    yield topic.title or gettext("Untitled topic"), "bold"
    for post in topic.posts:
        yield "", ""
        yield from _post_listing(post)
    yield "", ""
    posts, orders = len(topic.posts), sum(len(_orders(post)) for post in topic.posts)
    counts = (
        ngettext("%(count)d post", "%(count)d posts", posts) % {"count": posts},
        ngettext("%(count)d order", "%(count)d orders", orders) % {"count": orders},
    )
    yield " · ".join((topic.engine, *counts)), "bold"
    if topic.next_page:
        yield gettext("Next page: %(address)s") % {"address": " ".join(topic.next_page.split())}, ""
    elif topic.next_page_missing:
        yield describe(Trouble.NO_NEXT_PAGE), "yellow"
    else:
        yield gettext("This is the last page."), ""
    if topic.locked:
        yield gettext("The topic is locked."), "yellow"
    if topic.guessed:
        yield (
            gettext("This theme is unknown. Check the names and texts, and set selectors if any is wrong."),
            "yellow",
        )


def _post_listing(post: PagePost) -> Iterator[tuple[str, str]]:
    member = (
        gettext("member %(id)s") % {"id": post.author_id} if post.author_id else gettext("no member number")
    )
    yield " · ".join(filter(None, (f"#{post.id}", f"{post.author} ({member})", post.date_text))), "bold cyan"
    if post.visibility is Visibility.DELETED:
        yield "  " + gettext("Deleted: not played."), "yellow"
    elif post.visibility is Visibility.UNAPPROVED:
        yield "  " + gettext("Awaiting approval: not played."), "yellow"
    elif post.visibility is Visibility.WHISPER:
        yield "  " + gettext("A whisper, or a notice of the staff's: not played."), "yellow"
    else:
        # The bar keeps a post's words from passing for the listing's own.
        yield from ((f"  │ {line}", "") for line in post.text.splitlines())
        yield from (("  " + gettext("Order: %(order)s") % {"order": line}, "green") for line in _orders(post))
