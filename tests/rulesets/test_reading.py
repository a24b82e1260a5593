import pytest

from rulesets.conditions import Condition
from rulesets.orders.stage import Speaker
from rulesets.reading import Reader
from tests.rulesets.telvalto.cast import GAME, camp, eloise, fight, john, orc
from tests.rulesets.voices import ENGLISH


def read(text, author, *conditions):
    state = fight(john(conditions=conditions), orc()).fight
    reading = Reader(GAME, state.rules, state, [camp(eloise())["Éloïse"]]).read(text, Speaker((author,)))
    return [order.verb for order in reading.orders], [ENGLISH(refusal.cause) for refusal in reading.refusals]


def test_one_mistake_voids_the_turn_but_not_the_asides():
    verbs, causes = read("!recule\n!attaque Dragon\n!jet 1d6", "John")
    assert (verbs, len(causes)) == (["roll"], 1)


@pytest.mark.parametrize(
    ("text", "author", "conditions", "cause"),
    [
        ("!passe", "John", [Condition.DEAD], "John is dead."),
        ("!passe", "John", [Condition.UNCONSCIOUS], "John is in no state to act."),
        ("!passe", "Éloïse", [], "Éloïse is not in a fight in this thread."),
        ("!soigne John", "Éloïse", [], "John is in the fight and Éloïse is not."),
        ("!soigne Éloïse", "John", [], "John is in the fight and Éloïse is not."),
    ],
)
def test_an_order_that_cannot_be_played_is_refused_with_its_cause(text, author, conditions, cause):
    assert read(text, author, *conditions) == ([], [cause])


def test_a_bystander_can_still_rest_and_tend_herself():
    assert read("!soigne\n!repos", "Éloïse") == (["heal", "rest"], [])
