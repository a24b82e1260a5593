from dataclasses import replace

import pytest

from rulesets import engine
from rulesets.conditions import Condition
from rulesets.fight import Tactic
from rulesets.homebrew import events
from rulesets.play import Question
from tests.rulesets.homebrew.tourney import TOURNEY, camp, cast_of, fight, game_of
from tests.rulesets.skirmish import GM, Skirmish

MAGE = {"stats": {"classe": "Mage"}}
BRUTE = {"techniques": ["massue"]}


def test_an_attack_shows_its_sums_in_both_languages():
    played = fight().round({"Ada": "!frappe l'orque"}, "Ada: action 8 3")
    assert played.report("fr") == [
        "Ada utilise « attaque » contre Orque. Touche : 10 (d20 : 8 + 2 force). Touché. "
        "Orque perd 5 PV (d6 : 3 arme + 2 force).",
        "Orque passe son tour.",
    ]
    assert played.standings()[1] == "Orque: PV 15/20, Mana 6/6, defence: parade"


def test_a_hidden_fighter_shows_totals_and_words():
    played = fight(Orque={"hidden": True, "stats": {"force": 7}})
    played.round({"Ada": "!attaque", "Orque": "!attaque"}, "Ada: action 8 3; Orque: action 5 1")
    assert played.report()[1] == "Orque uses “attaque” against Ada. Touche: 12. Touché. Ada loses 8 PV."
    assert "7 force" in played.report(reveal=True)[1]
    assert played.standings()[1] == "Orque: hurt"


def test_a_roll_with_no_dice_does_not_give_a_hidden_stat_away():
    game = TOURNEY + '[[action]]\nname = "choc"\nrolls = [{ name = "mur", formula = "cible.garde" }]\n'
    game += 'effects = [{ lose = "PV", by = "1d4 + 20 - mur" }]'
    played = fight(game, Orque={"hidden": True, "stats": {"garde": 17}}).round(
        {"Ada": "!choc"}, "Ada: action 1"
    )
    assert played.report()[0] == "Ada uses “choc” against Orque. Orque loses 4 PV."


def test_a_standing_defence_counts_from_the_round_it_is_chosen_in_until_it_is_changed():
    played = fight().round({"Ada": "!attaque", "Orque": "!roulade\n!passe"}, "Ada: action 12")
    assert played.report()[0] == "Orque now defends with “esquive”."
    played.round({"Ada": "!attaque"}, "Ada: action 12")
    assert played["Orque"].levels["pv"] == 20
    played.round({"Ada": "!attaque", "Orque": "!défense parade"}, "Ada: action 12 1")
    assert played["Orque"].levels["pv"] == 17


@pytest.mark.parametrize(
    "order",
    [
        "!boule de feu 3 sur Orque 2",
        "!Boule de Feu Orque 2 3",
        "!lance une boule de feu trois sur l'orque 2",
        "!boule de feu sur Orque 2, puissance 3 (il va sentir passer)",
    ],
)
def test_an_amount_is_told_from_the_number_in_a_name(order):
    played = fight(Ada=MAGE, **{"Orque 2": {"stats": {"élément": "eau"}}})
    played.round({"Ada": order}, "Ada: action 6 6 3")
    assert (played["Ada"].levels["mana"], played["Orque 2"].levels["pv"]) == (0, 13)


@pytest.mark.parametrize(
    ("sheet", "order", "cause"),
    [
        ({}, "!boule de feu 1", "Ada cannot use “boule de feu”: it is not one of his techniques."),
        ({}, "!massue", "Ada cannot use “massue”: it is not one of his techniques."),
        (MAGE, "!boule de feu Orque", "Give “puissance” as a number, as in “!boule de feu 2 on TARGET”."),
        (MAGE, "!boule de feu 5", "Ada cannot use “boule de feu”: the amount is out of bounds (1–4)."),
        (MAGE, "!boule de feu 1,5", "Give a whole number from 0 to 1000000."),
        (MAGE, "!boule de feu 4", "Ada cannot use “boule de feu”: the cost is too high (8 Mana)."),
        ({}, "!En garde Orque", "“En garde” takes no target. Put comments in parentheses."),
        ({}, "!défense bouclier", "“bouclier” is not a defence. Choices: parade or esquive."),
        ({}, "!vennin Orque", "Unknown order. Did you mean !venin?"),
        ({}, "!charge Orque", "This game has no rule for “charge”. Ask the GM with !action."),
    ],
)
def test_what_can_never_be_played_is_refused_as_it_is_posted(sheet, order, cause):
    assert fight(Ada=sheet).round({"Ada": order}, refused=True).causes() == [cause]


def test_a_cost_that_may_yet_be_met_is_taken_and_the_report_says_why_it_was_not():
    game = TOURNEY + '[[action]]\nname = "don"\ntarget = "ally"\neffects = [{ gain = "Mana", by = "2" }]'
    played = fight(game, Ada=MAGE | {"gauges": {"Mana": 0}}).round({"Ada": "!boule de feu 1"})
    assert played.report()[0] == "Ada cannot use “boule de feu”: the cost is too high (2 Mana)."


def test_a_cooldown_and_a_limit_for_the_fight():
    played = fight(Ada=BRUTE, Orque={}).round({"Ada": "!massue"})
    assert played.round({"Ada": "!massue", "Orque": "!venin"}, refused=True).causes() == [
        "Ada cannot use “massue”: it was used too recently."
    ]
    played.round({"Ada": "!massue", "Orque": "!venin"}, refused=True)
    assert played.causes() == ["Orque cannot use “venin”: it has no use left in this fight."]
    assert played.told(events.Acted)[0].action == "massue"


def test_nobody_waits_for_a_blocked_fighter_and_only_days_outlast_the_fight():
    played = fight(Orque=BRUTE).round({"Orque": "!massue"})
    assert played.open().awaited() == {"Orque": 1}
    assert (played.sheet("Ada").afflictions, played.sheet("Ada").days_left) == (
        ("fracture",),
        {"fracture": 2},
    )
    assert played.round().report()[0] == "Ada cannot act (sonné). “sonné” ends for Ada."
    nights = played.camp().night(active=["Ada", "Orque"]).night("Ada: night 1; Orque: night 1")
    assert nights.sheet("Ada").days_left == {"fracture": 1}
    assert nights.night("Ada: night 1; Orque: night 1").sheet("Ada").afflictions == ()


def test_one_who_is_out_may_post_in_case_a_friend_raises_them_first():
    played = fight(Bran={"gauges": {"PV": 0}})
    played.round({"Ada": "!soigne Bran", "Bran": "!venin"})
    assert played.report()[0] == "Ada uses “soin” on Bran. Bran gains 5 PV. Bran can fight again."
    assert played["Orque"].lasting("empoisonne")


@pytest.mark.parametrize(
    ("face", "said", "left"),
    [(1, "Ada trébuche.", 20), (2, "Ada touche Orque !", 16), (4, "Ada touche Orque !", 16)],
)
def test_a_weighted_die_tells_its_face(face, said, left):
    played = fight().round({"Ada": "!pari"}, f"Ada: action {face}")
    assert f"Destin: {said}" in played.report()[0]
    assert (played.dice_of("Ada", "action"), played["Orque"].levels["pv"]) == ([4], left)


def test_a_ruled_action_waits_for_the_gm_whose_test_is_the_games_own():
    assert [each.question for each in fight().round({"Ada": "!En garde"}).requests] == [Question.EFFECT]
    ruling = "!arbitre Ada difficulté 15 test force sur Orque dégâts 1d4 état sonnée"
    played = fight().round({"Ada": "!En garde", GM: ruling}, "Ada: test 13, action 4")
    assert (played["Orque"].levels["pv"], played.report()[-1]) == (16, "Orque cannot act (sonné).")
    played = fight().round({"Ada": "!En garde", GM: ruling}, "Ada: test 12")
    assert (played["Orque"].levels["pv"], played["Ada"].levels["mana"]) == (20, 5)


def test_the_gms_conditions_last_the_fight_if_the_game_only_gives_them_in_turns():
    played = fight().round({GM: "!impose Ada empoisonné\n!impose Ada fracture\n!bonus Ada 3"})
    assert played.round().standings()[0] == "Ada: PV 18/20, Mana 6/6, empoisonné, fracture, defence: parade"
    assert played.sheet("Ada").afflictions == ("fracture",)
    assert not played.round({GM: "!retire Ada empoisonné"})["Ada"].lasting("empoisonne")


def test_a_bonus_is_refused_where_no_formula_reads_it():
    played = fight().round({GM: "!bonus Ada 3", "Ada": "!attaque"}, "Ada: action 5 1")
    assert played["Orque"].levels["pv"] == 17
    deaf = fight(TOURNEY.replace(" + bonus_mj", "")).round({GM: "!bonus Ada 3"}, refused=True)
    assert deaf.causes() == ["No rule of this game counts the GM's bonus. Add it to a roll first."]


def test_a_rule_past_a_limit_changes_nothing_and_holds_the_round():
    game = TOURNEY + '[[action]]\nname = "nuée"\ntarget = "enemies"\n'
    game += 'effects = [{ lose = "PV", by = "20" }, { lose = "PV", by = "(10 * PV)d6" }]'
    played = fight(game, **{"Orque 2": {}}).round({"Ada": "!nuée"})
    assert [each.question for each in played.requests] == [Question.LIMIT]
    assert (
        "A rule could not be played for Ada, and changed nothing. A roll has 100 dice at most."
        in played.report()
    )
    assert (played["Orque"].levels["pv"], played["Orque"].standing, played.fight.over) == (20, True, False)
    assert not fight(game).round({"Ada": "!nuée", GM: "!arbitre Ada non"}).requests


@pytest.mark.parametrize(
    ("victory", "winner", "last"),
    [
        ('out = "PV < 16"', "a", "Orque is out of the fight."),
        ('wins = "PV < 16"', "b", "Orque meets the condition for victory."),
        ('rounds = 1\nscore = "PV"', "a", "The last round is played. Scores: a 20, b 15."),
        ("rounds = 1", None, "The last round is played. Scores: a 1, b 1."),
    ],
)
def test_a_rule_for_victory(victory, winner, last):
    played = fight(f"{TOURNEY}[victory]\n{victory}").round({"Ada": "!attaque"}, "Ada: action 8 3")
    assert (played.fight.over, played.fight.winner) == (True, winner)
    assert played.report()[-2].endswith(last)


def test_an_npc_draws_lots_among_what_it_can_afford():
    played = fight(Orque={"tactic": Tactic.NEAREST, "gauges": {"Mana": 5, "PV": 9}} | MAGE)
    # Four lots for each of three blows, two for the venom, and six for the cure that it needs.
    played.round({}, "Orque: tactic 5, action 1 1")
    assert (played.dice_of("Orque", "tactic"), played["Orque"].levels["mana"]) == ([20], 1)
    played.round({}, "Orque: tactic 16")
    assert (played.dice_of("Orque", "tactic"), played["Orque"].levels["pv"]) == ([16], 14)


def test_initiative_is_rolled_once_and_a_newcomer_rolls_on_entering():
    played = fight('initiative = "1d6 + force / 4"\n' + TOURNEY, "Ada: initiative 2; Orque: initiative 3")
    played.open()
    played.fight = engine.refit(
        played.game, played.fight, cast_of(played.game, {"Bran": {"stats": {"force": 3}}})
    )
    assert played.round({}, "Bran: initiative 2").report()[1] == "Order of play: Orque, Bran, Ada."
    assert fight(first="b").report() == ["Order of play: Orque, Ada."]


def test_a_sheet_edited_in_a_fight_keeps_the_fights_conditions_and_can_raise_its_owner():
    played = fight(Bran={"gauges": {"PV": 1}}).round({"Orque": "!venin Bran"})
    assert played["Bran"].has(Condition.DEFEATED)
    healed = replace(played.entrants["Bran"], sheet=played.game.checked_sheet({"stats": {"force": 9}}))
    bran = engine.refit(played.game, played.fight, [healed]).fighters["Bran"]
    assert (bran.standing, bran.levels["pv"], bran.lasting("empoisonne").turns) == (True, 20, 1)


def test_free_care_between_fights_works_once_a_day():
    resting = camp(Ada={}, Bran={"gauges": {"PV": 2}}).post("Ada", "!soin Bran").post("Bran", "!utilise soin")
    assert resting.report() == ["Bran cannot use “soin”: it was already used today."]
    resting.night(active=["Ada", "Bran"]).post("Ada", "!soin Bran")
    assert resting.sheet("Bran").gauges == {"pv": 12}
    assert resting.post("Ada", "!venin Bran", refused=True).causes() == [
        "Ada is not in a fight in this thread."
    ]


def test_a_round_has_a_limit_of_its_own_however_many_rules_stay_within_theirs(monkeypatch):
    monkeypatch.setattr("rulesets.homebrew.rule.MAX_STEPS_OF_A_ROUND", 50)
    game = TOURNEY + '[[action]]\nname = "nuée"\ntarget = "enemies"\neffects = [{ lose = "PV", by = "2d4" }]'
    played = fight(game, **{"Orque 2": {"tactic": Tactic.NEAREST}}).round({"Ada": "!nuée"}, "Ada: action 1 1")
    assert [(each.who.name, each.question) for each in played.requests] == [
        ("Ada", Question.LIMIT),
        ("Orque 2", Question.LIMIT),
    ]
    assert (played["Orque"].levels["pv"], played["Orque 2"].levels["pv"]) == (18, 20)


def test_an_npc_with_nothing_that_the_rules_settle_asks_the_gm():
    played = fight(
        'name = "Libre"\n[[action]]\nname = "assaut"\nruled = true', Orque={"tactic": Tactic.NEAREST}
    )
    assert [(each.who.name, each.target.name) for each in played.round().requests] == [("Orque", "Ada")]


def test_a_check_rolls_its_stat_once():
    game = TOURNEY.replace("total >= difficulté", "valeur > 3 et value > 3")
    played = fight(game).round(
        {"Ada": "!En garde", GM: "!arbitre Ada difficulté 1 test arme"}, "Ada: test 4 9"
    )
    assert "Arme: 4 (d6: 4 arme). Total: 13 (d20: 9 + 4 valeur). Réussite." in played.report()[1]


def test_the_conditions_that_a_fighter_enters_with_count_together():
    game = game_of(
        TOURNEY.replace('max = "20"', 'max = "5 * force"')
        + '[[condition]]\nname = "fort"\nstats = { force = 3 }'
    )
    both = tuple(each for each in game.vocabulary.conditions if each.own_key in ("fracture", "fort"))
    [ada] = cast_of(game, {"Ada": {}})
    entered = engine.gather(game, game.rules, [replace(ada, conditions=both)]).fighters["Ada"]
    assert (entered.levels["pv"], entered.standing) == (15, True)


def test_a_condition_in_turns_given_between_fights_lasts_until_the_next_night():
    game = TOURNEY + '[active]\neffects = [{ give = "empoisonné", turns = "2" }]'
    resting = camp(game, Ada={}).night(active=["Ada"])
    assert resting.sheet("Ada").turns_left == {"empoisonne": 2}
    assert resting.night("Ada: night 1").report()[0] == "As Ada's day ends: “empoisonné” ends for Ada."


def test_no_turn_begins_with_one_side():
    game = game_of()
    assert Skirmish(game, cast_of(game, {"Ada": {}}), rules=game.rules).round({"Ada": "!soin"}).report() == []


def test_an_npc_does_not_bleed_itself_dry():
    game = 'name = "x"\ngauge = [{ name = "PV", max = 20, vital = true }]\n[[action]]\nname = "saignée"\n'
    played = fight(
        game + 'cost = { PV = 6 }\neffects = [{ lose = "PV", by = 1 }]', Orque={"tactic": Tactic.NEAREST}
    )
    assert played.round().report()[1].startswith("Orque uses “saignée” against Ada. Cost in PV: 6.")
    assert played.round().report()[1] == "Orque passes."


def test_a_night_tells_nothing_of_someone_who_is_well():
    resting = camp(Ada={}, Bran={"gauges": {"PV": 19}}).night("Ada: night 3; Bran: night 3")
    assert resting.report() == ["Bran rests. Bran gains 3 PV (d4: 3), of which the maximum leaves 1."]
