"""Post by post."""

from rulesets import engine
from rulesets.fight import Tactic
from rulesets.homebrew import events
from tests.rulesets.homebrew.tourney import BY_POST, cast_of, fight
from tests.rulesets.skirmish import GM


def turn(played):
    return str(played.game.turn(played.fight)), *played.awaited()


def test_one_fighter_is_awaited_at_a_time_and_the_rounds_go_on():
    played = fight(BY_POST, Bran={}).open()
    seen = [turn(played), *(turn(played.round().open()) for _ in range(4))]
    assert seen == [("1.1", "Ada"), ("1.2", "Orque"), ("1.3", "Bran"), ("2.1", "Ada"), ("2.2", "Orque")]


def test_turns_that_need_no_post_or_have_one_follow_at_once_but_nobody_plays_twice():
    played = fight(BY_POST, Orque={"tactic": Tactic.HOLD}, Bran={}).round({"Bran": "!venin", "Ada": "!passe"})
    assert played.report() == [
        "Ada passes.",
        "Orque passes.",
        "Bran uses “venin” against Orque. Orque is now under “empoisonné” for 2 turns.",
        "Round 2 begins.",
    ]
    assert turn(played.open()) == ("2.1", "Ada")


def test_an_order_out_of_turn_is_said_not_to_be_played_but_anyone_may_yield():
    played = fight(BY_POST, Bran={}, Cléo={}).round({"Ada": "!passe", "Bran": "!venin", "Cléo": "!abandonne"})
    assert played.report()[1:] == [
        "It is not Bran's turn yet: “!venin” is not played. Post it again when the turn comes.",
        "Cléo gives up the fight.",
    ]


def test_lengths_and_cooldowns_count_the_games_rounds_and_not_posts():
    played = fight(BY_POST, Ada={"techniques": ["massue"]}, Bran={}).round({"Ada": "!massue"})
    assert played.told(events.Blocked)
    played.round({"Bran": "!passe"}).round({"Ada": "!massue"}, refused=True).round().round()
    assert turn(played.open()) == ("3.1", "Ada")
    assert played.round({"Ada": "!massue"}).told(events.Acted)


def test_a_newcomer_does_not_take_the_turn_that_was_announced():
    played = fight('initiative = "force"\n' + BY_POST, Ada={"stats": {"force": 3}}).round().open()
    swift = cast_of(played.game, {"Bran": {"stats": {"force": 9}}})
    played.fight = engine.refit(played.game, played.fight, swift)
    assert turn(played) == ("1.2", "Orque")
    assert turn(played.round({"Orque": "!passe"}).open()) == ("2.1", "Bran")


def test_the_gms_bonus_waits_for_its_fighters_turn_and_ends_with_it():
    played = fight(BY_POST).round({GM: "!bonus Orque 3"}).round({"Orque": "!attaque"}, "Orque: action 5 1")
    assert played["Ada"].levels["pv"] == 17
    assert played.round().round({"Orque": "!attaque"}, "Orque: action 5")["Ada"].levels["pv"] == 17


def test_the_last_round_is_the_games():
    played = fight(f"{BY_POST}[victory]\nrounds = 2").round().round().round()
    assert not played.fight.over
    assert played.round().fight.over
