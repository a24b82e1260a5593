"""Downtime orders, the story's clock and the night's digest."""

import random
from datetime import UTC, datetime, time, timedelta

import pytest
from django.db import OperationalError

from campaign import calendar, downtime, nights
from campaign.errors import NotAllowed
from campaign.models import Activity, Character, DowntimeDay, Night
from conteur.demo.driver import GM
from referee import fights
from referee import nights as referee_nights
from referee.models import Notice
from rulesets.dice import RandomDice, ScriptedDice

pytestmark = pytest.mark.slow

WOUNDED = {"max_hp": 200, "hp": 10}
BLEEDING = {"max_hp": 14, "bleeding": ["1d4"]}


def day_of(club):
    return club.campaign.main_clock.day


def undo_latest(club):
    referee_nights.undo_night(club.campaign.main_clock.nights.filter(status="over").latest("pk"), author=GM)
    return club.run()


def test_the_night_falls_at_the_campaign_s_hour_and_posts_one_digest(club):
    club.hero("Aldric", WOUNDED)
    club.night_dice = ScriptedDice({"aldric": {"night": [4]}})
    assert club.wait(hours=15, minutes=59) == []
    [digest] = club.wait(minutes=2)
    assert digest.startswith("Nuit du jour 1\nAldric")
    assert digest.endswith("Aldric : 14/200 PV")
    assert (club.run(), club.wait(hours=23), day_of(club)) == ([], [], 2)


def test_when_nothing_changed_nothing_is_posted_and_the_day_still_counts(club):
    club.hero("Aldric")
    assert club.wait(days=1) == []
    assert (day_of(club), DowntimeDay.objects.get().activity) == (2, Activity.REST)


def test_a_failed_test_that_changes_nothing_posts_nothing(tiers_age_club):
    tiers_age_club.hero("Aldric", {"ticked": {"light": 1}})
    tiers_age_club.night_dice = ScriptedDice({"aldric": {"night": [1]}})
    assert tiers_age_club.wait(days=1) == []
    assert DowntimeDay.objects.get().entry.events


def test_the_digest_goes_to_the_thread_that_the_gm_picks(club):
    club.hero("Aldric", WOUNDED)
    club.open_thread("L'infirmerie", "Chut.", takes_nights=True)
    club.wait(days=1)
    assert [post.topic.title for post in club.bot_posts] == ["L'infirmerie"]


@pytest.mark.parametrize(("pace", "days"), [(1, 8), (3, 3), (0, 1)])
def test_the_story_goes_at_the_gm_s_pace(club, pace, days):
    calendar.set_pace(club.campaign.main_clock, pace)
    for _ in range(7):
        club.wait(days=1)
    assert day_of(club) == days


@pytest.mark.parametrize(
    "eve", [datetime(2027, 3, 26, 12, tzinfo=UTC), datetime(2027, 10, 29, 12, tzinfo=UTC)]
)
def test_a_change_of_the_clocks_neither_skips_a_night_nor_repeats_one(club, eve):
    club.traveller.move_to(eve)
    calendar.set_pace(club.campaign.main_clock, 0)
    club.campaign.night_hour = time(2, 30)
    club.campaign.save()
    calendar.set_pace(club.campaign.main_clock, 1)
    for _ in range(3 * 48):
        club.traveller.shift(timedelta(minutes=30))
        referee_nights.run_clock(club.campaign.main_clock)
    fell = [night.started_at.astimezone(club.campaign.zone).date() for night in Night.objects.order_by("pk")]
    assert fell == [eve.date() + timedelta(days=days) for days in (1, 2, 3)]


def test_moving_the_hour_later_does_not_bring_tonight_twice(club):
    club.wait(days=1)
    club.campaign.night_hour = time(22)
    club.campaign.save()
    club.wait(hours=11)
    assert day_of(club) == 2


def test_the_gm_asks_for_three_nights_and_gets_one_digest(club):
    club.hero("Aldric", WOUNDED)
    [digest] = club.play(GM, "!nuit 3")
    assert digest.startswith("Nuits des jours 1 à 3\nJour 1\n")
    club.edit(club.last, "!nuit 4")
    assert day_of(club) == 4


def test_a_second_click_asks_for_no_second_night(club):
    clock = club.campaign.main_clock
    assert [calendar.ask_for_nights(clock, 1, GM, from_day=1) for _ in range(2)] == [True, False]
    club.run()
    assert calendar.ask_for_nights(clock, 1, GM, from_day=1) is False


def test_a_choice_stands_for_its_days_then_the_earlier_one_comes_back(club):
    club.hero("Aldric", WOUNDED)
    other = club.open_thread("La route", "En selle.")
    club.play("Aldric", "!voyage")
    [answer] = club.play("Aldric", "!repos 2 jours", other)
    assert answer.endswith("Aldric se repose pendant 2 jours.")
    club.play(GM, "!nuit 3")
    assert list(DowntimeDay.objects.values_list("activity", "said_by")) == [("rest", "Aldric")] * 2 + [
        ("active", "")
    ]


def test_the_gm_sets_a_whole_group_travelling(club):
    club.hero("Aldric", WOUNDED)
    club.hero("Brune", WOUNDED)
    downtime.set_activity(club.campaign.characters.all(), Activity.ACTIVE, None, GM)
    assert club.wait(days=1) == []


def test_a_group_can_have_its_own_clock(club):
    south = club.campaign.clocks.create(name="Le Sud", pace=0)
    club.hero("Aldric", WOUNDED, clock=south)
    assert club.wait(days=1) == []
    calendar.ask_for_nights(south, 1, GM)
    [digest] = club.run()
    assert digest.startswith("Nuit du jour 1 · Le Sud")


def test_fighters_and_the_characters_of_absent_players_are_frozen(club):
    club.fight(club.hero("Aldric", WOUNDED))
    club.hero("Brune", WOUNDED)
    club.play("Brune", "!absent 2 jours")
    assert club.wait(days=1) == club.wait(days=1) == []
    [digest] = club.wait(days=1)
    assert ("Brune" in digest, "Aldric" in digest) == (True, False)


def test_a_hidden_npc_heals_in_secret(club):
    club.hero("Le Borgne", WOUNDED, npc=True)
    assert club.wait(days=1) == []
    assert club["Le Borgne"].sheet.hp > 10


def test_no_night_falls_on_holiday_and_none_is_owed_after(club):
    club.play(GM, "!pause")
    club.wait(days=10)
    club.play(GM, "!reprends")
    assert (day_of(club), club.campaign.main_clock.nights_missed) == (1, 0)


def test_the_gm_is_warned_when_a_fight_ends_with_someone_bleeding(club):
    club.fight(club.hero("Aldric", BLEEDING))
    fights.stop(club.encounter, GM)
    assert club.campaign.notices.values_list("kind", "character__name").get() == (
        Notice.Kind.AT_RISK,
        "Aldric",
    )


@pytest.mark.parametrize(("accepted", "day", "pace"), [(True, 3, 1), (False, 1, 0)])
def test_the_gm_is_asked_once_before_an_automatic_night_can_do_harm(club, accepted, day, pace):
    club.hero("Aldric", BLEEDING)
    assert club.wait(days=1) == club.wait(days=1) == []
    assert (club.campaign.main_clock.awaits_consent, day_of(club)) == (True, 1)
    calendar.answer_on_risk(club.campaign.main_clock, accepted=accepted, author=GM)
    club.run()
    club.wait(days=1)
    assert (day_of(club), club.campaign.main_clock.pace) == (day, pace)


@pytest.mark.parametrize(("dies", "state"), [(True, Character.State.DEAD), (False, Character.State.WOUNDED)])
def test_nobody_dies_by_night_without_the_gm_s_word(club, dies, state):
    club.hero("Aldric", BLEEDING)
    club.play(GM, "!nuit 30")
    assert club["Aldric"].state == Character.State.DYING
    referee_nights.decide_fate(club["Aldric"], dies=dies, author=GM)
    [told] = club.run()
    assert (club["Aldric"].state, "MJ" in told) == (state, True)
    with pytest.raises(NotAllowed):
        referee_nights.decide_fate(club["Aldric"], dies=True, author=GM)


@pytest.mark.parametrize(("play", "day"), [(True, 6), (False, 2)])
def test_after_an_outage_one_night_is_caught_up_and_the_gm_is_asked_about_more(club, play, day):
    club.hero("Aldric", WOUNDED)
    assert len(club.wait(days=5)) == 1
    assert (day_of(club), club.campaign.main_clock.nights_missed) == (2, 4)
    for _ in range(2):
        calendar.answer_on_missed(club.campaign.main_clock, play=play, author=GM)
    club.run()
    assert day_of(club) == day


def test_a_night_cut_off_half_way_is_finished_and_nobody_sleeps_twice(club, monkeypatch):
    class Failing(RandomDice):
        def _draw(self, roller, *label):
            if roller == "c":
                raise OperationalError
            return 1

    monkeypatch.setattr(nights, "BATCH", 2)
    for name in "ABCD":
        club.hero(name, WOUNDED)
    calendar.ask_for_nights(club.campaign.main_clock, 1, GM)
    with pytest.raises(OperationalError):
        referee_nights.run_clock(club.campaign.main_clock, Failing())
    club.night_dice = ScriptedDice({name: {"night": [3]} for name in "abcd"})
    [digest] = club.run()
    assert [club[name].sheet.hp for name in "ABCD"] == [11, 11, 13, 13]
    assert digest.count("/200 PV") == 4


def test_one_character_s_bad_data_does_not_stop_the_others(club):
    broken = club.hero("Aldric", WOUNDED)
    club.hero("Brune", WOUNDED)
    club.campaign.characters.filter(pk=broken.pk).update(stored_sheet={"format": 1, "data": {"hp": "x"}})
    [digest] = club.wait(days=1)
    assert "Brune" in digest
    assert DowntimeDay.objects.get(failed=True).character == broken


def test_the_latest_night_can_be_undone_and_played_again(club):
    club.hero("Aldric", WOUNDED)
    club.night_dice = RandomDice(random.Random(1))
    club.play("Aldric", "!voyage")
    club.play("Aldric", "!repos 1 jour")
    club.play(GM, "!nuit")
    [correction] = undo_latest(club)
    assert correction.startswith("Correction · Nuit du jour 1")
    aldric = club["Aldric"]
    assert (aldric.sheet.hp, aldric.injuries.get().left, aldric.activity, day_of(club)) == (
        10,
        190,
        "rest",
        1,
    )
    [digest] = club.play(GM, "Reprenons.\n!nuit")
    assert digest.startswith("Nuit du jour 1")
    assert list(Night.objects.order_by("pk").values_list("status", flat=True)) == ["undone", "over"]


def test_a_night_is_not_undone_once_care_or_another_night_has_followed(club):
    club.hero("Aldric", WOUNDED)
    club.play(GM, "!nuit 2")
    with pytest.raises(NotAllowed, match="dernière nuit"):
        referee_nights.undo_night(Night.objects.get(day=1), author=GM)
    club.play("Aldric", "!soigne")
    with pytest.raises(NotAllowed, match="soins"):
        undo_latest(club)
    assert day_of(club) == 3


def test_care_is_told_in_the_thread_and_an_edit_does_not_try_it_again(club):
    club.hero("Aldric", BLEEDING)
    club.hero("Brune", {"skills": {"first_aid": 20}}, gender="f")
    [told] = club.play("Brune", "!soigne Aldric")
    assert "Brune" in told
    assert club["Aldric"].sheet.bleeding == ()
    [answer] = club.edit(club.last, "!soigne Brune")
    assert "ne rejoue pas" in answer


def test_doses_are_counted(tiers_age_club):
    club = tiers_age_club
    ointment = {"name": "onguent", "row": "light", "boxes": 1, "doses": 1}
    club.hero("Aldric", {"ticked": {"light": 2}, "remedies": [ointment]})
    club.play("Aldric", "!utilise onguent")
    club.play("Aldric", "Encore.\n!utilise onguent")
    assert (club["Aldric"].sheet.ticked.light, club["Aldric"].sheet.remedies[0].doses) == (1, 0)


def test_an_object_that_the_rules_do_not_know_waits_for_the_gm(club):
    club.hero("Aldric", WOUNDED)
    [answer] = club.play("Aldric", "!utilise potion rouge")
    assert "Le MJ dira" in answer
    [told] = club.play(GM, "!arbitre Aldric oui, soins 5")
    assert "potion rouge" in told
    assert (club["Aldric"].sheet.hp, club.campaign.notices.get().settled) == (15, True)


def test_status_gives_a_wounded_character_s_forecast(club):
    club.hero("Aldric", {"max_hp": 20, "hp": 10})
    [answer] = club.play("Aldric", "!état")
    assert "Aldric : 10/20 PV\nAldric se repose jusqu'à nouvel ordre.\n" in answer
    assert "3 jours" in answer


def test_dice_are_rolled_once_per_post_whatever_is_edited(club):
    club.hero("Aldric")
    club.play("Aldric", "!jet 1d6\n!test esquive 10")
    assert club.edit(club.last, "De la prose.\n!jet 1D6\n!test esquive 10") == []
    assert "ne rejoue pas" in club.edit(club.last, "!jet 1d20")[0]
    assert club.campaign.entries.filter(kind="roll").count() == 2
