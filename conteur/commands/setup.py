"""`conteur setup`: asks for a domain and a mail server, and writes a public site's files."""

import argparse
import re
import shlex
import sys
from collections.abc import Callable
from contextlib import suppress
from getpass import getpass
from pathlib import Path
from typing import TypeVar

from django.core.mail.backends.smtp import EmailBackend
from django.utils.translation import gettext

from conteur.commands import CommandFailed
from conteur.commands.files import printable
from conteur.maintenance import site_files
from conteur.maintenance.site_files import PROXY, SERVICE, SETTINGS, TLS_PORT, MailServer

Answer = TypeVar("Answer")

SITE_PORT, MAIL_PORT, MAIL_TIMEOUT = 8000, 587, 20
_NAME = r"(?:[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?\.)+[a-z][a-z0-9-]{1,62}|localhost"
_PLACE = re.compile(rf"(?:[a-z+]+://)?({_NAME})\.?(?::([0-9]{{1,5}}))?/?")
_SENDER = re.compile(rf"[a-z0-9._+-]{{1,64}}@(?:{_NAME})", re.IGNORECASE | re.ASCII)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--into", type=Path, default=Path(), metavar=gettext("FOLDER"), help=gettext("default: this folder")
    )
    parser.add_argument(
        "--port", type=int, default=SITE_PORT, help=gettext("the port that the proxy passes on to")
    )
    parser.add_argument("--compose", action="store_true", help=gettext("for Docker Compose: no service file"))


def run(arguments: argparse.Namespace) -> None:
    folder, port = arguments.into.expanduser().resolve(), arguments.port
    if not 0 < port < 2**16:
        raise CommandFailed(gettext("A port is a number from 1 to 65535."))
    folder.mkdir(parents=True, exist_ok=True)
    before = (folder / SETTINGS).read_text("utf-8-sig", "replace") if (folder / SETTINGS).exists() else ""
    domain, mail = _ask_for_the_domain(site_files.domain_in(before)), _ask_for_mail()
    files = {
        SETTINGS: site_files.settings_file(before, domain, mail),
        PROXY: site_files.proxy_file(domain, port),
        **({} if arguments.compose else {SERVICE: site_files.service_file(folder, port)}),
    }
    for file, text in files.items():
        kept = site_files.write(folder / file, text, secret=file == SETTINGS)
        print(gettext("Written: %(file)s") % {"file": file})
        if kept:
            print(" ", gettext("The one before is kept as %(file)s") % {"file": kept.name})
    print(
        "",
        gettext("Now run these. The last shows the link that creates your account:"),
        *(f"    sudo {command}" for command in _next_commands(folder, arguments.compose)),
        sep="\n",
    )
    if mail:
        _try_logging_in(mail)


def _ask(question: str, read: Callable[[str], Answer]) -> Answer:
    """At a terminal, a mistake is asked again."""
    while True:
        try:
            return read(input(f"{question} ").strip())
        except EOFError:
            raise CommandFailed(gettext("An answer is missing, so nothing was written.")) from None
        except CommandFailed as mistake:
            if not sys.stdin.isatty():
                raise
            print(printable(str(mistake)))


def _ask_for_the_domain(known: str) -> str:
    def read(typed: str) -> str:
        if not (typed or known):
            raise CommandFailed(gettext("A site needs a domain. The hosting guide says how to get one."))
        name, port = _place(typed or known)
        return f"{name}:{port}" if port else name

    if known:
        return _ask(
            gettext("The site's domain (Enter to keep %(domain)s):") % {"domain": printable(known)}, read
        )
    return _ask(gettext("The site's domain, such as conteur.example.org:"), read)


def _place(typed: str) -> tuple[str, int | None]:
    """A name and its port, from either or from an address."""
    with suppress(UnicodeError):
        scheme, slashes, rest = typed.rpartition("://")
        name, after = re.split("(?=[:/]|$)", rest, maxsplit=1)
        found = _PLACE.fullmatch(f"{scheme}{slashes}{name.encode('idna').decode()}{after}".lower())
        if found and 0 < int(found[2] or 1) < 2**16:
            return found[1], int(found[2]) if found[2] else None
    words = gettext(
        "“%(typed)s” is not a domain name. Give the name alone, with no folder, and not an IP address."
    )
    raise CommandFailed(words % {"typed": typed[:100]})


def _sender(typed: str) -> str:
    if not _SENDER.fullmatch(typed):
        raise CommandFailed(gettext("“%(typed)s” is not an e-mail address.") % {"typed": typed[:100]})
    return typed


def _ask_for_mail() -> MailServer | None:
    print(gettext("With a mail server, GMs can reset their password and be told when they are needed."))
    question = gettext("Its name, such as smtp.example.org or smtp.example.org:465 (Enter to skip):")
    if (place := _ask(question, lambda typed: _place(typed) if typed else None)) is None:
        return None
    user, password = _ask(gettext("Its user name (Enter for none):"), str), ""
    if user:
        question = gettext("Its password:")
        password = getpass(f"{question} ") if sys.stdin.isatty() else _ask(question, str)
    sender = _ask(gettext("The address that mails come from:"), _sender)
    return MailServer(place[0], place[1] or MAIL_PORT, user, password, sender)


def _try_logging_in(mail: MailServer) -> None:
    at_once = mail.port == TLS_PORT
    try:
        with EmailBackend(
            mail.host,
            mail.port,
            mail.user,
            mail.password,
            use_ssl=at_once,
            use_tls=not at_once,
            timeout=MAIL_TIMEOUT,
        ):
            print(gettext("The mail server answers, and accepts this account."))
    except (OSError, UnicodeError) as error:
        words = gettext(
            "The files are written, but the mail server cannot be used (%(cause)s). "
            "Check what you gave for it, then run this again."
        )
        raise CommandFailed(words % {"cause": error}) from None


def _next_commands(folder: Path, compose: bool) -> list[str]:
    if compose:
        return ["docker compose up --detach --force-recreate", "docker compose logs --follow conteur"]
    return [
        "useradd --system conteur",
        f"cp {shlex.quote(str(folder / PROXY))} /etc/caddy/",
        f"cp {shlex.quote(str(folder / SERVICE))} /etc/systemd/system/",
        "systemctl daemon-reload",
        "systemctl enable conteur",
        "systemctl restart caddy conteur",
        "journalctl --follow --unit conteur",
    ]
