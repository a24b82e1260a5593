"""TV-25 to TV-27."""

import pytest

from rulesets.conditions import Condition
from tests.rulesets.telvalto.cast import camp, eloise, fight, john, orc


def test_tv_25_wounds_outlast_the_fight_but_stuns_holds_and_falls_do_not():
    duel = fight().round({"John": "!attaque"}, "John: attack 5, damage 3; Orc: defence 1")
    duel.round({"GM": "!impose Orc étourdi\n!impose Orc à terre\n!impose Orc ceinturé"}, "Orc: bleed 2")
    after = duel.camp()["Orc"]
    assert (after.hp, len(after.bleeding), len(after.sheet.injuries), after.conditions) == (15, 1, 1, ())


@pytest.mark.parametrize("active", [(), ("John",)])
def test_tv_26_a_bleeding_character_takes_one_roll_a_night_and_regains_nothing(active):
    assert camp(john(hp=10, bleeding=["1d4", "+2"])).night("John: bleed 3", active=active)["John"].hp == 5


def test_tv_26_everyone_has_one_try_a_day_on_each_patient():
    rest = camp(john(bleeding=["1d4"]), eloise(hp=19)).post("John", "!soigne", "John: care 14")
    assert rest.post("John", "!soigne").report("fr") == ["John a déjà tenté de se soigner aujourd'hui."]
    rest.post("John", "!soigne Éloïse", "John: care 14").post("Éloïse", "!soigne John", "Éloïse: care 14")
    assert rest.post("John", "!soigne Éloïse").report() == [
        "John has already tried first aid on Éloïse today."
    ]
    rest.night("John: bleed 1; Éloïse: night 1")
    assert rest.post("John", "!soigne", "John: care 15")["John"].bleeding == ()


def test_tv_26_bleeding_stopped_that_day_allows_rest():
    rest = camp(john(hp=10, bleeding=["1d4"])).post("John", "!soigne", "John: care 15")
    assert rest.night("John: night 4")["John"].hp == 14


@pytest.mark.parametrize("hp", [0, 2])
def test_tv_26_one_who_bleeds_at_0_is_dying_and_waits_for_the_gm(hp):
    rest = camp(eloise(hp=hp, bleeding=["1d4"])).night("Éloïse: bleed 3")
    assert rest.report("fr")[0].endswith("Éloïse est mourante : son sort est entre les mains du MJ.")
    assert (rest.night()["Éloïse"].hp, rest["Éloïse"].conditions) == (0, (Condition.DYING,))
    assert rest.post("GM", "!impose Éloïse morte").night()["Éloïse"].conditions == (Condition.DEAD,)


@pytest.mark.parametrize(("hp", "after"), [(10, 16), (17, 20)])
def test_tv_27_rest_regains_1d6_up_to_the_maximum(hp, after):
    rest = camp(john(hp=hp)).night("John: night 6")
    assert (rest["John"].hp, rest.dice_of("John", "night")) == (after, [6])


def test_tv_27_an_active_day_regains_nothing_and_the_unhurt_roll_nothing():
    rest = camp(john(hp=10), eloise()).night(active=("John",))
    assert (rest["John"].hp, rest.events) == (10, ())


def test_tv_27_first_aid_regains_1d4_once_a_day_whoever_gives_it():
    rest = camp(john(), eloise(hp=10)).post("John", "!soigne Éloïse", "John: care 15 3")
    assert (rest["Éloïse"].hp, rest.dice_of("John", "care")) == (13, [20, 4])
    assert rest.post("Éloïse", "!soigne").report("fr") == ["Éloïse a déjà été soignée aujourd'hui."]
    rest.night(active=("Éloïse",))
    assert rest.post("Éloïse", "!soigne", "Éloïse: care 15 1")["Éloïse"].hp == 14


def test_a_hidden_characters_recovery_does_not_give_away_their_maximum():
    rest = camp(orc(hp=19, hidden=True)).night("Orc: night 6")
    assert (rest["Orc"].hp, rest.report()) == (20, ["Orc rests, rolls 6 and regains 6 HP."])
