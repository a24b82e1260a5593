"""A throw-away site for the benchmarks that need a database."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

import django
from django.core.management import call_command
from django.db import connection


@contextmanager
def throw_away_site(database_url: str = "", **more: str) -> Iterator[None]:
    """Import the models only once inside. On PostgreSQL, it makes a database of its own and drops it."""
    for name in [name for name in os.environ if name.startswith(("CONTEUR_", "CELERY_", "EMAIL_URL"))]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="conteur.settings",
            CONTEUR_HOME=home,
            DATABASE_URL=database_url,
            CONTEUR_HOSTS="testserver",
            CONTEUR_ALLOW_PRIVATE_FORUMS="1",
            CONTEUR_BACKUPS_KEPT="0",
            **more,
        )
        django.setup()
        if not database_url:
            call_command("migrate", verbosity=0)
            yield
            return
        given = connection.settings_dict["NAME"]
        name = connection.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)
        os.environ["DATABASE_URL"] = urlsplit(database_url)._replace(path=name).geturl()
        try:
            yield
        finally:
            connection.creation.destroy_test_db(given, verbosity=0)
