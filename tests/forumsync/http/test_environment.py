"""Proxies and certificates. Every server is on loopback, and no name reaches a real resolver."""

import os
import select
import socket
import ssl
import threading
from contextlib import ExitStack, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from forumsync.errors import ForumError
from forumsync.http import transport
from forumsync.http.client import Client
from forumsync.http.environment import AUTHORITY_VARIABLES

# Kept for documentation, and never dialled: the guard is told that it is public.
PUBLIC = "192.0.2.7"
NAMES = {"forum.invalid": PUBLIC, "intranet.invalid": "127.0.0.1", "127.0.0.1": "127.0.0.1"}


class Handler(BaseHTTPRequestHandler):
    """A forum, or a proxy whose tunnels all lead to `server.onward`."""

    def do_GET(self):
        self.server.asked.append(self)
        self.send_response(self.server.status)
        self.send_header("Location", self.server.location)
        self.send_header("Content-Length", "5")
        self.end_headers()
        self.wfile.write(b"forum")

    def do_CONNECT(self):
        self.server.asked.append(self)
        self.send_response(self.server.status)
        self.end_headers()
        if self.server.status != 200:
            return
        with socket.create_connection(self.server.onward) as onward, suppress(OSError):
            ends = {self.connection: onward, onward: self.connection}
            while data := (end := select.select(list(ends), [], [])[0][0]).recv(65536):
                ends[end].sendall(data)

    def log_message(self, *words):
        pass


@pytest.fixture(autouse=True)
def _own_network(monkeypatch):
    def look_up(host, port, *more, **options):
        if host not in NAMES:
            raise socket.gaierror
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (NAMES[host], port))]

    def connect(address, *more, real=socket.create_connection):
        assert address[0] == "127.0.0.1"
        return real(address, *more)

    for name in AUTHORITY_VARIABLES:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    monkeypatch.setattr(socket, "create_connection", connect)
    monkeypatch.setattr(transport, "is_public", lambda ip, real=transport.is_public: ip == PUBLIC or real(ip))


@pytest.fixture
def start():
    def serve(certificate=None, status=200, location="", onward=None):
        server = servers.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        vars(server).update(asked=[], status=status, location=location, onward=onward)
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.005], daemon=True).start()
        servers.callback(server.shutdown)
        return server

    with ExitStack() as servers:
        yield serve


@pytest.fixture
def proxy(start, monkeypatch):
    server = start()
    for name in ("http_proxy", "HTTPS_PROXY"):
        monkeypatch.setenv(name, f"http://ho:s%40same@127.0.0.1:{server.server_port}")
    return server


def get(url, allow_private=False):
    return Client(url, allow_private=allow_private).get(url).body


def failure(url, allow_private=False):
    with pytest.raises(ForumError) as error:
        get(url, allow_private)
    return error.value


def lines(server):
    return [f"{request.command} {request.path}" for request in server.asked]


@pytest.mark.parametrize("variable", ["REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "SSL_CERT_FILE"])
def test_a_certificate_is_untrusted_until_a_variable_names_it(start, certify, monkeypatch, variable):
    forum = start(certificate := certify("intranet.invalid"))
    url = f"https://intranet.invalid:{forum.server_port}/"
    error = failure(url, allow_private=True)
    assert (error.code, "signed certificate" in error.detail, forum.asked) == ("certificate", True, [])
    monkeypatch.setenv(variable, certificate)
    assert get(url, allow_private=True) == b"forum"


@pytest.mark.parametrize(
    ("host", "days_left", "fault"), [("forum.invalid", -1, "expired"), ("other.invalid", 1, "mismatch")]
)
def test_a_certificate_is_checked_in_a_tunnel(start, proxy, certify, monkeypatch, host, days_left, fault):
    monkeypatch.setenv("SSL_CERT_FILE", certify(host, days_left))
    proxy.onward = start(os.environ["SSL_CERT_FILE"]).server_address
    error = failure("https://forum.invalid/")
    assert (error.code, fault in error.detail) == ("certificate", True)


@pytest.mark.parametrize(("scheme", "port"), [("http", 80), ("https", 443)])
def test_the_proxy_is_given_the_address_that_was_checked(start, proxy, certify, monkeypatch, scheme, port):
    monkeypatch.setenv("SSL_CERT_FILE", certificate := certify("forum.invalid"))
    forum = start(certificate if scheme == "https" else None)
    proxy.onward = forum.server_address
    assert get(f"{scheme}://forum.invalid/t1") == b"forum"
    assert (lines(proxy), lines(forum)) == ([f"CONNECT {PUBLIC}:{port}"], ["GET /t1"])
    assert proxy.asked[0].headers["Proxy-Authorization"] == "Basic aG86c0BzYW1l"
    headers = forum.asked[0].headers
    assert (headers["Host"], headers["Proxy-Authorization"]) == ("forum.invalid", None)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("http://intranet.invalid/", "private_address"),
        ("https://intranet.invalid/", "private_address"),
        ("http://unknown.invalid/", "unchecked_address"),
    ],
)
def test_the_guard_holds_behind_a_proxy_and_after_a_redirect(start, proxy, url, cause):
    proxy.onward = start(status=302, location=url).server_address
    assert (failure(url).code, lines(proxy)) == (cause, [])
    assert (failure("http://forum.invalid/").code, lines(proxy)) == (cause, [f"CONNECT {PUBLIC}:80"])


def test_with_no_guard_the_proxy_is_given_names(start, proxy, certify, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", certificate := certify("unknown.invalid"))
    proxy.onward = start(certificate).server_address
    assert get("http://unknown.invalid/t1", True) == get("https://unknown.invalid/t1", True) == b"forum"
    assert lines(proxy) == ["GET http://unknown.invalid/t1", "CONNECT unknown.invalid:443"]


@pytest.mark.parametrize("host", ["intranet.invalid", "127.0.0.1"])
def test_no_proxy_and_loopback_go_direct_and_stay_guarded(start, proxy, monkeypatch, host):
    monkeypatch.setenv("NO_PROXY", "other.invalid,intranet.invalid")
    url = f"http://{host}:{start().server_port}/"
    assert (get(url, allow_private=True), failure(url).code, proxy.asked) == (b"forum", "private_address", [])


@pytest.mark.parametrize(
    ("status", "allow_private", "cause"),
    [(407, True, "proxy"), (407, False, "proxy"), (403, False, "proxy"), (502, False, "unreachable")],
)
def test_a_proxy_s_refusal_is_not_the_forum_s(proxy, status, allow_private, cause):
    proxy.status = status
    error = failure("http://forum.invalid/", allow_private)
    assert (error.code, str(status) in error.detail, "same" in str(error)) == (cause, True, False)


@pytest.mark.parametrize(
    ("variable", "value", "cause", "detail"),
    [
        ("HTTPS_PROXY", "unknown.invalid:3128", "proxy", ""),
        ("HTTPS_PROXY", "http://ho:secret@proxy.invalid:port", "bad_variable", "HTTPS_PROXY"),
        ("ALL_PROXY", "socks5://proxy.invalid", "bad_variable", "ALL_PROXY"),
        ("REQUESTS_CA_BUNDLE", "missing.pem", "bad_variable", "REQUESTS_CA_BUNDLE"),
    ],
)
def test_a_variable_that_cannot_be_used_is_never_ignored(monkeypatch, variable, value, cause, detail):
    monkeypatch.setenv(variable, value)
    error = failure("https://forum.invalid/")
    assert (error.code, error.detail) == (cause, detail)
