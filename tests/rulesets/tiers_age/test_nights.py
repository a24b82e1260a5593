import pytest

from rulesets.common_events import Hurt
from rulesets.conditions import Condition
from tests.rulesets.tiers_age.cast import GAME, beren, boxes, camp, ticked

SPENT = {"ticked": boxes(4, 3, 2)}


def test_ta29_a_passed_day_of_rest_clears_one_box_lightest_first():
    days = camp(beren(ticked=boxes(1, 1, 1)))
    left = [ticked(days.night(f"Beren: night {face}"), "Beren") for face in (8, 7, 8, 8)]
    assert left == [(0, 1, 1), (0, 1, 1), (0, 0, 1), (0, 0, 0)]


def test_ta30_a_failed_active_day_adds_a_fatigue_that_overflows():
    days = camp(beren(ticked=boxes(3, 2, 0)))
    left = [ticked(days.night(f"Beren: night {face}", active=["Beren"]), "Beren") for face in (7, 8, 7, 7)]
    assert left == [(4, 2, 0), (4, 2, 0), (4, 3, 0), (4, 3, 1)]
    assert days.told(Hurt) == [Hurt(days["Beren"].person, "grave", 1, None, None, "")]


def test_ta31_only_a_character_with_a_box_ticked_tests():
    assert camp(beren()).night(active=["Beren"]).events == ()


def test_ta31_the_unconscious_always_rest_and_wake_on_any_box_cleared():
    days = camp(beren(ticked=boxes(1, 0, 1), lasting=["unconscious"])).night(
        "Beren: night 1", active=["Beren"]
    )
    assert (ticked(days, "Beren"), days["Beren"].standing) == ((1, 0, 1), False)
    assert days.night("Beren: night 8", active=["Beren"]).report("fr") == [
        "Beren se repose : 8 (d12 : 8) contre 8, réussite. Beren efface 1 point de fatigue. "
        "Beren revient à lui."
    ]
    assert days.sheet("Beren").conditions == ()


def test_ta31_a_death_by_night_waits_for_the_gm():
    days = camp(beren(**SPENT)).night("Beren: night 7", active=["Beren"])
    assert days.sheet("Beren").conditions == (Condition.DYING,)
    assert days.night(active=["Beren"]).events == ()


def test_ta31_unless_the_gm_switches_that_off():
    days = camp(beren(**SPENT), confirm_night_deaths=False).night("Beren: night 7", active=["Beren"])
    assert days.sheet("Beren").conditions == (Condition.DEAD,)


@pytest.mark.parametrize(
    ("endurance", "open_ended", "warned"), [(1, False, True), (2, False, False), (1, True, False)]
)
def test_ta31_the_gm_is_warned_of_a_character_who_can_never_reach_8(endurance, open_ended, warned):
    days = camp(beren(carrure="d6", skills={"endurance": endurance}), open_ended_dice=open_ended)
    warnings = " ".join(map(days.voice(), GAME.warnings(days.rules, days["Beren"])))
    assert ("Beren can never reach 8 on an endurance test" in warnings) is warned


def test_the_gm_is_warned_of_a_sleeper_whom_no_night_can_wake():
    days = camp(beren(lasting=["unconscious"]))
    assert [days.voice()(warning) for warning in GAME.warnings(days.rules, days["Beren"])] == [
        "Beren is unconscious with no box to clear: only the GM can end that."
    ]
