"""What is said to be certain must be so: no real roll may fall outside what was foreseen."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulesets.homebrew.trials.cases import cases
from rulesets.homebrew.trials.spans import ANY, Span, span_of
from rulesets.notation.evaluation import Evaluation
from rulesets.notation.limits import PastLimit
from rulesets.notation.parser import parse

SPANS = {"x": Span(1, 6), "y": Span(-2, 3), "z": ANY}
VALUES = st.fixed_dictionaries(
    {"x": st.integers(1, 6), "y": st.integers(-2, 3), "z": st.fractions(-9, 9, max_denominator=2)}
)
SIGNS = st.sampled_from(["+", "-", "*", "/", "<", "<=", "=", "!=", ">", ">=", "and", "or"])
CALLS = ["min({}, {})", "max({}, {})", "if(y, {}, {})", "pick(x - 4, {}, {})", "{} + {}", "{} - {}"]
WRAPS = ["abs({})", "floor({})", "ceil({})", "(-{})", "(not {})", "{} / 2", "3 * {}"]


def formulas(*leaves, shapes=()):
    return st.recursive(
        st.sampled_from(["x", "y", "z", "0", "2", "3.5", *leaves]),
        lambda inner: (
            st.builds("(({}) {} ({}))".format, inner, SIGNS, inner)
            | st.builds(
                lambda shape, *parts: f"({shape.format(*parts)})",
                st.sampled_from([*CALLS, *WRAPS, *shapes]),
                inner,
                inner,
            )
        ),
        max_leaves=5,
    ).map(parse)


def value(node, values, seed=0):
    generator = random.Random(seed)
    return Evaluation(lambda faces: generator.randint(1, faces), values.get).value(node)


@pytest.mark.slow
@settings(max_examples=400)
@given(
    formulas("2d3", "1d2!p", shapes=["({})d4kh({})", "({})d3>({})", "({})d3<=({})"]),
    VALUES,
    st.integers(0, 99),
)
def test_a_formula_stays_within_its_span(node, values, seed):
    try:
        found = value(node, values, seed)
    except PastLimit:
        return
    span = span_of(node, SPANS.get)
    assert span.low <= found <= span.high
    assert found.denominator == 1 or not span.whole


@pytest.mark.slow
@settings(max_examples=400)
@given(st.lists(formulas(), min_size=1, max_size=3), VALUES)
def test_no_case_that_comes_about_is_missed(tests, values):
    assert tuple(bool(value(test, values)) for test in tests) in cases(tests, SPANS.get)


def test_too_many_cases_are_not_counted():
    assert cases([parse(f"n{rank} > 3") for rank in range(12)], lambda word: ANY) is None
