import pytest

from rulesets.conditions import Condition
from rulesets.tiers_age.ladder import FACES
from tests.rulesets.tiers_age.cast import GAME, beren, boxes, eowyn, fight, orc, rollers, ticked, troll

DOOMED = {"ticked": boxes(grave=2)}
EXCHANGE = {"Beren": "!attaque x3", "Orc": "!attaque x2"}


def test_ta4_initiative_is_the_rung_of_grace_and_the_highest_acts_first():
    duels = [fight(beren(grace=f"d{faces}"), orc()) for faces in FACES]
    assert [GAME.initiative(duel.fight, duel["Beren"]) for duel in duels] == [1, 2, 3, 4, 5, 6, 7, 8]
    duel = fight(orc(), beren()).round(
        {"Orc": "!attaque", "Beren": "!attaque"}, "Orc: attack 1; Beren: attack 1"
    )
    assert rollers(duel, "attack") == ["Beren", "Orc"]


def test_ta5_fighters_who_tie_can_kill_each_other():
    dice = "morale 8, attack 8, damage 8, endurance 1"
    duel = fight(beren(grace="d8", **DOOMED), orc(**DOOMED))
    duel.round({"Beren": "!attaque", "Orc": "!attaque"}, f"Beren: {dice}; Orc: {dice}")
    assert (duel["Beren"].conditions, duel["Orc"].conditions) == ((Condition.DEAD,),) * 2
    assert "But Orc was acting in the same instant:" in duel.report()
    assert (duel.fight.over, duel.fight.winner) == (True, None)


@pytest.mark.parametrize("place", ["au bras", "à la jambe"])
def test_ta5_a_tied_blow_is_neither_disarmed_nor_lowered_by_the_other(place):
    duel = fight(beren(grace="d10"), troll())
    duel.round(
        {"Beren": f"!attaque {place}", "Troll": "!attaque"},
        "Beren: attack 8, damage 1, endurance 12; Troll: endurance 1, attack 8, damage 1",
    )
    assert (duel.dice_of("Troll", "attack"), duel.dice_of("Troll", "damage")) == ([10], [10])
    assert duel["Troll"].conditions in ((Condition.DISARMED,), (Condition.PRONE,))


def test_ta5_those_who_tie_commit_first_and_defend_with_what_remains():
    duel = fight(beren(grace="d6", skills={"melee": 2}), orc(grace="d6", defence="dodge"))
    duel.round(
        {"Beren": "!attaque", "Orc": "!attaque"}, "Beren: attack 6, damage 1; Orc: endurance 12, attack 1"
    )
    assert rollers(duel, "defence") == []


def test_ta5_a_pass_committed_in_the_same_instant_is_there_to_defend_with():
    duel = fight(beren(grace="d8"), orc(defence="saved")).round(
        {"Beren": "!attaque"}, "Beren: attack 8; Orc: defence 8"
    )
    assert ticked(duel, "Orc") == (0, 0, 0)


def test_ta5_allies_who_tie_both_strike_the_foe_they_named():
    melee = fight(beren(grace="d10"), eowyn(), orc(**DOOMED), troll(grace="d6"))
    melee.round(
        {"Beren": "!attaque Orc", "Éowyn": "!attaque Orc"},
        "Orc: morale 8, endurance 1; Beren: attack 8, damage 8; Éowyn: attack 9",
    )
    assert any(
        line.endswith("Orc has fallen to another blow in the same instant.") for line in melee.report()
    )


def test_ta5_fighters_who_tie_meet_without_crossing():
    duel = fight(beren(grace="d8"), orc(position=4)).round({"Beren": "!avance", "Orc": "!avance"})
    assert duel.report() == ["Beren advances 2 paces towards Orc.", "Orc moves to meet Beren."]


def test_ta6_actions_follow_the_rung():
    awaited = [fight(beren(grace=f"d{faces}"), orc()).open().awaited()["Beren"] for faces in FACES]
    assert awaited == [1, 1, 2, 2, 3, 4, 5, 6]


def test_ta6_a_d4_acts_and_is_awaited_in_odd_rounds_only():
    duel = fight(beren(grace="d4"), orc()).round({"Beren": "!attaque"}, "Beren: attack 1")
    assert duel.open().awaited() == {"Orc": 2}
    duel.round({"Beren": "!attaque"})
    assert duel.report()[-1] == "Beren acts only every other round: “!attaque” is not played."
    assert duel.open().awaited()["Beren"] == 1
    assert "Beren" not in fight(beren(grace="d4"), orc(), slowest_act_in_odd_rounds=False).open().awaited()


def test_ta7_each_pass_gives_everyone_with_an_action_left_one_action():
    duel = fight().round(EXCHANGE, "Beren: attack 1 1 1; Orc: attack 1 1")
    assert rollers(duel, "attack") == ["Beren", "Orc", "Beren", "Orc", "Beren"]
    assert [line for line in duel.report() if line.startswith("Pass")] == ["Pass 1:", "Pass 2:", "Pass 3:"]


def test_ta8_a_defence_comes_off_the_end_of_the_round():
    duel = fight(beren(), orc(defence="dodge")).round(
        EXCHANGE, "Beren: attack 8 1 1; Orc: defence 8, attack 1"
    )
    assert rollers(duel, "attack") == ["Beren", "Orc", "Beren", "Beren"]
    assert duel.report()[-1] == "Orc had to defend, and has no action left to finish “!attaque x2”."


def test_ta8_with_no_action_left_there_is_no_defence():
    duel = fight(beren(), orc(defence="dodge"))
    duel.round(EXCHANGE, "Beren: attack 1 1 8, damage 1; Orc: attack 1 1, endurance 12")
    assert "No defence." in duel.report()[-1]


def test_ta8_a_separate_pool_gives_as_many_defences_as_actions():
    duel = fight(beren(), orc(defence="dodge"), separate_defence_pool=True)
    duel.round(EXCHANGE, "Beren: attack 8 8 8, damage 1; Orc: attack 1 1, defence 8 8, endurance 12")
    assert ticked(duel, "Orc") == (0, 1, 0)


def test_ta9_a_saved_action_is_spent_first():
    duel = fight(beren(), orc(defence="dodge"))
    duel.round(
        {"Beren": "!passe\n!attaque", "Orc": "!passe\n!attaque"}, "Beren: attack 8; Orc: defence 8, attack 1"
    )
    assert rollers(duel, "attack") == ["Beren", "Orc"]


def test_ta9_a_saved_action_does_not_outlast_the_round():
    duel = fight(beren(), orc(defence="saved")).round()
    duel.round({"Beren": "!attaque"}, "Beren: attack 8, damage 1; Orc: endurance 12")
    assert rollers(duel, "defence") == []


def test_ta9_orders_beyond_the_rounds_actions_are_dropped_with_a_word():
    duel = fight().round({"Orc": "!passe\n!attaque\n!recule"}, "Orc: attack 1")
    assert duel.report()[-1] == "Orc has no time left for “!recule”."
    assert duel["Orc"].position == 0


def test_an_attack_on_a_fallen_foe_turns_to_the_nearest_and_any_other_order_is_passed():
    melee = fight(beren(), orc(npc=True), troll())
    melee.round({"Beren": "!attaque Orc x2\n!désarme Orc"}, "Beren: attack 8 1, damage 8; Orc: endurance 12")
    assert "Orc is out of the fight: Beren turns on Troll." in melee.report()
    assert melee.report()[-1] == "Beren skips “!désarme Orc”, which no longer applies."


def test_the_round_stops_when_a_side_has_nobody_left():
    duel = fight(beren(), orc(npc=True)).round(
        {"Beren": "!attaque x3"}, "Beren: attack 8, damage 8; Orc: endurance 1"
    )
    assert duel.report()[1:] == ["The fight is over. Victory: heroes."]


def test_giving_up_needs_no_action():
    duel = fight(beren(ticked=boxes(light=1)), orc()).round({"Beren": "!abandonne"}, "Beren: morale 1")
    assert duel.fight.winner == "foes"
