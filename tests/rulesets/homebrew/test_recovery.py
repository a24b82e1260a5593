from fractions import Fraction
from math import comb

import pytest

from campaign.games import voice_for
from rulesets.forecast import NightChain, forecast
from rulesets.homebrew import Homebrew
from rulesets.homebrew.sheet import Rules, Sheet
from tests.mists import MISTS


def outlook(text, **fields):
    rules = Rules(file=text)
    return forecast(Homebrew().under(rules), rules, Sheet(**fields))


def resting_by(formula, top=20, more=""):
    gauge = f'name = "x"\n[[gauge]]\nname = "PV"\nmax = "{top}"\nvital = true\n'
    return f'{gauge}[rest]\neffects = [{{ gain = "PV", by = "{formula}" }}]\n{more}'


def said(found):
    return " ".join(map(voice_for(Homebrew(), "en"), found.words()))


def test_few_ways_are_counted_exactly():
    found = outlook(resting_by("1d2 - 1"), gauges={"pv": 17})
    exact = [sum(Fraction(comb(n, k), 2**n) for k in range(3, n + 1)) for n in range(1, 61)]
    assert (found.healed_by, found.sampled) == (pytest.approx(exact), False)


def test_it_agrees_with_the_nights_taken_sheet_by_sheet():
    rules, fields = (
        Rules(file=MISTS),
        {"gauges": {"pv": 9}, "afflictions": ["fievre"], "days_left": {"fievre": 3}},
    )
    game = Homebrew().under(rules)
    chain = NightChain(game, rules, Sheet(**fields), active=False)
    slowly = chain.reaching(lambda sheet: not any(game.hurts(sheet).values()), 60)
    assert outlook(MISTS, **fields).healed_by == pytest.approx(slowly)


def test_too_many_ways_are_sampled_to_the_end_and_said_to_be():
    found = outlook(resting_by("3d10", top=500), gauges={"pv": 100})
    # 400 points, at 16.5 a night.
    assert (found.days_likely in (24, 25), found.healed_by[-1]) == (True, 1)
    assert "estimates" in said(found)


def test_someone_unhurt_is_told_only_of_the_roads_risk():
    assert outlook(MISTS, gauges={"mana": 1}) is None
    tiring = resting_by("1", more='[active]\neffects = [{ lose = "PV", by = "1d2 - 1" }]')
    assert said(outlook(tiring)) == "Risk that a day of travel makes things worse: 50%."
