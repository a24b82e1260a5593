"""The bot as a forum's visitor: it keeps its cookies, and gives a sub-forum its password."""

import json
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from django.conf import settings
from django.views.decorators.debug import sensitive_variables
from requests.cookies import RequestsCookieJar, create_cookie

from forumsync import section_passwords, vault
from forumsync.errors import ForumError, Trouble, UnreadablePage
from forumsync.html.forms import Form, fill
from forumsync.html.index import attribute
from forumsync.html.page import Page
from forumsync.http.addresses import belongs_to, origin
from forumsync.http.client import Client

if TYPE_CHECKING:
    from forumsync.engines.scraping.reader import HtmlReader
    from forumsync.models import Forum
    from forumsync.sessions import ForumSession

_KEPT = ("name", "value", "domain", "path", "secure", "expires")


class Guest:
    def __init__(self, session: "ForumSession", engine: "HtmlReader") -> None:
        self.forum, self.engine = session.forum, engine
        self._session = session
        allow_private = settings.CONTEUR_ALLOW_PRIVATE_FORUMS
        self._http = Client(
            self.forum.base_url, allow_private=allow_private, turn=session.turn, validators=session.validators
        )
        self._http.cookies = load_cookies(self.forum)

    def get(self, url: str) -> Page:
        return self._past_gate(url, self._fetch(url))

    def submit(self, form: Form) -> Page:
        return self._http.submit(form)

    def require_home(self, url: str) -> None:
        if not belongs_to(url, self.forum.base_url):
            raise ForumError(Trouble.FOREIGN_ADDRESS, origin(url))

    def _fetch(self, url: str) -> Page:
        self._session.heed_robots()
        page = self._http.get(url)
        if barrier := self.engine.barrier(page):
            raise barrier
        return page

    @sensitive_variables()
    def _past_gate(self, url: str, page: Page) -> Page:
        """A sub-forum asks for its password once in each session, even a guest's."""
        gate = self.engine.section_gate(page)
        if gate is None:
            return page
        section, form = gate
        known = section_passwords.of(self.forum).get(section, "")
        password = self._session.password_to_try or known
        if not password:
            raise ForumError(Trouble.SECTION_PASSWORD)
        # The page takes its own form, whose action is wrong where addresses are rewritten.
        box = attribute(form.find("input", type="password"), "name") or "password"
        filled = replace(fill(page, form, "login", **{box: password}), action=page.url)
        # The answer is the page itself, which may be past a limit.
        with suppress(UnreadablePage):
            if self.engine.section_gate(self.submit(filled)):
                # Forgotten, or it would be sent at every poll.
                section_passwords.replace(self.forum, section, password, "")
                raise ForumError(Trouble.SECTION_PASSWORD)
        save_cookies(self.forum, self._http.cookies)
        opened = self._fetch(url)
        if self.engine.section_gate(opened):
            fault = page.cookie_fault
            raise ForumError(Trouble.COOKIES if fault else Trouble.STALE_FORM, fault)
        if password != known:
            section_passwords.replace(self.forum, section, known, password)
        return opened


def load_cookies(forum: "Forum") -> RequestsCookieJar:
    """None are kept for another address or account than the one that received them."""
    jar = RequestsCookieJar()
    stored = json.loads(vault.unseal(forum.sealed_cookies) or "{}")
    if stored.get("owner") == _owner(forum):
        for cookie in stored["cookies"]:
            jar.set_cookie(create_cookie(**cookie))  # type: ignore[no-untyped-call]
    return jar


def save_cookies(forum: "Forum", jar: RequestsCookieJar) -> None:
    cookies = [{name: getattr(cookie, name) for name in _KEPT} for cookie in jar]
    stored = json.dumps({"format": 1, "owner": _owner(forum), "cookies": cookies})
    if stored != vault.unseal(forum.sealed_cookies):
        forum.store(sealed_cookies=vault.seal(stored))


def _owner(forum: "Forum") -> list[str]:
    return [forum.base_url, forum.bot_username]
