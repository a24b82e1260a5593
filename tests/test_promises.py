"""What a release offered keeps working, and what it stored still opens. The files read here never change."""

import json
import re
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from html import escape
from importlib import import_module
from pathlib import Path

import pytest
from django.urls import resolve

import referee.models
from campaign.games import games
from conteur.celery import app
from conteur.cli import _parser
from conteur.dashboard.actions import page_of
from conteur.transfer.tables import label_of
from rulesets.orders.verbs import lexicon_with
from rulesets.orders.words import Words
from tests.interfaces import breaches, describe, stored_names
from tests.processes import ROOT, conteur, environment

RELEASE = Path(__file__).parent / "stored/first-release"


def released(name):
    return json.loads((RELEASE / name).read_text(encoding="utf-8"))


@pytest.mark.parametrize(("module", "names"), released("python.json").items(), ids=released("python.json"))
def test_a_module_takes_the_calls_that_it_took(module, names):
    today = import_module(module)
    assert [name for name in names if not hasattr(today, name)] == []
    assert [fault for name, was in names.items() for fault in breaches(was, getattr(today, name), name)] == []


@pytest.mark.parametrize(
    ("changed", "count"),
    [
        (lambda a, b=0, new=0, *, c=0: None, 0),
        (lambda a, b, *, c=0: None, 1),
        (lambda b=0, a=0, *, c=0: None, 2),
        (lambda a, b=0: None, 1),
        (lambda a, b=0, *, c=0, new: None, 1),
    ],
)
def test_a_break_is_told_from_an_addition(changed, count):
    assert len(list(breaches(describe(lambda a, b=0, *, c=0: None), changed, "f"))) == count


@pytest.mark.parametrize(("key", "shapes"), released("games.json").items(), ids=released("games.json"))
def test_a_game_keeps_its_events_its_fields_and_its_house_rules(key, shapes):
    today = stored_names(games()[key])
    assert [
        (shape, name) for shape, names in shapes.items() for name in names if name not in today[shape]
    ] == []


def test_every_spelling_of_a_verb_keeps_its_meaning():
    for verb, spellings in released("verbs.json").items():
        assert {lexicon_with().leading(Words.of(spelling))[0].verb for spelling in spellings} == {verb}


@pytest.mark.parametrize(
    "command",
    [
        "demo",
        "serve --host h --port 1 --web-only",
        "doctor",
        "password lea",
        "backup",
        "backup f",
        "restore f",
        "export",
        "export f --campaign c",
        "import f --gm lea",
        "night --campaign c --group g --dry-run",
        "import-characters f --ruleset telvalto --dry-run --json",
        "import-characters f --campaign c",
        "simulate f --runs 2 --json",
        "inspect f --json --post a --author a --body a",
        "inspect f --ignore a --next-page a",
        "verify f --seal s",
    ],
)
def test_a_command_takes_its_flags(command):
    words = [*command.split(), "--lang", "fr"]
    assert _parser(words[0]).parse_args(words).run.__module__.startswith("conteur.commands.")


def test_the_addresses_and_the_tasks_keep_their_names():
    pages = ["", "fights/", "fights/1/", "fights/1/record.json", "characters/", "characters/1/", "rules/"]
    chronicle = [f"/c/KEY/{page}" for page in (*pages, "feed.atom", "archive.html")]
    addresses = [*chronicle, "/dice/T/", "/dice/T/record.json", "/health/", "/admin/"]
    assert len({resolve(address).view_name for address in addresses}) == len(addresses)
    app.loader.import_default_modules()
    tasks = "tick attend_thread send_posts read_section run_clock close_fight mail back_up"
    assert {f"conteur.{name}" for name in tasks.split()} <= set(app.tasks)


def test_every_setting_is_still_read():
    names = (
        "HOME PUBLIC_URL HOSTS PROXY BACKUPS BACKUPS_KEPT MAIL_FROM ALLOW_PRIVATE_FORUMS TIME_ZONE "
        "EXTRA_RULESETS TICK LOG_LEVEL DEBUG"
    )
    wanted = {
        "DATABASE_URL",
        "CELERY_BROKER_URL",
        "EMAIL_URL",
        *(f"CONTEUR_{name}" for name in names.split()),
    }
    source = "".join(file.read_text(encoding="utf-8") for file in (ROOT / "conteur").glob("*.py"))
    assert wanted <= set(re.findall(r'env[\w.]*\(\s*"(\w+)"', source))


def rows_in(database, table, columns="*"):
    with closing(sqlite3.connect(database)) as connection:
        found = connection.execute(f"SELECT {columns} FROM {table} ORDER BY 1")
        return [column[0] for column in found.description], found.fetchall()


@pytest.mark.processes
def test_a_backup_of_the_first_release_is_restored_whole_and_its_pages_open(tmp_path):
    home = tmp_path / "home"
    conteur(home, "restore", RELEASE / "site.zip")
    before, after = (
        zipfile.ZipFile(RELEASE / "site.zip").extract("database", tmp_path),
        home / "conteur.sqlite3",
    )
    ours = ("auth_user", "campaign_", "combat_", "forumsync_", "referee_")
    tables = [name for [name] in rows_in(before, "sqlite_master WHERE type = 'table'", "name")[1]]
    for table in (name for name in tables if name.startswith(ours)):
        kept = ", ".join(f'"{name}"' for name in rows_in(before, table)[0] if name != "posting_paused")
        assert rows_in(after, table, kept) == rows_in(before, table, kept), table
    assert len(rows_in(after, "campaign_entry")[1]) > 20
    assert set(rows_in(after, "campaign_campaign", "report_style")[1]) == {("plain",)}
    for name, token in rows_in(after, "campaign_campaign", "name, link_token")[1]:
        # No worker is started: it would call the forum's old address.
        page = f"Client().get('/c/{token}/archive.html')"
        visit = f"from django.test import Client; print({page}.getvalue().decode())"
        shell = [sys.executable, ROOT / "manage.py", "shell", "-c", visit]
        env = environment(home, CONTEUR_HOSTS="testserver", PYTHONUTF8="1")
        page = subprocess.run(shell, env=env, capture_output=True, encoding="utf-8", check=True).stdout
        assert (escape(name) in page, "Round 1" in page) == (True, True)


@pytest.mark.parametrize("name", ["Table", "Leave", "Reading", "Placement", "Pulse"])
def test_a_renamed_model_keeps_its_name_its_table_and_its_label(name):
    model = getattr(referee.models, name)
    assert (model._meta.db_table, label_of(model)) == (f"referee_{name.lower()}", f"referee.{name.lower()}")


def test_a_renamed_model_s_admin_address_redirects(club, gm):
    moved = gm.client.get(f"/admin/referee/table/{club.campaign_thread.pk}/change/?before=9")
    assert (moved.status_code, moved["Location"]) == (308, f"{page_of(club.campaign_thread)}?before=9")
