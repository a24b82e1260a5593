"""Forumactif, also known as Forumotion and Foroactivo."""

import re
from collections.abc import Mapping
from urllib.parse import SplitResult, urlsplit

from forumsync.client import (
    NO_SELECTORS,
    ListedTopic,
    Receipt,
    SectionAddress,
    Selectors,
    TopicAddress,
    TopicPage,
    Verdict,
)
from forumsync.engines.forumactif import addresses, page_info
from forumsync.engines.forumactif.addresses import SECTION, TOPIC
from forumsync.engines.forumactif.posts import read_posts
from forumsync.engines.forumactif.reply_page import error_in, has_bbcode_off, has_html_off
from forumsync.engines.forumactif.sections import listed_topics, section_of
from forumsync.engines.scraping.engine import HtmlEngine
from forumsync.engines.scraping.notices import (
    explain,
    explain_answer,
    explain_form_error,
    speaks_of_a_password,
)
from forumsync.engines.scraping.pagers import PageLinks
from forumsync.engines.scraping.reader import trouble_for_status
from forumsync.engines.scraping.selectors import why_no_post
from forumsync.errors import ForumError, Trouble
from forumsync.html.forms import Form, fill
from forumsync.html.index import Index as Index
from forumsync.html.index import attribute, classes
from forumsync.html.index import label as label
from forumsync.html.page import Page
from forumsync.markup.bbcode import Dialect
from forumsync.messages import Message

_OLD_TOPIC = re.compile(r"/(?:[\w-]+-f[0-9]+/)?[\w-]*-t([0-9]{1,18})(?:-[0-9]+)?\.htm")
_OLD_SECTION = re.compile(r"/[\w-]*-f([0-9]{1,18})/?")
_TOPIC_PARAMETER = re.compile(r"(?:^|&)t=([0-9]{1,18})(?:&|$)")
_APPROVAL = re.compile(r"approu?v|valid(?:é|at)", re.IGNORECASE)
_ORDINARY_MEMBER = "0"


class Forumactif(HtmlEngine):
    name = "forumactif"
    label = "Forumactif"
    dialect = Dialect(
        heading="[size=16][b]{}[/b][/size]", small="[size=10]{}[/size]", spoilers=True, mention='@"{}"'
    )
    may_take_html = True
    last_post_field = "lt"

    def parse_address(self, site: str, url: SplitResult) -> TopicAddress | None:
        if found := TOPIC.match(url.path):
            return TopicAddress(f"{site}/", int(found["id"]), found["slug"], int(found["offset"] or 0))
        found = (
            _TOPIC_PARAMETER.search(url.query) if url.path == "/viewtopic" else _OLD_TOPIC.fullmatch(url.path)
        )
        return TopicAddress(f"{site}/", int(found[1])) if found else None

    def locate(self, link: str) -> tuple[int, int] | None:
        return addresses.locate(link)

    def parse_section_address(self, site: str, url: SplitResult) -> SectionAddress | None:
        if found := SECTION.match(url.path):
            return SectionAddress(f"{site}/", int(found["id"]), found["slug"])
        found = _OLD_SECTION.fullmatch(url.path)
        return SectionAddress(f"{site}/", int(found[1])) if found else None

    def section_address(self, section: SectionAddress) -> str:
        return f"{section.base_url}f{section.id}-{section.slug}"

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
        if marked or page_info.userdata(page, "session_logged_in") or page.form_named("form_login"):
            return True
        # A saved page may have lost its scripts.
        links = page.index.links()
        own = any(
            TOPIC.match(link) or SECTION.match(link) or addresses.LINKS.quote.match(link) for link in links
        )
        return own and not any("ucp.php" in link or "viewforum.php" in link for link in links)

    def read_topic(self, page: Page, selectors: Selectors = NO_SELECTORS) -> TopicPage:
        found_posts = read_posts(page, selectors, page_info.userdata(page, "tpl_used"))
        if not found_posts.posts:
            raise why_no_post(page, selectors, self._why_not(page, Trouble.NOT_A_TOPIC))
        links = PageLinks(page, self.locate, found_posts.blocks, found_posts.links)
        onward = links.next_page(*addresses.own_place(page, found_posts.permalinks), selectors)
        return TopicPage(
            engine=self.name,
            title=page_info.title(page),
            posts=tuple(found_posts.posts.values()),
            locked=page_info.is_locked(page),
            next_page=onward.address,
            next_offset=addresses.offset_of(onward.address or ""),
            next_page_missing=onward.missing,
            last_offset=onward.last_offset,
            guessed=found_posts.guessed,
        )

    def read_section(self, page: Page) -> tuple[ListedTopic, ...]:
        topics = listed_topics(page)
        if topics is None:
            is_topic = page.index.posts or addresses.topic_id(page)
            raise (
                ForumError(Trouble.NOT_A_SECTION) if is_topic else self._why_not(page, Trouble.NOT_A_SECTION)
            )
        return topics

    def section_of(self, page: Page, topic: TopicAddress) -> SectionAddress | None:
        return section_of(page, topic.base_url)

    def notice(self, page: Page) -> str:
        return page_info.notice(page)

    def logged_in(self, page: Page) -> bool:
        if flag := page_info.userdata(page, "session_logged_in"):
            return flag == "1"
        return any("/login?logout" in link for link in page.index.links())

    def member_id(self, page: Page, cookies: Mapping[str, str]) -> str:
        number = page_info.userdata(page, "user_id")
        return number if number.isdecimal() else ""

    def login_form(self, page: Page, username: str, password: str) -> Form:
        form = page.form_named("form_login")
        if form is None or page_info.has_captcha(page):
            raise self._why_not(page, Trouble.NO_FORM)
        return fill(page, form, "login", username=username, password=password, autologin="on")

    def check_login(self, answer: Page) -> None:
        if (answer.location and answer.sets_cookies and not _leads_to_login(answer)) or self.logged_in(
            answer
        ):
            return
        if page_info.has_captcha(answer):
            raise ForumError(Trouble.CAPTCHA)
        if closure := self.closure(answer):
            raise closure
        notice = page_info.notice(answer)
        asks_again = (
            _leads_to_login(answer) or answer.form_named("form_login") or answer.index.first(".error")
        )
        if asks_again or speaks_of_a_password(notice):
            raise ForumError(Trouble.PASSWORD_REFUSED, notice)
        raise ForumError(Trouble.NOTICE, notice)

    def reply_form(self, page: Page, message: Message) -> Form:
        form = page.form_named("post")
        if form is None or page_info.has_captcha(page):
            raise self._why_not(page, Trouble.NO_FORM)
        in_html = bool(message.frame and message.frame.is_html)
        if in_html and has_html_off(form):
            raise ForumError(Trouble.HTML)
        switches = dict.fromkeys(
            ["disable_smilies"] if in_html else ["disable_html", "disable_smilies"], "on"
        )
        return fill(page, form, "post", message=self.render(message), **switches)

    def shows_raw_tags(self, reply_page: Page) -> bool:
        form = reply_page.form_named("post")
        return form is not None and has_bbcode_off(form)

    def may_ignore_locks(self, reply_page: Page) -> bool:
        return page_info.userdata(reply_page, "user_level") != _ORDINARY_MEMBER

    def receipt(self, answer: Page) -> Receipt:
        topic, anchor = TOPIC.match(answer.location), re.search(r"#([0-9]{1,18})$", answer.location)
        if topic and anchor:
            return Receipt(Verdict.STORED, post_id=int(anchor[1]))
        if page_info.has_captcha(answer):
            return Receipt(Verdict.REFUSED, ForumError(Trouble.CAPTCHA))
        if _leads_to_login(answer) or self._asks_to_log_in(answer):
            return Receipt(Verdict.REFUSED, ForumError(Trouble.LOGIN_REQUIRED))
        if (form := answer.form_named("post")) and attribute(form, "id") != "quick_reply":
            return Receipt(Verdict.UNKNOWN, explain_form_error(error_in(answer, form)))
        notice = page_info.notice(answer)
        if re.search(r"(?:approuvé|validé) par un modérateur|approved by a moderator", notice):
            return Receipt(Verdict.HELD)
        if closure := self.closure(answer):
            return Receipt(Verdict.UNKNOWN, closure)
        # Success and refusal share one page, whose wording varies: only the topic itself can tell.
        guess = explain_answer(notice, Trouble.NOTICE)
        if guess.code is Trouble.NOTICE or _APPROVAL.search(notice):
            return Receipt(Verdict.UNKNOWN, notice=notice)
        return Receipt(Verdict.UNKNOWN, guess)

    def _asks_to_log_in(self, page: Page) -> bool:
        return page.form_named("form_login") is not None and not self.logged_in(page)

    def _why_not(self, page: Page, otherwise: Trouble) -> ForumError:
        if page_info.has_captcha(page):
            return ForumError(Trouble.CAPTCHA)
        # A guest may see a login box on any page, beside the true cause.
        error = explain(page_info.notice(page), trouble_for_status(page.status, Trouble.NOTICE))
        if error.code is Trouble.NOTICE and self._asks_to_log_in(page):
            return ForumError(Trouble.LOGIN_REQUIRED)
        return error if error.detail else ForumError(trouble_for_status(page.status, otherwise))


def _leads_to_login(answer: Page) -> bool:
    return urlsplit(answer.location).path == "/login"
