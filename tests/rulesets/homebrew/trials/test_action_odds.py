from fractions import Fraction

import pytest

from rulesets.homebrew.sheet import Sheet
from rulesets.homebrew.system import Change
from rulesets.homebrew.trials.action_odds import SAMPLES, action_odds
from rulesets.homebrew.trials.contenders import Contender
from tests.rulesets.homebrew.trials.games import ANN, BOB, ENGLISH, SWING, game_of, someone, ticking


def odds_of(action, *tables, actor=ANN, target=BOB, **options):
    game = game_of(*tables, f'[[action]]\nname = "try"\n{action}')
    return action_odds(game, "try", actor, target, **options)


def chances(odds):
    return [(each and each.name, chance) for each, chance in odds.chances]


def notes(odds):
    return [ENGLISH(note) for note in odds.notes]


def test_chances_and_damage_are_counted_exactly_for_the_two_sheets():
    odds = action_odds(game_of(SWING), "swing", someone("Ann", might=5), someone("Bob", guard=20))
    assert chances(odds) == [("hit", Fraction(3, 10)), ("miss", Fraction(7, 10))]
    assert odds.means == {("Bob", Change.LOSE, "HP"): Fraction(3, 10) * Fraction(7, 2)}
    assert odds.samples is None


def test_the_sample_line_is_one_in_which_something_happens():
    [line] = ENGLISH.tell(action_odds(game_of(SWING), "swing", ANN, someone("Bob", guard=18)).sample)
    assert line.startswith("Ann uses “swing” against Bob. Aim: ")
    assert "Hit. Bob loses" in line


def test_dice_that_explode_are_sampled():
    odds = odds_of('effects = [{ lose = "HP", by = "1d6! + 4d10" }]')
    assert odds.samples == SAMPLES
    assert odds.means["Bob", Change.LOSE, "HP"] == pytest.approx(4.2 + 22, abs=0.6)


def test_a_count_that_runs_out_of_time_gives_way_to_a_smaller_sample():
    assert 40 < odds_of('effects = [{ lose = "HP", by = "1d1000" }]', time_used=ticking(100)).samples <= 50


def test_with_no_time_at_all_there_is_still_one_try():
    assert odds_of('effects = [{ lose = "HP", by = "1d6" }]', time_used=lambda: 9).samples == 1


def test_damage_is_counted_on_the_gauge_that_takes_it():
    shield = '[[gauge]]\nname = "Shield"\nmax = "2"\noverflow = "HP"'
    odds = odds_of(
        'effects = [{ lose = "Shield", by = "5" }, { lose = "HP", by = "1", on = "self" }]', shield
    )
    assert odds.means == {
        ("Bob", Change.LOSE, "Shield"): 2,
        ("Bob", Change.LOSE, "HP"): 3,
        ("Ann", Change.LOSE, "HP"): 1,
    }


@pytest.mark.parametrize(("reach", "who"), [("ally", "Bob"), ("allies", "Bob"), ("self", "Ann")])
def test_care_is_tried_on_someone_who_needs_it_and_counted_as_rolled(reach, who):
    cure = f'target = "{reach}"\neffects = [{{ gain = "HP", by = "8" }}, {{ lift = "sick" }}]'
    odds = odds_of(cure, '[[condition]]\nname = "sick"')
    assert odds.means == {(who, Change.GAIN, "HP"): 8}
    assert notes(odds) == [f"{who} starts with 5 HP.", f"{who} starts under “sick”."]
    assert ENGLISH.tell(odds.sample)[0].endswith(f"{who} gains 5 HP. “sick” ends for {who}.")


def test_a_roll_that_meets_no_outcome_and_a_condition_have_their_chances():
    odds = odds_of(
        'rolls = [{ name = "die", formula = "1d4" }]\n'
        'outcomes = [{ name = "bite", when = "die = 4", effects = [{ give = "sick", turns = "2" }] }]',
        '[[condition]]\nname = "sick"',
    )
    assert chances(odds) == [("bite", Fraction(1, 4)), (None, Fraction(3, 4))]
    assert odds.means == {("Bob", Change.GIVE, "sick"): Fraction(1, 4)}


def test_an_action_that_the_sheet_cannot_afford_is_shown_with_the_reason():
    odds = odds_of(
        'amount = { name = "power", min = 3 }\ncost = { Mana = "power" }\n'
        'effects = [{ lose = "HP", by = "2 * power" }]',
        '[[gauge]]\nname = "Mana"\nmax = "2"',
    )
    assert odds.means == {("Bob", Change.LOSE, "HP"): 6}
    assert notes(odds) == [
        "These figures are for power = 3.",
        "Ann cannot use “try”: the cost is too high (3 Mana). "
        "The figures suppose that it is played all the same.",
    ]


def test_a_limit_that_only_these_sheets_pass_is_named():
    odds = odds_of('effects = [{ lose = "HP", by = "(might)d6" }]', actor=someone("Ann", might=101))
    assert notes(odds) == ["The rule can pass a limit, and then does nothing. A roll has 100 dice at most."]


def test_today_s_wounds_are_left_out():
    fallen = Contender("Bob", Sheet(gauges={"hp": 0}, conditions=("dead",)))
    odds = odds_of('effects = [{ lose = "HP", by = "target.HP / 2" }]', target=fallen)
    assert odds.means == {("Bob", Change.LOSE, "HP"): 5}


def test_chances_stay_exact_where_only_the_damage_has_too_many_ways():
    odds = action_odds(game_of(SWING.replace("1d6", "6d6")), "swing", ANN, BOB)
    assert (chances(odds)[0], odds.exact_chances, odds.samples) == (("hit", Fraction(11, 20)), True, SAMPLES)


def test_a_die_that_could_explode_for_ever_is_not_said_to_pass_a_limit():
    odds = odds_of('effects = [{ lose = "HP", by = "1d2!" }]')
    assert (odds.samples, odds.notes) == (SAMPLES, [])
