"""A campaign's file is refused with its cause named, or opens whole."""

import json
import zipfile

import pytest

from campaign.models import Campaign, Character
from conteur.cli import main
from conteur.transfer.importing import import_campaign
from conteur.transfer.tables import TABLES, model_of
from conteur.zip_files import UnreadableZip
from tests.conteur.test_transfer import STORED

pytestmark = pytest.mark.django_db

MANIFEST = (STORED / "telvalto/manifest.json").read_bytes()
ROWS = (STORED / "telvalto/rows.jsonl").read_bytes()
NONSENSE = {"format": 1, "data": {"hp": "beaucoup", "initiative": [], "level": {}}}


@pytest.fixture
def packed(tmp_path):
    def pack(rows=ROWS, *, folder="", method=zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(file := tmp_path / "campaign.zip", "w", method, compresslevel=1) as archive:
            archive.writestr(f"{folder}manifest.json", MANIFEST)
            archive.writestr(f"{folder}rows.jsonl", rows)
        return file

    return pack


def changed(label, /, **values):
    """The file's rows, with these values in the first of a table."""
    rows = [json.loads(line) for line in ROWS.splitlines()]
    next(row for table, row in rows if table == label).update(values)
    return "\n".join(map(json.dumps, rows)).encode()


def refusal(file):
    with pytest.raises(UnreadableZip) as refused:
        import_campaign(file)
    assert not any(model_of(label)._default_manager.exists() for label in TABLES)
    return str(refused.value).replace("\xa0", " ")


@pytest.mark.parametrize(
    ("label", "values", "cause"),
    [
        ("campaign.character", {"stored_sheet": NONSENSE}, "La fiche de « Aldric » est illisible."),
        ("campaign.campaign", {"stored_rules": NONSENSE}, "Les règles maison sont illisibles."),
        ("campaign.entry", {"stored_events": NONSENSE}, "Un événement du jour 1 est illisible."),
        ("combat.round", {"stored_end": NONSENSE}, "Le round 0 de"),
        ("combat.round", {"stored_dice": NONSENSE}, "Le round 0 de"),
        ("combat.submission", {"stored_orders": NONSENSE}, "Le round 1 de"),
        ("combat.participant", {"conditions": ["ivre"]}, "Le combat «"),
        ("campaign.character", {"key": "personne"}, "Le round 0 de"),
        ("campaign.injury", {"kind": "rhume"}, "type inconnu"),
        ("forumsync.outgoingpost", {"content": {}}, "du bot est illisible"),
        ("combat.encounter", {"seed": "\ud800"}, "(combat.encounter.seed) : ce texte n'est pas de l'Unicode"),
        ("combat.round", {"silent": {"\udfff": ""}}, "n'est pas de l'Unicode"),
        ("campaign.character", {"notes": "a\0b"}, "(campaign.character.notes) : ce texte contient un"),
        ("campaign.character", {"name": "a" * 81}, "dépasse 80 caractères"),
        ("campaign.character", {"name": ["Aldric"]}, "pas le type de valeur"),
        ("campaign.character", {"name": None}, "il manque une valeur"),
        ("campaign.character", {"gender": "q"}, "« q » n'existe pas"),
        ("campaign.character", {"vitality": float("nan")}, "hors limites"),
        ("campaign.character", {"clock": 99}, "renvoie à une ligne absente"),
        ("campaign.character", {"id": 2}, "répète une ligne"),
        ("campaign.character", {"away_until": "9999-12-31T23:59:59-12:00"}, "pas le type de valeur"),
        ("campaign.clock", {"day": 10**30}, "Ligne 2 (campaign.clock.day) : ce nombre est hors limites."),
        ("campaign.clock", {"pace": 10**9}, "hors limites"),
        ("campaign.clock", {"is_main": False}, "pas d'horloge"),
        ("campaign.campaign", {"time_zone": "Europe"}, "« Europe » n'existe pas"),
        ("campaign.campaign", {"ruleset": "tiers-age"}, "du jeu qu'il annonce"),
        ("combat.round", {"hinted": json.loads("[" * 60 + "]" * 60)}, "trop imbriquée"),
        ("combat.round", {"number": 1}, "combat.round a des lignes qui se contredisent"),
    ],
)
def test_a_faulty_value_is_named(packed, label, values, cause):
    assert cause in refusal(packed(changed(label, **values)))


@pytest.mark.parametrize(
    "line", [b"[" * 100_000, b"\xff\xfe\0", b'["auth.user", {"id": 1}]', b"9" * 5000], ids=range(4)
)
def test_a_line_that_is_no_row_is_named(packed, line):
    assert "La ligne 1 n'est pas une ligne de campagne." in refusal(packed(line + b"\n" + ROWS))


def test_what_is_too_large_is_refused_before_it_is_read(packed):
    long_row = ROWS.replace(b'"notes": ""', b'"notes": "' + b"a" * 17_000_000 + b'"', 1)
    assert "La ligne 3 de ce fichier dépasse 16 Mo." in refusal(packed(long_row))
    assert "il pèse 51 Mo" in refusal(packed(b"\n" * 51_000_000))
    assert "recompressé" in refusal(packed(method=zipfile.ZIP_BZIP2))


def test_a_file_that_was_unpacked_saved_on_windows_and_packed_again_opens(packed):
    rows = b"\xef\xbb\xbf" + ROWS.replace(b"\n", b"\r\n") + b" " * 100_000 + b"\r\n"
    campaign = import_campaign(packed(rows, folder="Ma campagne/"))
    assert campaign.entries.count() == json.loads(MANIFEST)["rows"]["campaign.entry"]


def test_the_host_can_move_a_campaign_that_already_had_a_fault(packed, capsys):
    file = str(packed(changed("campaign.character", stored_sheet=NONSENSE)))
    assert main(["import", file, "--lang", "en"]) == 1
    assert ("--as-is" in capsys.readouterr().err, Campaign.objects.count()) == (True, 0)
    assert main(["import", file, "--as-is", "--lang", "en"]) == 0
    assert "Kept as it is: The sheet of “Aldric” cannot be read." in capsys.readouterr().out
    assert Character.objects.get(name="Aldric").stored_sheet == NONSENSE


def test_an_unreadable_sheet_that_the_old_site_wrote_itself_moves_unasked(club, tmp_path, capsys):
    hero = club.hero("Brune", {})
    hero.changes.update(after=NONSENSE)
    Character.objects.filter(pk=hero.pk).update(stored_sheet=NONSENSE)
    assert main(["export", file := str(tmp_path / "campaign.zip")]) == 0
    Campaign.objects.all().delete()
    assert main(["import", file, "--lang", "en"]) == 0
    assert "Kept as it is: The sheet of “Brune” cannot be read." in capsys.readouterr().out
    assert Character.objects.get(name="Brune").stored_sheet == NONSENSE


@pytest.mark.parametrize("has_it", [True, False])
def test_the_command_asks_for_the_bot_s_password_only_if_the_site_lacks_it(club, tmp_path, capsys, has_it):
    assert main(["export", file := str(tmp_path / "campaign.zip")]) == 0
    Campaign.objects.all().delete()
    if not has_it:
        club.campaign_thread.thread.forum.delete()
    assert main(["import", file, "--lang", "en"]) == 0
    said = capsys.readouterr().out
    assert ("Posting is paused" in said, "enter the bot's password" in said) == (True, not has_it)
