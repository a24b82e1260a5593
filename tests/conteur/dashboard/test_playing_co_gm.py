"""A co-GM who is kept from the secrets opens every address, and sends every form that a GM has there."""

import io
import re
import zipfile
from contextlib import contextmanager
from itertools import product

import pytest
from bs4 import BeautifulSoup
from django.contrib import admin
from django.db import transaction
from django.urls import reverse

from campaign import injuries, log
from campaign.models import Campaign, Character, Seat
from combat.models import Encounter, Round
from conteur.dashboard.actions import store
from conteur.dashboard.routes import MODELS
from conteur.demo.driver import GM
from forumsync.models import Forum
from referee import reviews
from referee.models import Account, Setup
from referee.unit_of_work import unit_of_work
from tests.club import CHAMPION
from tests.database import all_rows
from tests.visitor import gm_of, values_of

MARKER = "xyzzy"
# All that such a co-GM may do, without the numbers of rows. Add to it only what is safe for `for_any_gm`.
OFFERED = {
    *("campaign", "upload", "mail", "address", "settings", "note", "link", "read"),
    *("sheet", "injure", "describe", "heal", "worsen", "list-export", "list-rest", "list-travel"),
    *("night", "nights", "pace", "spend", "group", "deadline", "pause", "resolve", "likeness"),
}


@pytest.fixture
def co_gm(club):
    """One fight's round is open, and another's is held. The wizard is unfinished, and the forum paused."""
    club.fight(club.hero("Brune"), campaign_thread=club.open_thread("Le col", "Il neige."))
    aldric = club.hero("Aldric", CHAMPION, notes=MARKER)
    club.fight(aldric, foe={"skills": {MARKER: 3}})
    villain = club.hero(f"{MARKER} le Noir", npc=True)
    with unit_of_work(club.campaign):
        injuries.add(villain, "hp", author=GM, description=MARKER)
        injuries.add(aldric, "hp", author=GM)
    log.add_note(club.campaign, MARKER, [aldric], author=GM, secret=True)
    log.add_note(club.campaign, "On murmure.", [villain], author=GM)
    club.prepare(MARKER, {"a": {aldric: 1}, MARKER: {club.creature(MARKER, {"max_hp": 3}): 1}})
    club.account("Assistante").characters.add(villain)
    store(club.account("Curieux"), {"waiting": True, "asks_for": villain})
    club.play("Aldric", "!attaque Gobelin")
    club.play(GM, "!nuit")
    store(club.campaign, {"review": True})
    club.play("Aldric", "!attaque Gobelin\n!conteste non")
    reviews.narrate(club.round, MARKER)
    Setup.objects.create(campaign=club.campaign, table=club.campaign_thread, reached="players")
    Forum.objects.update(posting_paused=True)
    return gm_of(club.campaign, sees_secrets=False)


def addresses():
    """Every address of the dashboard, with every row that it can name."""
    listed = {f"{each._meta.app_label}/{each._meta.model_name}/": each for each in admin.site._registry}
    for pattern in admin.site.get_urls():
        for each in getattr(pattern, "url_patterns", [pattern]):
            if each.name in (None, "login", "logout", "join", "app_list", "view_on_site", "jsi18n"):
                continue
            if each.name.endswith(("_delete", "_history")):
                continue  # Django's own, which `test_access` finds shut.
            models = [
                listed.get(str(pattern.pattern)) or MODELS.get(name) for name in each.pattern.regex.groupindex
            ]
            if None in models:
                continue  # A part of a board's own game, which the builder's tests open as such a co-GM.
            for numbers in product(*(model.objects.values_list("pk", flat=True) for model in models)):
                yield reverse(f"admin:{each.name}", args=numbers)


def content_of(response):
    body = response.getvalue()
    if zipfile.is_zipfile(io.BytesIO(body)):
        with zipfile.ZipFile(io.BytesIO(body)) as archive:
            body = b"".join(map(archive.read, archive.namelist()))
    return body.decode(errors="replace").lower()


def forms_in(response):
    """By name, each with all its boxes ticked. A list has one for each of its actions."""
    if b'_action"' not in response.getvalue():
        return {}
    page = BeautifulSoup(response.getvalue(), "lxml")
    for box in page.select("input[type=checkbox]"):
        box["checked"] = ""
    found = {
        each["value"]: values_of(each.find_parent("form")) | {"_action": each["value"]}
        for each in page.select("[name=_action]")
    }
    everyone = [each["value"] for each in page.select("input[name=_selected_action]")]
    for option in page.select("select[name=action] option:not([value=''])"):
        found[f"list-{option['value']}"] = {"action": option["value"], "_selected_action": everyone}
    return found


def kind_of(name):
    return re.sub(r"-\d.*", "", name)


def secrets():
    """What is secret, and all that would open the way to it."""
    hidden = Character.objects.filter(npc=True, shown=False)
    return [
        list(rows)
        for rows in (
            hidden.order_by("pk").values(),
            Character.objects.exclude(notes="").order_by("pk").values("pk", "notes"),
            Account.objects.filter(is_gm=True).values(),
            Account.objects.filter(characters__npc=True).values(),
            Seat.objects.order_by("pk").values("user", "campaign", "sees_secrets"),
            Campaign.objects.values("review", "audience", "link_token", "stored_rules"),
            Encounter.objects.order_by("pk").values("pk", "status"),
            Round.objects.order_by("pk").values("pk", "status", "stored_events"),
            Forum.objects.values(),
        )
    ]


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def test_no_page_and_no_form_gives_a_secret_or_a_way_to_one(co_gm, gm):
    offered, withheld, told = set(), set(), set()
    rows, kept = all_rows(), secrets()
    for url in addresses():
        with undone():
            own, full = (each.client.get(url) for each in (co_gm, gm))
        assert own.status_code < 500, url
        assert MARKER not in content_of(own), url
        if MARKER in content_of(full):
            told.add(url)
        mine, theirs = forms_in(own), forms_in(full)
        # Of a row that does not exist for them, one form tells as much as all.
        for name in list(mine | theirs)[: 1 if own.status_code == 404 else None]:
            # With the fields that only a GM has, but their own choices, or it would merely be refused.
            data = theirs.get(name, {}) | mine.get(name, {})
            with undone():
                answer = co_gm.client.post(url, data, follow=name in mine)
                assert answer.status_code < 500, (url, name)
                # A refused form gives back what was typed in it.
                assert MARKER not in content_of(answer) or MARKER in str(data), (url, name)
                assert secrets() == kept if name in mine else all_rows() == rows, (url, name)
            (offered if name in mine else withheld).add(kind_of(name))
    assert offered == OFFERED
    assert withheld >= {"undo", "stop", "link", "account", "resume-forum", "delete", "secrets", "rules"}
    assert len(told) > 10


def test_a_player_s_account_is_linked_but_never_made_the_gm_s(club):
    co_gm, account = gm_of(club.campaign, sees_secrets=False), club.account("Léa")
    aldric, villain = club.hero("Aldric"), club.hero("Morgane", npc=True)
    data = co_gm.open(account).filled("Enregistrer", characters=[aldric.pk])
    co_gm.send(data | {f"link-{account.pk}-is_gm": "on"})
    assert "Rien n'a été modifié" in co_gm.press("Enregistrer", characters=[villain.pk]).text
    account.refresh_from_db()
    assert (account.is_gm, list(account.characters.all())) == (False, [aldric])
    assert "Seul un MJ qui voit les secrets" in co_gm.open(club.account(GM)).text


def test_a_hidden_name_is_not_said_to_be_taken_and_the_gm_hears_of_the_namesakes(club, gm):
    co_gm, aldric = gm_of(club.campaign, sees_secrets=False), club.hero("Aldric")
    club.hero("Brune")
    club.hero("Morgane", npc=True)
    assert "Ce nom est déjà pris" in co_gm.open(aldric).press("Enregistrer", name="brune").text
    assert "Ce nom est déjà pris" in gm.open(aldric).press("Enregistrer", name="morgane").text
    assert "C'est enregistré" in co_gm.open(aldric).press("Enregistrer", name="morgane").text
    assert "Deux personnages" not in co_gm.open("/admin/").text
    gm.open("/admin/").follow("Ouvrir la fiche du PNJ").press("Enregistrer", name="Viviane")
    assert "Deux personnages" not in gm.open("/admin/").text


def test_trust_in_one_campaign_opens_nothing_in_another(club, gm):
    co_gm = gm_of(club.campaign, sees_secrets=False)
    Seat.objects.create(user=co_gm.user, campaign=Campaign.objects.create(name="Le Sud", ruleset="telvalto"))
    store(club.account("Curieux"), {"waiting": True, "asks_for": club.hero(MARKER, npc=True)})
    assert MARKER not in co_gm.open("/admin/").text
    assert "Seul un MJ qui voit les secrets" in co_gm.send(gm.open("/admin/").filled("Enregistrer")).text
    assert not Account.objects.filter(characters__npc=True).exists()
