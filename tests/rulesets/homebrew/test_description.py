"""The game in words, for the Rules page."""

import re

import pytest

from rulesets.homebrew import Homebrew
from rulesets.homebrew.description.formulas import Reader
from rulesets.homebrew.editions.things import things_of
from rulesets.homebrew.sheet import Rules
from rulesets.notation.parser import parse
from tests.rulesets.homebrew.editions.games import ENGLISH, FRENCH, MARSH, RULES


def told(rules, voice):
    def plain(phrase):
        return voice(phrase).replace("\xa0", " ")

    return {plain(title): " ".join(map(plain, lines)) for title, lines in Homebrew(rules).description()}


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("-(force_d_ame + 1) * 0.125 / (2)", "−(Force d'âme + 1) × 0.125 ÷ 2"),
        ("cible.vie.max - round", "the target's maximum Vie − the round's number"),
        ("(force)d6kl2>=garde", "the number of dice ≥ Garde among (Force)d6 [keep the 2 lowest]"),
        ("2d6!p", "2d6 [a highest face is rolled again and added, less 1]"),
        ("(1d6 + force) * (100 - cible.garde) / 100", "(1d6 + Force) less the target's Garde%"),
        ("2 + force * (100 + 10) / 100 * 3", "2 + ((Force plus 10%) × 3)"),
        ("1 + 25 * vie.max / 100", "1 + 25% of maximum Vie"),
        ("vie * 25 / 100", "Vie × 25 ÷ 100"),
        ("2 * ceil(vie / 3)", "2 × (Vie ÷ 3, rounded up)"),
        (
            "max(1; min(force; 3); destin)",
            "the highest of 1, (the lowest of Force and 3) and the die “Destin”",
        ),
        ("3 - cible.fievre", "3 − (1 if the target has “fièvre”, otherwise 0)"),
        ("si(element = feu; 2; 1)", "2 if Élément is “Feu”, otherwise 1"),
        ("choix(element; 5; 7)", "a value set by Élément: Feu → 5; Eau vive → 7; Terre → 7"),
    ],
)
def test_a_formula_is_said(formula, words):
    assert ENGLISH(Reader(RULES.system).value(parse(formula))) == words


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("force", "Force is not 0"),
        ("non (force > 2)", "Force is at most 2"),
        ("non force > 2", "(1 if Force is 0, otherwise 0) is more than 2"),
        ("non (sonne ou vie < 3)", "the character does not have “sonné” and Vie is at least 3"),
        (
            "parade ou vie = 1 et force",
            "the character defends with “parade” or (Vie is 1 and Force is not 0)",
        ),
    ],
)
def test_a_test_is_said(formula, words):
    assert ENGLISH(Reader(RULES.system).test(parse(formula))) == words


def test_an_action_is_told_whole():
    assert told(RULES, FRENCH)["Action : brume"] == (
        "Écrivez !brume DOSE. Elle est jouée sur chaque ennemi debout, tour à tour. "
        "Vous choisissez « dose », entre 1 et Force. C'est une technique : elle doit être sur votre fiche. "
        "Elle coûte (« dose » + Souffle ÷ 6) Souffle. Une fois utilisée, elle doit attendre 2 rounds. "
        "Elle peut servir 3 fois par combat. La cible perd (Souffle max de la cible ÷ 2) Souffle. "
        "La cible reçoit l'état « fièvre » pour « dose » jours de repos. Le personnage gagne 1 Souffle. "
        "La cible reçoit l'état « sonné » pour (le dé « Destin ») tours."
    )


@pytest.mark.parametrize(
    ("title", "words"),
    [
        ("The game", "On y {survit} <b>parfois</b>. This is version 1"),
        ("Stats", "Garde: 5 + Force, unless the sheet says otherwise."),
        ("Stats", "Élément: Feu, Eau vive or Terre."),
        ("Gauges", "It starts at 0. Once it is empty, further losses go to Vie."),
        ("How a fight goes", "Fights go post by post"),
        ("How a fight goes", "out of the fight as long as Vie is less than Force − 5."),
        ("How a fight goes", "Écorce is more than 50. After 30 rounds"),
        ("Action: frappe", "Un coup tout simple. Type !frappe TARGET. You can also write !cogne."),
        ("Action: frappe", "If “visée” is at least the target's Garde: “touché”."),
        ("Action: soin/baume", "on your sheet, or if Élément is “Eau vive”."),
        (
            "Action: soin/baume",
            "The GM says what comes of it. It can also be used between fights, once a day",
        ),
        ("Defences", "Type !parade. You can also write !pare. It gives +1 to Garde."),
        ("Conditions", "It acts each night. The character loses 1d2 Vie. “sonné”. The character cannot act."),
        ("Die: Destin", "3 chances in 4, worth 0: “[the character] glisse.” 1 chance in 4, worth 2"),
        ("Tests", "Otherwise it is 8 + Force. Roll “total”: 1d20 + the tested stat + GM's bonus."),
        ("An active day", "The character gets “fièvre” until it is lifted."),
    ],
)
def test_every_key_is_told(title, words):
    assert words in told(Rules(file=f'pace = "post"\n{MARSH}'), ENGLISH)[title]


def test_a_plain_roll_and_a_stat_s_word_read_as_french():
    game = """name = "x"
stats = { "élément" = ["feu", "eau"] }
gauge = [{ name = "PV", max = "9" }]
[[action]]
name = "tir"
rolls = [{ name = "jet", formula = "1d100" }]
effects = [{ lose = "PV", by = "jet" }]
"""
    text = " ".join(told(Rules(file=game), FRENCH).values())
    assert "Jet : 1d100. La cible perd en PV la valeur de « jet »." in text
    assert "Sur une fiche neuve, c'est « feu »." in text


def test_a_game_with_nothing_in_it_has_no_empty_section():
    assert list(told(Rules(file='name = "x"'), ENGLISH)) == ["The game", "How a fight goes"]


@pytest.mark.shared
@pytest.mark.parametrize("voice", [ENGLISH, FRENCH], ids=["en", "fr"])
def test_the_shared_games_are_told_with_every_name_and_no_code(shared, voice):
    games = list(shared.glob("games/*/game.toml"))
    assert len(games) >= 12
    for game in games:
        rules = Rules(file=game.read_text(encoding="utf-8"))
        text = " ".join(f"{title} {lines}" for title, lines in told(rules, voice).items())
        assert [name for name in things_of(rules.system).values() if name not in text] == []
        assert not re.findall(r"(?:target|cible)\.\w|\w\.max|[a-z]\(|[{}*]|[<>!]=|\dk[hl]", text), game
