"""Threads at different dates of the story, and a campaign's own calendar."""

import pytest
from django.urls import reverse

from campaign import story_dates
from campaign.errors import NotAllowed
from conteur.chronicle.links import address
from conteur.demo.driver import GM
from tests.visitor import Visitor

pytestmark = pytest.mark.journey

MONTHS = "Yestarë 1\nGivrelune : 30 jours\nDégel"


def test_nights_in_a_flashback_move_its_own_clock_alone(club):
    club.hero("Bram", {"hp": 1})
    club.play(GM, "!nuit 4")
    healed, flashback = club["Bram"].sheet.hp, club.open_thread("Jadis", "…")
    assert club.play(GM, "!horloge Jadis jour 2", flashback) == [
        f"Pour {GM} :\nCette horloge est nouvelle.\nHorloge « Jadis ». Nous voici au jour 2."
    ]
    assert "jour 23" in club.play(GM, "!nuit 21", flashback)[0]
    assert "autre horloge" in club.play("Bram", "!voyage\n!jet 1d6", flashback)[0]
    assert (club.campaign.main_clock.day, club["Bram"].sheet.hp) == (5, healed)
    assert club.campaign.entries.last().day == 23
    assert "jour 5" in club.play(GM, "!horloge campagne", flashback)[0]


def test_a_thread_outside_time_passes_no_night(club, gm):
    club.hero("Bram")
    gm.open(club.campaign_thread).press("Enregistrer", outside_time=True)
    posts = [*club.play(GM, "!nuit 21"), *club.play("Bram", "!repos"), *club.play("Bram", "!date")]
    assert (["hors du temps" in post for post in posts], club.campaign.main_clock.day) == ([True] * 3, 1)


def test_a_groups_thread_gets_its_nights_and_its_everyone(club, gm):
    club.hero("Aldric", {"hp": 1})
    bram, north = club.hero("Bram", {"hp": 1}), club.open_thread("Au nord", "…")
    gm.open(reverse("admin:nights", args=[club.campaign.pk])).press(
        "Leur donner leur propre horloge", name="Nord", characters=[bram.pk]
    )
    gm.open(north).press("Enregistrer", clock=club["Bram"].clock_id)
    club.play(GM, "!xp tous 5\n!nuit", north)
    assert {post.topic.title for post in club.bot_posts} == {"Au nord"}
    assert [(club[who].sheet.xp_left, club[who].sheet.hp > 1) for who in ("Aldric", "Bram")] == [
        (0, False),
        (5, True),
    ]


def test_the_gms_months_date_the_digest_and_the_chronicle(club, gm):
    club.hero("Bram", {"hp": 1})
    gm.open(reverse("admin:nights", args=[club.campaign.pk]))
    form = [each.text for each in gm.page.select("form button")].count("Enregistrer") - 1
    assert "n'est pas une date" in gm.press("Enregistrer", form, months=MONTHS, first_date="31 Dégel").text
    gm.press("Enregistrer", form, months=MONTHS, first_date="30 degel 3018", era="T.A.")
    assert club.play(GM, "!nuit")[0].startswith("Nuit du 30 Dégel 3018 T.A.")
    assert "nous sommes le Yestarë 3019 T.A." in Visitor().open(address(club.campaign)).text


@pytest.mark.parametrize(
    ("first", "day", "date"),
    [("", 1, "Yestarë"), ("", 32, "1 Dégel"), ("le 1er Dégel, an 9", 62, "1 Dégel 10")],
)
def test_a_day_becomes_a_date(first, day, date):
    assert story_dates.read(MONTHS, first, "").date_of(day) == date


@pytest.mark.parametrize(
    ("months", "era"), [("", "T.A."), ("Givre 0", ""), ("Givre 30, Dégel 30", ""), ("A\n" * 61, "")]
)
def test_a_calendar_that_does_not_read_is_refused(months, era):
    with pytest.raises(NotAllowed):
        story_dates.read(months, "", era)


def test_a_clock_that_was_a_slip_goes_when_its_thread_leaves_it(club):
    club.play(GM, "!horloge campagen")
    club.play(GM, "!horloge campagne")
    assert [clock.is_main for clock in club.campaign.clocks.all()] == [True]
