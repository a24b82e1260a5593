"""A page as a browser saves it: plain HTML, Chrome's single file (MHTML), or Safari's web archive."""

import email
import plistlib
import re
from dataclasses import dataclass
from urllib.parse import quote

from forumsync.errors import ForumError, Trouble

_MHTML = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:From|MIME-Version|Snapshot-Content-Location|Content-Type):", re.IGNORECASE
)
# Screenshots, and what a page is printed or exported to.
_OTHER_FILE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|%PDF-|PK\x03\x04|RIFF....WEBP|\0...ftyp", re.DOTALL
)
_SAVED_FROM = re.compile(rb"<!-- saved from url=\(\d{4}\)(\S+) -->")


@dataclass(frozen=True)
class SavedPage:
    html: bytes
    url: str = ""


def saved_file(html: str, url: str) -> bytes:
    """As a browser would save it, with its address."""
    address = quote(url, safe="%/:?&=;+,@!$'()*[]", errors="replace")[:2000]
    origin = f"<!-- saved from url=({len(address):04}){address} -->\n" if address else ""
    return (origin + html).encode(errors="replace")


def unpack(body: bytes) -> SavedPage:
    if _OTHER_FILE.match(body):
        raise ForumError(Trouble.NOT_A_PAGE)
    if body.startswith(b"bplist00"):
        return _web_archive(body)
    if _MHTML.match(body):
        return _single_file(body.removeprefix(b"\xef\xbb\xbf"))
    origin = _SAVED_FROM.search(body[:3000])
    return SavedPage(body, origin[1].decode(errors="replace") if origin else "")


def _single_file(body: bytes) -> SavedPage:
    try:
        parts = list(email.message_from_bytes(body).walk())
    except RecursionError:
        raise ForumError(Trouble.TOO_DEEP) from None
    for part in parts:
        if part.get_content_type() == "text/html" and isinstance(
            html := part.get_payload(decode=True), bytes
        ):
            return SavedPage(html, "".join(str(part.get("Content-Location", "")).split()))
    return SavedPage(body)


def _web_archive(body: bytes) -> SavedPage:
    try:
        page = plistlib.loads(body)["WebMainResource"]
        html, url = page["WebResourceData"], page.get("WebResourceURL")
    except (ValueError, LookupError, TypeError, RecursionError, MemoryError):
        html = url = None
    if not isinstance(html, bytes):
        raise ForumError(Trouble.UNREADABLE_FILE)
    return SavedPage(html, url if isinstance(url, str) else "")
