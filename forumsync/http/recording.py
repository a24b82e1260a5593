"""Listening to the requests that are made within a block, whichever client makes them."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from forumsync.errors import ForumError, UnreadablePage


@dataclass(repr=False)
class Exchange:
    """It holds cookies and players' words, so it is never stored as it is."""

    url: str
    # The names alone. None for a GET.
    sent_fields: tuple[str, ...] | None = None
    # 0 if no answer came.
    status: int = 0
    headers: Mapping[str, str] = field(default_factory=dict)
    body: bytes = b""
    trouble: str = ""


Listener = Callable[[Exchange], None]

_listener: ContextVar[Listener | None] = ContextVar("listener to requests", default=None)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """The listener must raise nothing: the answer to a post would be lost."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def recorded(url: str, sent_fields: tuple[str, ...] | None) -> Iterator[Exchange]:
    """Wraps one request, which fills in the answer as it comes."""
    exchange, listener = Exchange(url, sent_fields), _listener.get()
    try:
        yield exchange
    except ForumError as error:
        exchange.trouble = error.code
        if isinstance(error, UnreadablePage):
            exchange.body = error.source
        raise
    finally:
        if listener:
            listener(exchange)
