from fractions import Fraction

import icepool
import pytest

from rulesets.chances import chances
from rulesets.formulas import Formula


@pytest.mark.parametrize("text", ["1d6", "2d4+2", "1d4-6", "0d6+1", "d1", "2d6-1d8+1", "3d10+40"])
@pytest.mark.parametrize("bounds", [(0, 0), (0, 3), (0, 100), (-20, 5)])
def test_chances_agree_with_icepool(text, bounds):
    formula = Formula.parse(text)
    die = sum((count @ icepool.d(faces) for count, faces in formula.groups), icepool.Die([formula.bonus]))
    die = die.map(lambda total: min(max(total, bounds[0]), bounds[1]))
    assert chances(formula, *bounds) == {total: Fraction(die.probability(total)) for total in die.outcomes()}
