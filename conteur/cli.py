"""The `conteur` command. Each subcommand is a module of `conteur.commands`, with `configure` and `run`."""

import argparse
import io
import locale
import os
import sqlite3
import sys
from collections.abc import Sequence
from importlib import import_module, metadata
from keyword import iskeyword

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError
from django.utils import translation
from django.utils.translation import gettext

from conteur.commands import CommandFailed
from conteur.commands.files import printable
from conteur.zip_files import UnreadableZip
from rulesets.phrases import N_

LANGUAGES = ("fr", "en")
NO_DATA, OWN_DATA, SITE = "conteur.base_settings", "conteur.demo.settings", "conteur.settings"

# Each command, with the settings that it runs on.
COMMANDS = {
    "demo": (OWN_DATA, N_("try Conteur on a practice forum, with data of its own")),
    "setup": (NO_DATA, N_("write a public site's settings")),
    "serve": (SITE, N_("run the site, the bot and the nights")),
    "night": (SITE, N_("let a night pass, or show its odds")),
    "import-characters": (SITE, N_("import sheets from a spreadsheet")),
    "backup": (SITE, N_("back the whole site up")),
    "restore": (SITE, N_("put the whole site back as a backup holds it")),
    "export": (SITE, N_("write one campaign to a file")),
    "import": (SITE, N_("bring in a campaign from another site")),
    "doctor": (SITE, N_("check the site, and say how to mend it")),
    "password": (SITE, N_("give an account a new password")),
    "inspect": (NO_DATA, N_("show what the bot sees in a forum page")),
    "simulate": (NO_DATA, N_("play a scenario file, or weigh a fight")),
    "verify": (NO_DATA, N_("check every die in a closed fight's record")),
}


def main(argv: Sequence[str] | None = None) -> int:
    argv = list(sys.argv[1:] if argv is None else argv)
    _survive_narrow_consoles()
    name = next((word for word in argv if word in COMMANDS), None)
    if not settings.configured:
        os.environ["DJANGO_SETTINGS_MODULE"] = _settings_for(name, argv)
    try:
        django.setup()
    except (OSError, ValueError, ImproperlyConfigured) as error:  # Nothing can be translated yet.
        print(f"conteur: check the settings / vérifiez les réglages: {error}", file=sys.stderr)
        return 1
    with translation.override(_language(argv)):
        arguments = _parser(name).parse_args(argv)
        try:
            return int(arguments.run(arguments) or 0)
        except (CommandFailed, UnreadableZip) as failure:
            print("conteur:", "\n".join(map(printable, str(failure).split("\n"))), file=sys.stderr)
            return 1
        except KeyboardInterrupt:
            return 130
        except BrokenPipeError:  # As with `| head`. Python would complain again when it flushes.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 1
        except (OSError, DatabaseError, sqlite3.Error) as error:
            print(
                "conteur:",
                gettext("%(cause)s Detail: %(detail)s")
                % {"cause": gettext("A file or the database cannot be used."), "detail": error},
                file=sys.stderr,
            )
            return 1


def _settings_for(name: str | None, argv: list[str]) -> str:
    """What needs no data must not create a data folder."""
    names_a_campaign = any(word.startswith("--campaign") for word in argv)
    if name is None or (name == "import-characters" and "--dry-run" in argv and not names_a_campaign):
        return NO_DATA
    return COMMANDS[name][0]


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument("--lang", choices=LANGUAGES, help=gettext("language (default: the system's)"))
    parser = argparse.ArgumentParser(
        prog="conteur",
        description=gettext("A referee and campaign manager for role-playing games played on forums."),
        parents=[common],
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"conteur {metadata.version('conteur')}")
    commands = parser.add_subparsers(required=True, metavar=gettext("COMMAND"))
    for name, (_, summary) in COMMANDS.items():
        command = commands.add_parser(
            name, help=gettext(summary), description=gettext(summary), parents=[common], allow_abbrev=False
        )
        if name == chosen:  # The others may need a database.
            module = import_module(f"conteur.commands.{name.replace('-', '_')}{'_' * iskeyword(name)}")
            module.configure(command)
            command.set_defaults(run=module.run)
    return parser


def _language(argv: list[str]) -> str:
    words = [part for word in argv for part in word.split("=", 1)]
    if "--lang" in words[:-1] and (asked := words[words.index("--lang") + 1]) in LANGUAGES:
        return asked
    variables = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    system = next(filter(None, variables), None) or locale.getlocale()[0] or ""
    return "fr" if system.lower().startswith("fr") else "en"


def _survive_narrow_consoles() -> None:
    """A Windows pipe or an ASCII locale lacks characters that reports use."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.encoding.lower() != "utf-8":
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
