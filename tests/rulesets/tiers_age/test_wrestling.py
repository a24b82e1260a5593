import pytest

from rulesets.conditions import Condition
from tests.rulesets.tiers_age.cast import beren, eowyn, fight, orc, rollers

WINS = "Beren: wrestling 8, strength 6; Orc: strength 5"


def holding(*others):
    return fight(beren(), orc(defence="auto"), *others).round({"Beren": "!ceinture Orc"}, WINS)


@pytest.mark.parametrize(
    ("verb", "state"),
    [
        ("bouscule", Condition.PRONE),
        ("renverse", Condition.PRONE),
        ("désarme", Condition.DISARMED),
        ("ceinture", Condition.HELD),
        ("immobilise", Condition.HELD),
    ],
)
def test_ta25_a_wrestling_test_then_opposed_build_throws_disarms_or_holds(verb, state):
    assert fight(beren(), orc(defence="auto")).round({"Beren": f"!{verb}"}, WINS)["Orc"].conditions == (
        state,
    )


@pytest.mark.parametrize("dice", ["Beren: wrestling 7", "Beren: wrestling 8, strength 5; Orc: strength 5"])
def test_ta25_a_failed_test_or_a_tie_in_build_does_nothing(dice):
    assert (
        fight(beren(skills={"endurance": 5}), orc()).round({"Beren": "!bouscule"}, dice)["Orc"].conditions
        == ()
    )


def test_ta25_resisting_costs_no_action():
    duel = fight().round({"Beren": "!désarme", "Orc": "!attaque x2"}, f"{WINS}, attack 1 1")
    assert "Orc attacks Beren with bare hands: 1 (d8: 1) against 8. A miss." in duel.report()


def test_ta26_on_the_ground_attacks_and_defences_are_one_level_lower():
    duel = fight(beren(), orc(conditions=(Condition.PRONE,), defence="dodge", skills={"dodge": 2}))
    duel.round({"Beren": "!attaque", "Orc": "!attaque"}, "Beren: attack 8; Orc: defence 6, attack 1")
    assert (duel.dice_of("Orc", "defence"), duel.dice_of("Orc", "attack")) == ([6], [6])


@pytest.mark.parametrize("order", ["!avance", "!recule", "!fuis", "!attaque"])
def test_ta26_nobody_moves_on_the_ground(order):
    duel = fight(beren(conditions=(Condition.PRONE,)), orc(position=4)).round({"Beren": order})
    assert (duel["Beren"].position, duel["Beren"].standing) == (0, True)


def test_ta26_a_held_fighter_can_neither_defend_nor_attack():
    melee = holding(eowyn())
    melee.round(
        {"Éowyn": "!attaque", "Orc": "!attaque Beren"}, "Éowyn: attack 8, damage 1; Orc: endurance 12"
    )
    assert melee.report()[0] == "Beren keeps hold of Orc."
    assert melee.report()[2] == "Orc is held, and can only try to break free: “!attaque Beren” is not played."


def test_ta26_breaking_free_is_an_action_and_a_tie_keeps_the_hold():
    duel = holding().round({"Orc": "!se dégage"}, "Orc: strength 5; Beren: strength 5")
    assert duel["Orc"].has(Condition.HELD)
    duel.round({"Orc": "!se dégage\n!attaque"}, "Orc: strength 6, attack 1; Beren: strength 5")
    assert (duel["Orc"].conditions, duel["Beren"].holding) == ((), None)


def test_ta26_the_holder_lets_go_by_doing_anything_but_pass():
    duel = holding().round({"Beren": "!ceinture Orc\n!passe"})
    assert duel["Orc"].has(Condition.HELD)
    duel.round({"Beren": "!attaque"}, "Beren: attack 8; Orc: defence 8")
    assert (duel.report()[0], rollers(duel, "defence")) == ("Beren lets Orc go.", ["Orc"])
    assert holding().round({"Beren": "!libère"})["Orc"].conditions == ()


def test_two_who_seize_each_other_in_the_same_instant_are_both_held():
    duel = fight(beren(grace="d8"), orc())
    duel.round(
        {"Beren": "!lutte", "Orc": "!lutte"},
        "Beren: wrestling 8, strength 9 1; Orc: wrestling 8, strength 1 9",
    )
    assert (duel["Beren"].held_by, duel["Orc"].held_by) == ("Orc", "Beren")
    duel.round({"Beren": "!se dégage"}, "Beren: strength 9; Orc: strength 1")
    assert (duel["Beren"].conditions, duel["Orc"].conditions) == ((), ())


def test_a_hold_does_not_stop_a_move_made_in_the_same_instant():
    duel = fight(beren(grace="d8"), orc()).round({"Beren": "!lutte", "Orc": "!recule"}, WINS)
    assert (abs(duel["Orc"].position), duel["Orc"].conditions, duel["Beren"].holding) == (5, (), None)
