from fractions import Fraction

import pytest
from pydantic import ValidationError

from conteur.schema_forms.shapes import shape_of
from rulesets.combat.free_rolls import roll_freely
from rulesets.orders.stage import Speaker
from rulesets.reading import Reader
from rulesets.text.validation import faults
from rulesets.tiers_age.checks import Check
from rulesets.tiers_age.house_rules import HouseRules
from rulesets.tiers_age.ladder import GraceRung, shifted
from rulesets.tiers_age.sheet import Sheet
from tests.rulesets.skirmish import StrictDice
from tests.rulesets.tiers_age.cast import BOW, GAME, beren, boxes, camp, fight, orc

TRAITS = {"grace": "d12", "carrure": "d10", "erudition": "d6", "prestance": "d4"}


def checked(text, dice, who, **rules):
    scene = camp(who, **rules)
    (order,) = Reader(GAME, scene.rules, None, [scene["Beren"]]).read(text, Speaker(("Beren",))).orders
    scene.events = roll_freely(GAME, scene.fight, order, StrictDice(f"Beren: test {dice}"), "").events
    return scene.report()[0]


def test_ta1_a_level_is_one_rung_and_the_ladder_stops_at_its_ends():
    assert [shifted(4, levels) for levels in range(-1, 9)] == [4, 4, 6, 8, 10, 12, 20, 30, 100, 100]


def test_ta1_shifts_are_added_before_the_ladder_stops_them():
    duel = fight(beren(BOW, grace="d100"), orc()).round({"Beren": "!vise\n!tire au bras"}, "Beren: attack 1")
    assert duel.dice_of("Beren", "attack") == [100]


def test_ta1_the_rungs_of_grace_have_their_names():
    names = [camp().voice("fr")(rung).split()[0] for rung in GraceRung]
    assert names == ["Empoté", "Pataud", "Lent", "Adroit", "Véloce", "Aérien", "Vif-argent", "Fulgurant"]


@pytest.mark.parametrize("typed", ["d10", "D10", "1d10", "1 D 10", 10])
def test_a_die_is_read_as_people_type_it(typed):
    assert Sheet(traits={"grace": typed, "carrure": typed}) == Sheet(
        traits={"grace": "d10", "carrure": "d10"}
    )


@pytest.mark.parametrize(
    ("skill", "die"),
    [("mêlée", 12), ("chirurgie", 12), ("endurance", 10), ("herboristerie", 6), ("intimidation", 4)],
)
def test_ta2_a_test_is_the_traits_die_plus_the_skill(skill, die):
    report = checked(f"!test {skill} 5", "3", beren(traits=TRAITS, skills={skill: 2}))
    assert report.endswith(f"5 (d{die}: 3 + 2) against 5, a success.")


def test_ta2_the_gm_edits_the_table_of_traits():
    who = beren(traits=TRAITS, skills={"surgery": 2, "Pistage": 1, "Chant": 3})
    traits = {"surgery": "erudition", "pistage": "prestance"}
    assert "5 (d6: 3 + 2)" in checked("!test chirurgie", "3", who, skill_traits=traits)
    assert "4 (d4: 3 + 1)" in checked("!test pistage", "3", who, skill_traits=traits)
    assert "6 (d8: 3 + 3)" in checked("!test chant", "3", who, skill_traits=traits)
    assert "3 (d12: 3)" in checked("!test esquive", "3", who, skill_traits=traits)
    assert checked("!test carrure", "3", who) == "Beren tests Build: 3 (d10: 3)."


def test_ta2_an_open_ended_die_rolls_again_on_its_top_face():
    report = checked("!test mêlée", "12 12 5", beren(skills={"melee": 1}), open_ended_dice=True)
    assert "30 (d12: 12 + 12 + 5 + 1)" in report


def test_ta2_damage_is_never_open_ended():
    duel = fight(open_ended_dice=True).round(
        {"Beren": "!attaque"}, "Beren: attack 8, damage 8; Orc: endurance 11"
    )
    assert duel.dice_of("Beren", "damage") == [8]


def test_a_checks_chance_is_exact_past_the_top_face():
    totals = [Check(4, open_ended=True, modifiers=((1, ""),)).chance(total) for total in (0, 2, 5, 6, 7, 10)]
    assert totals == [1, 1, Fraction(1, 4), Fraction(1, 4), Fraction(3, 16), Fraction(1, 16)]


def test_ta3_a_sheet_left_empty_has_the_usual_figures():
    sheet = Sheet()
    assert set(sheet.traits.model_dump().values()) == {"d8"}
    assert (sheet.boxes.model_dump(), sheet.running, sheet.damage_bonus) == (boxes(4, 3, 2), 5, 0)
    assert Sheet.model_validate(GAME.with_defaults(HouseRules(), {})) == sheet


def test_ta3_house_rules_change_what_a_new_sheet_gets():
    rules = HouseRules(
        default_trait="d6", default_boxes=boxes(6, 4, 1), default_running=8, default_damage_bonus=1
    )
    sheet = Sheet.model_validate(
        GAME.with_defaults(rules, {"traits": {"grace": "d10"}, "boxes": {"grave": 3}})
    )
    assert (sheet.traits.grace, sheet.traits.carrure, sheet.running, sheet.damage_bonus) == (
        "d10",
        "d6",
        8,
        1,
    )
    assert sheet.boxes.model_dump() == boxes(6, 4, 3)


def test_ta3_bare_hands_do_a_d4():
    duel = fight().round({"Beren": "!attaque à mains nues"}, "Beren: attack 8, damage 4; Orc: endurance 11")
    assert duel.dice_of("Beren", "damage") == [4]


def test_ta3_the_catalogues_rows_fit_a_sheet():
    sheet = Sheet.model_validate(GAME.catalogues(HouseRules().localised(camp().voice("fr").translate)))
    assert (sheet.total_armour, sheet.best_shield) == (7, 3)
    assert [weapon.name for weapon in sheet.weapons if weapon.reload == 2] == ["arbalète"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"ticked": boxes(light=4)}, "The “light wound” row has only 3 boxes."),
        (
            {"traits": {"grace": "d7"}},
            "This is not one of the choices: d4, d6, d8, d10, d12, d20, d30 or d100.",
        ),
        ({"traits": {"grase": "d8"}}, "This key is unknown. Check its spelling."),
    ],
)
def test_a_mistaken_sheet_is_refused_with_its_cause(fields, cause):
    with pytest.raises(ValidationError) as caught:
        Sheet.model_validate(fields)
    assert [camp().voice()(phrase) for _, phrase in faults(caught.value)] == [cause]


def test_forms_can_be_drawn_and_every_house_rule_is_explained_in_french():
    french = camp().voice("fr").translate
    assert [member.key for member in shape_of(GAME.rules_schema).members] == list(HouseRules.model_fields)
    assert {member.key for member in shape_of(GAME.sheet_schema).members} == Sheet.model_fields.keys() - {
        *("tended_today", "belongings", "money_left", "xp_left", "status_effects", "undertaking")
    }
    for field in HouseRules.model_fields.values():
        assert french(field.title) != field.title
        assert french(field.description) != field.description
    assert set(GAME.key_rules) <= set(HouseRules.model_fields)
