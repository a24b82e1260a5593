"""A formula that the menus show is the formula that they give back."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from conteur.dashboard.builder.parts.boxes.formulas import Amount, Comparison
from conteur.dashboard.builder.parts.boxes.names import Names
from rulesets.homebrew.sheet import Rules
from rulesets.notation.parser import parse

NAMES = Names(Rules().system)
PLAIN = st.sampled_from(["3", "0.25", "-2", "d6", "2D8", "PV", "cible.PV.max", "jet"])
LEADS = [
    "max(2d6 - PV; 1)",
    "min(max(PV * 2; 0) + 1; jet)",
    "2d20kh1",
    "4d6kl3",
    "d%",
    "3d6!",
    "1d6!p",
    "(PV + 1)d10>=6",
    "5d4<=2",
    "choix(1d6 - 1; 0; 1.5; 1d4)",
]


def joined(first, others, operators):
    rest = st.lists(st.tuples(st.sampled_from(operators), others).map(" ".join), max_size=3)
    return st.tuples(first, rest).map(lambda parts: " ".join([parts[0], *parts[1]]))


SUMS = joined(st.sampled_from(["3", "PV", "jet"]), st.sampled_from(["-2", "0.5", "jet"]), "+-*/")
CLAUSES = st.one_of(
    SUMS,
    st.sampled_from(["non PV", "jet >= 2", "jet <= 5"]),
    st.tuples(SUMS, st.sampled_from(["=", "!=", "<", "<=", ">", ">="]), SUMS).map(" ".join),
)


def through_the_menus(box, formula):
    box.load(formula)
    assert not box.is_written
    box.written.text = ""
    return box.value()


@given(joined(PLAIN | st.sampled_from(LEADS), PLAIN, "+-*/"))
def test_a_sum_keeps_its_meaning(formula):
    assert parse(through_the_menus(Amount(NAMES, rolled=True), formula)) == parse(formula)


@given(joined(CLAUSES, CLAUSES, ["and", "ou"]))
def test_a_test_keeps_its_meaning(formula):
    assert parse(through_the_menus(Comparison(NAMES, "", ""), formula)) == parse(formula)


@pytest.mark.parametrize(
    "formula", ["(1 + 2) * 3", "4d6!kh3", "3d6>4", "1 + 2d20kh1", "-PV", "PV > 3", "1d(PV)"]
)
def test_the_menus_leave_alone_what_they_cannot_say(formula):
    (box := Amount(NAMES, rolled=True)).load(formula)
    assert (box.is_written, box.value()) == (True, formula)


@pytest.mark.parametrize(
    "formula",
    [
        "PV * (100 - cible.PV) / 100",
        "(3d10 + PV) * (100 + 10) / 100 * 2 - 1",
        "max(4 * (100 - cible.PV) / 100; 1)",
        "(PV * 2 * (100 - 5) / 100 + 1) * (100 - jet) / 100 * (100 + 3) / 100",
        "1d6 + 25 * PV.max / 100",
    ],
)
def test_a_percentage_keeps_its_meaning(formula):
    assert through_the_menus(Amount(NAMES), formula) == formula


def test_a_percentage_of_the_last_term_alone_stays_a_formula():
    (box := Amount(NAMES)).load("1 + PV * (100 - 5) / 100")
    assert box.is_written


def test_a_floor_that_is_written_first_is_shown_last():
    assert through_the_menus(Amount(NAMES), "max(1, jet - 2)") == "max(jet - 2; 1)"
