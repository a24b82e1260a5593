"""A game changes while a fight is played."""

import pytest

from campaign.errors import NotAllowed
from campaign.models import Campaign
from combat import retakes
from combat.fight_records import fight_record
from conteur.chronicle.links import address
from conteur.cli import main
from conteur.demo.driver import GM
from conteur.transfer.importing import import_campaign
from conteur.transfer.tables import TABLES, rows_of
from forumsync.models import Forum
from referee import fights
from tests.club import SEED, Club
from tests.conteur.dashboard.builder.editions.conftest import at, edit, fresh, rename
from tests.ledgers import assert_sheets_agree_with_the_log
from tests.rulesets.homebrew.editions.games import RULES
from tests.visitor import Visitor, gm_of


@pytest.fixture
def club(db, practice, traveller):
    """Aldric, whose weapon is a formula of his own, has played one round."""
    club = Club(practice, traveller, ruleset="homebrew", rules=RULES)
    aldric = club.character("Aldric", {"stats": {"force": "4", "force_d_ame": "30", "arme": "2*Force"}})
    ogre = club.creature("Ogre", {"stats": {"force": "9", "force_d_ame": "30", "garde": "Force"}})
    club.encounter = club.prepare("Le gué", {"Héros": {aldric: 1}, "Ogres": {ogre: 1}}, seed=SEED)
    fights.start(club.encounter, club.campaign_thread, GM)
    club.run()
    club.play("Aldric", "!frappe Ogre")
    return club


def undo(club):
    fights.undo(club.encounter, retakes.undoable(club.encounter), author=GM)
    club.run()


def test_a_fight_plays_on_under_its_version_and_its_record_verifies(club, gm, tmp_path):
    campaign = club.campaign
    rename(gm, campaign, "stat", "force", "Poigne")
    rename(gm, campaign, "gauge", "vie", "Santé")
    rename(gm, campaign, "action", "frappe", "estoc")
    gm.open(at(campaign, "remove", "gauge", "souffle"))
    assert "gardent la version de leur début : Le gué." in gm.text
    gm.press("Retirer du jeu", drop=True).open(at(campaign, "versions"))
    assert (
        "Version 1 Le jeu avec lequel la campagne a commencé. Combats en cours qui la suivent : Le gué"
        in gm.text
    )
    before = club["Ogre"].sheet.gauges["vie"]
    [report] = club.play("Aldric", "!frappe Ogre")
    assert ("Vie" in report, "Santé" in report) == (True, False)
    # Twice Force for the weapon, Force again, and the 1 that every blow takes.
    assert before - club["Ogre"].sheet.gauges["vie"] == 13
    assert club["Aldric"].sheet.stats["arme"] == "2*Poigne"
    undo(club)
    assert (club["Ogre"].sheet.gauges["vie"], club["Aldric"].sheet.stats["arme"]) == (before, "2*Poigne")
    club.play("Aldric", "!frappe Ogre")
    fights.stop(club.encounter, GM)
    fights.close(club.encounter, GM)
    (record := tmp_path / "record.json").write_text(fight_record(fresh(club.encounter)), encoding="utf-8")
    assert main(["verify", str(record)]) == 0
    assert_sheets_agree_with_the_log(fresh(campaign))


def test_an_undo_never_brings_an_old_name_back(club, gm):
    rename(gm, club.campaign, "gauge", "vie", "Santé")
    undo(club)
    assert club["Aldric"].fighter().levels["vie"] == 60
    club.play("Aldric", "!frappe Ogre")
    rename(gm, club.campaign, "stat", "force", "Poigne")
    with pytest.raises(NotAllowed, match="Aldric"):
        undo(club)
    assert club["Aldric"].sheet.stats["arme"] == "2*Poigne"
    assert_sheets_agree_with_the_log(fresh(club.campaign))


def test_a_campaign_moves_whole_with_its_versions_and_the_injuries_of_a_removed_gauge(club, gm, tmp_path):
    rename(gm, club.campaign, "stat", "force", "Poigne")
    edit(club.campaign, "Vie", "Santé")
    assert (club["Aldric"].injuries.filter(kind="vie").exists(), club.campaign.rules.retired) == (
        True,
        {"gauge:vie": "Vie"},
    )

    def contents(campaign):
        counts = {label: rows_of(campaign, label).count() for label in TABLES if label.startswith("c")}
        columns = ("number", "file", "stored_keys", "author", "at", "changes", "remarks")
        return campaign.rules, list(campaign.game_versions.values_list(*columns)), counts

    before = contents(fresh(club.campaign))
    assert main(["export", str(tmp_path / "campaign.zip")]) == 0
    Campaign.objects.all().delete()
    Forum.objects.all().delete()
    moved = import_campaign(tmp_path / "campaign.zip")
    assert contents(moved) == before
    assert "Le jeu change : version 3." in Visitor().open(address(moved)).text
    assert "Voici la version 3 du jeu." in Visitor().open(f"{address(moved)}rules/").text
    assert "qui la suivent : Le gué" in gm_of(moved).open(at(moved, "versions")).text
