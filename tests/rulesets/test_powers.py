import pytest
from pydantic import ValidationError

from rulesets.combat.powers import Power
from tests.rulesets.downtime.village import SHIPPED_GAMES, days

SLEEP = {"name": "sommeil", "condition": "unconscious"}
HURT = {"telvalto": {"hp": 5}, "tiers-age": {"ticked": {"fatigue": 3}}}


def cast(game, power, *lines, rolls=None, **others):
    rounds = [{"Ysolde": line} for line in lines]
    return days(game, rounds=rounds, rolls=rolls, Ysolde={"powers": [power]}, **({"Orc": {}} | others))


def harm(game, told, name):
    return sum(
        told.story.scenario.game.hurts(
            told.story.scenario.game.sheet_of(told.story.end.fighters[name])
        ).values()
    )


@SHIPPED_GAMES
def test_a_power_is_not_the_gms_word(game):
    told = cast(game, SLEEP, "!incante sommeil sur Orc")
    assert (told.says("Orc is unconscious."), told.says("GM")) == (True, False)


@SHIPPED_GAMES
def test_a_sleep_of_two_rounds_does_not_end_the_fight(game):
    lines = ["!incante sommeil sur Orc", "!passe", "!passe", "!passe"]
    told = cast(game, SLEEP | {"duration": 2}, *lines)
    asleep = [chapter.fight.fighters["Orc"].conditions for chapter in told.story.chapters]
    assert (asleep, told.story.fight.over) == ([("immobile",)] * 3 + [()], False)


@SHIPPED_GAMES
@pytest.mark.parametrize(
    ("resistance", "purpose"), [({"save": "volonté"}, "test"), ({"defended": True}, "defence")]
)
@pytest.mark.parametrize(("face", "resists"), [(4, False), (5, True)])
def test_a_target_resists_by_reaching_the_casters_roll(game, resistance, purpose, face, resists):
    rolls = {"Ysolde": {"test": [5]}, "Orc": {purpose: [face]}}
    told = cast(game, SLEEP | resistance | {"difficulty": 2}, "!incante sommeil", rolls=rolls)
    assert (told["Orc"]["conditions"], told["Ysolde"]["rolled"].keys()) == (
        ["unconscious"] * (not resists),
        {"test"},
    )


@SHIPPED_GAMES
def test_several_targets_each_resist_and_no_more_are_taken(game):
    power = SLEEP | {"save": "volonté", "save_difficulty": 5, "targets": 2}
    rolls = {"Orc": {"test": [1]}, "Rat": {"test": [7]}}
    told = cast(
        game,
        power,
        "!incante sommeil sur Orc, Rat et Ver",
        "!incante sommeil sur Orc et Rat",
        rolls=rolls,
        Rat={},
        Ver={},
    )
    assert told.refused == ["“sommeil” reaches 2 targets at most."]
    assert [told[who]["conditions"] for who in ("Orc", "Rat", "Ver")] == [["unconscious"], [], []]


@SHIPPED_GAMES
def test_a_bonus_goes_to_the_casters_side_does_not_stack_and_ends_with_the_fight(game):
    power = {"name": "grâce", "bonus": 2, "targets": 3}
    rounds = [{"Ysolde": "!incante grâce"}] * 2 + [{"Bram": "!test nage", "Orc": "!test nage\n!abandonne"}]
    told = days(game, rounds=rounds, Ysolde={"powers": [power]}, Orc={})
    assert [line.count("+ 2 for “grâce”") for line in told.report if " tests " in line] == [1, 0]
    assert told.sheet("Bram").status_effects == ()


@SHIPPED_GAMES
def test_uses_come_back_with_the_night(game):
    twice = {"Ysolde": "!incante lueur\n" * 3}
    told = days(game, twice, twice, Ysolde={"powers": [{"name": "lueur", "bonus": 1, "uses": 2}]})
    assert sum("Ysolde uses “lueur”" in line for line in told.report) == 4
    assert told.report.count("Ysolde cannot use “lueur” again today.") == 2


@pytest.mark.parametrize(("game", "cost"), [("telvalto", 11), ("tiers-age", 3)])
def test_a_cost_is_paid_even_for_a_failure_and_never_beyond_ones_means(game, cost):
    power = {"name": "feu", "damage": "1", "difficulty": 99, "cost": cost}
    told = cast(game, power, "!incante feu", "!incante feu", rolls={"Ysolde": {"morale": [8]}})
    assert (harm(game, told, "Ysolde"), told.says("has not the strength")) == (cost, True)


@SHIPPED_GAMES
def test_free_healing_works_once_a_day_on_each(game):
    posts = {"Ysolde": "!incante baume sur Bram\n" * 2}
    told = days(game, posts, posts, Ysolde={"powers": [{"name": "baume", "healing": "1"}]}, Bram=HURT[game])
    assert told.report.count("“baume” has already healed Bram today.") == 2
    assert sum("uses “baume”" in line for line in told.report) == 2


@pytest.mark.parametrize("fields", [{"defended": True, "save": "x"}, {"condition": "dead", "duration": 2}])
def test_a_power_that_makes_no_sense_is_refused(fields):
    with pytest.raises(ValidationError):
        Power(name="x", **fields)


@SHIPPED_GAMES
def test_a_toll_is_taken_as_each_round_opens_for_as_long_as_it_lasts(game):
    rounds = [{"MJ": "!impose Bram en feu : 1 par round pendant 2 rounds"}, {}, {}, {}, {}]
    told = days(game, rounds=rounds, rolls={"Bram": {"morale": [8] * 4}}, Orc={})
    assert (harm(game, told, "Bram"), told["Bram"]["conditions"]) == (2, [])


@SHIPPED_GAMES
def test_a_listed_condition_takes_its_toll_each_night_in_either_gender(game):
    lists = {"conditions": [{"name": "empoisonné", "toll": "1", "each": "night", "days": 2}]}
    travel = {"Ysolde": "!actif"}
    nights = [{"MJ": "!impose Ysolde empoisonnée", **travel}, travel, travel]
    told = days(
        game, *nights, lists=lists, rolls={"Ysolde": {"night": [8] * 3}}, Ysolde={"skills": {"endurance": 30}}
    )
    assert (harm(game, told, "Ysolde"), told["Ysolde"]["conditions"]) == (2, [])


@SHIPPED_GAMES
@pytest.mark.parametrize("cure", [{"MJ": "!retire Bram maudite"}, {"Bram": "!bois élixir"}])
def test_any_name_is_a_condition_until_it_is_lifted_or_cured(game, cure):
    lists, bram = {"items": [{"name": "élixir", "cures": "maudits"}]}, {"inventory": {"élixir": 1}}
    cursed = {"MJ": "!impose Bram maudit, malus 2", "Bram": "!test nage"}
    told = days(game, cursed, {}, lists=lists, Bram=bram)
    assert (told["Bram"]["conditions"], told.says("− 2 for “maudit”")) == (["maudit"], True)
    assert days(game, cursed, cure, lists=lists, Bram=bram)["Bram"]["conditions"] == []


def test_a_slip_for_a_known_condition_names_no_new_one():
    [refusal] = days("telvalto", {"MJ": "!impose Bram inconcient"}).refused
    assert refusal.startswith("“inconcient” is not a condition")


@SHIPPED_GAMES
def test_a_nights_toll_kills_nobody_without_the_gm(game):
    told = days(game, {"MJ": "!impose Bram pestiféré 99 par nuit"}, {}, {})
    assert "dead" not in told["Bram"]["conditions"]
    assert {"dying", "unconscious"} & set(told["Bram"]["conditions"])
