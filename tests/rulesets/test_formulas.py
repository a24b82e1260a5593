from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulesets.formulas import Formula
from rulesets.people import Person
from rulesets.phrases import Mistake
from rulesets.rolls import roll
from tests.rulesets.skirmish import StrictDice
from tests.rulesets.voices import ENGLISH


@pytest.mark.parametrize(
    ("typed", "written", "faces", "told"),
    [
        ("0d6+1", "1", "", "1"),
        ("0d6", "0", "", "0"),
        ("d1", "1d1", "1", "1 (d1: 1)"),
        ("1d4-6", "1d4-6", "2", "−4 (d4: 2 − 6)"),
        ("1d4\u00a0−\u00a06", "1d4-6", "2", "−4 (d4: 2 − 6)"),
        ("2D6 + 1", "2d6+1", "3 4", "8 (2d6: 3 + 4 + 1)"),
        ("d%", "1d100", "100", "100 (d100: 100)"),
        ("1d6-1d4", "1d6-1d4", "5 2", "3 (d6-1d4: 5 − 2)"),
    ],
)
def test_dice_at_their_edges_are_read_written_and_rolled(typed, written, faces, told):
    formula = Formula.parse(typed)
    assert (str(formula), Formula.parse(written)) == (written, formula)
    assert (
        ENGLISH.say("{it}", it=roll(StrictDice(f"A: any {faces}"), Person("A", "A"), "any", formula)) == told
    )


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((typed, "can only be added and subtracted") for typed in ("1d6x2", "1d6 × 2", "1d6*2", "1d6/2")),
        *((typed, "between 1 and 1000 faces") for typed in ("d0", "0d0", "d1001")),
        *((typed, "is not a roll of dice") for typed in ("", "d", "1d6+", "1d6 2", "1.5d6", "1d6++1")),
        ("60d6+41d4", "100 dice at most"),
        ("1d6+10001", "10000 at most"),
        ("1" * 201, "200 characters"),
    ],
)
def test_anything_else_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Mistake) as refusal:
        Formula.parse(typed)
    assert cause in ENGLISH(refusal.value.phrase)


@given(st.text("0123456789dDx+-−×* ٣²", max_size=20) | st.text(max_size=20))
def test_any_text_is_dice_that_read_back_the_same_or_a_mistake(text):
    with suppress(Mistake):
        formula = Formula.parse(text)
        assert Formula.parse(str(formula)) == formula
