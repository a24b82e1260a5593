import pytest

from campaign.games import voice_for
from rulesets.formulas import Formula
from rulesets.orders.model import Order
from rulesets.orders.stage import Speaker
from rulesets.telvalto import Telvalto
from tests.rulesets.orders.cast import GM, order, refusal

D20 = Formula.die(20)


@pytest.mark.parametrize(
    ("text", "verb", "fields"),
    [
        ("!jet 2D6 − 1.", "roll", {"dice": Formula(((2, 6),), -1)}),
        ("!jet de 1d20 discrétion", "roll", {"dice": D20, "text": "discrétion"}),
        ("!roll d20 - to hide", "roll", {"dice": D20, "text": "to hide"}),
        ("!lance un d20 (perception)", "roll", {"dice": D20, "text": "perception"}),
        ("!jet d20 (a) et (b)", "roll", {"dice": D20, "text": "(a) et (b)"}),
        ("!jet 1d20 :D", "roll", {"dice": D20}),
        ("!test de vigueur difficulté 12", "check", {"thing": "vigour", "number": 12}),
        ("!jet 1d6x2", "roll", {"rolls": "1d6x2"}),
        ("!jet 4d6kh3", "roll", {"rolls": "4d6kh3"}),
        ("!jet de vigueur", "check", {"thing": "vigour"}),
        ("!lancer de dé de vigueur difficulté 12", "check", {"thing": "vigour", "number": 12}),
        ("!check first aid", "check", {"thing": "first_aid"}),
        ("!test vig", "check", {"thing": "vigour", "guesses": (("vig", "vigueur"),)}),
        ("!test crochetage 9", "check", {"thing": "Crochetage", "number": 9}),
        ("!repos", "rest", {}),
        ("!se repose pendant trois jours", "rest", {"number": 3}),
        ("!voyage une semaine", "active", {"number": 7}),
        ("!défie Éowyn en duel au premier sang", "challenge", {"target": "Éowyn", "option": "first_blood"}),
        ("!accepte le duel", "accept", {}),
        ("!état", "status", {}),
        ("!état d'Éowyn", "status", {"target": "Éowyn"}),
        ("!incarne Éowyn", "play", {"target": "Éowyn"}),
        ("!conteste J'étais à couvert.", "object", {"text": "J'étais à couvert."}),
        ("!absente 5j", "away", {"number": 5}),
        ("!absent sept jours", "away", {"number": 7}),
        ("!absent jusqu’au 3 mars", "away", {"text": "03-03"}),
        ("!absent jusqu'au lundi 1er août 2027", "away", {"text": "2027-08-01"}),
        ("!away until March 4th", "away", {"text": "03-04"}),
        ("!absent jusqu'à lundi", "away", {"text": "weekday:0"}),
        ("!absente jusqu'à dimanche prochain inclus, désolée", "away", {"text": "weekday:6"}),
        ("!away until next Friday", "away", {"text": "weekday:4"}),
        ("!absent de lundi à jeudi", "away", {"text": "weekday:0,3"}),
        ("!absent jusqu'à demain soir", "away", {"number": 1}),
        ("!away tomorrow", "away", {"number": 1}),
        ("!absent jusqu'à après-demain", "away", {"number": 2}),
        ("!absent du 28 décembre au 3 janvier", "away", {"text": "01-03"}),
        ("!absent du 3 au 5 mars", "away", {"text": "03-05"}),
        ("!absent 28/12 - 03/01", "away", {"text": "01-03"}),
        ("!absent de demain jusqu'au 5 mars", "away", {"text": "03-05"}),
        ("!away from March 3 to 5", "away", {"text": "03-05"}),
        ("!absent 4 - 03", "away", {"text": "03-04"}),
        ("!absent 4/03", "away", {"text": "03-04"}),
        ("!away until 2028-02-29", "away", {"text": "2028-02-29"}),
    ],
)
def test_an_aside_is_read(text, verb, fields):
    assert order(text) == Order(verb, "Beren", **fields)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("!jet", "Say which dice to roll, as in !roll 2d6+1."),
        ("!jet danse", "“danse” names no dice. Write !roll 2d6+1, or !check for a skill."),
        ("!jet 101d6", "A roll has 100 dice at most."),
        ("!absent du 03/01 au 32/01", "“du 03/01 au 32/01” is not a date. Write it like “until 3 March”."),
        ("!absent du 3 jusqu'au 5", "“du 3 jusqu'au 5” is not a date. Write it like “until 3 March”."),
        ("!away from Monday", "“from Monday” is not a date. Write it like “until 3 March”."),
        ("!absent à partir de lundi", "“à partir de lundi” is not a date. Write it like “until 3 March”."),
        ("!repos 0", "Give a whole number from 1 to 365."),
        ("!repos 53 semaines", "Give a whole number from 1 to 365."),
        ("!absent", "Say for how long, as in !away 5 days or !away until 3 March."),
        ("!absent 31/04", "“31/04” is not a date. Write it like “until 3 March”."),
        ("!absent 29/02/2027", "“29/02/2027” is not a date. Write it like “until 3 March”."),
    ],
)
def test_a_mistaken_aside_is_refused_with_its_cause(text, cause):
    assert refusal(text) == cause


@pytest.mark.parametrize(
    ("language", "choices"),
    [("en", "vigour, first aid or crochetage."), ("fr", "vigueur, premiers soins ou crochetage.")],
)
def test_what_cannot_be_a_skill_is_refused_with_the_skills_in_the_campaigns_language(language, choices):
    assert refusal("!test pour danser", voice=voice_for(Telvalto(), language)).lower().endswith(choices)


@pytest.mark.parametrize("speaker", [GM, Speaker(("Orque 1",))])
def test_a_refused_check_lists_no_hidden_skill_since_the_answer_is_public(speaker):
    assert (
        refusal("!Orque 1: test pour voir", speaker)
        == "“pour voir” is not a skill. Choices: vigour or first_aid."
    )
