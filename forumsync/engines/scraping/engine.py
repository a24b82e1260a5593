"""An engine on whose web pages the bot logs in and replies. It only fills the forms: its client sends."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING

from forumsync.client import (
    ListedTopic,
    Receipt,
    Selectors,
    TopicAddress,
    Visit,
)
from forumsync.engines.scraping.client import HtmlClient
from forumsync.engines.scraping.reader import HtmlReader
from forumsync.html.forms import Form
from forumsync.html.page import Page
from forumsync.messages import Message

if TYPE_CHECKING:
    from forumsync.sessions import ForumSession


class HtmlEngine(HtmlReader):
    posts = True
    # The reply form's hidden field that names the topic's last post.
    last_post_field: str = ""
    # The reply form is reached through the topic's own button, at the cost of a request.
    follows_reply_link: bool = False
    # Seconds to leave between receiving a form and sending it.
    form_delay: float = 0

    def connect(self, session: "ForumSession") -> HtmlClient:
        return HtmlClient(session, self)

    @abstractmethod
    def login_address(self, topic: TopicAddress) -> str: ...

    @abstractmethod
    def read_section(self, page: Page) -> tuple[ListedTopic, ...]:
        """A sub-forum's own topics, as listed. Raises ForumError on a page that is no such list."""

    @abstractmethod
    def logged_in(self, page: Page) -> bool: ...

    @abstractmethod
    def member_id(self, page: Page, cookies: Mapping[str, str]) -> str:
        """The number of the member who is logged in, if it shows."""

    @abstractmethod
    def login_form(self, page: Page, username: str, password: str) -> Form: ...

    @abstractmethod
    def check_login(self, answer: Page) -> None:
        """Raises ForumError unless the login succeeded."""

    @abstractmethod
    def reply_form(self, page: Page, message: Message) -> Form:
        """Raises ForumError, with the cause, if the page offers none."""

    @abstractmethod
    def receipt(self, answer: Page) -> Receipt: ...

    def reply_link(self, page: Page, topic: TopicAddress, selectors: Selectors) -> str | None:
        """Where a topic's page has its reply button lead. Never a link from within a post."""
        return None

    def delay_before(self, form: Form) -> float:
        return self.form_delay

    def shows_raw_tags(self, reply_page: Page) -> bool:
        """BBCode is off: a forum then refuses nothing, and shows the tags as they were typed."""
        return False

    def may_ignore_locks(self, reply_page: Page) -> bool:
        """The bot may have a moderator's rights, so being given the form does not prove the topic open."""
        return False

    def visits(self, topic: TopicAddress) -> list[tuple[Visit, str]]:
        forms = (Visit.LOGIN, self.login_address(topic)), (Visit.REPLY, self.reply_address(topic))
        return [*super().visits(topic), *forms]

    def last_post(self, form: Form) -> int | None:
        """The topic's last visible post at the time when this reply form was made."""
        value = dict(form.fields).get(self.last_post_field, "")
        return int(value) or None if value.isdecimal() and len(value) <= 18 else None
