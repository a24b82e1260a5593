"""MyBB 1.8. Its topics are read by a description, and the bot replies by its forms."""

import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING
from urllib.parse import SplitResult

from bs4 import Tag

from forumsync.client import ListedTopic, Receipt, SectionAddress, TopicAddress, TopicPage, Verdict
from forumsync.engines.described import DescribedEngine
from forumsync.engines.mybb.client import MybbClient, post_in
from forumsync.engines.mybb.description import MYBB
from forumsync.engines.scraping.blocks import is_typed
from forumsync.engines.scraping.engine import HtmlEngine
from forumsync.engines.scraping.notices import barrier_in, explain, explain_form_error
from forumsync.engines.scraping.reader import trouble_for_status
from forumsync.errors import ForumError, Trouble
from forumsync.html.forms import Form, fill
from forumsync.html.index import attribute, label
from forumsync.html.page import Page
from forumsync.html.text import sentences_in
from forumsync.messages import Message

if TYPE_CHECKING:
    from forumsync.sessions import ForumSession

_SECTION = re.compile(
    r"/(?:forumdisplay\.php\?(?:.*&)?fid=|forum-)([1-9][0-9]{0,17})(?:$|&|(?:-page-[0-9]+)?\.html)"
)
_PLACE = re.compile(r"\b[tf]id=[0-9]{1,18}")
_IN_A_LIST = re.compile(r"tid_([0-9]{1,18})")
_MEMBER_COOKIE = re.compile(r"([1-9][0-9]{0,17})_")
_ALREADY_POSTED = re.compile("already posted|déjà (?:posté|envoyé|publié)")
_CLOSE, _STICK = "modoptions[closethread]", "modoptions[stickthread]"


class Mybb(DescribedEngine, HtmlEngine):
    stock_tags = frozenset(
        {"b", "i", "u", "s", "color", "size", "font", "align", "hr", "url", "email", "img", "video"}
        | {"quote", "code", "php", "list"}
    )

    def __init__(self) -> None:
        super().__init__(MYBB)

    def connect(self, session: "ForumSession") -> MybbClient:
        return MybbClient(session, self)

    def parse_own_address(self, site: str, url: SplitResult) -> TopicAddress | None:
        """A reply needs the topic's true number, which any of its pages tells."""
        return self.parse_address(site, url)

    def parse_section_address(self, site: str, url: SplitResult) -> SectionAddress | None:
        found = _SECTION.search(f"{url.path}?{url.query}".removesuffix("?"))
        return SectionAddress(f"{site}{url.path[: found.start()]}/", int(found[1])) if found else None

    def section_address(self, section: SectionAddress) -> str:
        return f"{section.base_url}forumdisplay.php?fid={section.id}"

    def reading_address(self, topic: TopicAddress, offset: int) -> str:
        # A board, or an account, may prefer to show one post at a time.
        return self.page_address(topic, offset) + "&mode=linear"

    def login_address(self, topic: TopicAddress) -> str:
        return f"{topic.base_url}member.php?action=login"

    def own_links(self, page: Page, shown: TopicPage) -> Iterator[str]:
        """Where a plugin rewrites addresses, these two keep the topic's number."""
        tools = (
            link for link in _links(page) if "newreply.php?tid=" in link or "printthread.php?tid=" in link
        )
        links = [
            self.whole_address(page, re.sub("newreply|printthread", "showthread", link)) for link in tools
        ]
        yield from (*page.addresses[:1], *links[:1])
        yield from super().own_links(page, shown)

    def recognises(self, page: Page) -> bool:
        return super().recognises(page) or any("member.php?action=lo" in link for link in _links(page))

    def why_not(self, page: Page, otherwise: Trouble) -> ForumError:
        if notice := self.notice(page):
            return explain(notice, trouble_for_status(page.status, Trouble.NOTICE))
        return super().why_not(page, otherwise)

    def notice(self, page: Page) -> str:
        """It is a table's only cell under its title. A topic and a reply form show what players wrote."""
        if page.index.first("#posts", ".post_body", "textarea", ".inline_row"):
            return ""
        cells = page.root.select("table.tborder tr:nth-child(2) > td.trow1:only-child")
        return sentences_in(next((cell for cell in cells if not cell.find_parent(class_="modal")), None))

    def barrier(self, page: Page) -> ForumError | None:
        """A banned member is told so above every page."""
        alerts = (alert for alert in page.index.all(".red_alert") if not alert.find_parent(id="posts"))
        return barrier_in(sentences_in(next(alerts, None))) or super().barrier(page)

    def section_gate(self, page: Page) -> tuple[str, Tag] | None:
        form = _form_with(page, "pwverify")
        if form is None or page.index.first("#posts"):
            return None
        # The page does not name the sub-forum, so its password is kept for the topic that was asked for.
        found = _PLACE.search(page.url)
        return found[0] if found else "", form

    def read_section(self, page: Page) -> tuple[ListedTopic, ...]:
        if not page.index.first(".inline_row", "#threadlist", ".forumdisplay_regular") and not _form_with(
            page, "datecut"
        ):
            raise self.why_not(page, Trouble.NOT_A_SECTION)
        titles = ((_IN_A_LIST.fullmatch(attribute(tag, "id")), tag) for tag in page.index.all("span"))
        return tuple(ListedTopic(int(found[1]), label(tag)) for found, tag in titles if found)

    def logged_in(self, page: Page) -> bool:
        return any("action=logout" in link for link in _links(page))

    def member_id(self, page: Page, cookies: Mapping[str, str]) -> str:
        values = (value for name, value in cookies.items() if name.endswith("mybbuser"))
        return next((found[1] for value in values if (found := _MEMBER_COOKIE.match(value))), "")

    def login_form(self, page: Page, username: str, password: str) -> Form:
        form = _form_with(page, "password")
        if form is None:
            raise self._why_no_login(page, Trouble.NO_FORM)
        if _has_captcha(page):
            raise ForumError(Trouble.CAPTCHA)
        return fill(page, form, "submit", username=username, password=password, remember="yes")

    def check_login(self, answer: Page) -> None:
        if (answer.sets_cookies and (answer.location or answer.refresh)) or self.logged_in(answer):
            return
        if problem := sentences_in(answer.index.first(".error")):
            raise ForumError(Trouble.PASSWORD_REFUSED, problem)
        raise self.closure(answer) or self._why_no_login(answer, Trouble.NOTICE)

    def reply_form(self, page: Page, message: Message) -> Form:
        form = page.form_named("input")
        if form is None or form.find("textarea") is None:
            raise self.why_not(page, Trouble.NO_FORM)
        if not self.logged_in(page):
            raise ForumError(Trouble.LOGIN_REQUIRED)
        if _has_captcha(page):
            raise ForumError(Trouble.CAPTCHA)
        # A moderator's reply would open the topic again, and unpin it.
        ticked = {attribute(box, "name") for box in form.find_all("input", checked=True)}
        if message.blocks and _CLOSE in ticked:
            raise ForumError(Trouble.LOCKED)
        options = dict.fromkeys(("postoptions[disablesmilies]", *ticked & {_STICK}), "1")
        return fill(page, form, "submit", message=self.render(message), **options)

    def receipt(self, answer: Page) -> Receipt:
        if post_id := post_in(answer.location or answer.refresh):
            return Receipt(Verdict.STORED, post_id=post_id)
        if answer.location:
            return Receipt(Verdict.UNKNOWN)
        # Only for a post that awaits approval does it lead to the topic, and always by a page that says so.
        if self.locate(re.sub("(?i)^.*?url=", "", answer.refresh)):
            return Receipt(Verdict.HELD)
        if not self.recognises(answer):
            return Receipt(Verdict.UNKNOWN, self.closure(answer))
        if not self.logged_in(answer):
            return Receipt(Verdict.REFUSED, ForumError(Trouble.LOGIN_REQUIRED))
        if answer.form_named("input") and (problem := sentences_in(answer.index.first(".error"))):
            return Receipt(Verdict.REFUSED, explain_form_error(problem))
        notice = self.notice(answer)
        if not notice or _ALREADY_POSTED.search(notice):
            return Receipt(Verdict.UNKNOWN, notice=notice)
        # In another language, it may say that the post is already there.
        error = explain(notice, Trouble.REFUSED)
        return Receipt(Verdict.UNKNOWN if error.code is Trouble.REFUSED else Verdict.REFUSED, error)

    def _why_no_login(self, page: Page, otherwise: Trouble) -> ForumError:
        """After too many failures, the account is shut for a while."""
        if "failed to login" in (notice := self.notice(page)):
            return ForumError(Trouble.PASSWORD_REFUSED, notice)
        return self.why_not(page, otherwise)


def _links(page: Page) -> Iterator[str]:
    return (attribute(link, "href") for link in page.index.all("a") if not is_typed(link))


def _form_with(page: Page, name: str) -> Tag | None:
    controls = (*page.index.all("input"), *page.index.all("select"))
    return next((each.find_parent("form") for each in controls if attribute(each, "name") == name), None)


def _has_captcha(page: Page) -> bool:
    return bool(page.index.first("#imagestring", "#imagehash", ".g-recaptcha", ".h-captcha", ".cf-turnstile"))
