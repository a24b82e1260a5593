"""TV-1 and TV-2."""

import pytest
from pydantic import ValidationError

from campaign.games import voice_for
from rulesets.telvalto.house_rules import HouseRules
from rulesets.telvalto.sheet import Sheet
from tests.rulesets.telvalto.cast import CROSSBOW, GAME, fight, john, orc


@pytest.mark.parametrize(("defence", "left"), [(11, 17), (12, 20), (13, 20)])
def test_tv_1_a_roll_is_a_d20_and_a_skill_and_a_tie_goes_to_the_defender(defence, left):
    duel = fight(john(skills={"melee": 5}), orc(skills={"dodge": 3}))
    damage = ", damage 3" if left < 20 else ""
    duel.round({"John": "!attaque"}, f"John: attack 10{damage}; Orc: defence {defence}")
    assert (duel["Orc"].hp, duel.dice_of("John", "attack")) == (left, [20])


@pytest.mark.parametrize(("face", "outcome"), [(8, "a failure"), (9, "a success")])
def test_tv_1_reaching_a_difficulty_passes_with_any_skill_that_the_gm_adds(face, outcome):
    duel = fight(john(skills={"Crochetage": 3}), orc())
    posts = {"John": "!action ouvre", "GM": "!arbitre John difficulté 12, compétence crochetage"}
    duel.round(posts, f"John: test {face}")
    assert duel.report()[0].endswith(f"Test: {face + 3} (d20: {face} + 3) against 12, {outcome}.")


def test_tv_2_a_sheet_starts_unhurt_with_one_attack_and_can_bleed():
    sheet = Sheet(max_hp=12)
    assert (sheet.hp, sheet.attacks, sheet.can_bleed) == (12, 1, True)


@pytest.mark.parametrize("fields", [{"hp": 13}, {"hp": -1}, {"attacks": 0}, {"feats": ["fly"]}, {"luck": 1}])
def test_tv_2_an_impossible_sheet_is_refused(fields):
    with pytest.raises(ValidationError):
        Sheet(max_hp=12, **fields)


@pytest.mark.parametrize(("weapon", "post"), [(None, "!attaque"), (CROSSBOW, "!attaque à mains nues")])
def test_tv_2_bare_hands_do_1d3_and_force(weapon, post):
    duel = fight(john(weapon, force=2), orc())
    duel.round({"John": post}, "John: attack 15, damage 3; Orc: defence 5")
    assert (duel["Orc"].hp, duel.dice_of("John", "damage")) == (15, [3])


@pytest.mark.parametrize("post", ["!recharge", "!attaque"])
def test_tv_2_a_weapon_marked_so_is_reloaded_between_shots(post):
    duel = fight(john(CROSSBOW, attacks=2), orc(position=30))
    duel.round({"John": "!attaque"}, "John: attack 2; Orc: defence 9")
    duel.round({"John": f"!recule 3\n{post}"})
    assert duel.report("fr")[:2] == ["John recule de 3 m.", "John recharge son arbalète."]
    duel.round({"John": "!attaque"}, "John: attack 2; Orc: defence 9")


def test_tv_2_no_other_weapon_is_reloaded():
    duel = fight().round({"John": "!recharge"}, refused=True)
    assert duel.causes("fr") == ["John n'a aucune arme à recharger."]


def test_tv_2_the_catalogue_has_the_short_sword_and_comes_in_french():
    rules = HouseRules().localised(voice_for(GAME, "fr").translate)
    assert {weapon.name: str(weapon.damage) for weapon in rules.weapons}["épée courte"] == "1d6"
    assert rules.mutilations[2].name == "le nez cassé"
