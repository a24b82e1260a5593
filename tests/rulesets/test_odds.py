import random

import pytest

from rulesets import odds
from rulesets.conditions import Condition
from rulesets.fight import Tactic
from rulesets.phrases import Mistake
from rulesets.telvalto.house_rules import HouseRules
from tests.rulesets.skirmish import entrant
from tests.rulesets.telvalto.cast import BOW, GAME, SWORD, john, orc
from tests.rulesets.third_game import Brawl, Rules, Sheet
from tests.rulesets.voices import ENGLISH


def weighed(*entrants, runs=5, **more):
    return odds.weigh(GAME, HouseRules(), entrants, runs, generator=random.Random(1), **more)


def test_the_odds_of_a_duel_are_those_worked_out_by_hand():
    """Each swing fells on a half: the first to swing wins 2 times in 3, in 4/3 of a round."""
    pair = [entrant(name, Sheet(), name) for name in "AB"]
    duel = odds.weigh(Brawl(), Rules(hearts=1), pair, 2000, generator=random.Random(1))
    assert duel.wins == pytest.approx({"A": 2 / 3, "B": 1 / 3}, abs=0.03)
    assert duel.fates["B"].out == duel.wins["A"]
    assert (duel.rounds_mean, duel.rounds_likely, duel.rounds_at_worst) == (
        pytest.approx(4 / 3, abs=0.05),
        1,
        2,
    )


def test_only_this_fights_mutilations_count_and_the_dying_count_as_killed():
    """Of the 19 faces that hit a bound foe, one is a critical."""
    victim = orc(hp=1, npc=True, injuries=[{"mutilation": True}], conditions=(Condition.IMMOBILE,))
    fates = weighed(john(SWORD, skills={"melee": 9}), victim, runs=1500).fates
    assert (fates["Orc"].maimed, fates["Orc"].killed) == (pytest.approx(1 / 19, abs=0.02), 0)
    assert weighed(john(), orc(conditions=(Condition.DYING,))).fates["Orc"].maimed_or_killed == 1


def test_a_stalemate_is_cut_short_and_said():
    stand_off = weighed(john(tactic=Tactic.HOLD), orc(tactic=Tactic.HOLD, position=30))
    assert (stand_off.stalemate, stand_off.rounds_mean) == (1, None)
    assert ENGLISH(stand_off.words()[-1]) == "Undecided after 100 rounds: 100%"


def test_actions_lost_for_want_of_a_ruling_are_said():
    assert weighed(john(BOW), orc(conditions=(Condition.IN_COVER,))).lacked_rulings
    assert not weighed(john(BOW), orc()).lacked_rulings


def test_progress_is_told_and_the_same_generator_gives_the_same_odds():
    done = []
    assert weighed(john(), orc(), progress=done.append) == weighed(john(), orc())
    assert done == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("entrants", "more"),
    [
        ((john(),), {}),
        *(((john(), orc()), more) for more in ({"runs": 0}, {"runs": 100_001}, {"first": "x"})),
    ],
)
def test_what_cannot_be_weighed_is_refused(entrants, more):
    with pytest.raises(Mistake):
        weighed(*entrants, **more)
