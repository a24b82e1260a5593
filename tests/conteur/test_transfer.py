"""`conteur export` and `conteur import`."""

import json
import re
import zipfile
from pathlib import Path

import pytest
from django.apps import apps

from campaign.models import Campaign
from combat.models import Encounter
from conteur.chronicle.links import address
from conteur.cli import main
from conteur.demo.driver import GM
from conteur.transfer.importing import import_campaign
from conteur.transfer.tables import LEFT_BEHIND, TABLES, label_of, model_of, rows_of
from conteur.zip_files import UnreadableZip
from forumsync.models import Forum, OutgoingPost
from referee import reviews
from tests.club import SEED
from tests.ledgers import assert_sheets_agree_with_the_log
from tests.visitor import Visitor, gm_of

STORED = Path(__file__).parents[1] / "stored/format-1"


@pytest.fixture
def exported(club, tmp_path):
    club.fight()
    club.hero("Brune", {"hp": 3})
    for name, text in (("Aldric", "!attaque Gobelin"), (GM, "!nuit"), ("Aldric", "!conteste non")):
        club.play(name, text)
    file = tmp_path / "campaign.zip"
    assert main(["export", str(file)]) == 0
    return file


def forget_everything():
    Campaign.objects.all().delete()
    Forum.objects.all().delete()


def archive_of(campaign):
    """With the numbers of rows, which differ from site to site, left out."""
    return re.sub(
        r"(entry|played|fight|character)-\d+",
        r"\1",
        Visitor().open(f"{address(campaign)}archive.html").content.decode(),
    )


def rewritten(file, change):
    with zipfile.ZipFile(file) as archive:
        members = {name: archive.read(name).decode() for name in archive.namelist()}
    with zipfile.ZipFile(file, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, change(text))


def test_every_table_is_either_moved_or_left_on_purpose():
    ours = (
        each
        for each in apps.get_models(include_auto_created=True)
        if each._meta.app_label in ("campaign", "combat", "forumsync", "referee")
    )
    assert {label_of(each) for each in ours} == TABLES.keys() | LEFT_BEHIND


def test_a_campaign_moves_whole_starts_paused_and_goes_on_without_repeating(club, exported):
    told, counts = (
        archive_of(club.campaign),
        {label: rows_of(club.campaign, label).count() for label in TABLES},
    )
    # The post of a new seal takes the place of the old site's, which came after the file.
    seal, sealed = Encounter.objects.get().later_seals[0], Forum.objects.get().sealed_password
    forget_everything()
    club.campaign = import_campaign(exported)
    club.campaign_thread, forum = club.campaign.campaign_threads.get(), Forum.objects.get()
    [new_seal] = Encounter.objects.get().later_seals
    assert (
        {label: rows_of(club.campaign, label).count() for label in TABLES},
        archive_of(club.campaign),
    ) == (counts, told.replace(seal, new_seal))
    assert (forum.posting_paused, forum.sealed_password) == (True, "")
    assert sealed not in zipfile.ZipFile(exported).read("rows.jsonl").decode()
    gm = gm_of(club.campaign).open(forum).press("Enregistrer et tester le compte", password="bot-password")
    assert club.run() == []
    gm.press("Relancer le forum")
    assert [new_seal in post for post in club.run()] == [True]
    [report] = club.play("Aldric", "!passe") + club.run()
    assert report.startswith("Round 2 ·")


def test_a_campaign_is_not_imported_twice(exported):
    with pytest.raises(UnreadableZip, match="déjà sur ce site"):
        import_campaign(exported)


DAMAGES = {
    "cut short": ("abîmé", lambda file: file.write_bytes(file.read_bytes()[:-40])),
    "a flipped byte": (
        "abîmé",
        lambda file: file.write_bytes(file.read_bytes()[:500] + b"??" + file.read_bytes()[502:]),
    ),
    "a lost row": (
        "abîmé",
        lambda file: rewritten(file, lambda text: re.sub(r'\["referee.notice".*\n', "", text)),
    ),
    "a loose end": (
        "abîmé",
        lambda file: rewritten(file, lambda text: re.sub(r'"account": \d+', '"account": 0', text)),
    ),
    "a bad date": (
        "abîmé",
        lambda file: rewritten(file, lambda text: text.replace('"seen_at": "2027', '"seen_at": "an')),
    ),
    "a bad event": ("abîmé", lambda file: rewritten(file, lambda text: text.replace('["hurt",', '["ouch",'))),
    **{
        f"a bad seed: {bad}": (
            "abîmé",
            lambda file, good=good, bad=bad: rewritten(file, lambda text: text.replace(good, bad)),
        )
        for good, bad in (
            (f'"{SEED}"', r'"\ud800"'),
            ('"retired_seeds": []', '"retired_seeds": [1]'),
            ('"seed_number": 1', '"seed_number": 2'),
        )
    },
    "newer": (
        "plus récente",
        lambda file: rewritten(file, lambda text: text.replace('\n "format": 1', '\n "format": 2')),
    ),
    "another game": (
        "pas installé",
        lambda file: rewritten(file, lambda text: text.replace('"game": "telvalto"', '"game": "go"')),
    ),
}


def test_a_damaged_or_newer_file_is_refused_and_nothing_changes(exported):
    sound = exported.read_bytes()
    forget_everything()
    for damage, (cause, spoil) in DAMAGES.items():
        exported.write_bytes(sound)
        spoil(exported)
        with pytest.raises(UnreadableZip, match=cause):
            import_campaign(exported)
        assert not any(model_of(label)._default_manager.exists() for label in TABLES), damage


@pytest.mark.django_db
@pytest.mark.parametrize("game", ["telvalto", "tiers-age"])
def test_a_stored_campaign_of_format_1_opens_whole(game, tmp_path):
    """These files never change. If this fails, the code needs an upgrade step."""
    folder = STORED / game
    with zipfile.ZipFile(file := tmp_path / "stored.zip", "w") as archive:
        for name in ("manifest.json", "rows.jsonl"):
            archive.write(folder / name, name)
    campaign, rows = import_campaign(file), json.loads((folder / "manifest.json").read_text())["rows"]
    for label in ("forumsync.outgoingpost", "referee.report"):
        rows[label] += 1  # The running fight's new seal.
    assert {label: rows_of(campaign, label).count() for label in rows} == rows
    assert_sheets_agree_with_the_log(campaign)
    assert (campaign.report_style, "Aldric attaque Gobelin" in archive_of(campaign)) == ("plain", True)
    closed, running = campaign.encounters.order_by("pk")
    assert main(["verify", str(folder / "record.json"), "--seal", closed.seal]) == 0
    assert all(post.message.blocks for post in OutgoingPost.objects.all())
    reviews.approve(running.current_round, GM)
    assert running.rounds.get(number=1).status == "resolved"
