"""Each house rule, changed alone, changes what a scene that uses it comes to."""

import pytest

from rulesets.conditions import Condition
from rulesets.telvalto.house_rules import HouseRules
from tests.rulesets.telvalto.cast import BOW, JAVELIN, MACE, STAFF, SWORD, camp, fight, in_contact, john, orc

MISS = "John: attack 2; Orc: defence 19"
HIT = "John: attack 15, damage 1; Orc: defence 5"
CRITICAL = "John: attack 20, damage 1; Orc: defence 5"
RIPOSTE = "Orc: attack 10; John: defence 19"
GRADES = ("amateur", "professional", "brute")


def case(rule, value, told, hero=None, foe=None, post="!attaque", dice="", reply="!passe"):
    entrants = (hero or john(), foe or orc())
    return pytest.param({rule: value}, entrants, {"John": post, "Orc": reply}, dice, told, id=rule)


def under(condition):
    return orc(conditions=(condition,))


CASES = [
    case("reach", 1, "advances 1 m", foe=orc(position=2), dice=MISS),
    case("move", 12, "falls back 12 m", post="!recule"),
    case("attacks_with_move", 1, "no time left", john(attacks=2), orc(position=5), "!attaque x2", MISS),
    case("bare_hands", "1d8", "(d8: 1)", john(None), dice=HIT),
    case("two_hands_percent", 200, "(d6: 1 + 8)", john(SWORD | {"hands": 2}, force=4), dice=HIT),
    case("thrown_range", 9, "cannot reach", john(JAVELIN), orc(position=10)),
    case("missile_range", 9, "cannot reach", john(BOW), orc(position=10)),
    case("unseen_penalty", 7, "− 7 in the dark", foe=under(Condition.IN_DARK), dice=MISS),
    case("surprise_penalty", 7, "− 7 for surprise", foe=under(Condition.SURPRISED), dice=MISS),
    case("immobile_difficulty", 9, "A miss.", foe=under(Condition.IMMOBILE), dice="John: attack 8"),
    case("charge_moves", 3, "advances 27 m", foe=orc(position=40), post="!charge"),
    case("charge_bonus", 7, "+ 7 for the charge", post="!charge", dice=MISS),
    case(
        "charge_penalty", 7, "− 7 for the charge", post="!charge", dice=f"{MISS}; {RIPOSTE}", reply="!attaque"
    ),
    case("charge_run_up", 3, "too close to Orc to charge", post="!charge", dice=MISS),
    case("contested_flight", True, "John runs from Orc", post="!fuis", dice="John: flight 9; Orc: flight 2"),
    case(
        "powers_allow_a_defence",
        True,
        "Orc tries to resist",
        john(powers=[{"name": "feu", "damage": "1"}]),
        post="!incante feu",
        dice="John: test 2; Orc: defence 19",
    ),
    case("fumbled_defence", "hit", "A hit!", dice="John: attack 2, damage 1; Orc: defence 1"),
    case("drop_chance", 60, "falls to the ground", john(MACE), dice=f"{CRITICAL}, drop 60"),
    case("drop_on_fall", True, "dague falls", john(STAFF), dice=f"{CRITICAL}, drop 1"),
    case("prone_penalty", 7, "− 7 on the ground", foe=under(Condition.PRONE), dice=MISS),
    case("pain_penalty", 7, "− 7 for pain", john(STAFF), dice=f"{CRITICAL}; {RIPOSTE}", reply="!attaque"),
    case("zero_hp_penalty", 7, "− 7 at 0 HP", john(hp=0), dice=MISS),
    case("first_aid_difficulty", 5, "regains 2", john(hp=9), post="!soigne", dice="John: care 5 2"),
    case("first_aid_healing", "7", "regains 7", john(hp=9), post="!soigne", dice="John: care 15"),
    case("mutilations", [{"name": "a toe"}], "a toe", foe=orc(hp=1), dice=f"{CRITICAL}, mutilation 1"),
]
for grade in GRADES:
    sword, mace = john(SWORD | {"grade": grade}), john(MACE | {"grade": grade})
    CASES += [
        case(f"stun_{grade}", 7, "−7 to attack", mace, orc(None), dice=CRITICAL),
        case(f"bleed_{grade}", "3d8", "3d8 a round", sword, dice=CRITICAL),
        case(f"further_bleed_{grade}", 7, "1d4+7", sword, orc(bleeding=["1d4"]), dice=f"{CRITICAL}, bleed 1"),
    ]


@pytest.mark.parametrize(("rules", "entrants", "posts", "dice", "told"), CASES)
def test_a_house_rule_changes_the_round(rules, entrants, posts, dice, told):
    assert told in " ".join(fight(*entrants, **rules).round(posts, dice).report())


def test_free_attacks_can_be_turned_off():
    assert in_contact(opportunity_attacks=0).round({"John": "!recule"}).report()[0] == "John falls back 9 m."


def test_the_vigour_difficulty_can_change():
    duel = fight(john(), under(Condition.STUNNED), vigour_difficulty=5).round()
    assert duel.round({}, "Orc: vigour 5")["Orc"].conditions == ()


def test_the_rouler_boule_penalty_can_change():
    duel = fight(john(STAFF), orc(feats=["rouler_boule"]), rouler_boule_penalty=7)
    duel.round({"John": "!attaque"}, CRITICAL).round({"John": "!attaque"}, MISS)
    assert "− 7 off balance" in duel.report()[0]


def test_the_healing_of_rest_can_change():
    assert camp(john(hp=1), rest_healing="2d8").night("John: night 8 7")["John"].hp == 16


def test_the_gm_can_let_the_night_kill():
    night = camp(john(hp=2, bleeding=["1d4"]), confirm_night_deaths=False).night("John: bleed 2")
    assert (night["John"].conditions, night.report()[0][-10:]) == ((Condition.DEAD,), "John dies.")


def test_no_house_rule_goes_untried_or_unexplained():
    apart = {"opportunity_attacks", "vigour_difficulty", "rouler_boule_penalty", "rest_healing", "weapons"}
    apart.add("confirm_night_deaths")
    assert {one.id for one in CASES} | apart == set(HouseRules.model_fields)
    assert [
        key for key, field in HouseRules.model_fields.items() if not (field.title and field.description)
    ] == []
