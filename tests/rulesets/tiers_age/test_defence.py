import pytest

from rulesets.conditions import Condition
from rulesets.tiers_age.blow_events import Defended
from tests.rulesets.tiers_age.cast import BOW, JAVELIN, SWORD, beren, eowyn, fight, orc, rollers, ticked

ATTACK = {"Beren": "!attaque Orc"}


def defence_against(weapon, defender, attack=8):
    duel = fight(beren(weapon), defender)
    duel.round(ATTACK, f"Beren: attack {attack}, damage 1; Orc: defence 1, endurance 12")
    (defended,) = duel.told(Defended)
    return "parry" if defended.by_parrying else "dodge", *duel.dice_of("Orc", "defence")


def is_undefended(weapon, defender):
    duel = fight(beren(weapon), defender).round(ATTACK, "Beren: attack 8, damage 1; Orc: endurance 12")
    return "No defence." in " ".join(duel.report())


def test_ta10_nobody_defends_against_a_miss():
    duel = fight(beren(), orc(defence="auto")).round(ATTACK, "Beren: attack 7")
    assert rollers(duel, "defence") == []


@pytest.mark.parametrize(
    ("skills", "shield", "chosen"),
    [({}, 0, "parry"), ({"dodge": 1}, 0, "dodge"), ({"dodge": 2}, 2, "parry"), ({"dodge": 3}, 2, "dodge")],
)
def test_ta10_the_defence_with_the_better_odds_is_used_and_parry_on_a_tie(skills, shield, chosen):
    assert defence_against(SWORD, orc(defence="auto", skills=skills, shield=shield)) == (chosen, 8)


def test_ta10_the_odds_are_those_against_this_very_attack():
    defender = orc(defence="auto", grace="d10", shield=1, skills={"dodge": 4})
    assert defence_against(BOW, defender, attack=8) == ("dodge", 6)
    assert defence_against(BOW, defender, attack=11) == ("parry", 10)


def test_ta10_a_players_choice_of_defence_stands_and_stays_on_the_sheet():
    duel = fight(beren(), orc(defence="auto", skills={"parry": 5})).round({"Orc": "!défense esquive"})
    assert duel.report()[0] == "Orc's defence from now on: dodge only."
    duel.round(ATTACK, "Beren: attack 8; Orc: defence 8")
    assert not duel.told(Defended)[0].by_parrying
    assert duel.round({"Orc": "!défense"}).sheet("Orc").defence == "dodge"


def test_ta10_saved_only_never_gives_up_an_action():
    duel = fight(beren(), orc(defence="auto"))
    duel.round(
        {"Beren": "!attaque x2", "Orc": "!défense réserve\n!passe\n!attaque"},
        "Beren: attack 8 8, damage 1; Orc: endurance 12, defence 8, attack 1",
    )
    assert [die.purpose for die in duel.rolled if die.roller == "Orc"] == ["endurance", "defence", "attack"]


def test_ta16_a_tie_is_the_defenders_and_one_more_lands():
    duel = fight(beren(), orc(defence="dodge"))
    duel.round({"Beren": "!attaque x2"}, "Beren: attack 8 9, damage 1; Orc: defence 8 8, endurance 12")
    assert ticked(duel, "Orc") == (0, 1, 0)


@pytest.mark.parametrize(
    "shield", [{"shield": 2}, {"shield": 1, "protections": [{"name": "écu", "shield": 2}]}]
)
def test_ta17_a_parry_adds_the_shield(shield):
    duel = fight(beren(), orc(defence="parry", skills={"parry": 3}, **shield))
    duel.round(ATTACK, "Beren: attack 9; Orc: defence 4")
    assert duel.report()[0].endswith("Parry: 9 (d8: 4 + 3 + 2 for the shield). The defence holds.")


@pytest.mark.parametrize("weapon", [BOW, JAVELIN])
def test_ta17_only_a_shield_parries_a_missile(weapon):
    assert defence_against(weapon, orc(defence="auto", skills={"parry": 5}))[0] == "dodge"
    assert defence_against(weapon, orc(defence="auto", shield=1)) == ("parry", 8)
    assert is_undefended(weapon, orc(defence="parry"))


def test_ta17_parrying_needs_a_weapon_in_hand_or_a_shield():
    disarmed = {"conditions": (Condition.DISARMED,), "defence": "auto", "skills": {"parry": 5}}
    assert defence_against(SWORD, orc(**disarmed))[0] == "dodge"
    assert defence_against(SWORD, orc(**disarmed, shield=1))[0] == "parry"


@pytest.mark.parametrize("weapon", [BOW, JAVELIN])
def test_ta18_dodging_a_missile_is_two_levels_lower(weapon):
    assert defence_against(weapon, orc(defence="dodge", grace="d10")) == ("dodge", 6)


@pytest.mark.parametrize(("defence", "lost"), [(15, 0), (16, 1), (23, 1), (24, 2)])
def test_ta22_a_critical_defence_costs_the_attacker_offensive_actions(defence, lost):
    duel = fight(beren(), orc(defence="dodge", skills={"dodge": defence - 1}))
    duel.round({"Beren": "!attaque x3"}, f"Beren: attack 8{' 1' * (2 - lost)}; Orc: defence 1")
    assert len(rollers(duel, "attack")) == 3 - lost


def test_ta22_they_are_lost_against_that_defender_alone_in_any_later_round():
    melee = fight(beren(defence="dodge", skills={"dodge": 10}), eowyn(), orc())
    melee.round({"Orc": "!attaque Beren\n!attaque Éowyn"}, "Orc: attack 8 1; Beren: defence 6")
    assert melee.standings()[2].endswith("off balance for 1 action")
    melee.round({"Orc": "!désarme Beren\n!attaque Beren"}, "Orc: attack 1")
    assert "Orc, thrown off balance by Beren's defence, loses an action." in melee.report()
