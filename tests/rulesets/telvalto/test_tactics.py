import pytest

from rulesets.conditions import Condition
from rulesets.fight import Tactic
from rulesets.telvalto.events import Attacked
from tests.rulesets.telvalto.cast import BOW, eloise, fight, john, orc, troll


@pytest.mark.parametrize(
    ("tactic", "target"),
    [(Tactic.NEAREST, "John"), (Tactic.WEAKEST, "Éloïse"), (Tactic.LAST_ATTACKER, "Éloïse")],
)
def test_a_tactic_picks_its_target(tactic, target):
    battle = fight(john(), eloise(BOW, hp=5, position=8), orc(tactic=tactic))
    battle.round({"Éloïse": "!attaque"}, f"Éloïse: attack 2; Orc: defence 9, attack 2; {target}: defence 9")
    assert battle.told(Attacked)[1].target.name == target


def test_a_band_spreads_over_equally_near_enemies():
    battle = fight(john(), eloise(), orc(tactic=Tactic.NEAREST), troll(tactic=Tactic.NEAREST))
    battle.round({}, "Orc: attack 2; Troll: attack 2; John: defence 9; Éloïse: defence 9")
    assert [event.target.name for event in battle.told(Attacked)] == ["John", "Éloïse"]


@pytest.mark.parametrize(
    ("fields", "line"),
    [
        ({"position": 30}, "Orc advances 9 m towards John."),
        ({"position": 3, "tactic": Tactic.HOLD}, "Orc stays on guard."),
        ({"conditions": (Condition.PRONE,)}, "Orc gets up."),
        ({"conditions": (Condition.DISARMED,)}, "Orc picks up his dague."),
        ({"conditions": (Condition.SHEATHED,)}, "Orc draws his dague."),
    ],
)
def test_a_tactic_gets_ready_before_it_attacks(fields, line):
    assert fight(john(), orc(**{"tactic": Tactic.NEAREST} | fields)).round().report()[1:] == [line]


def test_a_tactic_is_not_waited_for_and_gives_way_to_the_gms_post():
    duel = fight(john(), orc(tactic=Tactic.NEAREST)).open()
    assert duel.awaited() == {"John": 1}
    assert duel.round({"GM": "!Orc: recule 3"}).report()[1:] == ["Orc falls back 3 m."]


def test_a_tactic_sees_a_long_action_through():
    duel = fight(john(), orc(tactic=Tactic.NEAREST))
    duel.round({"GM": "!Orc: action prie\n!arbitre Orc durée 2"}).round()
    assert duel.report()[1].startswith("Orc finishes")
