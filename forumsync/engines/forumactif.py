"""Forumactif, also known as Forumotion and Foroactivo."""

import re
from collections.abc import Mapping
from urllib.parse import SplitResult, urlsplit

from forumsync.engines import bbcode
from forumsync.engines.base import Engine, Receipt, TopicAddress, TopicPage, Verdict, trouble_for_status
from forumsync.engines.forumactif_posts import read_posts
from forumsync.engines.notices import explain
from forumsync.errors import ForumError, Trouble
from forumsync.messages import Message, Style
from forumsync.pages.forms import Form, fill
from forumsync.pages.index import Index, attribute, classes, label
from forumsync.pages.page import Page

_STYLES = {
    Style.HEADING: "[size=16][b]{}[/b][/size]",
    Style.STRONG: "[b]{}[/b]",
    Style.SMALL: "[size=10]{}[/size]",
}
# `/t12n-` and `/t12p-` lead to other topics, and do not match.
_TOPIC = re.compile(
    r"(?:https?://[^/]+)?/t(?P<id>[0-9]{1,18})(?:p(?P<offset>[0-9]{1,9}))?-(?P<slug>[\w%-]{0,250})"
)
_OLD_TOPIC = re.compile(r"/(?:[\w-]+-f[0-9]+/)?[\w-]*-t([0-9]{1,18})(?:-[0-9]+)?\.htm")
_TOPIC_PARAMETER = re.compile(r"(?:^|&)t=([0-9]{1,18})(?:&|$)")
_APPROVAL = re.compile(r"approu?v|valid(?:é|at)", re.IGNORECASE)


class Forumactif(Engine):
    name = "forumactif"

    def parse_address(self, site: str, url: SplitResult) -> TopicAddress | None:
        if found := _TOPIC.match(url.path):
            return TopicAddress(f"{site}/", int(found["id"]), found["slug"], int(found["offset"] or 0))
        found = (
            _TOPIC_PARAMETER.search(url.query) if url.path == "/viewtopic" else _OLD_TOPIC.fullmatch(url.path)
        )
        return TopicAddress(f"{site}/", int(found[1])) if found else None

    def page_address(self, topic: TopicAddress, offset: int) -> str:
        return f"{topic.base_url}t{topic.id}{f'p{offset}' if offset else ''}-{topic.slug}"

    def permalink(self, topic: TopicAddress, offset: int, post_id: int) -> str:
        return f"{self.page_address(topic, offset)}#{post_id}"

    def login_address(self, topic: TopicAddress) -> str:
        return f"{topic.base_url}login"

    def reply_address(self, topic: TopicAddress) -> str:
        return f"{topic.base_url}post?t={topic.id}&mode=reply"

    def recognises(self, page: Page) -> bool:
        marked = any(f"post--{number}" in classes(block) for number, block in page.index.posts)
        return marked or bool(_userdata(page, "session_logged_in") or page.form_named("form_login"))

    def read_topic(self, page: Page) -> TopicPage:
        posts, post_links = read_posts(page)
        if not posts:
            raise self._why_not(page, Trouble.NOT_A_TOPIC)
        next_offset, next_page = _next_page(page, post_links)
        return TopicPage(
            engine=self.name,
            title=_title(page),
            posts=tuple(posts),
            locked=bool(page.index.first(".i_reply_locked")),
            next_page=next_page,
            next_offset=next_offset,
        )

    def logged_in(self, page: Page) -> bool:
        if flag := _userdata(page, "session_logged_in"):
            return flag == "1"
        return any("/login?logout" in link for link in page.index.links())

    def member_id(self, page: Page, cookies: Mapping[str, str]) -> str:
        return _userdata(page, "user_id")

    def login_form(self, page: Page, username: str, password: str) -> Form:
        form = page.form_named("form_login")
        if form is None or _has_captcha(page):
            raise self._why_not(page, Trouble.NO_FORM)
        return fill(page, form, "login", username=username, password=password, autologin="on")

    def check_login(self, answer: Page) -> None:
        if (answer.location and answer.sets_cookies and not _leads_to_login(answer)) or self.logged_in(
            answer
        ):
            return
        if _has_captcha(answer):
            raise ForumError(Trouble.CAPTCHA)
        raise ForumError(Trouble.PASSWORD_REFUSED, _notice(answer))

    def reply_form(self, page: Page, message: Message) -> Form:
        form = page.form_named("post")
        if form is None or _has_captcha(page):
            raise self._why_not(page, Trouble.NO_FORM)
        return fill(page, form, "post", message=self.markup(message), disable_html="on", disable_smilies="on")

    def receipt(self, answer: Page) -> Receipt:
        topic, anchor = _TOPIC.match(answer.location), re.search(r"#([0-9]{1,18})$", answer.location)
        if topic and anchor:
            return Receipt(Verdict.STORED, post_id=int(anchor[1]), offset=int(topic["offset"] or 0))
        if _has_captcha(answer):
            return Receipt(Verdict.REFUSED, ForumError(Trouble.CAPTCHA))
        if _leads_to_login(answer) or self._asks_to_log_in(answer):
            return Receipt(Verdict.REFUSED, ForumError(Trouble.LOGIN_REQUIRED))
        notice = _notice(answer)
        if (form := answer.form_named("post")) and attribute(form, "id") != "quick_reply":
            return Receipt(Verdict.UNKNOWN, explain(notice, Trouble.POSTED_MEANWHILE))
        # Success and refusal share one page, whose wording varies: only the topic itself can tell.
        guess = explain(notice, Trouble.NOTICE)
        means_nothing = guess.code is Trouble.NOTICE or _APPROVAL.search(notice)
        return Receipt(Verdict.UNKNOWN, None if means_nothing else guess)

    def markup(self, message: Message) -> str:
        return bbcode.render(message, _STYLES)

    def _asks_to_log_in(self, page: Page) -> bool:
        return page.form_named("form_login") is not None and not self.logged_in(page)

    def _why_not(self, page: Page, otherwise: Trouble) -> ForumError:
        if _has_captcha(page):
            return ForumError(Trouble.CAPTCHA)
        # A guest may see a login box on any page, beside the true cause.
        error = explain(_notice(page), trouble_for_status(page.status, Trouble.NOTICE))
        if error.code is Trouble.NOTICE and self._asks_to_log_in(page):
            return ForumError(Trouble.LOGIN_REQUIRED)
        return error if error.detail else ForumError(trouble_for_status(page.status, otherwise))


def _userdata(page: Page, key: str) -> str:
    pattern = re.compile(rf"""_userdata\[["']{key}["']\]\s*=\s*([0-9]{{1,18}})""")
    found = (pattern.search(script.string or "") for script in page.index.all("script"))
    return next((match[1] for match in found if match), "")


def _has_captcha(page: Page) -> bool:
    return bool(page.index.first("#funcaptcha", ".g-recaptcha", ".h-captcha"))


def _leads_to_login(answer: Page) -> bool:
    return urlsplit(answer.location).path == "/login"


def _notice(page: Page) -> str:
    if error := page.index.first(".error"):
        return label(error)
    # Panels before the heading belong to the theme's header.
    heading = page.index.first(".page-title")
    panel = heading.find_next(class_="panel") if heading else page.index.first(".panel")
    return label(Index(panel).first("p")) if panel and panel.name != "form" else ""


def _title(page: Page) -> str:
    if heading := page.index.first(".page-title"):
        return label(heading)
    return re.sub(r" - \w+ [0-9]+$", "", label(page.index.first("title")))


def _next_page(page: Page, post_links: list[str]) -> tuple[int | None, str | None]:
    """The nearest later page of this same topic. Its own address and its permalinks say where a page is."""
    own = [found for link in (page.url, *post_links) if (found := _TOPIC.match(link))]
    # A profile may link to any topic, but only a permalink has an anchor.
    own.sort(key=lambda found: found.string != page.url and "#" not in found.string)
    if not own:
        return None, None
    topic_id = own[0]["id"]
    current = int(own[0]["offset"] or 0)
    pages = (
        found for link in page.index.links() if (found := _TOPIC.match(link)) and found["id"] == topic_id
    )
    later = [(int(found["offset"]), found.string) for found in pages if int(found["offset"] or 0) > current]
    return min(later, key=lambda link: link[0]) if later else (None, None)
