"""Asking a forum for pages, politely and within limits."""

import json
import ssl
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

import requests
from requests.cookies import RequestsCookieJar
from urllib3.exceptions import HTTPError

from forumsync.client import MAX_PAGE_BYTES
from forumsync.errors import ForumError, Trouble, UnreadablePage
from forumsync.html.forms import Form
from forumsync.html.page import Page
from forumsync.html.tree import without_blank_lines
from forumsync.http.addresses import belongs_to, host_and_port, origin, redirect_target
from forumsync.http.cookies import misdirection
from forumsync.http.recording import Exchange, recorded
from forumsync.http.transport import Transport
from forumsync.http.validators import NotModified, Validators

# With no version: phpBB drops a session whose User-Agent changes.
USER_AGENT = "Conteur (role-playing referee bot)"
DEADLINE = 30.0
MAX_REDIRECTS = 5
LONGEST_RETRY_AFTER = 86400
# A hundred posts of 65,000 line breaks.
MAX_BYTES_RECEIVED = 50_000_000

# Wraps each request to a host and port, to space it from the others.
Turn = Callable[[str], AbstractContextManager[object]]


@dataclass(frozen=True, repr=False)
class _Body:
    method: str
    content_type: str
    data: bytes
    # Of its fields.
    names: tuple[str, ...]


class Client:
    """Cookies, `headers`, forms and JSON go to `home` alone."""

    def __init__(
        self,
        home: str,
        *,
        allow_private: bool,
        turn: Turn = nullcontext,
        validators: Validators | None = None,
    ) -> None:
        self.cookies = RequestsCookieJar()
        self.headers: dict[str, str] = {}
        self._home = home
        self._allow_private = allow_private
        self._turn = turn
        self._validators = validators or Validators()

    def get(self, url: str) -> Page:
        for _ in range(MAX_REDIRECTS + 1):
            page = self._request(url)
            if not page.location:
                return page
            url = page.location
        raise ForumError(Trouble.REDIRECT_LOOP)

    def submit(self, form: Form) -> Page:
        """A redirect is returned, not followed: it is the forum's answer."""
        names = tuple(name for name, _ in form.fields)
        return self._request(
            form.action, _Body("POST", "application/x-www-form-urlencoded", form.encode(), names)
        )

    def send_json(self, method: str, url: str, data: Mapping[str, object]) -> Page:
        """Here too, a redirect is returned."""
        return self._request(url, _Body(method, "application/json", json.dumps(data).encode(), tuple(data)))

    def _request(self, url: str, body: _Body | None = None) -> Page:
        if body and not belongs_to(url, self._home):
            raise ForumError(Trouble.FOREIGN_ADDRESS, origin(url))
        host = host_and_port(url)
        with (
            self._turn(host),
            recorded(url, body.names if body else None) as record,
            closing(Transport(DEADLINE, self._allow_private)) as transport,
        ):
            try:
                page = self._exchange(transport, url, body, record)
            except (OSError, HTTPError, ValueError) as error:
                if fault := _certificate_fault(error):
                    raise ForumError(Trouble.CERTIFICATE, f"{host}, {fault}") from None
                # The library's message holds the address, and so perhaps a session id.
                late = transport.expired.is_set() or isinstance(error, requests.Timeout)
                raise ForumError(Trouble.TIMEOUT if late else Trouble.UNREACHABLE, host) from None
            if transport.expired.is_set():
                raise ForumError(Trouble.TIMEOUT, host)
            record.body = page.body
            return page

    def _exchange(self, transport: Transport, url: str, body: _Body | None, record: Exchange) -> Page:
        at_home = belongs_to(url, self._home)
        jar = self.cookies if at_home else RequestsCookieJar()
        headers = {"User-Agent": USER_AGENT, "Accept": "text/html,*/*", "Accept-Encoding": "gzip"}
        # As a browser's reload does. Not every cache obeys.
        headers["Cache-Control"] = "no-cache"
        headers |= self.headers if at_home else {}
        if body:
            headers["Content-Type"] = body.content_type
        headers |= (conditions := {} if body else self._validators.headers_for(url))
        method, data = (body.method, body.data) if body else ("GET", None)
        request = requests.Request(method, url, headers, data=data, cookies=jar).prepare()
        with transport.exchange(request) as response:
            requests.cookies.extract_cookies_to_jar(jar, request, response.raw)  # type: ignore[no-untyped-call]
            record.status, record.headers = response.status_code, response.headers
            _check_status(response)
            if conditions and response.status_code == 304:
                raise NotModified
            self._validators.note(url, {} if body else response.headers)
            set_cookies = response.raw.headers.getlist("Set-Cookie")
            return Page(
                body=_read_body(response),
                url=url,
                status=response.status_code,
                content_type=response.headers.get("Content-Type", ""),
                location=redirect_target(url, response.headers["Location"]) if response.is_redirect else "",
                sets_cookies=bool(set_cookies),
                cookie_fault=misdirection(set_cookies, request.url or url, self._home),
            )


def _certificate_fault(error: BaseException | None) -> str:
    """In OpenSSL's words, which the libraries wrap in errors of their own."""
    while error:
        if isinstance(error, ssl.SSLCertVerificationError):
            return error.verify_message
        error = error.__cause__ or error.__context__
    return ""


def _check_status(response: requests.Response) -> None:
    status = response.status_code
    # Cloudflare's mark, and that of Amazon's firewall. Either may come with any status.
    marks = (response.headers.get(name, "").lower() for name in ("cf-mitigated", "x-amzn-waf-action"))
    if {"challenge", "captcha"}.intersection(marks):
        raise ForumError(Trouble.CHALLENGE)
    if status in (408, 429) or status >= 500:
        code = Trouble.RATE_LIMITED if status == 429 else Trouble.SERVER_ERROR
        raise ForumError(code, f"HTTP {status}", _seconds(response.headers.get("Retry-After", "")))


def _seconds(retry_after: str) -> float:
    try:
        if retry_after.strip().isdecimal():
            return min(int(retry_after), LONGEST_RETRY_AFTER)
        moment = parsedate_to_datetime(retry_after)
    except (ValueError, OverflowError):
        return 0
    wait = moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)
    return max(0, min(wait.total_seconds(), LONGEST_RETRY_AFTER))


def _read_body(response: requests.Response) -> bytes:
    """Runs of line breaks are dropped as they come, so that they count against a far higher limit."""
    body, received = bytearray(), 0
    for chunk in response.iter_content(65536):
        body += without_blank_lines(chunk)
        received += len(chunk)
        if len(body) > MAX_PAGE_BYTES or received > MAX_BYTES_RECEIVED:
            raise UnreadablePage(Trouble.TOO_LARGE, source=bytes(body))
    return bytes(body)
