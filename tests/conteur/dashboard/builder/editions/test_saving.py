import pytest
from django.utils import translation

from campaign import log
from campaign.errors import NotAllowed
from campaign.models import Entry
from conteur.chronicle.links import address
from conteur.dashboard.builder.editions.saving import save_game
from referee.models import Setup
from referee.unit_of_work import unit_of_work
from rulesets.homebrew.faults import FaultyGame
from tests.conteur.dashboard.builder.editions.conftest import character, creature, edit, fresh
from tests.database import all_rows
from tests.ledgers import assert_sheets_agree_with_the_log
from tests.rulesets.homebrew.editions.games import MARSH
from tests.visitor import Visitor


def test_each_save_is_a_version_with_its_author_and_its_changes_in_the_campaign_s_language(campaign):
    with translation.override("en"):
        edit(campaign, "[stats]\n", "[stats]\nRuse = 1\n")
    first, second = campaign.game_versions.all()
    assert (first.number, first.file, first.at) == (1, MARSH, None)
    assert (second.number, second.author, second.file) == (2, "Maëlle", fresh(campaign).rules.file)
    assert second.changes.replace("\xa0", " ").startswith("Ajout : la caractéristique « Ruse ».")


def test_the_same_game_is_no_new_version_but_another_order_is(campaign):
    save_game(campaign, campaign.rules.system.definition, "Maëlle")
    assert (fresh(campaign).rules.file, campaign.game_versions.count()) == (MARSH, 0)
    edit(campaign, 'Garde = "5 + Force"\nArme = "1d4"', 'Arme = "1d4"\nGarde = "5 + Force"')
    assert "Seul leur ordre change" in campaign.game_versions.last().changes


def test_players_read_of_changes_only_once_the_game_is_played(campaign):
    character(campaign)
    edit(campaign, "cooldown = 2", "cooldown = 3")
    with unit_of_work(campaign):
        log.record(campaign, Entry.Kind.ROLL)
    setup = Setup.objects.create(campaign=campaign, reached="rules")
    edit(campaign, "cooldown = 3", "cooldown = 4")
    assert "Le jeu change" not in Visitor().open(address(campaign)).text
    setup.delete()
    edit(campaign, "cooldown = 4", "cooldown = 5")
    assert (
        "Le jeu change : version 4. Modification : l'action « brume »."
        in Visitor().open(address(campaign)).text
    )


def test_a_change_that_sheets_could_not_follow_names_them_and_changes_nothing(campaign):
    character(campaign, stats={"element": "Terre"})
    creature(campaign, stats={"element": "Terre"})
    character(campaign, "Yann", stats={"element": "Feu", "arme": "déjà illisible"})
    before = all_rows()
    with pytest.raises(NotAllowed) as refusal:
        edit(campaign, ', "Terre"]', "]")
    said = str(refusal.value).replace("\xa0", " ")
    assert "Brune : Élément = Terre. « Terre »" in said
    assert ("Ogre (bestiaire) : Élément" in said, "Yann" in said, all_rows()) == (True, False, before)


def test_kept_values_that_a_returning_stat_could_not_read_say_where_to_erase_them(campaign):
    edit(campaign, "[stats]\n", '[stats]\nRang = ["Page"]\n')
    character(campaign, stats={"rang": "Page"})
    edit(campaign, 'Rang = ["Page"]\n', "")
    with pytest.raises(NotAllowed, match=r"page des versions.*Brune"):
        edit(campaign, "[stats]\n", "[stats]\nRang = 1\n")


def test_a_faulty_game_changes_nothing(campaign):
    with pytest.raises(FaultyGame):
        save_game(campaign, campaign.rules.system.definition.model_copy(update={"initiative": "x"}), "")
    assert (fresh(campaign).rules.edition, campaign.game_versions.count()) == (1, 0)


def test_a_lowered_maximum_is_said_and_health_and_injuries_follow(campaign):
    brune, yann = character(campaign, gauges={"vie": 45}), character(campaign, "Yann", gauges={"vie": 10})
    [warning] = edit(campaign, "40 + 5*Force", "20")
    assert warning.replace("\xa0", " ") == "Brune : Vie passe de 45 à 20, son nouveau maximum."
    assert campaign.game_versions.last().remarks == warning
    assert (fresh(brune).state, fresh(brune).sheet.gauges, fresh(yann).vitality) == ("well", {"vie": 45}, 0.5)
    assert_sheets_agree_with_the_log(campaign)


def test_a_change_that_touches_no_sheet_writes_nothing_in_their_history(campaign):
    brune = character(campaign, gauges={"vie": 45}, stats={"arme": "Force + 1d6"})
    assert (edit(campaign, "cooldown = 2", "cooldown = 3"), brune.changes.count()) == ([], 1)


def test_a_changed_rule_is_told_before_and_after(campaign):
    edit(campaign, "1d20 + FORCE", "2d10 + FORCE")
    assert campaign.game_versions.last().changes.replace("\xa0", " ").splitlines() == [
        "Modification : l'action « frappe ».",
        "Avant — Jet « visée » : 1d20 + Force + Force d'âme.",
        "Désormais — Jet « visée » : 2d10 + Force + Force d'âme.",
    ]
