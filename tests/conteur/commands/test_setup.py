"""`conteur setup`, and the site that its files make: behind Caddy, with a mail server, all on loopback."""

import email
import email.policy
import os
import re
import socket
import sqlite3
import ssl
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest
import requests
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from requests.adapters import HTTPAdapter

from tests.processes import conteur, environment, running
from tests.waiting import eventually

pytestmark = pytest.mark.processes

MAIL_ACCOUNT = ("site@jeu.example", "a$b #c:d/e@f'g\"%41\\")
PASSWORD = "une longue phrase secrète"
VISITOR = "127.0.0.9"
# Keeps Caddy on loopback, and its own authority out of the machine's trust.
CONTAINED = """{{
    admin off
    skip_install_trust
    default_bind 127.0.0.1
    http_port {http_port}
    storage file_system {folder}/caddy
}}
import {folder}/Caddyfile
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def set_up(folder, answers, *flags, **options):
    stdin = "".join(f"{answer}\n" for answer in answers)
    return conteur(folder / "home", "setup", "--into", folder, *flags, stdin=stdin, **options)


def settings_in(folder):
    return dict(line.split("=", 1) for line in (folder / "conteur.env").read_text().splitlines())


class MailServer:
    """It takes nothing without STARTTLS and a login."""

    def __init__(self, certificate):
        self.received, self.certificate = [], certificate
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate)
        demands = {"require_starttls": True, "auth_required": True, "authenticator": self.authenticate}
        self.controller = Controller(self, "127.0.0.1", free_port(), tls_context=context, **demands)
        self.address = f"localhost:{self.controller.port}"

    def authenticate(self, server, session, envelope, mechanism, given):
        return AuthResult(
            success=(given.login.decode(), given.password.decode()) == MAIL_ACCOUNT, handled=False
        )

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.received.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


@pytest.fixture
def mail(certify):
    server = MailServer(certify("localhost"))
    server.controller.start()
    yield server
    server.controller.stop()


@contextmanager
def caddy(folder, http_port):
    """Yields the certificate of its authority."""
    (folder / "contained").write_text(CONTAINED.format(folder=folder, http_port=http_port))
    command = ["caddy", "run", "--adapter", "caddyfile", "--config", folder / "contained"]
    with subprocess.Popen(command, env={"PATH": os.environ["PATH"], "HOME": str(folder)}) as process:
        try:
            yield str(folder / "caddy/pki/authorities/local/root.crt")
        finally:
            process.kill()


class FromElsewhere(HTTPAdapter):
    def init_poolmanager(self, *arguments, **options):
        super().init_poolmanager(*arguments, **options, source_address=(VISITOR, 0))


class Browser(requests.Session):
    def __init__(self, site, authority):
        super().__init__()
        self.site, self.verify, self.trust_env = site, authority, False
        self.headers["Accept-Language"] = "en"
        self.mount("https://", FromElsewhere())

    def reaches(self, url):
        with suppress(OSError):
            return self.get(url).ok
        return False

    def fill(self, url, headers=(), **fields):
        address = self.get(url).url
        fields["csrfmiddlewaretoken"] = self.cookies["csrftoken"]
        return self.post(address, fields, headers={"Origin": self.site, **dict(headers)})


def test_its_files_make_a_site_with_https_and_mail(tmp_path, mail):
    port, http_port, site = free_port(), free_port(), f"https://localhost:{free_port()}"
    answers, trust = (
        [site, mail.address, *MAIL_ACCOUNT, "bot@jeu.example"],
        {"SSL_CERT_FILE": mail.certificate},
    )
    assert "accepts this account" in set_up(tmp_path, answers, "--port", port, **trust)
    service = (tmp_path / "conteur.service").read_text()
    assert f'ExecStart="{sys.executable}" -m conteur serve --port {port}\n' in service
    serve = [sys.executable, "-m", "conteur", "serve", "--port", str(port)]
    env = environment(tmp_path / "home", **settings_in(tmp_path), **trust)
    with running(serve, env) as (_, welcome), caddy(tmp_path, http_port) as authority:
        [invitation] = re.findall(rf"^{site}/\S+$", welcome, re.MULTILINE)
        host, stranger, login = Browser(site, authority), Browser(site, authority), f"{site}/admin/login/"
        eventually(lambda: host.reaches(f"{site}/health/"))
        plain = requests.get(f"http://localhost:{http_port}/admin/", allow_redirects=False)
        assert (plain.status_code, plain.headers["Location"]) == (308, f"{site}/admin/")

        home = host.fill(
            invitation, username="lea", email="lea@jeu.example", password1=PASSWORD, password2=PASSWORD
        )
        assert ("Start a campaign" in home.text, "Strict-Transport-Security" in home.headers) == (True, True)
        assert {cookie.name for cookie in host.cookies if cookie.secure} == {"csrftoken", "sessionid"}

        forged = stranger.fill(login, {"Origin": "https://autre.example"}, username="lea", password=PASSWORD)
        assert (forged.status_code, "sessionid" in stranger.cookies) == (403, False)
        stranger.fill(login, {"X-Forwarded-For": "203.0.113.7"}, username="lea", password="faux")
        with closing(sqlite3.connect(tmp_path / "home/conteur.sqlite3")) as database:
            assert database.execute("SELECT ip_address FROM axes_accessattempt").fetchall() == [(VISITOR,)]

        stranger.fill(f"{site}/admin/password/", who="Lea")
        [letter] = mail.received
        assert (letter["From"], letter["To"]) == ("bot@jeu.example", "lea@jeu.example")
        [link] = re.findall(rf"{site}/\S+", letter.get_content())
        stranger.fill(link, new_password1="un autre secret", new_password2="un autre secret")
        assert host.get(f"{site}/admin/").url.startswith(login)
        assert "Start a campaign" in host.fill(login, username="lea", password="un autre secret").text


@pytest.mark.parametrize(
    ("typed", "domain"),
    [(" HTTPS://Jeu.Example.org/ ", "jeu.example.org"), ("épée.example.", "xn--pe-9iab.example")],
)
def test_a_domain_is_read_as_people_type_it(tmp_path, typed, domain):
    assert "docker compose up" in set_up(tmp_path, [typed, ""], "--compose")
    assert settings_in(tmp_path) == {"CONTEUR_PUBLIC_URL": f"https://{domain}"}
    assert f"\n{domain} {{\n" in (tmp_path / "Caddyfile").read_text()
    assert {path.name for path in tmp_path.iterdir()} == {"conteur.env", "Caddyfile"}


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ([""], "needs a domain"),
        (["203.0.113.7"], "not a domain name"),
        (["jeu.example/conteur"], "not a domain name"),
        (["jeu.example { respond"], "not a domain name"),
        (["jeu.example"], "An answer is missing"),
        (["jeu.example", "localhost:1", "", "moi"], "not an e-mail address"),
    ],
)
def test_a_wrong_answer_is_named_and_nothing_is_written(tmp_path, answers, cause):
    assert (cause in set_up(tmp_path, answers, status=1), list(tmp_path.iterdir())) == (True, [])


def test_a_refused_mail_account_is_said(tmp_path, mail):
    answers = ["jeu.example", mail.address, MAIL_ACCOUNT[0], "faux", "bot@jeu.example"]
    assert "535" in set_up(tmp_path, answers, status=1, SSL_CERT_FILE=mail.certificate)


def test_a_second_run_keeps_what_the_host_has_added(tmp_path):
    before = "CONTEUR_PUBLIC_URL=https://avant.example\nEMAIL_URL=smtp://localhost\nCONTEUR_TICK=9\n"
    (tmp_path / "conteur.env").write_text(before)
    assert "conteur.env.before" in set_up(tmp_path, ["jeu.example", ""])
    assert (tmp_path / "conteur.env").read_text() == before.replace("avant", "jeu")
    assert (tmp_path / "conteur.env.before").read_text() == before
    assert Path(tmp_path, "conteur.env").stat().st_mode & 0o777 == 0o600
    assert "keep jeu.example" in set_up(tmp_path, ["", ""])
    assert settings_in(tmp_path)["CONTEUR_PUBLIC_URL"] == "https://jeu.example"
