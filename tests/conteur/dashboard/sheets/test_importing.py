"""An import shows all that it changes, changes nothing else, and can be undone."""

import random
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaign import log
from campaign.games import games
from campaign.models import Character, Creature, SheetImport
from conteur.chronicle.links import address
from conteur.cli import main
from conteur.dashboard.sheets import importing
from conteur.sheets.saving import IMPORTS_KEPT
from tests.factories import (
    AccountFactory,
    CampaignFactory,
    CharacterFactory,
    CreatureFactory,
    ParticipantFactory,
)
from tests.ledgers import assert_sheets_agree_with_the_log
from tests.rulesets import third_game
from tests.visitor import Visitor, gm_of

pytestmark = pytest.mark.django_db

AXE, BOW = {"name": "hache", "damage": "1d8"}, {"name": "arc", "damage": "1d6"}


@pytest.fixture
def hero():
    return CharacterFactory(name="Aldric", player_name="Léa", sheet={"weapons": [AXE, BOW]})


@pytest.fixture
def gm(hero):
    return gm_of(hero.campaign)


def preview(gm, text="", **fields):
    return gm.open(reverse("admin:import")).press("Montrer ce qui serait importé", text=text, **fields)


def exported(gm, *rows):
    listing = reverse(f"admin:campaign_{rows[0]._meta.model_name}_changelist")
    gm.open(listing).send({"action": "export", "_selected_action": [row.pk for row in rows]})
    return SimpleUploadedFile("fiches.xlsx", gm.content)


def edit(character, **fields):
    sheet = now(character).sheet
    with log.locked(character.campaign):
        log.edit_sheet(character, type(sheet).model_validate(dict(sheet) | fields), author="")


def now(row):
    row.refresh_from_db()
    return row


@pytest.mark.parametrize(
    ("ruleset", "wounds"),
    [
        ("telvalto", {"hp": 0, "bleeding": ["1d4"], "injuries": [{"name": "bras"}], "conditions": ["dying"]}),
        ("tiers-age", {"ticked": {"light": 1, "grave": 1}, "conditions": ["unconscious"]}),
    ],
)
def test_an_export_heals_no_wound_taken_since_unless_the_gm_asks_and_sees_it(ruleset, wounds):
    hero = CharacterFactory(campaign=CampaignFactory(ruleset=ruleset), name="Aldric")
    gm, unhurt = gm_of(hero.campaign), hero.sheet
    file = exported(gm, hero)
    edit(hero, **wounds)
    wounded = hero.sheet
    assert "Rien ne change pour : Aldric. La santé reste telle quelle" in preview(gm, file=file).text
    asking, page = gm.filled("Importer", health=True), gm.address
    assert ("Inchangés : 1." in gm.press("Importer").text, now(hero).sheet) == (True, wounded)
    assert ("Rien n'est encore importé" in gm.open(page).send(asking).text, now(hero).sheet) == (
        True,
        wounded,
    )
    assert ("Modifiés : 1." in gm.press("Importer").text, now(hero).sheet) == (True, unhurt)
    gm.follow("Annuler cet import").press("Annuler cet import")
    assert now(hero).sheet == wounded
    assert_sheets_agree_with_the_log(hero.campaign)


def test_a_game_that_names_no_wound_fields_keeps_its_wounds_too(settings):
    settings.CONTEUR_RULESETS = [third_game.PATH]
    campaign = CampaignFactory(ruleset=next(iter(games())))
    hero = log.add_character(Character(campaign=campaign, name="Ann"), third_game.Sheet(lost=2))
    preview(gm_of(campaign), "Name,Brawn,Hearts lost\nAnn,3,0").press("Importer")
    assert now(hero).sheet == third_game.Sheet(brawn=3, lost=2)


def test_a_file_with_one_weapon_keeps_the_others_unless_the_gm_asks(gm, hero):
    text = "Nom : Aldric\nArme : Arc (2d6)"
    assert "Aldric › Armes : retrait de hache" in preview(gm, text).text
    gm.press("Importer")
    assert [str(each.damage) for each in now(hero).sheet.weapons] == ["1d8", "2d6"]
    preview(gm, text).press("Importer", replace_lists=True).press("Importer")
    assert [(each.name, str(each.damage)) for each in now(hero).sheet.weapons] == [("arc", "2d6")]


def test_the_preview_gives_before_and_after_and_the_undo_puts_all_of_it_back(gm, hero):
    before, entries = Character.objects.values().get(), hero.campaign.entries.count()
    preview(gm, "Nom;Joueur;PNJ;Retiré du jeu;Force;PV\nALDRIC;Max;oui;oui;3;12\nBrune;Zoé;;;1;9")
    for line in (
        "Joueur : Léa → Max",
        "Caché aux joueurs : non → oui",
        "Retiré du jeu : non → oui",
        "Bonus de Force : 0 → 3",
        "Points de vie : 20 → 12",
        "Brune nouveau personnage Joueur : Zoé",
    ):
        assert line in gm.text
    gm.press("Importer")
    assert (now(hero).hidden, hero.retired, Character.objects.count()) == (True, True, 2)
    gm.open(reverse("admin:import")).follow("Annuler cet import").press("Annuler cet import")
    assert "L'import est annulé pour 2 fiches." in gm.text
    assert (Character.objects.values().get(), SheetImport.objects.exists()) == (before, False)
    assert hero.campaign.entries.filter(secret=False).count() == entries
    assert "Brune" not in Visitor().open(address(hero.campaign)).text
    assert_sheets_agree_with_the_log(hero.campaign)


def test_a_wound_dealt_after_the_preview_is_shown_before_it_is_healed(gm, hero):
    edit(hero, hp=15)
    preview(gm, "Nom : Aldric\nPV : 20/20\nIl vient du Nord.").press("Importer", health=True)
    assert "Il vient du Nord" in gm.text
    edit(hero, hp=3)
    assert "Une fiche a changé depuis l'aperçu" in gm.press("Importer").text
    assert ("3 → 20" in gm.text, now(hero).sheet.hp) == (True, 3)


def test_health_that_makes_no_sheet_is_named_and_the_preview_stays(gm, hero):
    edit(hero, hp=15)
    preview(gm, "Nom;PV actuels;Force\nAldric;25;2")
    assert "Aldric › Les points de vie (25) dépassent le maximum (20)" in gm.text
    assert "Ligne 2 : Les points de vie (25)" in gm.press("Importer", health=True).text
    gm.press("Importer", health=False)
    assert (now(hero).sheet.hp, hero.sheet.force) == (15, 2)


SINCE = {
    "quelque chose depuis (fiche modifiée par le MJ, jour 1)": lambda who: edit(who, hp=1),
    "La fiche a été modifiée depuis": lambda who: Character.objects.filter(pk=who.pk).update(notes="Boite."),
    "Un compte du forum": lambda who: AccountFactory(campaign=who.campaign).characters.add(who),
    "engagé dans un combat": lambda who: ParticipantFactory(encounter__campaign=who.campaign, character=who),
}


@pytest.mark.parametrize("obstacle", SINCE)
def test_a_newcomer_who_has_been_used_stays_and_the_rest_is_undone(gm, hero, obstacle):
    preview(gm, "Nom;PV\nAldric;30\nBrune;9").press("Importer")
    SINCE[obstacle](Character.objects.get(name="Brune"))
    assert obstacle in gm.follow("Annuler cet import").text
    assert (
        "annulé pour 1 fiche. Il reste en place pour 1 autre." in gm.press("L'annuler pour ces fiches").text
    )
    assert (now(hero).sheet.max_hp, Character.objects.count(), gm.page.select("main form button")) == (
        20,
        2,
        [],
    )


def test_imports_are_undone_last_first_and_only_the_latest_are_kept(gm, hero, tmp_path, capsys):
    file = tmp_path / "fiches.csv"
    for force in range(1, IMPORTS_KEPT + 2):
        file.write_text(f"Nom,Force\nAldric,{force}")
        main(["import-characters", str(file)])
    oldest = reverse("admin:undo_import", args=[SheetImport.objects.last().pk])
    assert "il ne peut plus être annulé" in gm.open(oldest).text
    assert [main(["import-characters", "--undo"]) for _ in range(IMPORTS_KEPT + 1)][-2:] == [0, 1]
    assert now(hero).sheet.force == 1
    assert_sheets_agree_with_the_log(hero.campaign)


def test_a_newcomer_goes_once_a_later_import_of_them_is_undone(gm):
    for points in (9, 12):
        preview(gm, f"Nom;PV\nBrune;{points}").press("Importer")
    assert [main(["import-characters", "--undo"]) for _ in range(2)] == [0, 0]
    assert [each.name for each in Character.objects.all()] == ["Aldric"]


def test_a_replaced_sheet_that_did_not_read_is_not_put_back(gm):
    Character.objects.update(stored_sheet={"format": 1, "data": {"max_hp": "?"}})
    assert "celle du fichier la remplace" in preview(gm, "Nom;PV\nAldric;9").text
    assert "La fiche remplacée est illisible" in gm.press("Importer").follow("Annuler cet import").text


def test_the_bestiary_is_exported_imported_and_put_back(gm, hero):
    goblin = CreatureFactory(campaign=hero.campaign, tactic="weakest")
    before, file = Creature.objects.values().get(), exported(gm, goblin)
    assert "Rien ne change pour : Gobelin" in preview(gm, file=file, bestiary=True).text
    preview(gm, "Nom;Joueur;PV;Default tactic\nGobelin;Max;8;holds its ground\nLoup;;6;", bestiary=True)
    assert "une créature n'a pas cette valeur : Joueur" in gm.text
    gm.press("Importer")
    assert (now(goblin).sheet.hp, goblin.tactic, Creature.objects.count()) == (8, "hold", 2)
    gm.follow("Annuler cet import").press("Annuler cet import")
    assert Creature.objects.values().get() == before


@pytest.mark.parametrize(
    ("row", "cause"),
    [("Loup;6;mord", "« mord » n'est pas une tactique"), (f"{'a' * 71};6;", "70 caractères")],
)
def test_what_a_creature_cannot_hold_is_named(gm, row, cause):
    assert cause in preview(gm, f"Nom;PV;Tactique par défaut\n{row}", bestiary=True).text


def test_an_export_leaves_extras_out_and_names_a_sheet_that_does_not_read(gm, hero):
    extra = CharacterFactory(campaign=hero.campaign, name="Gobelin 1", extra=True)
    preview(gm, file=exported(gm, hero, extra))
    assert ("1 fiche" in gm.text, "Gobelin" in gm.text) == (True, False)
    Character.objects.filter(pk=hero.pk).update(stored_sheet={})
    exported(gm, hero)
    assert "décochez-les : Aldric" in gm.text


def test_a_co_gm_who_is_kept_from_the_secrets_cannot_open_an_import(gm, hero):
    page = preview(gm, "Nom;PV\nBrune;9").press("Importer").follow("Annuler cet import").address
    gm_of(hero.campaign, sees_secrets=False).open(page, status=404)


def test_the_command_says_what_changes_and_takes_health_and_lists_only_when_asked(hero, tmp_path, capsys):
    edit(hero, hp=5)
    (file := tmp_path / "fiches.csv").write_text("Nom,Joueur,PV,Arme\nAldric,Max,20/20,arc")
    command = ["import-characters", str(file), "--campaign", hero.campaign.name, "--lang", "en"]
    assert (main([*command, "--dry-run"]), now(hero).player_name) == (0, "Léa")
    assert capsys.readouterr().out.splitlines()[-6:] == [
        "Changes to the sheets that are already there:",
        "  Aldric › Player: Léa → Max",
        "Left as it is, without --health:",
        "  Aldric › Hit points: 5 → 20",
        "Left as it is, without --replace-lists:",
        "  Aldric › Weapons: hache removed",
    ]
    assert (main(command), now(hero).sheet.hp, len(hero.sheet.weapons)) == (0, 5, 2)
    main([*command, "--health", "--replace-lists"])
    assert (main(["import-characters", "--undo", "--dry-run"]), now(hero).sheet.hp) == (0, 20)
    assert len(hero.sheet.weapons) == 1
    edit(hero, hp=1)
    assert main(["import-characters", "--undo", "--lang", "en"]) == 1
    assert "Aldric › Something has happened since" in capsys.readouterr().err


def test_a_preview_is_never_too_long_to_be_confirmed(gm, monkeypatch):
    monkeypatch.setattr(importing, "_LONGEST_CARRIED", 1000)
    story = random.Random(0).randbytes(2000).hex()
    assert "Non lu, car le jeu n'a pas cette valeur : Histoire" in (
        preview(gm, f"Nom;PV;Histoire\nBrune;9;{story}").text
    )
    assert "ajoutés : 1." in gm.press("Importer").text
    preview(
        gm, "Nom;PV;Joueur\n" + "".join(f"N{at};9;{story[at : at + 100]}\n" for at in range(0, 4000, 100))
    )
    assert ("en plusieurs fois" in gm.text, gm.offers("Importer")) == (True, False)


def test_a_posted_sheet_taken_before_a_wound_and_a_lower_maximum_changes_only_what_it_shows(gm, hero):
    post, top = gm.open(hero).page.find("textarea", string=re.compile("Nom : Aldric")).text, hero.sheet.max_hp
    assert "Rien ne change pour : Aldric" in preview(gm, post).text
    gm.open(hero).press("Enregistrer", sheet__max_hp="5")
    assert now(hero).sheet.hp == 5
    edit(hero, hp=2)
    shown = preview(gm, post).text
    assert (f"5 → {top}" in shown, f"2 → {top - 3}" in shown) == (True, True)
    gm.press("Importer")
    assert (now(hero).sheet.hp, hero.sheet.max_hp, len(hero.sheet.weapons)) == (top - 3, top, 2)
    gm.follow("Annuler cet import").press("Annuler cet import")
    assert (now(hero).sheet.hp, hero.sheet.max_hp) == (2, 5)
    assert_sheets_agree_with_the_log(hero.campaign)
