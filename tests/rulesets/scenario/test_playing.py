import unicodedata

import pytest

from tests.rulesets.scenario.files import DUEL, HIT, played

ROUND, NIGHT = "\n[[round]]\n", "\n[[night]]\n"


def test_whoever_is_left_out_or_refused_passes_even_an_npc_with_a_tactic():
    end = played(DUEL + 'tactic = "nearest"' + ROUND + '"Éloïse" = "!attaque Troll"')
    assert [fighter["rolled"] for fighter in end["fighters"].values()] == [{}, {}]
    assert [(one["round"], one["fighter"], one["order"]) for one in end["refused"]] == [
        (1, "Éloïse", "!attaque Troll")
    ]


def test_with_no_round_listed_nothing_is_rolled():
    end = played(DUEL.replace('first = "heroes"', "") + 'bleeding = ["1d4"]\nconditions = ["prone"]')
    orc = end["fighters"]["Orc"]
    assert (orc["rolled"], orc["conditions"], end["rounds"]) == ({}, ["prone"], 0)
    assert end["report"] == ["Éloïse: 20/20 HP", "Orc: 10/10 HP, bleeding (1d4), on the ground"]


def test_nothing_of_a_further_round_is_rolled():
    assert played(DUEL + 'bleeding = ["1d4"]' + ROUND * 2)["fighters"]["Orc"]["rolled"] == {
        "bleed": ["d4", "d4"]
    }


def test_round_1_is_played_though_a_side_is_already_out():
    end = played(DUEL + "hp = 0" + ROUND + '"Éloïse" = "!achève Orc"' + ROUND)
    assert (end["fighters"]["Orc"]["conditions"], end["rounds"], end["winner"]) == (["dead"], 1, "heroes")
    assert end["report"][-1] == "The fight ended early: 1 round was not played."


def test_the_round_in_which_the_last_enemy_falls_is_finished():
    end = played(DUEL + "hp = 1" + HIT.replace("l’Orc", "Orc\\n!recule 3"))
    assert (end["over"], end["fighters"]["Éloïse"]["position"]) == (True, -3)


def test_a_fight_that_bleeding_ends_plays_no_order():
    end = played(DUEL + 'hp = 1\nbleeding = ["1d4"]' + HIT)
    assert (end["winner"], end["fighters"]["Éloïse"]["rolled"]) == ("heroes", {})


def test_an_unanswered_ruling_spends_the_action_and_is_reported():
    end = played(DUEL + ROUND + 'Orc = "!action rugir"')
    assert end["rulings_awaited"] == [
        {"round": 1, "fighter": "Orc", "order": "!action rugir", "question": "effect"}
    ]
    assert "With no ruling, Orc's action is spent. What comes of this action?" in end["report"]


@pytest.mark.parametrize(("step", "order"), [(ROUND, "!action rugir"), (NIGHT, "!utilise torche")])
def test_the_gm_can_post_too(step, order):
    end = played(
        DUEL + step + f'Orc = "{order}"\nMJ = "!arbitre Orc oui, sur Éloïse, dégâts 3"\n"Éloïse" = "!actif"'
    )
    assert (end["fighters"]["Éloïse"]["hp"], end["rulings_awaited"]) == (17, [])


def test_a_fighter_cannot_post_as_the_gm_or_for_another():
    end = played(DUEL + ROUND + 'Orc = "!impose Éloïse morte\\n!Éloïse: fuis"')
    assert (end["fighters"]["Éloïse"]["conditions"], len(end["refused"])) == ([], 2)


def test_free_rolls_are_made_and_other_asides_are_said_to_do_nothing():
    end = played(DUEL + ROUND + 'Orc = "!jet 2d6\\n!état"')
    assert (end["fighters"]["Orc"]["rolled"], end["refused"][0]["order"]) == ({"test": ["d6", "d6"]}, "!état")


def test_a_fights_conditions_end_only_when_a_night_follows():
    fight = DUEL + 'conditions = ["prone", "unconscious"]' + ROUND
    assert set(played(fight)["fighters"]["Orc"]["conditions"]) == {"prone", "unconscious"}
    assert played(fight + NIGHT)["fighters"]["Orc"]["conditions"] == ["unconscious"]


def test_each_days_post_counts_for_that_day_and_anyone_left_out_rests():
    end = played(DUEL + "hp = 1" + NIGHT + 'Orc = "!actif"' + NIGHT + "[rolls.Orc]\nnight = [2, 6]")
    assert end["fighters"]["Orc"]["hp"] == 3


def test_care_comes_before_the_night_and_can_be_tried_again_the_next_day():
    care = NIGHT + '"Éloïse" = "!soigne Orc\\n!soigne Orc"'
    rolls = '\n[rolls]\n"Éloïse" = { care = [1, 15, 1] }\nOrc = { bleed = [2], night = [4] }'
    orc = played(DUEL + 'hp = 5\nbleeding = ["1d4"]' + care * 2 + rolls)["fighters"]["Orc"]
    assert (orc["hp"], orc["bleeding"]) == (7, [])


@pytest.mark.parametrize(("dice", "lost"), [("0d6+1", 1), ("d1", 1), ("1d4-6", 0), ("2D6 + 1", 3)])
def test_dice_at_their_edges_deal_what_they_say(dice, lost):
    end = played(DUEL.replace("1d6", dice) + HIT.replace("[4]", "[1, 1]"))
    assert end["fighters"]["Orc"]["hp"] == 10 - lost


def test_a_skill_counts_under_any_of_its_names():
    assert played(DUEL + "skills = { Esquive = 10 }" + HIT)["fighters"]["Orc"]["hp"] == 10


def test_a_name_with_its_accents_apart_is_no_guess():
    end = played(unicodedata.normalize("NFD", DUEL + ROUND + 'Orc = "!attaque Éloïse"'))
    assert end["report"][1] == "First to act: heroes."
    assert "is read as" not in " ".join(end["report"])


def test_the_house_rules_fill_in_what_a_sheet_leaves_out():
    end = played("""
        ruleset = "tiers-age"
        settings = { default_trait = "d12" }
        fighter = [{ name = "Beren", side = "a", ticked = { light = 1 } }]
        night = [{}]
    """)
    assert end["fighters"]["Beren"]["rolled"] == {"night": ["d12"]}


def test_a_night_plays_wounds_actions_and_secret_rolls():
    posts = '"Éloïse" = "!jet secret 1d1+776\\n!action je saute\\n!actif"\n'
    posts += 'GM = "!blesse Éloïse 7 : le piège\\n!arbitre Éloïse oui, sur Éloïse, dégâts 2"'
    end = played(DUEL + NIGHT + posts)
    assert (end["refused"], end["rulings_awaited"], end["fighters"]["Éloïse"]["hp"]) == ([], [], 11)
    assert [each["total"] for each in end["free_rolls"]] == [777]
    assert "777" not in " ".join(end["report"])
