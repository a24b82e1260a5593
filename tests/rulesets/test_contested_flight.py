import pytest

from rulesets.common_events import Chased
from rulesets.conditions import Condition
from tests.rulesets.telvalto import cast as telvalto
from tests.rulesets.tiers_age import cast as tiers_age

GAMES = pytest.mark.parametrize(("cast", "hero"), [(telvalto, telvalto.john), (tiers_age, tiers_age.beren)])


def flight(cast, hero, *foes, dice="", contested=True):
    name = hero().person.id
    battle = cast.fight(hero(), *foes, contested_flight=contested)
    return battle.round({name: "!fuis"}, dice.format(hero=name)), name


@GAMES
@pytest.mark.parametrize(("face", "gone"), [(5, False), (6, True)])
def test_a_fugitive_must_beat_the_pursuer(cast, hero, face, gone):
    battle, name = flight(cast, hero, cast.orc(), dice=f"{{hero}}: flight {face}; Orc: flight 5")
    assert (battle[name].has(Condition.FLED), battle.fight.over) == (gone, gone)
    told = f"{name} distance Orc" if gone else f"{name} tente de fuir, mais Orc lui coupe la route."
    assert told in " ".join(battle.story("fr"))


@GAMES
def test_the_nearest_enemy_who_can_run_gives_chase(cast, hero):
    foes = cast.orc(conditions=(Condition.PRONE,)), cast.troll(position=6)
    battle, _ = flight(cast, hero, *foes, dice="{hero}: flight 1; Troll: flight 2")
    assert [chase.pursuer.name for chase in battle.told(Chased)] == ["Troll"]


@GAMES
@pytest.mark.parametrize(("position", "contested"), [(12, True), (0, False)])
def test_nothing_is_rolled_from_afar_or_without_the_house_rule(cast, hero, position, contested):
    battle, name = flight(cast, hero, cast.orc(position=position), contested=contested)
    assert battle[name].has(Condition.FLED)


def test_in_telvalto_whoever_is_caught_has_taken_the_free_attack_and_stays_in_contact():
    duel = telvalto.in_contact(telvalto.john(skills={"acrobatics": 3}), telvalto.orc(), contested_flight=True)
    duel.round({"John": "!fuis"}, "John: defence 2, flight 4; Orc: attack 15, damage 3, flight 7")
    assert (duel.told(Chased)[0].roll.total, duel["John"].hp, duel["John"].in_contact) == (7, 17, ("Orc",))
