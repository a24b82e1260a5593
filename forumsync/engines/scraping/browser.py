"""The bot as a forum's member: it logs in whenever the forum has forgotten it."""

import time
from typing import TYPE_CHECKING

from django.views.decorators.debug import sensitive_variables

from forumsync.client import TopicAddress
from forumsync.engines.scraping.guest import Guest, load_cookies, save_cookies
from forumsync.engines.scraping.notices import speaks_of_a_password
from forumsync.errors import ForumError, Trouble
from forumsync.html.forms import Form
from forumsync.html.page import Page

if TYPE_CHECKING:
    from forumsync.engines.scraping.engine import HtmlEngine


class Browser(Guest):
    engine: "HtmlEngine"
    _cookie_fault = ""

    def get(self, url: str) -> Page:
        page = self._fetch(url)
        if self.forum.has_account:
            page = self._as_member(url, page)
            self._remember(page)
        return self._past_gate(url, page)

    def submit(self, form: Form) -> Page:
        time.sleep(self.engine.delay_before(form))
        return super().submit(form)

    def log_in_afresh(self) -> None:
        """Tries the password, whatever session is open, and even on a paused forum."""
        self._http.cookies.clear()
        with self._session.only_login():
            self._log_in()
        self._remember(self._get_logged_in(self.forum.base_url))

    def _remember(self, page: Page) -> None:
        if not self.engine.logged_in(page):
            return
        member_id = self.engine.member_id(page, {c.name: c.value or "" for c in self._http.cookies})
        if member_id and member_id != self.forum.bot_user_id:
            self.forum.store(bot_user_id=member_id)
        save_cookies(self.forum, self._http.cookies)

    def _as_member(self, url: str, page: Page) -> Page:
        """A session expires silently: the forum just serves what a guest would see."""
        self.require_home(page.url)
        # A page that is not the forum's own, such as its host's error, says nothing of the session.
        if self.engine.logged_in(page) or not self.engine.recognises(page):
            return page
        with self._session.only_login():
            if self._adopt_newer_session() and self.engine.logged_in(page := self._fetch(url)):
                return page
            self._log_in()
        return self._get_logged_in(url)

    def _get_logged_in(self, url: str) -> Page:
        page = self._fetch(url)
        if self.engine.recognises(page) and not self.engine.logged_in(page):
            raise self.engine.closure(page) or self._cookies_or(ForumError(Trouble.LOGIN_REQUIRED))
        return page

    def _cookies_or(self, error: ForumError) -> ForumError:
        """A faulty cookie may be an advertiser's, so it is blamed only once the session is lost."""
        return ForumError(Trouble.COOKIES, self._cookie_fault) if self._cookie_fault else error

    def _adopt_newer_session(self) -> bool:
        known = self.forum.sealed_cookies
        self.forum.refresh_from_db(fields=["paused", "bot_username", "sealed_password", "sealed_cookies"])
        if self.forum.paused:
            raise ForumError(Trouble.PAUSED)
        if self.forum.sealed_cookies == known:
            return False
        self._http.cookies = load_cookies(self.forum)
        return True

    @sensitive_variables()
    def _log_in(self) -> None:
        if not self.forum.has_account:
            raise ForumError(Trouble.NO_ACCOUNT)
        password = self.forum.bot_password
        if not password:
            raise ForumError(Trouble.PASSWORD_LOST)
        page = self._fetch(self.engine.login_address(TopicAddress("", 0).on(self.forum.base_url)))
        if not self.engine.logged_in(page):
            if not self.engine.recognises(page) and (closure := self.engine.closure(page)):
                raise closure
            form = self.engine.login_form(page, self.forum.bot_username, password)
            self._check_login(self.submit(form))
        save_cookies(self.forum, self._http.cookies)

    def _check_login(self, answer: Page) -> None:
        """Only the forum can refuse a password: its host's error page cannot."""
        if barrier := self.engine.barrier(answer):
            raise barrier
        self._cookie_fault = answer.cookie_fault
        try:
            self.engine.check_login(answer)
        except ForumError as error:
            if error.code is Trouble.STALE_FORM:
                raise self._cookies_or(error) from None
            own = answer.location or self.engine.recognises(answer) or speaks_of_a_password(error.detail)
            if error.code is Trouble.PASSWORD_REFUSED and not own:
                raise ForumError(Trouble.NOTICE, error.detail) from None
            raise
