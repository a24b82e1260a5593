"""phpBB 3.3, in prosilver and the styles that keep its classes."""

import re
from collections.abc import Mapping
from urllib.parse import SplitResult

from bs4 import Tag

from forumsync.engines import bbcode
from forumsync.engines.base import (
    Engine,
    PagePost,
    Receipt,
    TopicAddress,
    TopicPage,
    Verdict,
    Visibility,
    trouble_for_status,
)
from forumsync.engines.notices import explain
from forumsync.errors import ForumError, Trouble
from forumsync.messages import Message, Style
from forumsync.pages.forms import Form, fill
from forumsync.pages.index import Index, attribute, classes, label
from forumsync.pages.page import Page
from forumsync.pages.text import text_of

_STYLES = {
    Style.HEADING: "[size=120][b]{}[/b][/size]",
    Style.STRONG: "[b]{}[/b]",
    Style.SMALL: "[size=85]{}[/size]",
}
_MEMBERS_WORDS = frozenset({"content", "signature"})
_NOT_OWN_WORDS = frozenset({"codebox", "inline-attachment"})


class Phpbb(Engine):
    name = "phpbb"
    # A form sent in the second it was made is refused.
    form_delay = 1.1

    def parse_address(self, site: str, url: SplitResult) -> TopicAddress | None:
        folder, _, script = url.path.rpartition("/")
        topic_id = _parameter(f"?{url.query}", "t")
        if script != "viewtopic.php" or not topic_id:
            return None
        return TopicAddress(f"{site}{folder}/", topic_id, offset=_parameter(f"?{url.query}", "start") or 0)

    def page_address(self, topic: TopicAddress, offset: int) -> str:
        return f"{topic.base_url}viewtopic.php?t={topic.id}" + (f"&start={offset}" if offset else "")

    def reading_address(self, topic: TopicAddress, offset: int) -> str:
        # An account's preferences could reverse the order, or hide old posts.
        return self.page_address(topic, offset) + "&st=0&sk=t&sd=a"

    def permalink(self, topic: TopicAddress, offset: int, post_id: int) -> str:
        return f"{topic.base_url}viewtopic.php?p={post_id}#p{post_id}"

    def login_address(self, topic: TopicAddress) -> str:
        return f"{topic.base_url}ucp.php?mode=login"

    def reply_address(self, topic: TopicAddress) -> str:
        return f"{topic.base_url}posting.php?mode=reply&t={topic.id}"

    def recognises(self, page: Page) -> bool:
        return bool(page.index.posts or page.index.first("#phpbb"))

    def read_topic(self, page: Page) -> TopicPage:
        index = page.index
        if not index.posts:
            raise _why_not(page, Trouble.NOT_A_TOPIC)
        onward = next(
            (attribute(a, "href") for a in index.all("a") if "next" in a.get_attribute_list("rel")), None
        )
        replies = (a for a in index.all("a") if "mode=reply" in attribute(a, "href"))
        return TopicPage(
            engine=self.name,
            title=label(index.first(".topic-title")),
            posts=tuple(_read_post(number, block) for number, block in index.posts),
            locked=any(Index(button).first(".fa-lock") for button in replies),
            next_page=onward,
            next_offset=_parameter(onward or "", "start"),
        )

    def logged_in(self, page: Page) -> bool:
        return any("mode=logout" in link for link in page.index.links())

    def member_id(self, page: Page, cookies: Mapping[str, str]) -> str:
        numbers = (value for name, value in cookies.items() if name.endswith("_u") and value != "1")
        return next((number for number in numbers if re.fullmatch("[0-9]{1,18}", number)), "")

    def login_form(self, page: Page, username: str, password: str) -> Form:
        form = page.index.first("#login")
        if form is None:
            raise _why_not(page, Trouble.NO_FORM)
        if _has_captcha(page):
            raise ForumError(Trouble.CAPTCHA)
        return fill(page, form, "login", username=username, password=password, autologin="on")

    def check_login(self, answer: Page) -> None:
        if (answer.location and answer.sets_cookies) or self.logged_in(answer):
            return
        if _has_captcha(answer):
            raise ForumError(Trouble.CAPTCHA)
        error = explain(label(answer.index.first(".error")), Trouble.PASSWORD_REFUSED)
        # Only a stale form is not counted against the account.
        raise (
            error if error.code is Trouble.STALE_FORM else ForumError(Trouble.PASSWORD_REFUSED, error.detail)
        )

    def reply_form(self, page: Page, message: Message) -> Form:
        form = page.index.first("#postform")
        if form is None:
            raise _why_not(page, Trouble.NO_FORM)
        if _has_captcha(page):
            raise ForumError(Trouble.CAPTCHA)
        return fill(
            page, form, "post", message=self.markup(message), disable_smilies="on", disable_magic_url="on"
        )

    def receipt(self, answer: Page) -> Receipt:
        index = answer.index
        if "viewtopic.php" in answer.location and (post_id := _parameter(answer.location, "p")):
            return Receipt(Verdict.STORED, post_id=post_id)
        if _has_captcha(answer):
            return Receipt(Verdict.REFUSED, ForumError(Trouble.CAPTCHA))
        if index.first("#postform"):
            error = index.first(".error")
            refusal = (
                explain(label(error), Trouble.REFUSED) if error else ForumError(Trouble.POSTED_MEANWHILE)
            )
            return Receipt(Verdict.REFUSED, refusal)
        if index.first("#message") and answer.refresh:
            return Receipt(Verdict.HELD)
        if index.first("#message", "#login"):
            return Receipt(Verdict.REFUSED, _why_not(answer, Trouble.REFUSED))
        return Receipt(Verdict.UNKNOWN)

    def markup(self, message: Message) -> str:
        return bbcode.render(message, _STYLES)


def _parameter(address: str, name: str) -> int | None:
    found = re.search(rf"[?&]{name}=([0-9]{{1,18}})(?![0-9])", address)
    return int(found[1]) if found else None


def _has_captcha(page: Page) -> bool:
    return bool(page.index.first("#confirm_code", "#qa_confirm_id", ".g-recaptcha", ".captcha-panel"))


def _why_not(page: Page, otherwise: Trouble) -> ForumError:
    if page.index.first("#login"):
        return ForumError(Trouble.LOGIN_REQUIRED)
    notice = page.index.first("#message")
    if notice is None or notice.name == "textarea":
        return ForumError(trouble_for_status(page.status, otherwise))
    return explain(label(Index(notice).first("p")), trouble_for_status(page.status, Trouble.NOTICE))


def _read_post(number: int, block: Tag) -> PagePost:
    parts = Index(block, closed=lambda tag: not _MEMBERS_WORDS.isdisjoint(classes(tag)))
    byline, body = parts.first(".author", ".postprofile"), parts.first(".content")
    author = Index(byline).first(".username", ".username-coloured") if byline else None
    if author is None or body is None:
        raise ForumError(Trouble.UNKNOWN_THEME)
    author_id = _parameter(attribute(author, "href"), "u")
    visibility = Visibility.UNAPPROVED if parts.first(".unapproved") else Visibility.VISIBLE
    return PagePost(
        id=number,
        author=label(author),
        author_id=str(author_id) if author_id else None,
        text=text_of([body], _stand_in),
        date_text=label(parts.first("time")) or None,
        visibility=Visibility.DELETED if "deleted" in classes(block) else visibility,
    )


def _stand_in(tag: Tag) -> str | None:
    names = classes(tag)
    if tag.name == "img":
        return attribute(tag, "alt") if "smilies" in names or "emoji" in names else ""
    return "" if tag.name == "blockquote" or not _NOT_OWN_WORDS.isdisjoint(names) else None
