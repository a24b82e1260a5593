import pytest

from rulesets.common_events import Attempted, Denied, Passed, WeaponLost
from rulesets.conditions import Condition
from rulesets.people import Gender, Person, Thing
from tests.rulesets.voices import ENGLISH, FRENCH

ELOISE = Person("1", "Éloïse", Gender.FEMININE)


@pytest.mark.parametrize(
    ("gender", "en", "fr"), [("m", "he", "mort"), ("f", "she", "morte"), ("x", "they", "mort")]
)
def test_words_agree_with_a_person(gender, en, fr):
    who = Person("1", "Sam", Gender(gender))
    assert (ENGLISH.say("{who:he|she|they}", who=who), FRENCH(Condition.DEAD, about=who)) == (en, fr)


@pytest.mark.parametrize(("n", "en", "fr"), [(0, "many", "one"), (1, "one", "one"), (2, "many", "many")])
def test_zero_is_plural_in_english_and_singular_in_french(n, en, fr):
    assert (ENGLISH.say("{n:one|many}", n=n), FRENCH.say("{n:one|many}", n=n)) == (en, fr)


def test_numbers_and_lists_follow_the_language():
    assert FRENCH.say("{a} {b:+} {c:or}", a=-11.5, b=2, c=["x", "y", "z"]) == "−11,5 +2 x, y ou z"


def test_a_verb_agrees_with_a_plural_thing():
    assert FRENCH.tell([WeaponLost(ELOISE, Thing("dagues"))]) == ["Les dagues d'Éloïse tombent au sol."]


def test_consequences_join_their_action_and_a_players_braces_stay_text():
    assert ENGLISH.tell([Attempted(ELOISE, "{who} {"), Denied(), Passed(ELOISE)]) == [
        "Éloïse tries something: “{who} {”. The GM rules that it fails.",
        "Éloïse stays on guard.",
    ]
