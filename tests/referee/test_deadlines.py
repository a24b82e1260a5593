"""Fights over weeks: the reminder, the deadline, and what stops the clock."""

import pytest

from combat.models import Encounter
from conteur.demo.driver import GM
from referee import fights
from referee.scheduler import due_work
from tests.club import CHAMPION
from tests.practice import Status

# A deadline falls on the hour, so a little over seven days after noon.
TO_REMINDER, TO_DEADLINE = {"days": 5, "minutes": 70}, {"days": 2}

pytestmark = pytest.mark.slow


@pytest.fixture
def waiting(club):
    """Aldric has posted, and Brune has not."""
    club.fight(club.hero("Aldric", CHAMPION), club.hero("Brune", CHAMPION, gender="f"))
    club.play("Aldric", "!attaque Gobelin")
    return club


def test_one_reminder_goes_before_the_deadline_and_then_the_silent_pass(waiting):
    assert waiting.wait(days=4) == []
    assert waiting.wait(days=1, minutes=70) == [
        "Le gué\nRappel. Round 1 : on attend Brune (1 action), jusqu'au lundi 8 mars à 13 h."
    ]
    assert waiting.wait(days=1) == []
    [report] = waiting.wait(days=1)
    assert "Aucun ordre reçu pour Brune." in report
    assert "Brune reste sur ses gardes." in report


def test_a_silent_fighter_follows_the_tactic_that_their_player_chose(waiting):
    [answer] = waiting.play("Brune", "!tactique proche")
    assert "Sans ordre à l'échéance, Brune attaque l'ennemi le plus proche." in answer
    waiting.wait(**TO_REMINDER)
    [report] = waiting.wait(**TO_DEADLINE)
    assert "Brune attaque Gobelin" in report
    assert "on attend Aldric (1 action) et Brune (1 action)" in report


def test_a_fight_can_have_no_deadline(club):
    club.fight(deadline_days=None)
    assert club.opening.endswith("on attend Aldric (1 action).")
    assert club.wait(days=400) == []


def test_when_a_whole_side_is_silent_the_fight_pauses_until_they_post(club):
    club.fight()
    club.wait(**TO_REMINDER)
    [notice] = club.wait(**TO_DEADLINE)
    assert "le combat est mis en pause" in notice
    assert club.wait(days=60) == []
    assert (club.round.number, club.encounter.paused) == (1, Encounter.Pause.SILENCE)
    [report] = club.play("Aldric", "!attaque Gobelin")
    assert report.startswith("Round 1")
    assert (club.round.number, club.encounter.paused) == (2, "")


def test_an_absence_stops_the_clock_and_leaves_the_time_that_remained(waiting):
    waiting.wait(days=1)
    [answer] = waiting.play("Brune", "!absent 10 jours")
    assert "jusqu'au vendredi 12 mars" in answer
    assert waiting.wait(days=10) == []
    assert waiting.round.deadline_at is None
    [notice] = waiting.wait(hours=13)
    [status] = waiting.play("Aldric", "!état")
    # Six days and an hour remained. They run from just after 1 a.m., and end on the nearest hour.
    assert all(post.endswith("jusqu'au vendredi 19 mars à 2 h.") for post in (notice, status))


def test_coming_back_early_starts_the_clock_again(waiting):
    [answer] = waiting.play("Brune", "!absent jusqu'au 1er avril")
    assert "jeudi 1er avril" in answer
    waiting.play("Brune", "!retour")
    assert waiting.round.deadline_at is not None


def test_a_date_that_has_passed_is_refused(waiting):
    [answer] = waiting.play("Brune", "!absent jusqu'au 3 mars 2020")
    assert "dans l'année qui vient" in answer


def test_the_absence_of_someone_who_has_posted_stops_nothing(waiting):
    waiting.play("Aldric", "!absent 20 jours")
    assert waiting.round.deadline_at is not None


def test_the_holiday_switch_stops_the_clock_but_not_a_round_that_is_ready(waiting):
    fights.set_holiday(waiting.campaign, True)
    assert waiting.wait(days=30) == []
    [report] = waiting.play("Brune", "!passe")
    assert "jusqu'au" not in report
    assert "La campagne est en vacances" in report
    waiting.play(GM, "!reprends")
    assert waiting.round.deadline_at is not None


def test_a_paused_fight_takes_orders_but_does_not_resolve(waiting):
    assert waiting.play(GM, "!pause") == ["Le gué\nLe MJ met le combat en pause."]
    assert waiting.play("Brune", "!passe") == waiting.wait(days=30) == []
    resumed, report = waiting.play(GM, "!reprends")
    assert "Le combat reprend." in resumed
    assert report.startswith("Round 1")


def test_short_stops_of_the_clock_leave_the_deadline_where_it_was(waiting):
    announced = waiting.round.deadline_at
    for _ in range(3):
        fights.set_holiday(waiting.campaign, True)
        waiting.wait(minutes=5)
        fights.set_holiday(waiting.campaign, False)
    assert waiting.round.deadline_at == announced


def test_after_a_week_asleep_there_is_one_reminder_and_nobody_is_late(waiting):
    [reminder] = waiting.wait(days=9)
    assert reminder.endswith("jusqu'au vendredi 12 mars à 13 h.")
    assert waiting.wait(days=1) == []


def test_a_deadline_slept_through_is_put_off_once(waiting):
    waiting.wait(**TO_REMINDER)
    [notice] = waiting.wait(days=5)
    assert notice.endswith(
        "Nouvelle échéance. Round 1 : on attend Brune (1 action), jusqu'au samedi 13 mars à 14 h."
    )
    [report] = waiting.wait(days=5)
    assert report.startswith("Round 1")


def test_a_forum_that_cannot_be_read_passes_nobody_s_turn(waiting):
    waiting.wait(**TO_REMINDER)
    waiting.practice.inject(Status(503), method="GET", path="/t", times=100)
    assert waiting.wait(**TO_DEADLINE) == []
    assert waiting.round.number == 1
    assert due_work().threads == []


def test_the_time_runs_from_when_the_report_could_be_seen(waiting):
    forum = waiting.campaign_thread.thread.forum
    forum.store(posting_paused=True)
    waiting.play("Brune", "!passe")
    waiting.wait(days=20)
    forum.store(posting_paused=False)
    assert [post.partition(" ·")[0] for post in waiting.run()] == ["Round 1"]
    assert waiting.wait(days=4) == []


def test_nobody_is_late_in_a_locked_topic(waiting):
    waiting.topic(waiting.campaign_thread).locked = True
    for _ in range(3):
        waiting.wait(days=6)
    assert (waiting.round.number, waiting.round.reminded) == (1, False)


def test_a_new_deadline_counts_from_now(waiting):
    fights.set_deadline(waiting.encounter, 3)
    notice, status = waiting.play("Aldric", "!état")
    assert all(post.endswith("jusqu'au jeudi 4 mars à 13 h.") for post in (notice, status))


def test_reminders_and_answers_go_to_the_out_of_character_topic_and_rolls_stay(waiting):
    aside = waiting.open_thread("HRP", "On discute.", takes_asides=True)
    waiting.play("Brune", "!jet 1d6\n!attaque Dragon")
    assert [post.topic.title for post in waiting.bot_posts] == ["La lande", "HRP"]
    waiting.wait(**TO_REMINDER)
    assert [post.topic for post in waiting.bot_posts] == [waiting.topic(aside)]
