"""The `practice` fixture: a running practice forum that logs its requests and fails on demand.

practice.inject(Drop(after=True))                       # the next reply is stored, with no answer
practice.inject(Status(503), method="GET", path="/t")   # the next read of a topic fails
practice.inject(board.expire_sessions)                  # called just before the next reply is handled
practice.inject(practice.old_copy(), "GET", "/t")       # the next read shows the topic as it is now
practice.cache_topics(seconds=60)                       # and so does every read for a minute
"""

import copy
import io
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from http import HTTPStatus

import pytest
from django.utils import timezone
from waitress.channel import ClientDisconnected

from conteur.demo.forum.board import Board
from conteur.demo.forum.server import board_application
from conteur.web_server import serve_wsgi

BOT_PASSWORD = "bot-password"
CAPTCHA_PAGE = (
    '<!DOCTYPE html><html><body><form action="/post" method="post"><div id="funcaptcha"></div></form>'
    "</body></html>"
)


@dataclass(frozen=True)
class Request:
    method: str
    path: str  # With its query.
    user_agent: str
    body: bytes
    at: datetime = field(default_factory=timezone.now)


@dataclass(frozen=True, kw_only=True)
class Fault:
    """With `after`, the board handles the request first, so a post is stored."""

    after: bool = False


@dataclass(frozen=True)
class Drop(Fault):
    """Closes the connection without a byte of answer."""

    def strike(self, start_response, closing):
        raise ClientDisconnected


@dataclass(frozen=True)
class Stall(Fault):
    """Says nothing for `seconds`, or until the forum stops, then closes the connection."""

    seconds: float = 30

    def strike(self, start_response, closing):
        closing.wait(self.seconds)
        raise ClientDisconnected


@dataclass(frozen=True)
class Hold:
    """Keeps the request until `release` is set: a post can land after its sender has given up."""

    arrived: threading.Event = field(default_factory=threading.Event)
    release: threading.Event = field(default_factory=threading.Event)
    handled: threading.Event = field(default_factory=threading.Event)


@dataclass(frozen=True)
class Status(Fault):
    code: int = 503
    retry_after: int | str | None = None

    def strike(self, start_response, closing):
        status = f"{self.code} {HTTPStatus(self.code).phrase}"
        delay = [] if self.retry_after is None else [("Retry-After", str(self.retry_after))]
        start_response(status, [("Content-Type", "text/plain"), *delay])
        return [status.encode()]


@dataclass(frozen=True)
class Captcha(Fault):
    def strike(self, start_response, closing):
        start_response("200 OK", [("Content-Type", "text/html; charset=utf-8")])
        return [CAPTCHA_PAGE.encode()]


@dataclass(frozen=True)
class Notice(Fault):
    """An information page in words that the practice forum does not have."""

    text: str

    def strike(self, start_response, closing):
        start_response("200 OK", [("Content-Type", "text/html; charset=utf-8")])
        page = f'<h1 class="page-title">Informations</h1><div class="panel"><p>{self.text}</p></div>'
        return [f"<!DOCTYPE html><html><body>{page}</body></html>".encode()]


@dataclass(frozen=True)
class FormAgain(Fault):
    """The reply form, under an error box in words that the practice forum does not have."""

    text: str

    def strike(self, start_response, closing):
        start_response("200 OK", [("Content-Type", "text/html; charset=utf-8")])
        page = f'<div id="preview"><p class="center">{self.text}</p></div><form name="post"></form>'
        return [f"<!DOCTYPE html><html><body>{page}</body></html>".encode()]


@dataclass(frozen=True)
class Maintenance(Fault):
    """The host's page, which bears none of the forum's marks."""

    code: int = 200
    text: str = "Maintenance en cours. Merci de patienter."

    def strike(self, start_response, closing):
        start_response(f"{self.code} {HTTPStatus(self.code).phrase}", [("Content-Type", "text/html")])
        return [f'<!DOCTYPE html><html><body><p class="error">{self.text}</p></body></html>'.encode()]


@dataclass(frozen=True)
class OldCopy:
    """Answers as the board did when the copy was taken."""

    board: Board


class Practice:
    """A board with a `gm` (staff), a `player`, a `bot` and a `topic` that the GM has opened."""

    def __init__(self, board):
        self.board = board
        self.gm = board.add_member("Maître du jeu", "gm-password", staff=True)
        self.bot = board.add_member("Conteur", BOT_PASSWORD)
        self.player = board.add_member("Aldric", "player-password")
        self.topic = board.add_topic("Le Vieux Pont", self.gm, "La brume monte de la rivière.")
        self.url = ""
        self.requests = []
        # Its robots.txt: a text, a `Status`, or None. It is counted apart from `requests`.
        self.robots, self.robots_reads = None, 0
        self.pending_faults = []
        self.closing = threading.Event()
        self._cache, self._cached_until = None, None
        self._lock = threading.Lock()
        self._application = self.serving(board)

    @property
    def topic_url(self):
        return self.address_of(self.topic)

    # `tests.imitations` overrides these three, to serve the same board as other software does.
    def serving(self, board):
        return board_application(board)

    def address_of(self, topic):
        return self.url + topic.path

    def route_of(self, request):
        """The method and the path that `inject` goes by."""
        return request.method, request.path

    def inject(self, fault, method="POST", path="/post", times=1):
        """Strikes the next `times` requests with this method whose path starts with `path`."""
        with self._lock:
            self.pending_faults += [(method, path, fault)] * times

    def old_copy(self):
        with self.board.lock:
            old = copy.copy(self.board)
            old.topics = {number: replace(topic) for number, topic in self.board.topics.items()}
            for topic in old.topics.values():
                topic.posts = [replace(post, topic=topic) for post in topic.posts]
        return OldCopy(old)

    def cache_topics(self, seconds, old_copy=None):
        """Forms stay fresh, as they do behind a real cache."""
        old_copy = old_copy or self.old_copy()
        with self._lock:
            self._cache, self._cached_until = old_copy, timezone.now() + timedelta(seconds=seconds)

    def __call__(self, environ, start_response):
        if environ["PATH_INFO"] == "/robots.txt":
            return self._serve_robots(start_response)
        fault = self._receive(environ)
        if isinstance(fault, OldCopy):
            return self.serving(fault.board)(environ, start_response)
        if callable(fault):
            fault()
        if fault is None or callable(fault):
            return self._application(environ, start_response)
        if isinstance(fault, Hold):
            return self._hold(fault, environ, start_response)
        if fault.after:
            self._application(environ, lambda status, headers: None)
        return fault.strike(start_response, self.closing)

    def _serve_robots(self, start_response):
        self.robots_reads += 1
        if not isinstance(self.robots, str):
            return (self.robots or Status(404)).strike(start_response, self.closing)
        start_response("200 OK", [("Content-Type", "text/plain")])
        return [self.robots.encode()]

    def _hold(self, hold, environ, start_response):
        hold.arrived.set()
        while not hold.release.wait(0.05):
            if self.closing.is_set():
                raise ClientDisconnected
        answer = self._application(environ, start_response)
        hold.handled.set()
        return answer

    def _receive(self, environ):
        body = environ["wsgi.input"].read()
        environ["wsgi.input"] = io.BytesIO(body)
        agent = environ.get("HTTP_USER_AGENT", "")
        request = Request(environ["REQUEST_METHOD"], environ["REQUEST_URI"], agent, body)
        asked_with, asked_for = self.route_of(request)
        with self._lock:
            self.requests.append(request)
            for position, (method, path, fault) in enumerate(self.pending_faults):
                if asked_with == method and asked_for.startswith(path):
                    del self.pending_faults[position]
                    return fault
            if self._cache and asked_for.startswith("/t") and request.at < self._cached_until:
                return self._cache
        return None


@contextmanager
def running_practice(software=Practice, **settings):
    """For a test that needs a second forum. The settings are `Board`'s."""
    forum = software(Board(**settings))
    with serve_wsgi(forum) as forum.url:
        try:
            yield forum
        finally:
            forum.closing.set()


@pytest.fixture
def practice():
    with running_practice() as forum:
        yield forum
