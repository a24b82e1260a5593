"""Requests to Discourse's API, with the bot's key."""

import secrets
from contextlib import suppress
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from forumsync.client import TopicAddress
from forumsync.engines.discourse.answers import Outcome, Topic
from forumsync.engines.scraping.notices import says_closed
from forumsync.engines.scraping.reader import trouble_for_status
from forumsync.errors import ForumError, Trouble
from forumsync.html.page import Page
from forumsync.html.text import sentences_in
from forumsync.http.client import Client

Answer = TypeVar("Answer", bound=BaseModel)


class Api:
    def __init__(self, http: Client, base_url: str) -> None:
        self.http, self._base_url = http, base_url.rstrip("/") + "/"
        http.headers["Accept"] = "application/json"

    def use_key(self, username: str, key: str) -> None:
        key = key.strip()
        if not (key.isascii() and key.isprintable() and username.isprintable()):
            raise ForumError(Trouble.KEY_REFUSED)
        # A header is sent as Latin-1, and Discourse reads it as UTF-8.
        self.http.headers |= {"Api-Key": key, "Api-Username": username.strip().encode().decode("latin-1")}

    def get(self, path: str, shape: type[Answer], *, fresh: bool = False) -> Answer:
        """A `fresh` answer is asked for at an address that no cache knows."""
        page = self.http.get(self._base_url + path + (f"?_={secrets.token_hex(4)}" if fresh else ""))
        if page.status == 200:
            with suppress(ValidationError):
                return shape.model_validate_json(page.body)
        raise why_not(page)

    def topic(self, topic: TopicAddress, offset: int) -> Topic:
        return self.get(f"t/{topic.id}.json" + (f"?page={offset + 1}" if offset else ""), Topic)

    def send(self, method: str, path: str, **fields: object) -> Page:
        return self.http.send_json(method, self._base_url + path, fields)


def outcome_of(page: Page) -> Outcome | None:
    """None for what is not Discourse's own answer."""
    with suppress(ValidationError):
        return Outcome.model_validate_json(page.body)
    return None


def why_not(page: Page) -> ForumError:
    if outcome := outcome_of(page):
        return ForumError(trouble_for_status(page.status, Trouble.NOTICE), " ".join(outcome.errors))
    if page.body.startswith(b"{"):
        return ForumError(Trouble.CUT_SHORT)
    if says_closed(words := sentences_in(page.root)[:2000]):
        return ForumError(Trouble.BOARD_CLOSED, words)
    if page.url.partition("?")[0].endswith("/login"):
        return ForumError(Trouble.LOGIN_REQUIRED)
    # Only Discourse can refuse a key: its host's error page cannot.
    return ForumError(
        Trouble.MISSING_TOPIC if page.status in (404, 410) else Trouble.NOTICE, f"HTTP {page.status}"
    )
