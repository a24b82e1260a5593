"""Sheets of a board's own game, imported and exported under its own names."""

import io
import re

import pytest
from django.utils import translation
from openpyxl import load_workbook

from conteur.cli import main
from conteur.sheets import saving
from conteur.sheets.exporting import as_post, blank_post, workbook
from conteur.sheets.grids import read_grid
from conteur.sheets.headings import Headings
from conteur.sheets.merging import Options
from conteur.sheets.planning import Plan
from conteur.sheets.records import SheetFaults
from conteur.sheets.remarks import Cause
from conteur.sheets.undoing import undo_import
from referee.unit_of_work import unit_of_work
from tests.conteur.sheets.test_round_trip import as_csv
from tests.ledgers import assert_sheets_agree_with_the_log
from tests.mists import FILE, FUZZ, MISTS, campaign_of, character_of, sheet_now, shrink

pytestmark = pytest.mark.django_db

SEEDS = FUZZ / "seeds" / "sheets"


@pytest.fixture
def campaign():
    return campaign_of()


def planned(campaign, content, **options):
    content = content.encode() if isinstance(content, str) else content
    return Plan(campaign, read_grid(content, Headings(campaign.game)), Options(**options))


def news(campaign, sheet):
    """What differs from a new sheet, with stats and gauges at the top."""
    usual = campaign.game.plain_sheet(campaign.rules).stats
    stats = {key: value for key, value in sheet.stats.items() if usual.get(key) != value}
    return stats | sheet.gauges | sheet.model_dump(exclude_defaults=True, exclude={"stats", "gauges"})


def exports(character):
    for language in ("fr", "en"):
        yield (content := workbook([character], language))
        yield as_csv(content, language)
        yield as_post(character, language)


@pytest.mark.parametrize(
    ("lines", "read", "causes"),
    [
        ("PV : 12/20", {"pv": 12}, []),
        ("Points de vie : 12 sur 20", {"pv": 12}, []),
        ("PV : 20/20\nRage : 2", {"rage": 2}, []),
        ("PV : 12/25", {"pv": 12}, [Cause.OTHER_MAXIMUM]),
        ("Niveau 2 | PV 22/30", {"niveau": "2", "pv": 22}, []),
        ("Mana : 4/6", {"reserve": "6", "mana": 4}, []),
        ("Mana : 14", {"reserve": "14"}, []),
        ("Mana restant : 4", {"mana": 4}, []),
        ("Mana : 4\nPM max : 8", {"reserve": "8", "mana": 4}, []),
        ("Mana : 4\nRéserve : 8", {"reserve": "8", "mana": 4}, []),
        ("FOR 3, AGI +2", {"force": "3", "agilite": "2"}, []),
        ("Force : −1\nAgilité : 45 %", {"force": "-1", "agilite": "45"}, []),
        ("Force : 3/10", {"force": "3"}, [Cause.GUESSED_VALUE]),
        ("Force : ★★★☆☆", {"force": "3"}, [Cause.GUESSED_VALUE]),
        ("Force : (3)", {"force": "3"}, []),
        ("Force : colossale", {}, [Cause.UNCLEAR]),
        ("Arme : épée longue (1d8+1)", {"arme": "1d8+1"}, [Cause.ASIDE]),
        ("Arme de secours : dague (1d4)", {}, [Cause.UNKNOWN]),
        ("Arme : 4d6kh3", {"arme": "4d6kh3"}, []),
        ("Esquive : 11", {}, []),
        ("Esquive : 12", {"esquive": "12"}, []),
        ("Esquive : 10 - Force", {"esquive": "10 - Force"}, []),
        ("Esquive : 8 + 2 * Agilité", {"esquive": "8 + 2 * Agilité"}, []),
        ("Élément : vent du Nord", {"element": "Vent du nord"}, []),
        ("Élément : Eau (de naissance)", {"element": "Eau"}, [Cause.ASIDE]),
        ("Élément : Terre", {}, [Cause.UNCLEAR]),
        ("Défense : Pas de côté", {"defence": "pas_de_cote"}, []),
        ("Techniques : Morsure, croc et griffe", {"techniques": ("morsure", "croc_et_griffe")}, []),
        ("Sorts : morsure et boule de feu.", {"techniques": ("morsure", "boule_de_feu")}, []),
        ("Techniques : morsure, danse", {"techniques": ("morsure",)}, [Cause.UNCLEAR]),
        (
            "[b]Techniques[/b]\n- Morsure\n- Boule de feu : elle brûle\nForce : 3",
            {"force": "3", "techniques": ("morsure", "boule_de_feu")},
            [Cause.ASIDE],
        ),
        ("État : inconscient, fièvre", {"conditions": ("unconscious",), "afflictions": ("fievre",)}, []),
        ("Sorts :\n- Danse\n- Morsure", {"techniques": ("morsure",)}, [Cause.UNCLEAR]),
        (
            "État : jambe cassée, fièvre (2 j)",
            {"afflictions": ("jambe_cassee", "fievre"), "days_left": {"fievre": 2}},
            [],
        ),
    ],
)
def test_a_posted_sheet_is_read_as_people_write_it(campaign, lines, read, causes):
    batch = planned(campaign, f"Nom : Maëlle\n{lines}").batch
    assert [news(campaign, each.sheet) for each in batch.characters] == [read]
    assert [each.cause for each in batch.remarks] == causes


@pytest.mark.parametrize(
    ("column", "text", "cause"),
    [
        ("PV", "25/25", "above the maximum, which is 20"),
        ("Élément", "Fue", "Did you mean Feu?"),
        ("Force", "Agilté + 1", "Agilité"),
        ("Force", "2024-03-10", "took this for a date"),
        ("Force", "1,200", "thousands or decimals"),
        ("Force", "(2)", "negative"),
        ("Niveau", "1d6", "no dice"),
    ],
)
def test_a_wrong_cell_is_named_with_its_cause(campaign, column, text, cause):
    with translation.override("en"), pytest.raises(SheetFaults) as faults:
        planned(campaign, f"Nom;{column}\nMaëlle;{text}")
    [line] = faults.value.lines
    assert f"“{column}”" in line
    assert cause in line


def test_cells_are_read_as_a_spreadsheet_saves_them(campaign):
    cells = 'Maëlle;1,5E+00;1 200;"croc et griffe\nmorsure";"fièvre (2 jours restants)\njambe cassée"'
    [read] = planned(campaign, f"Nom;Force;Réserve;Techniques;États\n{cells}").batch.characters
    assert news(campaign, read.sheet) == {
        "force": "1.5",
        "reserve": "1200",
        "techniques": ("croc_et_griffe", "morsure"),
        "afflictions": ("fievre", "jambe_cassee"),
        "days_left": {"fievre": 2},
    }


def test_an_export_gives_the_same_sheet_elsewhere_and_changes_nothing_at_home(campaign):
    stats = {"force": "-1", "agilite": "9/2", "arme": "max(1d6; 2) - Force", "element": "Vent du nord"}
    hero = character_of(
        campaign,
        stats=stats,
        gauges={"pv": 12, "mana": 0, "rage": 5},
        afflictions=("jambe_cassee", "fievre"),
        days_left={"fievre": 2},
        techniques=("croc_et_griffe", "morsure"),
        defence="pas_de_cote",
        conditions=("unconscious",),
    )
    for character in (hero, character_of(campaign, "Orso")):
        assert_comes_back(character, campaign_of())


@pytest.mark.parametrize(
    "names",
    [
        {"Force": "F", "Niveau": "Nom", "Arme": "Genre", "Rage": "Total", "morsure": "Taille, estoc (bas)"},
        {"Force": "Techniques", "Niveau": "Fiche", "Arme": "Défense", "Rage": "Vie", "fièvre": "aucun"},
        {"Force": "Сила", "Niveau": "Combat", "Réserve": "PV_max", "Eau": "Aucun", "morsure": "a : b [i]"},
        {"Force": "Stats", "Niveau": "État", "Rage": "Prénom", "morsure": "Esquive", "parade": "garde 2"},
    ],
)
def test_awkward_names_come_back(names):
    text = MISTS
    for old, new in names.items():
        text = text.replace(old, new)
    text = re.sub(r"(\w*[^\x00-\x7f]\w*) =", r'"\1" =', text)
    campaign = campaign_of(text)
    system = campaign.rules.system
    hero = character_of(
        campaign,
        stats={key: each.words[1] if each.words else "3" for key, each in system.stats.items()},
        gauges=dict.fromkeys(system.gauges, 1),
        afflictions=list(system.afflictions),
        techniques=[key for key, each in system.actions.items() if each.technique],
    )
    assert_comes_back(hero, campaign_of(text))


def assert_comes_back(character, elsewhere):
    for file in exports(character):
        batch = planned(elsewhere, file).batch
        assert ([each.sheet for each in batch.characters], batch.unread) == ([character.sheet], [])
        assert not batch.remarks
        assert not planned(character.campaign, file, health=True, replace_lists=True).changed


@pytest.mark.shared
def test_the_sheets_of_every_shared_game_come_back(shared):
    for file in (shared / "games").glob("*/game.toml"):
        campaign = campaign_of(file.read_text())
        system = campaign.rules.system
        hero = character_of(
            campaign,
            gauges={key: 0 for key, each in system.gauges.items() if each.vital},
            afflictions=list(system.afflictions),
        )
        assert_comes_back(hero, campaign_of(file.read_text()))


def test_a_raised_stat_leaves_wounds_alone_and_formulas_following(campaign):
    hero = character_of(campaign, gauges={"pv": 12})
    post = as_post(hero, "fr").replace("Niveau : 1", "Niveau : 2").replace("Agilité : 1", "Agilité : 3")
    [change] = planned(campaign, post.replace("12/20", "15/20")).changed
    # Still 8 below the maximum.
    assert news(campaign, change.read.sheet) == {"niveau": "2", "agilite": "3", "pv": 22}


def test_what_the_game_has_lost_survives_an_import_and_its_undoing(campaign):
    before = (hero := character_of(campaign, **shrink(campaign))).sheet
    assert not [file for file in exports(hero) if planned(campaign, file, health=True).changed]
    with unit_of_work(campaign):
        text = "Nom;Vigueur;Techniques;États;Défense\nMaëlle;5;venin;-;-\nOrso;1;;;"
        sheet_import = saving.save(planned(campaign, text, health=True, replace_lists=True), "")[1]
    assert news(campaign, sheet_now(hero)) == news(campaign, before) | {
        "force": "5",
        "techniques": ("morsure", "venin"),
        "afflictions": ("jambe_cassee",),
    }
    with unit_of_work(campaign):
        assert undo_import(sheet_import, "") == (2, [])
    assert [each.sheet for each in campaign.characters.all()] == [before]
    assert_sheets_agree_with_the_log(campaign)


def test_each_campaigns_own_game_has_its_tab():
    games = {"Nord : [1]": MISTS, "Sud": MISTS.replace("Force", "Ruse")}
    heroes = [character_of(campaign_of(text, name=name)) for name, text in games.items()]
    book = load_workbook(io.BytesIO(workbook(heroes, "fr")))
    assert {tab.title: "Ruse" in next(tab.values) for tab in book} == {"Nord 1": False, "Sud": True}


def test_the_blank_sheet_imports_once_filled_in(campaign):
    blank = blank_post(Headings(campaign.game), "fr")
    filled = blank.replace("Nom :", "Nom : Maëlle").replace("Élément :", "Élément : Eau")
    [read] = planned(campaign, filled).batch.characters
    assert (read.name, news(campaign, read.sheet)) == ("Maëlle", {"element": "Eau"})


def test_the_command_takes_a_games_file(campaign, capsys, tmp_path):
    command = ["import-characters", str(SEEDS / "own-game.csv"), "--lang", "en", "--ruleset"]
    assert not main([*command, str(FILE), "--dry-run"])
    assert "PV: 12/20, Mana: 14/14" in capsys.readouterr().out
    (other := tmp_path / "other.toml").write_text(MISTS.replace("Les Brumes", "Les Sables"))
    assert main([*command, str(other)]) == 1
    assert "does not play “Les Sables”" in capsys.readouterr().err
    other.write_text(MISTS.replace("Arme + Force", "Arme + Froce"))
    assert main([*command, str(other), "--dry-run"]) == 1
    assert "other.toml" in capsys.readouterr().err
    assert not main([*command, str(FILE)])
    assert campaign.characters.count() == 2
