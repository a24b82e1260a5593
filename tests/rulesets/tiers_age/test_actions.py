import pytest

from rulesets.conditions import Condition
from tests.rulesets.skirmish import GM
from tests.rulesets.tiers_age.cast import (
    AXE,
    BOW,
    CROSSBOW,
    JAVELIN,
    SWORD,
    beren,
    boxes,
    fight,
    fighter,
    orc,
    rollers,
    ticked,
)

FIRE = {"name": "Feu", "skill": "Sorcellerie", "difficulty": 6, "damage": "2d6"}


def having_shot(weapon, grace="d8"):
    return fight(beren(weapon, grace=grace), orc()).round({"Beren": "!tire"}, "Beren: attack 1")


def test_ta11_a_move_is_the_running_score_and_a_longer_one_takes_more_actions():
    duel = fight(beren(running=4), orc(position=30))
    assert duel.round({"Beren": "!avance"})["Beren"].position == 4
    assert duel.round({"Beren": "!avance 7\n!recule 1"})["Beren"].position == 10
    assert duel.round({"Beren": "!recule 50"})["Beren"].position == -2


def test_ta11_a_melee_order_out_of_reach_moves_first():
    duel = fight(beren(), orc(position=12)).round({"Beren": "!attaque"}, "Beren: attack 1")
    assert duel["Beren"].position == 10
    far = fight(beren(), orc(position=13)).round({"Beren": "!attaque"})
    assert far.report()[-1] == "Beren has no action left to finish “!attaque”."


def test_ta11_drawing_picking_up_and_getting_up_are_an_action_each():
    duel = fight(beren(conditions=(Condition.PRONE, Condition.DISARMED)), orc())
    duel.round({"Beren": "!se relève\n!ramasse\n!attaque x2"}, "Beren: attack 1")
    assert (duel["Beren"].conditions, duel.dice_of("Beren", "attack")) == ((), [12])


def test_ta11_an_attack_with_a_weapon_not_in_hand_draws_it_first():
    duel = fight(beren(weapons=[SWORD, AXE]), orc()).round(
        {"Beren": "!attaque avec hache x3"}, "Beren: attack 1 1"
    )
    assert duel.report()[1] == "Beren draws his hache."
    sheathed = fight(beren(conditions=(Condition.SHEATHED,)), orc()).round(
        {"Beren": "!attaque"}, "Beren: attack 1"
    )
    assert sheathed.report()[1] == "Beren draws his épée."


def test_picking_up_just_in_case_keeps_the_weapon_in_hand():
    assert fight(beren(weapons=[SWORD, AXE]), orc()).round({"Beren": "!ramasse"})["Beren"].in_hand == 0


def test_a_fighter_can_drop_a_weapon_go_to_ground_and_flee():
    duel = fight().round({"Beren": "!lâche\n!à terre", "Orc": "!passe\n!fuis"})
    assert duel["Beren"].conditions == (Condition.DISARMED, Condition.PRONE)
    assert duel.fight.winner == "heroes"


@pytest.mark.parametrize("reloading", ["!recharge", "!recharge\n!recharge"])
def test_ta11_reloading_a_crossbow_spends_two_actions(reloading):
    duel = having_shot(CROSSBOW, "d12").round({"Beren": f"{reloading}\n!tire"}, "Beren: attack 1")
    assert [line for line in duel.report() if "reload" in line] == [
        "Beren is reloading his arbalète: 1 more action.",
        "Beren reloads his arbalète.",
    ]


def test_ta11_a_two_action_job_spans_rounds():
    duel = having_shot(CROSSBOW, "d6").round({"Beren": "!recharge"})
    assert duel.report()[-1] == "Beren is reloading his arbalète: 1 more action."
    assert not duel.round({"Beren": "!recharge"})["Beren"].unloaded


@pytest.mark.parametrize(("allies", "attacks"), [(10, "1 1"), (11, "1")])
def test_ta11_a_battle_order_to_more_than_ten_takes_two_actions(allies, attacks):
    battle = fight(beren(), orc(), *(fighter(f"Garde {n}", "heroes") for n in range(allies)))
    battle.round({"Beren": "!ordre En avant\n!attaque x2"}, f"Beren: attack {attacks}")
    assert [request.order.text for request in battle.requests] == ["En avant"]


def test_ta11_a_long_battle_order_is_finished_in_the_next_round():
    battle = fight(beren(grace="d6"), orc(), large_band=0).round({"Beren": "!ordre Tenez"})
    assert len(battle.requests) == 1
    battle = fight(beren(grace="d6"), fighter("Garde", "heroes"), orc(), large_band=0)
    assert not battle.round({"Beren": "!ordre Tenez"}).requests
    assert len(battle.round({"Beren": "!ordre Tenez"}).requests) == 1


def test_ta12_aiming_raises_the_next_attack_alone_and_does_not_add_up():
    duel = fight(beren(JAVELIN), orc()).round({"Beren": "!vise x2"})
    duel.round({"Beren": "!attaque x2"}, "Beren: attack 1 1")
    assert duel.dice_of("Beren", "attack") == [20, 12]


def test_ta12_a_melee_weapon_is_not_aimed():
    duel = fight().round({"Beren": "!vise\n!attaque"}, "Beren: attack 1")
    assert "Beren cannot take aim without a thrown or missile weapon." in duel.report()
    assert duel.dice_of("Beren", "attack") == [12]


def test_ta12_an_attack_with_an_unloaded_weapon_reloads_and_shoots_with_the_next_free_action():
    assert rollers(having_shot(BOW).round({"Beren": "!tire"}, "Beren: attack 1"), "attack") == ["Beren"]
    assert not having_shot(BOW).round({"Beren": "!tire\n!passe"})["Beren"].unloaded
    assert not having_shot(CROSSBOW).round({"Beren": "!tire"})["Beren"].unloaded


def test_ta13_a_beaten_target_loses_its_next_offensive_action():
    duel = fight(beren(skills={"intimidation": 2}), orc())
    duel.round(
        {"Beren": "!intimide", "Orc": "!attaque x2"}, "Beren: intimidation 5; Orc: endurance 6, attack 1"
    )
    assert "Orc, intimidated, dares nothing against Beren, and loses an action." in duel.report()


def test_ta13_a_tie_goes_to_the_target():
    duel = fight(beren(), orc(npc=True, morale="low"))
    assert duel.round({"Beren": "!intimide"}, "Beren: intimidation 6; Orc: endurance 6")["Orc"].standing


@pytest.mark.parametrize(("npc", "standing"), [(True, False), (False, True)])
def test_ta13_an_npc_of_low_morale_gives_up_instead(npc, standing):
    duel = fight(beren(), orc(npc=npc, morale="low"))
    assert (
        duel.round({"Beren": "!intimide"}, "Beren: intimidation 7; Orc: endurance 6")["Orc"].standing
        is standing
    )


def test_ta14_a_spell_on_the_sheet_rolls_its_test_and_has_its_effect():
    duel = fight(beren(powers=[FIRE], skills={"Sorcellerie": 2}, damage_bonus=9), orc(armour=1))
    duel.round(
        {"Beren": "!incante Feu sur Orc\n!incante Feu"}, "Beren: test 4 3, damage 1 2; Orc: endurance 1"
    )
    assert "Damage: 2 (2d6: 1 + 2 − 1 for armour)" in duel.report()[1]
    assert (ticked(duel, "Orc"), duel.requests) == ((0, 0, 1), ())


@pytest.mark.parametrize(
    "order", ["!incante Brume", "!ordre Repli", "!action coupe la corde", "!utilise cor", "!ramasse torche"]
)
def test_ta14_what_the_rules_leave_open_costs_its_action_and_goes_to_the_gm(order):
    duel = fight().round({"Beren": f"{order}\n!attaque x3"}, "Beren: attack 1 1")
    assert [request.order.typed for request in duel.requests] == [order]


def test_ta14_the_gms_healing_clears_the_lightest_boxes_first():
    duel = fight(beren(ticked=boxes(1, 1, 1)), orc())
    duel.round({"Beren": "!incante Lumière", GM: "!arbitre Beren soins 2"}, "Beren: morale 12")
    assert ticked(duel, "Beren") == (0, 0, 1)


def test_ta14_a_long_action_goes_on_unasked_until_other_orders_come():
    def ritual():
        return fight().round(
            {"Beren": "!incante Rituel", GM: "!arbitre Beren durée 2, sur Orc, état à terre"}
        )

    assert ritual().open().awaited() == {"Orc": 2}
    assert ritual().round()["Orc"].has(Condition.PRONE)
    dropped = ritual().round({"Beren": "!attaque"}, "Beren: attack 1")
    assert dropped.report()[0] == "Beren leaves “!incante Rituel” unfinished."
    assert not dropped["Orc"].has(Condition.PRONE)
