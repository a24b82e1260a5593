"""phpBB 3, in prosilver and the styles that keep its classes."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from urllib.parse import SplitResult, parse_qsl, urljoin, urlsplit

from bs4 import Tag

from forumsync.client import (
    NO_SELECTORS,
    Lead,
    ListedTopic,
    Receipt,
    SectionAddress,
    Selectors,
    TopicAddress,
    TopicPage,
    Verdict,
)
from forumsync.engines.phpbb import addresses, barriers
from forumsync.engines.phpbb.addresses import parameter
from forumsync.engines.phpbb.navigation import Navigation
from forumsync.engines.phpbb.posts import read_posts
from forumsync.engines.scraping.engine import HtmlEngine
from forumsync.engines.scraping.notices import explain, explain_form_error, says_bbcode_is_off, says_locked
from forumsync.engines.scraping.reader import trouble_for_status
from forumsync.engines.scraping.selectors import why_no_post
from forumsync.errors import ForumError, Trouble
from forumsync.html.forms import Form, fill
from forumsync.html.index import Index, attribute, classes, label
from forumsync.html.page import Page
from forumsync.html.text import sentences_in, text_of
from forumsync.http.addresses import origin
from forumsync.markup.bbcode import Dialect
from forumsync.messages import Message

# How many days of posts are shown, what they are sorted by, and which way.
_VIEW_OPTIONS = ("st", "sk", "sd")
_NO_ACCESS = re.compile(r"required permissions|pas autorisé à (?:voir|lire|consulter)")


class Phpbb(HtmlEngine):
    name = "phpbb"
    label = "phpBB"
    stock_tags = frozenset({"b", "i", "u", "color", "size", "url", "email", "img", "quote", "code", "list"})
    dialect = Dialect(heading="[size=120][b]{}[/b][/size]", small="[size=85]{}[/size]")
    last_post_field = "topic_cur_post_id"
    follows_reply_link = True
    # A form sent in the second it was made is refused.
    form_delay = 1.1
    # Only with a date filter does paging count the reader's unapproved posts. Else as many posts are skipped.
    recount_suffix = "&st=365"

    def parse_address(self, site: str, url: SplitResult) -> TopicAddress | None:
        folder, _, script = url.path.rpartition("/")
        topic_id = parameter(f"?{url.query}", "t")
        if script != "viewtopic.php" or not topic_id:
            return None
        return TopicAddress(f"{site}{folder}/", topic_id, offset=parameter(f"?{url.query}", "start") or 0)

    def parse_lead(self, site: str, url: SplitResult) -> Lead | None:
        folder, _, script = url.path.rpartition("/")
        if script == "viewtopic.php" and (post_id := parameter(f"?{url.query}", "p")):
            return Lead(f"{site}{folder}/", f"{script}?p={post_id}")
        found = addresses.rewritten_topic(url.path)
        return Lead(site + found.folder, url.path.removeprefix(found.folder), found.id) if found else None

    def locate(self, link: str) -> tuple[int, int] | None:
        return addresses.locate(link)

    def parse_section_address(self, site: str, url: SplitResult) -> SectionAddress | None:
        if found := addresses.rewritten_section(url.path):
            return SectionAddress(site + found.folder, found.id)
        folder, _, script = url.path.rpartition("/")
        number = parameter(f"?{url.query}", "f")
        return SectionAddress(f"{site}{folder}/", number) if script == "viewforum.php" and number else None

    def section_address(self, section: SectionAddress) -> str:
        return f"{section.base_url}viewforum.php?f={section.id}"

    def page_address(self, topic: TopicAddress, offset: int) -> str:
        return f"{topic.base_url}viewtopic.php?t={topic.id}" + (f"&start={offset}" if offset else "")

    def reading_address(self, topic: TopicAddress, offset: int) -> str:
        # An account's preferences could reverse the order, or hide old posts.
        return self.page_address(topic, offset) + "&st=0&sk=t&sd=a"

    def permalink(self, topic: TopicAddress, offset: int, post_id: int) -> str:
        # phpBB finds the page by itself, but a rewriting extension goes by `start`.
        start = f"&start={offset}" if offset else ""
        return f"{topic.base_url}viewtopic.php?p={post_id}{start}#p{post_id}"

    def login_address(self, topic: TopicAddress) -> str:
        return f"{topic.base_url}ucp.php?mode=login"

    def reply_address(self, topic: TopicAddress) -> str:
        # Before 3.3.5, some sub-forum must be named. phpBB then takes the topic's own.
        return f"{topic.base_url}posting.php?mode=reply&f=1&t={topic.id}"

    def reply_link(self, page: Page, topic: TopicAddress, selectors: Selectors) -> str | None:
        return Navigation(page, selectors).reply_link(topic.id, topic.base_url)

    def topic_number(self, page: Page, selectors: Selectors) -> int | None:
        return Navigation(page, selectors).topic

    def topic_led_to(self, lead: Lead, page: Page, selectors: Selectors) -> TopicAddress:
        if not self.recognises(page):
            raise ForumError(trouble_for_status(page.status, Trouble.BAD_ADDRESS))
        navigation = Navigation(page, selectors)
        if not navigation.has_posts:
            # On another engine, a member may have linked to a phpBB.
            if not page.index.first("#phpbb", "#login", "#message"):
                raise ForumError(trouble_for_status(page.status, Trouble.BAD_ADDRESS))
            error = _why_not(page, Trouble.NOT_A_TOPIC)
            if error.code in (Trouble.MISSING_TOPIC, Trouble.BOARD_CLOSED):
                raise error
        # Of a topic for members, a guest has only the address, if that was rewritten.
        if navigation.topic is None:
            raise ForumError(Trouble.BAD_ADDRESS)
        folder = navigation.board_folder()
        return TopicAddress(origin(lead.base_url) + folder if folder else lead.base_url, navigation.topic)

    def view_form(self, page: Page, asked: str) -> Form | None:
        options = {name: value for name, value in parse_qsl(urlsplit(asked).query) if name in _VIEW_OPTIONS}
        if options.items() <= set(parse_qsl(urlsplit(page.url).query)):
            return None
        shown = {
            attribute(menu, "name"): menu.find("option", selected=True) for menu in page.index.all("select")
        }
        differs = any(
            shown.get(name) and attribute(shown[name], "value") != options[name] for name in options
        )
        return Form(page.url, tuple(options.items()), page.charset) if differs else None

    def own_links(self, page: Page, shown: TopicPage) -> Iterator[str]:
        yield from super().own_links(page, shown)
        navigation = Navigation(page, NO_SELECTORS)
        if navigation.topic:
            canonical = next(iter(page.addresses), "")
            found = addresses.rewritten_topic(canonical)
            folder = urljoin(canonical, navigation.board_folder() or found.folder) if found else ""
            yield f"{folder}viewtopic.php?t={navigation.topic}"

    def delay_before(self, form: Form) -> float:
        # Before 3.2.4, a post that is sent within two seconds is dropped without a word.
        return self.form_delay * (2 if "lastclick" in dict(form.fields) else 1)

    def recognises(self, page: Page) -> bool:
        scripts = (link for link in page.index.links() if "viewtopic.php" in link or "ucp.php" in link)
        return bool(page.index.posts or page.index.first("#phpbb") or any(scripts))

    def read_topic(self, page: Page, selectors: Selectors = NO_SELECTORS) -> TopicPage:
        posts, guessed = read_posts(page, selectors)
        if not posts:
            raise why_no_post(page, selectors, _why_not(page, Trouble.NOT_A_TOPIC))
        navigation = Navigation(page, selectors)
        onward = navigation.next_page()
        return TopicPage(
            engine=self.name,
            title=_title(page),
            posts=posts,
            locked=any(map(_shows_a_lock, navigation.reply_buttons)),
            next_page=onward.address,
            next_offset=onward.number * len(posts) if onward.number else onward.offset,
            next_page_missing=onward.missing,
            last_offset=(onward.last_number - 1) * len(posts) if onward.last_number else onward.last_offset,
            number=onward.number,
            guessed=guessed,
        )

    def read_section(self, page: Page) -> tuple[ListedTopic, ...]:
        # A guest who may not read it gets the heading, and a login form for a list.
        if not page.index.first(".forum-title", ".section-viewforum") or page.index.first(
            "#message", "#login"
        ):
            raise _why_not(page, Trouble.NOT_A_SECTION)
        links = [link for link in page.index.all(".topictitle") if _is_listed(link)]
        if not links and page.index.first("#password"):
            raise ForumError(Trouble.LOGIN_REQUIRED)
        if not links and any(_NO_ACCESS.search(label(panel)) for panel in page.index.all(".panel")):
            raise ForumError(Trouble.FORBIDDEN)
        titles = {addresses.topic_in(attribute(link, "href")): link for link in links}
        if links and not any(titles):
            raise ForumError(Trouble.NOT_A_SECTION)
        return tuple(
            ListedTopic(number, label(link), last_post=_last_post_beside(link))
            for number, link in titles.items()
            if number
        )

    def section_of(self, page: Page, topic: TopicAddress) -> SectionAddress | None:
        crumbs = page.index.first(".breadcrumbs", "#breadcrumbs", ".icon-home")
        numbers = [addresses.section_in(link) for link in Index(crumbs).links()] if crumbs else []
        number = next(filter(None, reversed(numbers)), None)
        return SectionAddress(topic.base_url, number) if number else None

    def notice(self, page: Page) -> str:
        return _notice(page)

    def barrier(self, page: Page) -> ForumError | None:
        expired = barriers.demands_new_password(page)
        return ForumError(Trouble.PASSWORD_EXPIRED) if expired else super().barrier(page)

    def section_gate(self, page: Page) -> tuple[str, Tag] | None:
        return barriers.section_gate(page)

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
        problem = sentences_in(answer.index.first(".error"))
        if closure := self.closure(answer):
            raise closure
        # A refusal always comes with the form again. Any other page counts no attempt against the account.
        if not problem and (self.notice(answer) or not answer.index.first("#login")):
            raise _why_not(answer, Trouble.NOTICE)
        error = explain(problem, Trouble.PASSWORD_REFUSED)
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
        # A moderator's reply would unlock the topic.
        if message.blocks and any(box.has_attr("checked") for box in page.index.all("#lock_topic")):
            raise ForumError(Trouble.LOCKED)
        return fill(
            page, form, "post", message=self.render(message), disable_smilies="on", disable_magic_url="on"
        )

    def shows_raw_tags(self, reply_page: Page) -> bool:
        index = reply_page.index
        # The box that switches BBCode off is offered only where it is on. A style may have no boxes at all.
        has_boxes = index.first("#disable_smilies", "#disable_magic_url", "#attach_sig", "#notify")
        if has_boxes:
            return index.first("#disable_bbcode") is None
        return says_bbcode_is_off(label(index.first(".bbcode-status")))

    def may_ignore_locks(self, reply_page: Page) -> bool:
        # The form tells of a locked topic, but not of a locked sub-forum.
        return reply_page.index.first("#lock_topic") is not None

    def receipt(self, answer: Page) -> Receipt:
        index = answer.index
        if post_id := addresses.post_landed_on(answer.location):
            return Receipt(Verdict.STORED, post_id=post_id)
        if _has_captcha(answer):
            return Receipt(Verdict.REFUSED, ForumError(Trouble.CAPTCHA))
        if index.first("#postform"):
            error = index.first(".error")
            words = text_of([error], lambda tag: None) if error else ""
            return Receipt(Verdict.REFUSED, explain_form_error(words))
        if closure := self.closure(answer):
            # The host's own page says nothing of what the forum did.
            return Receipt(Verdict.REFUSED if self.recognises(answer) else Verdict.UNKNOWN, closure)
        if index.first("#message") and answer.refresh:
            return Receipt(Verdict.HELD)
        if index.first("#message", "#login"):
            return Receipt(Verdict.REFUSED, _why_not(answer, Trouble.REFUSED))
        return Receipt(Verdict.UNKNOWN)


def _title(page: Page) -> str:
    """In 3.0, its heading has no class."""
    body = page.index.first("#page-body")
    return label(
        page.index.first(".topic-title") or (body and Index(body).first("h2")) or page.index.first("title")
    )


def _shows_a_lock(button: Tag) -> bool:
    """By its words, or by its icon: within it since 3.2, on it in 3.1, around it in 3.0."""
    drawn = Index(button).first(".fa-lock") or any(
        "locked-icon" in classes(tag) for tag in (button, button.parent) if tag
    )
    return bool(drawn) or says_locked(label(button))


def _is_listed(link: Tag) -> bool:
    """Not an announcement for the whole board, a lower forum's active topic, or a widget's."""
    row, box = link.find_parent("li"), link.find_parent(class_="forumbg")
    if row is None or box is None or "global-announce" in classes(row):
        return False
    header = next(
        (tag for tag in islice(box.descendants, 50) if isinstance(tag, Tag) and tag.name == "dt"), None
    )
    return attribute(header, "id") != "active_topics" and "recent-topics" not in attribute(box, "class")


def _last_post_beside(title: Tag) -> int | None:
    row = title.find_parent("li")
    found = map(addresses.LINKS.permalink.search, Index(row).links() if row else ())
    return max((int(each[1]) for each in found if each), default=None)


def _has_captcha(page: Page) -> bool:
    return bool(page.index.first("#confirm_code", "#qa_confirm_id", ".g-recaptcha", ".captcha-panel"))


def _why_not(page: Page, otherwise: Trouble) -> ForumError:
    if page.index.first("#login"):
        return ForumError(Trouble.LOGIN_REQUIRED)
    notice = page.index.first("#message")
    if notice is None or notice.name == "textarea":
        return ForumError(trouble_for_status(page.status, otherwise))
    error = explain(_notice(page), trouble_for_status(page.status, Trouble.NOTICE))
    # A closed board shows its administrator's own words. phpBB tells of a flood only within the form,
    # and of a lock only to someone who replies.
    reading = page.index.first(".section-viewtopic", ".section-viewforum", ".section-ucp")
    if error.code is Trouble.FLOOD or (error.code is Trouble.LOCKED and reading):
        return ForumError(Trouble.BOARD_CLOSED, error.detail)
    return error


def _notice(page: Page) -> str:
    panel = page.index.first("#message")
    return sentences_in(Index(panel).first("p") if panel else None)
