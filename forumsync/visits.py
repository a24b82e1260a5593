"""The bot on one topic: it asks for pages, and logs in whenever the forum has forgotten it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings

from forumsync.cookies import load_cookies, save_cookies
from forumsync.engines import ENGINES, recognise_address
from forumsync.engines.base import TopicAddress, TopicPage
from forumsync.errors import ForumError, Trouble
from forumsync.http.addresses import belongs_to, origin
from forumsync.http.client import Client
from forumsync.leases import Lease, lease
from forumsync.messages import Message
from forumsync.models import Forum, Thread
from forumsync.models.troubled import NO_TROUBLE
from forumsync.pacing import take_turn
from forumsync.pages.forms import Form
from forumsync.pages.page import Page

LOGIN_PATIENCE = 15.0
_LOGIN_CHECKS = 75


class Visit:
    def __init__(self, thread: Thread, held: Lease) -> None:
        self.forum = thread.forum
        self.engine = ENGINES[self.forum.engine]
        self.topic = TopicAddress("", thread.topic_id).on(self.forum.base_url)
        self._follow(thread.url)
        self._held = held
        self._client = Client(
            self.forum.base_url, allow_private=settings.CONTEUR_ALLOW_PRIVATE_FORUMS, turn=self._turn
        )
        self._client.cookies = load_cookies(self.forum)

    def read_page(self, offset: int) -> TopicPage:
        page = self._get(self.engine.reading_address(self.topic, offset))
        topic = self.engine.read_topic(page)
        if page.cut_short:
            raise ForumError(Trouble.CUT_SHORT)
        if not self._follow(page.url):
            raise ForumError(Trouble.MISSING_TOPIC)
        if self.forum.trouble:
            Forum.objects.filter(pk=self.forum.pk, paused=False).update(**NO_TROUBLE)
        return topic

    def reply_form(self, message: Message) -> Form:
        if not self.forum.has_account:
            raise ForumError(Trouble.NO_ACCOUNT)
        form = self.engine.reply_form(self._get(self.engine.reply_address(self.topic)), message)
        self._require_home(form.action)
        return form

    def submit(self, form: Form) -> Page:
        time.sleep(self.engine.form_delay)
        return self._client.submit(form)

    def pause_if_needed(self, error: ForumError) -> None:
        if error.pauses_forum and not self.forum.paused:
            self.forum.store_trouble(error, paused=True)

    @contextmanager
    def _turn(self, host: str) -> Iterator[None]:
        with take_turn(host, self.forum.request_gap):
            # After the wait: a worker that was replaced meanwhile must not send.
            self._held.renew()
            yield

    def _follow(self, url: str) -> bool:
        """Learns the topic's slug, which spares a redirect. False if the address is another topic's."""
        with suppress(ForumError):
            _, found = recognise_address(url)
            if found.id != self.topic.id:
                return False
            self.topic = found.on(self.forum.base_url)
        return True

    def _get(self, url: str) -> Page:
        page = self._client.get(url)
        if self.forum.has_account:
            page = self._as_member(url, page)
            member_id = self.engine.member_id(page, {c.name: c.value or "" for c in self._client.cookies})
            if member_id and member_id != self.forum.bot_user_id:
                self.forum.store(bot_user_id=member_id)
        save_cookies(self.forum, self._client.cookies)
        return page

    def _as_member(self, url: str, page: Page) -> Page:
        """A session expires silently: the forum just serves what a guest would see."""
        self._require_home(page.url)
        # A page that is not the forum's own, such as its host's error, says nothing of the session.
        if self.engine.logged_in(page) or not self.engine.recognises(page):
            return page
        with self._only_login():
            if self._adopt_newer_session() and self.engine.logged_in(page := self._client.get(url)):
                return page
            self._log_in()
        page = self._client.get(url)
        if not self.engine.logged_in(page):
            raise ForumError(Trouble.LOGIN_REQUIRED)
        return page

    @contextmanager
    def _only_login(self) -> Iterator[None]:
        """One login at a time, so that a wrong password is tried once and not once per worker."""
        for _ in range(_LOGIN_CHECKS):
            with lease(Forum, self.forum.pk, "logging_in_until") as held:
                if held:
                    try:
                        yield
                    except ForumError as error:
                        self.pause_if_needed(error)
                        raise
                    return
            time.sleep(LOGIN_PATIENCE / _LOGIN_CHECKS)
        raise ForumError(Trouble.LOGIN_UNDER_WAY)

    def _adopt_newer_session(self) -> bool:
        known = self.forum.sealed_cookies
        self.forum.refresh_from_db(fields=["paused", "sealed_cookies"])
        if self.forum.paused:
            raise ForumError(Trouble.PAUSED)
        if self.forum.sealed_cookies == known:
            return False
        self._client.cookies = load_cookies(self.forum)
        return True

    def _log_in(self) -> None:
        password = self.forum.bot_password
        if not password:
            raise ForumError(Trouble.PASSWORD_LOST)
        page = self._client.get(self.engine.login_address(self.topic))
        if not self.engine.logged_in(page):
            self.engine.check_login(
                self.submit(self.engine.login_form(page, self.forum.bot_username, password))
            )
        save_cookies(self.forum, self._client.cookies)

    def _require_home(self, url: str) -> None:
        if not belongs_to(url, self.forum.base_url):
            raise ForumError(Trouble.FOREIGN_ADDRESS, origin(url))
