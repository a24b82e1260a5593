import tomllib
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulesets.notation.evaluation import Evaluation
from rulesets.notation.parser import name_key, parse
from rulesets.notation.scanner import FormulaMistake
from rulesets.notation.scope import Scope, check_name
from rulesets.phrases import Mistake
from tests.rulesets.voices import ENGLISH, FRENCH

NAMES = {"force": 2, "none": 0, "target.energie.max": 9, "dexterity": 1, "blade": parse("1d4")}


def value(text, faces=(), names=NAMES):
    """Fails on a die that is not listed, or listed and not rolled."""
    left = list(faces)
    found = Evaluation(lambda _: left.pop(0), names.__getitem__).value(parse(text))
    assert not left
    return found


def cause(action, *arguments, **options):
    with pytest.raises(Mistake) as refusal:
        action(*arguments, **options)
    assert FRENCH(refusal.value.phrase) != ENGLISH(refusal.value.phrase)
    return ENGLISH(refusal.value.phrase)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 + 2 * 3 - 4", 3),
        ("8 / 2 / 2", 2),
        ("-(1 - 3) * -2", -4),
        ("3 / 10 * 10 / 3", 1),
        ("0.1 + 0.2", Fraction(3, 10)),
        ("5 / none", 0),
        ("FORCE × Cible.Énergie.MAX − dexterity", 17),
        ("(1 < 2) + (2 <= 2) + (1 != 1) + (3 = 3) + (1 > 1) + (1 >= 2)", 3),
        ("1 or 0 and 0", 1),
        ("non 0 et 5", 1),
        ("not 1 + 1", 1),
        ("not force = 1", 0),
        ("min(3; 1; 2) + max(3, force)", 4),
        ("abs(-1.5) + floor(-1.5) + ceil(1.2)", Fraction(3, 2)),
        ("pick(0, 4, 5) + choix(9; 4; 5) + pick(1.9, 1, 7)", 10),
    ],
)
def test_arithmetic_is_exact(text, expected):
    assert (value(text), type(value(text)) is bool) == (expected, False)


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("d20 - 2d6", (20, 1, 2), 17),
        ("(force + 1)d10>=6", (5, 6, 10), 2),
        ("(3 / 2)d6", (4,), 4),
        ("(none)d6 + (-1)d6", (), 0),
        ("2d6!", (6, 6, 1, 2), 15),
        ("2d6!p", (6, 6, 1, 2), 13),
        ("2d3!kl1", (3, 1, 2), 2),
        ("3d6kh(force)", (1, 5, 3), 8),
        ("1d3kh5", (2,), 2),
        ("3d6!kh2>6", (6, 1, 5, 2), 1),
        ("2d6 >= 7", (6, 6), 0),
        ("3d4<=2 + 2d4>3", (1, 2, 3, 4, 3), 3),
        ("1d6!=3", (6,), 1),
        ("blade + blade", (1, 4), 5),
        ("si(none; 1d6; 1d8)", (7,), 7),
        ("pick(1d6 - 2, 1, 1d2, 3)", (4, 2), 2),
        ("0 and 1d6", (3,), 0),
        ("max(1d6,3)", (1,), 3),
    ],
)
def test_dice_are_rolled_from_left_to_right(text, faces, expected):
    assert value(text, faces) == expected


@pytest.mark.parametrize(
    ("text", "at", "said"),
    [
        ("", 0, "missing at the end"),
        ("1 + * 2", 4, "missing before “* 2”"),
        ("(1 + 2", 6, "“)” is missing"),
        ("spare dice", 5, "the _ that joins"),
        ("4d6kh3!", 6, "in this order"),
        ("max(1,5)", 4, "“1.5” for a decimal, or “1; 5”"),
        ("2 * or", 4, "missing before “or”"),
        ("sqrt(4)", 0, "“sqrt” is not a function"),
        ("if(1, 2)", 8, "takes 3 parts"),
        ("pick(1)", 7, "2 parts or more"),
        ("1 < 2 < 3", 7, "two values at a time"),
        ("(" * 21 + "1" + ")" * 21, 21, "20 deep"),
        ("-" * 400 + "1", 21, "20 deep"),
    ],
)
def test_a_mistake_has_its_place_and_its_cause(text, at, said):
    assert said in cause(parse, text)
    with pytest.raises(FormulaMistake) as refusal:
        parse(text)
    assert refusal.value.at == at


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("1+" * 250 + "1", "500 characters"),
        ("d0", "between 1 and 1000 faces"),
        ("d1!", "for ever"),
        ("101d6", "100 dice"),
        ("9999999999", "goes past"),
    ],
)
def test_a_limit_is_met_as_the_formula_is_read(text, said):
    assert said in cause(parse, text)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("(force * 51)d6", "100 dice"),
        ("d(none)", "between 1 and 1000 faces"),
        ("d(dexterity)!", "for ever"),
        ("1d2!", "more than 1000 dice"),
        ("99999 * 99999", "goes past"),
        ("1 / 999999999 / 999999999 / 999999999", "too fine"),
        ("doubled40", "too many steps"),
        ("itself", "too many steps"),
    ],
)
def test_a_limit_is_met_as_the_formula_is_worked_out(text, said):
    names = {f"doubled{n}": parse(f"doubled{n - 1} - doubled{n - 1}") for n in range(1, 41)}
    names |= NAMES | {"doubled0": 1, "itself": parse("max(itself)")}
    assert said in cause(Evaluation(lambda faces: faces, names.__getitem__).value, parse(text))


def test_names_are_checked_through_the_formulas_that_they_stand_for():
    scope = Scope({"force": None, "sang_froid": None, "blade": parse("1d4"), "blow": parse("blade + force")})
    scope.check(parse("if(force > 1, blow, 0)"))
    scope.check(parse("force * 2"), dice=False)
    assert "No dice" in cause(scope.check, parse("blow > 2"), dice=False)
    assert "No dice" in cause(scope.check, parse("1 + if(blow > 2, 1, 0)"))
    assert cause(scope.check, parse("Forse")) == "“Forse” is unknown. Did you mean force?"
    assert "sang_froid" in cause(scope.check, parse("sang-froid"))
    assert cause(scope.check, parse("wisdom")) == "“wisdom” is unknown. Add it to the game, or correct it."
    assert "a → b → a" in cause(Scope, {"a": parse("b + 1"), "b": parse("a")})


def test_a_name_is_one_that_a_formula_can_spell():
    check_name("Sang-froid d acier")
    assert name_key("Points de Vie") == "points_de_vie"
    for name in ("Or", "max", "d6", "2 mains", "a+b", "a.b"):
        assert name in cause(check_name, name)


@given(st.lists(st.sampled_from([*"0126d()+-*/!<>=,;. ", "kh", "force", "if", "max", "not"]), max_size=12))
def test_any_text_is_a_number_or_a_mistake(parts):
    with suppress(Mistake):
        found = Evaluation(lambda _: 1, lambda _: 2).value(parse("".join(parts)))
        assert type(found) in (int, Fraction)


def formulas(table):
    for key, each in table.items():
        if isinstance(each, str) and key in ("formula", "when", "by", "max", "start", "needs", "initiative"):
            yield each
        for inner in each if isinstance(each, list) else [each]:
            if isinstance(inner, dict):
                yield from formulas(inner)


@pytest.mark.shared
def test_every_formula_of_real_boards_is_read_and_worked_out():
    files = (Path(__file__).parents[4] / "shared/games").glob("*/game.toml")
    texts = [text for file in files for text in formulas(tomllib.loads(file.read_text(encoding="utf-8")))]
    values = [Evaluation(lambda _: 1, lambda _: 2).value(parse(text)) for text in texts]
    assert len(values) > 100
