import pytest

from rulesets.conditions import Condition
from tests.rulesets.tiers_age.cast import beren, boxes, eowyn, fight, orc, rollers


def test_ta27_only_a_fighter_with_a_box_ticked_tests_and_8_passes():
    duel = fight(beren(ticked=boxes(grave=1), skills={"endurance": 3}), orc()).open("Beren: morale 5")
    assert duel.report() == ["As round 1 begins:", "Beren's morale: 8 (d12: 5 + 3) against 8, a success."]
    assert duel.awaited() == {"Beren": 3, "Orc": 2}


@pytest.mark.parametrize("order", ["!attaque", "!intimide", "!ceinture", "!incante Feu"])
def test_ta27_fatigue_forbids_offence_and_ta9_saves_the_action(order):
    tired = beren(ticked=boxes(fatigue=1), defence="saved", powers=[{"name": "Feu", "damage": "d6"}])
    duel = fight(tired, orc())
    duel.round({"Beren": f"{order}\n!recule", "Orc": "!attaque"}, "Beren: morale 7, defence 8; Orc: attack 8")
    assert "Beren, worn out, stays on the defensive." in duel.report()
    assert abs(duel["Beren"].position) == 5


@pytest.mark.parametrize("separate", [False, True])
def test_ta27_a_light_wound_takes_every_action_and_defence_for_one_round(separate):
    duel = fight(beren(ticked=boxes(4, 1), defence="auto"), orc(), separate_defence_pool=separate)
    assert duel.open("Beren: morale 7").awaited() == {"Orc": 2}
    assert duel.standings()[0].endswith("no action this round")
    duel.round({"Beren": "!attaque", "Orc": "!attaque"}, "Orc: attack 8, damage 1; Beren: endurance 12")
    assert duel.report()[-1] == "Beren cannot act this round: “!attaque” is not played."
    assert duel.open("Beren: morale 8").awaited()["Beren"] == 3


def test_ta27_a_grave_wound_leaves_a_fighter_unconscious_until_treated():
    melee = fight(beren(ticked=boxes(1, 1, 1)), eowyn(), orc()).round(dice="Beren: morale 7")
    assert melee.sheet("Beren").conditions == (Condition.UNCONSCIOUS,)
    assert rollers(melee.round({"Éowyn": "!soigne Beren"}, "Éowyn: care 8"), "morale") == []
    assert melee.open("Beren: morale 8").awaited()["Beren"] == 3


def test_ta27_the_last_fighter_to_faint_loses_the_fight_before_any_order():
    assert fight(beren(ticked=boxes(grave=1)), orc()).open("Beren: morale 1").fight.winner == "foes"


@pytest.mark.parametrize(
    ("morale", "gives_up"),
    [
        ("low", [True, True, True]),
        ("normal", [False, True, True]),
        ("high", [False, False, True]),
        ("to_the_death", [False, False, False]),
    ],
)
def test_ta28_an_npc_gives_up_at_once_by_its_morale(morale, gives_up):
    duels = [
        fight(beren(), orc(npc=True, morale=morale, skills={"endurance": 3})).round(
            {"Beren": "!attaque"}, f"Beren: attack 8, damage {damage}; Orc: endurance {endurance}"
        )
        for damage, endurance in ((1, 12), (8, 12), (8, 1))
    ]
    assert [duel["Orc"].has(Condition.GAVE_UP) for duel in duels] == gives_up


@pytest.mark.parametrize(("before", "gives_up"), [(boxes(0, 2, 1), False), (boxes(fatigue=4), True)])
def test_ta28_what_counts_is_the_box_ticked_in_this_fight(before, gives_up):
    duel = fight(beren(), orc(npc=True, ticked=before, skills={"endurance": 3}))
    duel.round({"Beren": "!attaque"}, "Beren: attack 8, damage 1; Orc: morale 12, endurance 12")
    assert duel["Orc"].has(Condition.GAVE_UP) is gives_up
