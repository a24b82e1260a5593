import pytest

from rulesets import engine
from rulesets.conditions import Condition
from rulesets.dice import SealedDice
from rulesets.docket import Docket
from rulesets.fight import Tactic
from rulesets.phrases import Mistake
from tests.rulesets.telvalto.cast import GAME, MACE, fight, fighter, holding, john, orc


def test_the_same_seed_plays_the_same_round_and_a_new_take_another():
    state = fight(john(tactic=Tactic.NEAREST, attacks=4), orc(tactic=Tactic.NEAREST)).open().fight
    first, again, retaken = (engine.resolve(GAME, state, Docket(), SealedDice("s", 1, t)) for t in (1, 1, 2))
    assert first.events == again.events != retaken.events


def test_a_fight_ends_when_one_side_is_left_or_none():
    assert fight().round({"Orc": "!fuis"}).fight.winner == "heroes"
    drawn = fight().round({"John": "!fuis", "Orc": "!fuis"})
    assert (drawn.fight.over, drawn.fight.winner, drawn.awaited()) == (True, None, {})


def test_a_side_alone_plays_on():
    assert not fight(john()).round().fight.over


def test_a_guessed_name_is_shown():
    assert fight().round({"GM": "!malus Jo 1"}).report()[0] == "(“Jo” is read as “John”.)"


def test_too_many_fighters_are_refused():
    with pytest.raises(Mistake):
        fight(*(fighter(f"Rat {n}", "heroes", None) for n in range(engine.MAX_FIGHTERS + 1)))


def test_a_fight_takes_in_the_gms_edits():
    edits = [john(MACE, hp=5), orc(hp=0, npc=True)]
    hero, foe = engine.refit(GAME, holding(john(), orc(npc=True)).fight, edits).fighters.values()
    assert (hero.hp, hero.weapon.name, hero.holding, foe.conditions) == (
        5,
        "masse",
        None,
        (Condition.DEFEATED,),
    )
