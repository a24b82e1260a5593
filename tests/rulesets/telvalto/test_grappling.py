"""TV-13 and TV-14."""

import pytest

from rulesets import engine
from rulesets.conditions import Condition
from rulesets.telvalto.events import EscapeTried
from tests.rulesets.telvalto.cast import GAME, eloise, fight, holding, john, orc, troll

WINS_AND_KEEPS = "John: wrestling 19 19; Orc: wrestling 2 2"


@pytest.mark.parametrize("verb", ["lutte", "immobilise", "assomme", "renverse"])
def test_tv_13_a_first_won_grapple_only_holds_and_the_foe_can_only_try_to_escape(verb):
    duel = fight(john(skills={"melee": 3}), orc(skills={"melee": 2}))
    duel.round({"John": f"!{verb} Orc", "Orc": "!attaque"}, "John: wrestling 10 10; Orc: wrestling 10 10")
    assert (duel["Orc"].conditions, len(duel.told(EscapeTried))) == ((Condition.HELD,), 1)


def test_tv_13_a_tied_grapple_changes_nothing():
    assert fight().round({"John": "!lutte"}, "John: wrestling 9; Orc: wrestling 9")["Orc"].conditions == ()


def test_tv_13_a_grapple_leaves_no_time_to_close_in_first():
    duel = fight(john(), orc(position=5)).round({"John": "!lutte"})
    assert duel.report()[:2] == ["John advances 3 m towards Orc.", "John has no time left for “!lutte”."]


def test_tv_13_a_plain_hold_still_allows_dodging():
    battle = holding(john(), eloise(), orc(), opportunity_attacks=0)
    battle.round({"Éloïse": "!attaque"}, "Éloïse: attack 15; Orc: defence 16, wrestling 2; John: wrestling 9")
    assert battle["Orc"].hp == 20


@pytest.mark.parametrize(
    ("verb", "condition"),
    [("immobilise", Condition.IMMOBILE), ("lutte", Condition.IMMOBILE), ("renverse", Condition.PRONE)],
)
def test_tv_13_a_second_won_grapple_pins_or_trips(verb, condition):
    foe = holding().round({"John": f"!{verb}"}, WINS_AND_KEEPS)["Orc"]
    assert (foe.has(condition), foe.held_by) == (True, "John")


def test_tv_13_tripping_someone_who_is_down_says_so():
    duel = holding(john(), orc(conditions=(Condition.PRONE,))).round({"John": "!renverse"}, WINS_AND_KEEPS)
    assert duel.report("fr")[0].endswith("Orc est déjà à terre.")


def test_tv_13_a_knockout_lasts_for_the_fight_even_if_the_gm_edits_the_sheet():
    battle = holding(john(), orc(), troll())
    battle.round({"John": "!assomme Orc"}, "John: wrestling 19; Orc: wrestling 2")
    assert engine.refit(GAME, battle.fight, [orc(force=1)]).fighters["Orc"].has(Condition.UNCONSCIOUS)
    assert battle.sheet("Orc").conditions == ()


def test_tv_13_a_creature_squeezes_for_the_damage_on_its_sheet_and_no_other_can():
    duel = holding(john(squeeze="2d4", force=5), orc())
    assert duel.round({"John": "!étreint"}, f"{WINS_AND_KEEPS}; John: damage 3 4")["Orc"].hp == 13
    assert fight().round({"John": "!étreint"}, refused=True).causes() == [
        "John is not a creature that squeezes."
    ]


def test_tv_13_the_holder_keeps_hold_by_passing():
    duel = holding().round({"John": "!passe"}, "John: wrestling 9; Orc: wrestling 2")
    assert duel.report("fr")[0] == "John maintient sa prise sur Orc."


@pytest.mark.parametrize("post", ["!lâche", "!libère"])
def test_tv_13_the_holder_lets_go_by_doing_anything_else_and_the_pin_ends(post):
    duel = holding().round({"John": "!immobilise"}, WINS_AND_KEEPS).round({"John": post})
    assert (duel.report()[0], duel["Orc"].conditions) == ("John lets Orc go.", ())


def test_tv_13_someone_bound_while_pinned_stays_bound():
    duel = holding().round({"John": "!immobilise"}, WINS_AND_KEEPS)
    duel.round({"GM": "!impose Orc ligoté", "John": "!libère"})
    assert duel["Orc"].conditions == (Condition.IMMOBILE,)


@pytest.mark.parametrize(
    ("post", "total", "free"),
    [
        ("", 16, True),
        ("!attaque", 16, True),
        ("!se dégage acrobatie", 16, True),
        ("!se dégage mêlée", 15, False),
    ],
)
def test_tv_14_escape_takes_the_turn_with_the_chosen_or_better_skill_and_a_tie_fails(post, total, free):
    duel = holding(john(skills={"melee": 5}), orc(skills={"melee": 5, "acrobatics": 6}))
    duel.round({"Orc": post}, "John: wrestling 10; Orc: wrestling 10")
    assert (duel.told(EscapeTried)[0].attempt.total, duel["Orc"].held_by is None) == (total, free)


def test_tv_14_someone_held_can_still_give_up():
    assert holding().round({"Orc": "!abandonne"}).fight.winner == "heroes"
