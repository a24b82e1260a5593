"""Conditional requests: a forum that honours them answers "not modified", with no page."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field

LONGEST_HEADER = 200


class NotModified(Exception):
    """The page is as it was when its validator was taken."""


@dataclass
class Validators:
    """Each is a page's address, as a digest since it may hold a session's id, and the headers that ask."""

    # For the next request for that page, and no later one.
    to_send: dict[str, str] = field(default_factory=dict)
    # Of the latest page. Empty if it gave none.
    received: dict[str, str] = field(default_factory=dict)

    def headers_for(self, url: str) -> dict[str, str]:
        if not self.to_send or self.to_send.get("page") != _digest(url):
            return {}
        headers, self.to_send = self.to_send, {}
        return {name: value for name, value in headers.items() if name != "page"}

    def note(self, url: str, headers: Mapping[str, str]) -> None:
        name, value = "If-None-Match", headers.get("ETag", "")
        # A page that is dated this very second may change again within it. Many forums date every page so.
        if not value and headers.get("Date") not in (None, headers.get("Last-Modified")):
            name, value = "If-Modified-Since", headers.get("Last-Modified", "")
        is_sound = 0 < len(value) <= LONGEST_HEADER and value.isascii() and value.isprintable()
        self.received = {"page": _digest(url), name: value} if is_sound else {}


def _digest(url: str) -> str:
    return hashlib.sha256(url.encode(errors="replace")).hexdigest()[:16]
