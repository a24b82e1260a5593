"""Conteur's commands, run as their own processes."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from django.db import connection

ROOT = Path(__file__).parents[1]


def environment(home, **more):
    ours = ("DJANGO_", "CONTEUR_", "CELERY_", "DATABASE_URL")
    bare = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return bare | {"CONTEUR_HOME": str(home), "LANGUAGE": "en", **more}


def conteur(home, *arguments, status=0, stdin="", **more):
    """What it prints, errors last."""
    command = [sys.executable, "-m", "conteur", *map(str, arguments)]
    done = subprocess.run(
        command, env=environment(home, **more), input=stdin, capture_output=True, text=True, timeout=120
    )
    assert (done.returncode, "Traceback" in done.stderr) == (status, False), done.stderr
    return done.stdout + done.stderr


@contextmanager
def running(command, env, cwd=None):
    """Yields the process and its welcome. It must then stop cleanly on Ctrl-C."""
    with subprocess.Popen(command, env=env, cwd=cwd, stdout=subprocess.PIPE, text=True) as process:
        try:
            lines = []
            while not lines or not lines[-1].startswith("Ctrl-C"):
                lines.append(process.stdout.readline())
                assert lines[-1], f"it stopped after: {lines}"
            yield process, "".join(lines)
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 0
        finally:
            process.kill()


def addresses_in(welcome):
    return re.findall(r"^http://\S+$", welcome, re.MULTILINE)


def url_of_the_test_database():
    given = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{given['NAME']}"
    return urlsplit(os.environ["CONTEUR_TEST_DATABASE_URL"])._replace(path=given["NAME"]).geturl()
