import pytest

from tests.rulesets.downtime.village import EVERY_GAME, OWN_GAME, days

ROLLS = {"Ysolde": {"test": [7]}, "Bram": {"test": [1]}}


@EVERY_GAME
@pytest.mark.parametrize(
    "line",
    [
        "!test Force 5 pour tous",
        "!test de groupe Force 5",
        "!jet de Force 5 pour Ysolde et Bram",
        "!demande Force 5",
    ],
)
def test_each_rolls_and_the_successes_are_counted(game, line):
    told = days(game, {"MJ": line}, rolls=ROLLS, Orc={})
    assert (told.refused, told.says("1 of 2 succeeds: Ysolde."), told["Orc"]["rolled"]) == ([], True, {})


@EVERY_GAME
@pytest.mark.parametrize("answer", ["!test", "!jet", "!test force", "!jet de Force", "!test Force 1"])
def test_an_answer_takes_the_calls_difficulty_and_is_rolled_once(game, answer):
    told = days(game, {"MJ": "!demande un test de Force 5 à Bram et Ysolde", "Bram": answer}, rolls=ROLLS)
    assert (told.refused, len(told["Bram"]["rolled"]["test"])) == ([], 1)
    assert told.says("1 of 2 succeeds: Ysolde.")


def test_another_roll_is_no_answer_and_a_bare_one_needs_a_call():
    told = days("telvalto", {"MJ": "!demande Force à Bram", "Bram": "!test esquive", "Ysolde": "!test"})
    assert len(told["Bram"]["rolled"]["test"]) == 2
    assert told.refused[0].startswith("Name a skill.")


def test_a_players_purpose_rolls_for_nobody_else():
    told = days("telvalto", {"Ysolde": "!test crochetage pour Bram"})
    assert (told["Ysolde"]["rolled"], told["Bram"]["rolled"]) == ({"test": ["d20"]}, {})


def test_a_secret_call_tells_neither_dice_nor_difficulty():
    told = days("telvalto", {"MJ": "!demande secret Force 17"}, rolls=ROLLS)
    assert not any(character.isdecimal() for line in told.report[1:4] for character in line)
    assert told.says("Bram makes a secret roll")


@pytest.mark.parametrize(("face", "gone"), [(3, False), (4, True)])
def test_a_boards_own_game_can_contest_a_flight(face, gone):
    rolls = {"Bram": {"action": [face]}, "Orc": {"action": [3]}}
    contested = f'flight = "1d6 + Force"\n{OWN_GAME}'
    told = days("own.toml", rounds=[{"Bram": "!fuis"}], rolls=rolls, own_game=contested, Orc={})
    assert (told.says("Bram runs from Orc"), told["Bram"]["conditions"]) == (True, ["fled"] * gone)
