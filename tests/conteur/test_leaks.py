"""A marker is hidden in everything secret, and looked for wherever players can read."""

import io
import re
import zipfile
from dataclasses import replace
from html import unescape
from itertools import chain
from urllib.parse import urldefrag, urljoin

import pytest
from bs4 import BeautifulSoup
from django.db import transaction

from campaign import injuries, log
from combat.models import Encounter
from conteur.chronicle.links import address
from conteur.dashboard.actions import store
from conteur.demo.driver import GM
from referee import fights, reviews
from referee.unit_of_work import unit_of_work
from tests.club import CHAMPION, SEED
from tests.visitor import Visitor, gm_of

MARKER = "xyzzy"
HIT_POINTS = "7919"


@pytest.fixture
def secretive(request, club, settings):
    settings.CONTEUR_PUBLIC_URL = "http://testserver"
    store(club.campaign, {"show_prose": True, "report_style": getattr(request, "param", "story")})
    aldric = club.hero("Aldric", CHAMPION, notes=MARKER)
    weapons = [{"name": "massue", "damage": "1d6"}, {"name": f"{MARKER} dague", "damage": "1d4"}]
    club.fight(aldric, foe={"max_hp": int(HIT_POINTS), "skills": {MARKER: 3}, "weapons": weapons})
    villain = club.hero(f"{MARKER} le Noir", {"hp": 3}, npc=True)
    with unit_of_work(club.campaign):
        injuries.add(villain, "hp", author=GM, description=MARKER)
        injuries.add(club["Gobelin"], "hp", author=GM, description=MARKER)
    log.add_note(club.campaign, MARKER, [aldric], author=GM, secret=True)
    log.add_note(club.campaign, "On murmure.", [villain], author=GM)
    club.prepare(f"{MARKER} à venir", {"a": {aldric: 1}, MARKER: {club.creature(MARKER, {"max_hp": 3}): 1}})
    private = reviews.read_orders(club.round, f"!Gobelin: attaque Aldric (car {MARKER})", "fr")
    reviews.give_orders(club.round, [replace(each, typed=f"!{MARKER}") for each in private], GM)
    club.play("Aldric", "!attaque Gobelin\n!état Gobelin\n!jet 1d6")
    club.play(GM, "!nuit")
    store(club.campaign, {"review": True})
    for again in (True, False):
        club.play("Aldric", f"Prise {again}.\n!attaque Gobelin")
        reviews.narrate(club.round, MARKER)
        if again:
            reviews.reopen(club.round)
            club.run()
    club.play("Aldric", "!état")
    return club


def text_of(response):
    """A ZIP file, as a workbook is, would hide its words from a search."""
    content = response.getvalue()
    if zipfile.is_zipfile(file := io.BytesIO(content)):
        with zipfile.ZipFile(file) as archive:
            content = b"\n".join(map(archive.read, archive.namelist()))
    return content.decode(errors="replace")


def downloads(visitor, url, html):
    """The files that a page's forms give: a list's actions on all its rows, and any plain form.

    An `ActionForm` is left alone, as it never gives a file. Whatever the others change is rolled back.
    """
    if not re.search(r'<select name="action"|<form[^>]* action="/admin/(?!logout)', html):
        return
    for form in BeautifulSoup(html, "lxml").select("form[method=post]:not(:has([name=_action]))"):
        if "logout" in (target := urljoin(url, form.get("action", ""))):
            continue
        rows = [box["value"] for box in form.select("[name=_selected_action]")]
        actions = [each["value"] for each in form.select("[name=action] option") if each["value"]]
        for action in actions or [""]:
            with transaction.atomic():
                response = visitor.client.post(target, {"action": action, "_selected_action": rows})
                is_file = response.has_header("Content-Disposition")
                transaction.set_rollback(not is_file)
            if is_file:
                yield f"{target}#{action}", text_of(response)


def crawl(visitor, start, *, under="/"):
    """Every page and file that links and forms lead to, as text. Lists are not sorted, nor filtered twice."""
    seen, waiting = {}, [start]
    while waiting:
        if (
            (url := waiting.pop()) in seen
            or not url.startswith(under)
            or re.search(r"[?&]o=|__exact.*&", url)
        ):
            continue
        response = visitor.client.get(url, follow=True)
        seen[url] = text_of(response)
        assert response.status_code == 200, url
        seen |= downloads(visitor, url, seen[url])
        links = re.findall(r'<a [^>]*href="([^"]*)"', seen[url])
        waiting += [urldefrag(urljoin(url, unescape(each))).url for each in links]
    return seen


def seeds_in_force():
    return list(chain(*Encounter.objects.exclude(status="closed").values_list("seed", "seed_source")))


def leaks(club, texts, *more):
    secrets = (MARKER, *seeds_in_force(), *more)
    return {
        place: secret
        for place, text in texts.items()
        for secret in secrets
        if re.search(rf"\b{secret}\b", text, re.IGNORECASE)
    }


@pytest.mark.parametrize("secretive", ["story", "plain"], indirect=True)
def test_no_post_and_no_player_s_page_holds_a_secret(secretive):
    club, start = secretive, address(secretive.campaign)
    pages = crawl(Visitor(), start, under="/c/")
    assert {"archive.html", "feed.atom", f"fights/{club.encounter.pk}/"} <= {
        url.removeprefix(start) for url in pages
    }
    posts = {post.id: post.text for post in club.board.posts.values()}
    assert leaks(club, pages | posts, HIT_POINTS) == {}
    assert "en attente du MJ" in pages[f"{start}fights/{club.encounter.pk}/"]
    assert "Rien ne correspond" in Visitor().open(f"{start}?q={MARKER}").text


def test_the_page_that_a_post_links_to_gives_nothing_else_away(secretive):
    club = secretive
    posts = "\n".join(post.text for post in club.board.posts.values())
    [link] = set(re.findall(r"http://testserver(/[\w/-]+)", posts))
    pages = crawl(Visitor(), link)
    assert (list(pages), "Aldric attaque Gobelin" in pages[link]) == ([link], True)
    assert leaks(club, pages | {"posts": posts}, HIT_POINTS, re.escape(club.campaign.link_token)) == {}


def test_a_co_gm_who_plays_is_kept_from_the_secrets_that_a_gm_sees(secretive):
    club, playing = secretive, gm_of(secretive.campaign, sees_secrets=False)
    pages = crawl(playing, "/admin/", under="/admin/")
    assert leaks(club, pages, HIT_POINTS) == {}
    assert "Aldric" in pages["/admin/campaign/character/#export"]
    export = f"/admin/campaigns/{club.campaign.pk}/export/"
    assert (playing.client.get(export).status_code, playing.client.post(export).status_code) == (404, 404)
    known = crawl(gm_of(club.campaign), "/admin/", under="/admin/")
    assert len(leaks(club, known)) > 8
    assert (MARKER in known["/admin/campaign/character/#export"], SEED in known[f"{export}#"]) == (True, True)
    never = (*seeds_in_force(), "bot-password")
    assert [url for url, text in known.items() if any(secret in text for secret in never)] == []


def test_a_closed_fight_gives_no_note_no_private_order_and_no_survivor_s_health(secretive):
    club = secretive
    fights.stop(club.encounter, GM)
    fights.close(club.encounter, GM)
    pages = crawl(Visitor(), address(club.campaign), under="/c/")
    pages |= crawl(Visitor(), f"/dice/{club.encounter.dice_token}/")
    assert sum(url.endswith("record.json") for url in pages) == 2
    assert leaks(club, pages, HIT_POINTS, str(club["Gobelin"].sheet.hp)) == {}
