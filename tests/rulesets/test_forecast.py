import random
from dataclasses import replace

import pytest

from rulesets import engine
from rulesets.conditions import Condition
from rulesets.dice import RandomDice
from rulesets.forecast import MAX_SHEETS, can_worsen, forecast, night_preview, percent
from rulesets.telvalto.house_rules import HouseRules
from rulesets.tiers_age import TiersAge
from tests.rulesets.skirmish import entrant
from tests.rulesets.telvalto.cast import GAME, john
from tests.rulesets.voices import ENGLISH, FRENCH, plain

RULES = HouseRules()
RUNS = 600


def words(one, voice=ENGLISH):
    return [plain(voice(phrase)) for phrase in forecast(GAME, RULES, one.sheet).words()]


def test_nothing_is_forecast_where_nights_change_nothing():
    scarred = john(injuries=[{"mutilation": True}], tended_today=["healed"]).sheet
    dead = john(hp=3).sheet.model_copy(update={"conditions": (Condition.DEAD,)})
    for sheet in (john().sheet, scarred, dead):
        assert (forecast(GAME, RULES, sheet), night_preview(GAME, RULES, sheet, False)) == (None, None)


def test_four_points_to_regain_is_an_even_chance_on_the_first_day():
    ahead = forecast(GAME, RULES, john(hp=16, injuries=[{}]).sheet, days=5)
    assert ahead.healed_by == pytest.approx((1 / 2, 33 / 36, 215 / 216, 1, 1))
    assert (ahead.days_likely, ahead.days_at_worst, ahead.rest_risk, ahead.travel_worsens) == (1, 2, 0, 0)


def test_a_forecast_reads_plainly():
    assert words(john(hp=16), FRENCH) == [
        "La guérison complète demandera sans doute 1 jour de repos ; neuf fois sur dix, 2 au plus.",
        "Voyager n'aggravera pas les blessures, mais seul le repos les guérit.",
    ]
    maimed = john(hp=2, injuries=[{"name": "une main tranchée", "mutilation": True}])
    assert words(maimed, FRENCH)[1] == "Le repos ne pourra rien contre les séquelles."
    assert words(john(hp=14, bleeding=["1d4"])) == [
        "Rest alone will not be enough: care is needed.",
        "Risk of dying within 7 days, at rest: 91%.",
        "Risk that a day of travel makes things worse: 100%.",
    ]


def test_only_certainties_read_as_such():
    assert [ENGLISH(percent(p)) for p in (0, 1e-30, 0.999, 1)] == ["0%", "under 1%", "over 99%", "100%"]


def test_a_preview_gives_the_odds_of_the_coming_night():
    bleeder = john(hp=3, bleeding=["1d4"])
    assert ENGLISH(night_preview(GAME, RULES, bleeder.sheet, True, bleeder.person)) == (
        "John (active day) — risk of getting worse: 100%, risk of dying: 50%"
    )
    assert ENGLISH(night_preview(GAME, RULES, john(hp=3).sheet, False)) == (
        "day of rest — chance of getting better: 100%"
    )
    assert [can_worsen(GAME, RULES, one.sheet, True) for one in (bleeder, john(hp=3))] == [True, False]


def test_huge_dice_shorten_the_forecast_rather_than_slow_it(monkeypatch):
    asked, night_odds = [], GAME.night_odds
    monkeypatch.setattr(GAME, "night_odds", lambda *a, **k: asked.append(odds := night_odds(*a, **k)) or odds)
    ahead = forecast(GAME, RULES, john(max_hp=10_000, bleeding=["3d1000"]).sheet)
    assert (ahead.risk_days, len(ahead.healed_by)) == (1, 1)
    assert sum(map(len, asked)) < 3 * MAX_SHEETS


def week_of(game, rules, sleeper, dice, active):
    for _ in range(7):
        night = engine.spend_night(game, rules, sleeper, dice, active=active)
        sleeper = replace(sleeper, sheet=game.sheet_of(night.fight.fighters[sleeper.person.id]))
        yield sleeper.sheet


@pytest.mark.parametrize("confirm", [True, False])
def test_the_risk_agrees_with_simulation(confirm):
    rules, sleeper = HouseRules(confirm_night_deaths=confirm), john(hp=18, bleeding=["1d4"])
    dice = RandomDice(random.Random(1))
    lost = sum(bool([*week_of(GAME, rules, sleeper, dice, True)][-1].conditions) for _ in range(RUNS))
    assert lost / RUNS == pytest.approx(forecast(GAME, rules, sleeper.sheet).travel_risk, abs=0.05)


def test_the_days_of_recovery_agree_with_simulation():
    rules, sleeper, dice = HouseRules(rest_healing="2d6-4"), john(hp=6), RandomDice(random.Random(1))
    weeks = [[sheet.hp == 20 for sheet in week_of(GAME, rules, sleeper, dice, False)] for _ in range(RUNS)]
    shares = [sum(day) / RUNS for day in zip(*weeks, strict=True)]
    assert shares == pytest.approx(forecast(GAME, rules, sleeper.sheet, 7).healed_by, abs=0.05)


def test_a_game_of_boxes_is_forecast_as_well():
    game, dice = TiersAge(), RandomDice(random.Random(1))
    rules = game.rules_type()
    sleeper = entrant("Beren", game.sheet_type(skills={"endurance": 3}, ticked={"light": 2, "grave": 2}))
    ahead = forecast(game, rules, sleeper.sheet)
    rested, worn = (
        [[*week_of(game, rules, sleeper, dice, active)] for _ in range(RUNS)] for active in (False, True)
    )
    healed = sum(not any(game.hurts(week[-1]).values()) for week in rested)
    assert (ahead.healed_by[6], ahead.travel_worsens, ahead.rest_risk) == (0.5, 0.5, 0)
    assert healed / RUNS == pytest.approx(0.5, abs=0.05)
    assert ahead.travel_risk == 8 / 128
    assert sum(bool(week[-1].conditions) for week in worn) / RUNS == pytest.approx(8 / 128, abs=0.025)
