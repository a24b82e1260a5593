"""A newcomer's sheet, from their post to the GM's tap, and a character's portrait."""

import base64
import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from campaign import portraits
from campaign.errors import NotAllowed
from conteur.chronicle.links import address
from conteur.sheets import newcomers
from conteur.sheets.headings import Headings
from conteur.sheets.sections import sections
from rulesets.downtime import inventory
from tests.rulesets.downtime.village import OWN_GAME, days
from tests.visitor import Visitor, gm_of

pytestmark = pytest.mark.journey

SHEET = "[b]PV[/b] : 18\nForce : 2\nArme : hache (1d8)"


def inbox(club, **seat):
    return gm_of(club.campaign, **seat).open(reverse("admin:index"))


@pytest.mark.parametrize("head", ["", "Nom : Torvald\n", "Bonjour à tous !\n\n"])
def test_one_tap_makes_the_character_and_links_the_account(club, head):
    more = "PNJ : oui\nÂge : 40\nInventaire : 3 torches, une corde\nArgent : 12 po\n"
    more += "Description : Un géant <b>roux</b>."
    assert "soumise au MJ" in club.play("Léa", f"{head}{SHEET}\n{more}\n!incarne Torvald")[0]
    gm = inbox(club)
    assert ("Léa propose un nouveau personnage : Torvald" in gm.text, "Âge" in gm.text) == (True, True)
    assert "Torvald" not in inbox(club, sees_secrets=False).text
    gm.press("Accepter ce personnage")
    torvald = club["Torvald"]
    assert (torvald.sheet.max_hp, torvald.npc, [each.name for each in torvald.accounts.all()]) == (
        18,
        False,
        ["Léa"],
    )
    assert (inventory.counts(torvald.sheet), torvald.sheet.money_left) == ({"torche": 3, "corde": 1}, 12)
    assert (torvald.description.startswith("Un géant"), "que vous jouez" in club.run()[0]) == (True, True)


def posted(campaign, text):
    found = sections(text, Headings(campaign.game))
    return [line for line in found.sheet if line], found.belongings, found.money, found.description


def test_a_title_that_stands_alone_heads_the_next_paragraph(club):
    text = "Équipement\n\n- 3 torches\n• une corde\nPV : 18\nOr = 0 po\nSac : rien\n"
    text += "Description :\nRoux.\nIl boite.\n\nMerci\n!incarne Torvald"
    assert posted(club.campaign, text) == (
        ["PV : 18", "Merci"],
        ["3 torches", "une corde"],
        [],
        ["Roux.", "Il boite."],
    )


def test_a_stat_of_the_game_is_not_taken_for_a_section():
    game = days("own.toml", own_game=OWN_GAME.replace("Force", "Physique = 1\nFortune")).story.scenario.game
    found = sections("Physique : 3\nFortune : 2\nArgent : 5", Headings(game))
    assert (found.sheet, found.money, found.description) == (["Physique : 3", "Fortune : 2", ""], ["5"], [])


@pytest.mark.parametrize(
    ("line", "items", "money", "left_out"),
    [
        ("Argent : 1\u202f200", {}, 1200, ""),
        ("Argent : 1.200 po", {}, 0, "1.200 po"),
        ("Argent : 12 po et 5 pa", {"pa": 5}, 12, ""),
        ("Sac : torches (3), épée\u00a0courte (rouillée)", {"torche": 3, "épée courte (rouillée)": 1}, 0, ""),
        ("Sac : 1,5 kg de pain, une corde", {"corde": 1}, 0, "1,5 kg de pain"),
    ],
)
def test_belongings_are_read_as_typed_or_said_to_be_left_out(club, line, items, money, left_out):
    club.play("Léa", f"{SHEET}\n{line}\n!incarne Torvald")
    newcomer = newcomers.read(club.campaign.notices.get())
    assert (inventory.counts(newcomer.sheet), newcomer.sheet.money_left) == (items, money)
    assert "".join(each.split(" — ")[0] for _, lines in newcomer.remarks for each in lines) == left_out


def test_the_sheet_may_come_before_or_by_an_edit_and_only_what_was_shown_is_accepted(club):
    assert "ajoutez sa fiche" in club.play("Léa", "!incarne Torvald")[0]
    assert inbox(club).offers("Accepter, et remplir la fiche moi-même")
    club.edit(club.last, f"{SHEET}\n!incarne Torvald")
    gm = inbox(club)
    club.edit(club.last, f"{SHEET.replace('18', '180')}\n!incarne Torvald")
    assert "180" in gm.press("Accepter ce personnage").text
    assert not club.campaign.characters.exists()
    club.play("Max", SHEET)
    assert "soumise au MJ" in club.play("Max", "!incarne Brunehaut")[0]


def test_a_near_name_is_a_slip_unless_a_sheet_comes_with_it(club):
    club.hero("Thorvald")
    assert "Thorvald" in club.play("Léa", "!incarne Torvald")[0]
    assert "soumise au MJ" in club.play("Max", f"{SHEET}\n!incarne Torvald")[0]


def test_a_hidden_npcs_name_is_neither_given_away_nor_taken(club):
    club.hero("Vharn", npc=True)
    answers = [
        club.play(who, f"{SHEET}\n!incarne {name}")[0].split("\n")[1]
        for who, name in (("Léa", "Vharn"), ("Max", "Zharn"))
    ]
    assert answers[0].replace("Vharn", "Zharn") == answers[1]
    assert "déjà pris" in inbox(club).press("Accepter ce personnage").text
    inbox(club).press("Refuser")
    assert "n'accepte pas « Vharn »" in club.run()[0]


def picture(size, kind, mode="RGB", **options):
    Image.new(mode, size).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def decoded(jpeg):
    return Image.open(io.BytesIO(base64.b64decode(jpeg)))


@pytest.mark.parametrize(
    ("kind", "mode"), [("JPEG", "CMYK"), ("PNG", "RGBA"), ("PNG", "I;16"), ("GIF", "P"), ("WEBP", "RGB")]
)
def test_any_picture_becomes_a_small_jpeg(kind, mode):
    made = decoded(portraits.encoded(picture((1600, 1000), kind, mode)))
    assert (made.format, made.size) == ("JPEG", (320, 200))


def test_a_phones_picture_is_stood_up_and_loses_its_metadata():
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Marque"
    made = decoded(portraits.encoded(picture((800, 400), "JPEG", exif=exif)))
    assert (made.size, dict(made.getexif())) == ((200, 400), {})


@pytest.mark.parametrize(
    "content",
    [
        lambda: b"<svg onload='x'/>",
        lambda: picture((400, 400), "PNG")[:60],
        lambda: picture((8000, 8000), "PNG", "1"),
        lambda: picture((9, 9), "JPEG") + bytes(portraits.MAX_BYTES),
    ],
)
def test_anything_else_is_refused(content):
    with pytest.raises(NotAllowed):
        portraits.encoded(content())


def test_players_see_the_portrait_and_the_description_as_text(club, gm):
    bram, label = club.hero("Bram"), "Enregistrer le portrait et la description"
    upload = SimpleUploadedFile("bram.png", picture((50, 50), "PNG"))
    gm.open(bram).press(label, picture=upload, description="<script>x</script> Grand.")
    shown = Visitor().open(f"{address(club.campaign)}characters/{bram.pk}/")
    assert shown.page.select_one(".likeness img")["src"].startswith("data:image/jpeg;base64,")
    assert "<script>x</script> Grand." in shown.text
    assert not gm.press(label, removed=True).page.select(".likeness img")
