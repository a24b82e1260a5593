"""Downloading, uploading and restoring."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from referee.models import Setup
from tests.conteur.dashboard.builder.editions.conftest import PREVIEW, at, character, edit, fresh, rename
from tests.factories import CampaignFactory
from tests.rulesets.homebrew.editions.games import MARSH
from tests.visitor import Visitor, gm_of

pytestmark = pytest.mark.slow

ADOPT = "Adopter ce jeu"


def upload(gm, campaign, content, label=PREVIEW):
    return gm.open(at(campaign, "upload")).press(label, file=SimpleUploadedFile("jeu.toml", content))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_downloads_as_it_was_until_it_is_edited(db, encoding):
    gm = gm_of(campaign := CampaignFactory(ruleset="homebrew"))
    upload(gm, campaign, MARSH.replace("\n", "\r\n").encode(encoding))
    assert ("Le jeu s'appelle désormais « Le Marais »." in gm.text, fresh(campaign).rules.edition) == (
        True,
        1,
    )
    gm.press(ADOPT).open(at(campaign, "download"))
    assert gm.content.decode() == MARSH
    assert gm.response["Content-Disposition"] == 'attachment; filename="le-marais-v2.toml"'
    edit(campaign, "cooldown = 2", "cooldown = 3")
    assert "# Notre jeu" not in gm.open(at(campaign, "download")).content.decode()
    assert gm.open(at(campaign, "download") + "?version=2").content.decode() == MARSH


def test_a_first_game_is_not_compared_with_the_one_that_stood_in(db):
    gm = gm_of(campaign := CampaignFactory(ruleset="homebrew"))
    text = upload(gm, campaign, MARSH.encode()).text
    assert ("Retrait" in text, "Il comprend la caractéristique" in text) == (False, True)
    gm.press(ADOPT)
    assert "Retrait" not in campaign.game_versions.get(number=2).changes


@pytest.mark.parametrize("version", ["7", "", "x", "9" * 30])
def test_a_version_that_never_was_is_not_found(campaign, author, version):
    assert author.client.get(at(campaign, "download"), {"version": version}).status_code == 404


def test_every_mistake_has_its_line_place_and_remedy_and_the_text_can_be_mended(campaign, author):
    faulty = MARSH.replace("1d6 + Force", "1d6 + Froce").replace('{ lift = "fièvre" }', '{ lift = "fievr" }')
    upload(author, campaign, faulty.encode())
    assert "2 erreurs ont été trouvées Ligne 4 · L'initiative « Froce »" in author.text
    assert "· L'action « soin/baume » › effet 2" in author.text
    assert (author.filled(PREVIEW)["upload-text"], author.offers(ADOPT)) == ([faulty], False)
    assert "Rien : c'est déjà votre jeu." in author.press(PREVIEW, text=MARSH).text
    english = upload(Visitor(author.user, "en"), campaign, faulty.encode(), "Show what would change")
    assert "Line 4 · The initiative “Froce” is unknown. Did you mean Force?" in english.text


def test_a_mistake_in_a_long_list_has_its_own_row_s_line(campaign, author):
    upload(author, campaign, MARSH.replace('days = "dose"', 'days = "doze"').encode())
    line = MARSH.splitlines().index('  { give = "fièvre", days = "dose" },') + 1
    assert f"Ligne {line} · L'action « brume » › effet 2 › sa durée" in author.text
    assert author.page.select_one(".urgent code").text == '{ give = "fièvre", days = "doze" },'


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "Ce fichier est vide."),
        (b"PK\x03\x04\x14\0\0\0\x08", "texte"),
        (b"# x\n" * 100_000, "100"),
        ("name = « Le jeu »".encode(), "Ligne 1"),
        (b'name = "x"\naction = [1]\n[gauge]\nname = 3', "2 erreurs"),
        (b'name = "x"\n[[action]]\nname = "a"\nefects = []', "effects"),
    ],
    ids=["empty", "zip", "long", "quotes", "shapes", "typo"],
)
def test_a_file_that_is_no_game_says_why(campaign, author, content, cause):
    upload(author, campaign, content)
    said = " ".join(each.text for each in author.page.select(".urgent, .errorlist"))
    assert (cause in said, author.offers(ADOPT)) == (True, False)


def test_the_gm_says_which_new_things_are_old_ones_renamed(campaign, author):
    brune = character(campaign, stats={"force": "4", "arme": "Force + 1", "element": "Terre"})
    text = MARSH.replace("Force_d_âme", "1").replace("Force d'âme", "Cran").replace("Terre", "Roc")
    text = text.replace("Force", "Poigne").replace("FORCE", "Poigne").replace("force", "Poigne")
    author.open(at(campaign, "upload")).press(PREVIEW, text=text)
    assert "Fiches qui portent la caractéristique « Force » : Brune : 4" in author.text
    assert "Brune : Arme = Force + 1." in author.text
    answers = {"same-stat:force": "Poigne", "same-word:terre": "Roc"}
    author.press(ADOPT, **answers, **{"same-stat:force_d_ame": "Poigne"})
    assert ("Deux éléments" in author.text, fresh(campaign).rules.edition) == (True, 1)
    author.press(ADOPT, **answers, **{"same-stat:force_d_ame": ""})
    assert fresh(brune).sheet.stats == {"force": "4", "arme": "Poigne + 1", "element": "Roc"}
    rules = fresh(campaign).rules
    assert (rules.file, rules.stored_keys) == (text, {"stat:poigne": "force"})
    assert rules.retired == {"stat:force_d_ame": "Force d'âme"}


def test_an_upload_leads_back_to_an_unfinished_set_up(campaign, author):
    Setup.objects.create(campaign=campaign, reached="topic")
    upload(author, campaign, f"{MARSH}# Fin".encode()).press(ADOPT)
    assert author.address == reverse("admin:setup_topic", args=[campaign.pk])


def test_a_restored_version_finds_things_under_their_later_names(campaign, author):
    brune = character(campaign, stats={"force": "4", "arme": "Force + 1"}, gauges={"souffle": 1})
    rename(author, campaign, "stat", "force", "Poigne")
    edit(campaign, "[stats]\n", "[stats]\nForce = 7\n")
    author.open(at(campaign, "remove", "gauge", "souffle")).press("Retirer du jeu", drop=True)
    author.open(at(campaign, "restore", 1)).press("Rétablir cette version")
    rules = fresh(campaign).rules
    assert (rules.file, rules.edition, rules.stored_keys) == (MARSH, 5, {})
    assert rules.retired == {"stat:force_2": "Force"}
    assert (fresh(brune).sheet.stats, fresh(brune).sheet.gauges) == (brune.sheet.stats, {"souffle": 1})


def test_a_version_that_does_not_read_is_not_restored(campaign, author):
    edit(campaign, "cooldown = 2", "cooldown = 3")
    campaign.game_versions.filter(number=1).update(stored_keys={"stat:force": 3})
    assert "Cette version est illisible." in author.open(at(campaign, "restore", 1)).text


def test_a_co_gm_who_plays_sees_no_hidden_sheet_and_changes_nothing(campaign, author):
    character(
        campaign, "Xyzzy", npc=True, stats={"arme": "Force"}, gauges={"souffle": 5}, techniques=("brume",)
    )
    edit(campaign, 'max = "6"', 'max = "4"')
    author.open(at(campaign, "remove", "action", "brume")).press("Retirer du jeu")
    player = gm_of(campaign, sees_secrets=False)
    sent = [
        (author.open(at(campaign, "versions")).address, author.filled("Effacer ces valeurs des fiches")),
        (author.open(at(campaign, "restore", 1)).address, author.filled("Rétablir cette version")),
        (
            author.open(at(campaign, "remove", "gauge", "souffle")).address,
            author.filled("Retirer du jeu", drop=True),
        ),
        (author.open(at(campaign, "rename", "stat", "force")).address, author.filled(PREVIEW, name="Poigne")),
        (author.press(PREVIEW, name="Poigne").address, author.filled("Renommer")),
        (upload(author, campaign, MARSH.encode()).address, author.filled(ADOPT)),
    ]
    for page, data in sent:
        assert "Xyzzy" not in player.open(page).content.decode() + player.send(data).content.decode()
        assert "Seul un MJ" in player.text
    assert (fresh(campaign).rules.edition, campaign.characters.get().changes.count()) == (3, 1)
