"""The product in Chromium, at a desktop's width and at a phone's."""

import pytest
from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from campaign.models import Character
from conteur.chronicle.links import SiteLinks
from conteur.dashboard.actions import page_of
from conteur.demo.driver import BOT
from conteur.demo.launch import ADMIN, running_demo
from conteur.web_server import serve_wsgi
from forumsync.models import Forum
from referee.models import CampaignThread
from tests.browser import assert_usable
from tests.club import Club
from tests.factories import PASSWORD, SeatFactory, UserFactory
from tests.practice import BOT_PASSWORD
from tests.waiting import eventually

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


@pytest.fixture
def site():
    with serve_wsgi(get_wsgi_application()) as url:
        yield url


def log_in(page, site, name, password=PASSWORD):
    page.goto(f"{site}/admin/")
    assert_usable(page)
    page.fill("[name=username]", name)
    page.fill("[name=password]", password)
    page.keyboard.press("Enter")
    page.wait_for_url(f"{site}/admin/")


def go(page, name, role="button"):
    """Every page that a walk leaves is checked on the way."""
    assert_usable(page)
    with page.expect_navigation():
        page.get_by_role(role, name=name, exact=True).first.click()


def unfold(page, title):
    page.locator("summary", has_text=title).first.click()


def bot_posts(practice, count):
    def posts():
        found = [post.text for post in list(practice.board.posts.values()) if post.author.name == BOT]
        return len(found) >= count and found

    return eventually(posts)


def test_the_first_run(page, site, practice, worker, monkeypatch):
    monkeypatch.setattr(Forum._meta.get_field("request_gap"), "get_default", lambda: 0)
    practice.board.add_post(practice.topic, practice.player, "Aldric arrive.")
    worker()
    log_in(page, site, UserFactory().username)
    go(page, "Créer une campagne", "link")
    page.get_by_label("Nom").fill("Le Nord")
    page.get_by_label("Jeu").select_option("telvalto")
    go(page, "Continuer")
    page.get_by_label("L'adresse du sujet").fill(practice.topic_url)
    go(page, "Suivre ce sujet")
    assert "Aldric arrive." in page.inner_text("main")
    go(page, "Continuer", "link")
    page.get_by_label("Nom d'utilisateur du bot").fill("Conteur")
    page.get_by_label("Mot de passe du bot").fill(BOT_PASSWORD)
    go(page, "Enregistrer et tester le compte")
    go(page, "Continuer")
    page.get_by_label("Aldric").select_option("new")
    go(page, "Terminer")
    page.get_by_label("Nom").fill("Le gué")
    go(page, "Préparer ce combat")
    unfold(page, "Ajouter des personnages")
    page.get_by_label("Aldric").check()
    go(page, "Ajouter au combat")
    unfold(page, "Ajouter des créatures")
    page.get_by_label("nouvelle créature").fill("Gobelin")
    go(page, "Ajouter au combat")
    go(page, "Lancer le combat")
    assert 'À vous, @"Aldric", avant le' in bot_posts(practice, 1)[0]


def test_a_ruling_a_review_and_an_undo(page, site, practice, worker):
    club = Club(practice, review=True)
    club.fight()
    club.play("Aldric", "!action renverse le brasero")
    worker()
    log_in(page, site, SeatFactory(campaign=club.campaign).user.username)
    page.get_by_label("Les effets touchent").select_option(label="Gobelin")
    page.get_by_label("Dégâts").fill("5")
    go(page, "Rendre cet arbitrage")
    go(page, "Valider et publier")
    assert ("brasero" in bot_posts(practice, 3)[2], club["Gobelin"].sheet.hp) == (True, 95)
    go(page, "Le gué", "link")
    unfold(page, "Annuler ce round")
    go(page, "Annuler ce round")
    assert ("Correction" in bot_posts(practice, 4)[3], club["Gobelin"].sheet.hp) == (True, 100)


def test_an_import_then_a_weapon_from_the_catalogue(page, site):
    log_in(page, site, SeatFactory().user.username)
    go(page, "Fiches", "link")
    go(page, "Importer des fiches", "link")
    content = "Nom;PV;Dextérité\nÉloïse;14;3\n".encode("cp1252")
    page.set_input_files("[type=file]", {"name": "fiches.csv", "mimeType": "text/csv", "buffer": content})
    go(page, "Montrer ce qui serait importé")
    go(page, "Importer")
    go(page, "Éloïse", "link")
    page.get_by_label("Ajouter depuis le catalogue").select_option(index=1)
    go(page, "Enregistrer")
    sheet = Character.objects.get().sheet
    assert (sheet.dexterity, [each.name for each in sheet.weapons]) == (3, ["dague"])


def test_every_kind_of_page_of_the_demo_is_usable_in_the_light_and_in_the_dark(page, tmp_path):
    with running_demo() as demo:
        log_in(page, demo.site, ADMIN, demo.password)
        telvalto, tiers_age = demo.threads
        links, fight, hero = (
            SiteLinks(telvalto),
            telvalto.encounters.first(),
            tiers_age.characters.get(name="Tobin"),
        )
        players = [
            *(links.page(name) for name in ("story", "fights", "characters", "rules")),
            *(links.fight(each) for each in (fight, telvalto.encounters.last())),
            SiteLinks(tiers_age).character(hero),
            reverse("chronicle:dice", args=[fight.dice_token]),
        ]
        gms = [
            *map(page_of, (fight, hero, telvalto, CampaignThread.objects.first(), Forum.objects.get())),
            *(reverse(f"admin:{name}", args=[tiers_age.pk]) for name in ("nights", "rules", "game_masters")),
            reverse("admin:health", args=[hero.pk]),
            reverse("admin:campaign_character_changelist"),
            reverse("admin:password_change"),
        ]
        # Each width takes one of the two schemes.
        page.emulate_media(color_scheme="dark" if page.viewport_size["width"] < 500 else "light")
        for url in (*players, *gms):
            assert page.goto(demo.site + url).status == 200
            assert_usable(page)
        page.goto(demo.site + links.fight(fight))
        page.get_by_label("Aldric, action 1").select_option(index=1)
        assert page.input_value("#order-lines") == "!Aldric: attaque Gobelin"
        (archive := tmp_path / "archive.html").write_bytes(
            page.request.get(demo.site + links.page("archive")).body()
        )
    page.goto(archive.as_uri())
    assert page.evaluate("getComputedStyle(document.querySelector('.masthead')).textAlign") == "center"
