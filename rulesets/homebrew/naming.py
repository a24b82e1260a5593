"""The names that a GM may give, and how formulas and orders spell them."""

import re
from fractions import Fraction

from rulesets.notation.parser import name_key
from rulesets.notation.scope import check_name
from rulesets.notation.tree import Value
from rulesets.orders.words import Key, Words, word_set
from rulesets.phrases import Mistake, Phrase
from rulesets.text.spelling import fold, normalised

GM_BONUS = ("gm_bonus", "bonus_mj")
# What `[check]` can read, in English and in French.
TESTED = ("value", "valeur")
DIFFICULTY = ("difficulty", "difficulte")
PLACEHOLDERS = {"who": "who", "qui": "who", "target": "target", "cible": "target"}
PLACEHOLDER = re.compile(r"\{(\w+)\}")

_NUMBER = re.compile(r"[-+]? ?[0-9]{1,9}(?:[.,][0-9]{1,9})?")
_KEPT_VERBS = word_set(
    "passe jet test aide état annule repos actif valide fin "
    "pass roll check help status cancel rest active approve end"
)


def word_for(name: str) -> str:
    """`Points d'action` is `points_d_action`."""
    return name_key(spelt(name))


def spelt(name: str) -> str:
    """As a formula would have it, with its accents and capitals."""
    if name.endswith(".max") and (gauge := name.removesuffix(".max")):
        return f"{spelt(gauge)}.max"
    joined = re.sub("[ '’‑-]", "_", normalised("NFC", " ".join(name.split())))
    if re.search(r"\W", joined):  # `PV (max)` is `PV_max`.
        joined = re.sub(r"[\W_]+", "_", joined).strip("_")
    return f"_{joined}" if joined[:1].isdecimal() else joined


def checked_word(name: str) -> str:
    """Raises Mistake if no formula could use it."""
    try:
        check_name(word := word_for(name))
    except Mistake:
        cause = Phrase(
            "Formulas cannot use “{name}” as a name. Add a word to it: “Pièces d'or” for “Or”.",
            name=name,
        )
        raise Mistake(cause) from None
    return word


def checked_verb(name: str) -> Key:
    """As orders are matched. Raises Mistake if no order could use it."""
    keys = Words.of(name).keys
    if not keys or re.fullmatch(r"\d*d\d+|\d+", "".join(keys)):
        raise Mistake(Phrase("Players could not type “{name}” as an order. Use a word.", name=name))
    if len(keys) == 1 and keys[0] in _KEPT_VERBS:
        raise Mistake(
            Phrase("“{name}” is an order that Conteur keeps in every game. Add a word to it.", name=name)
        )
    return keys


def used_twice(name: str) -> Phrase:
    return Phrase("“{name}” is used twice. Give one of them another name.", name=name)


def same_order(first: str, second: str) -> Phrase:
    if fold(first) == fold(second):
        return used_twice(second)
    return Phrase("Orders could not tell “{name}” from another. Change one of its words.", name=second)


def plain_number(text: str) -> Value | None:
    """`3`, `+2`, `−1`, or `1,5`, whose comma can only be a decimal's when it stands alone."""
    if not (found := _NUMBER.fullmatch(fold(text))):
        return None
    number = Fraction(found[0].replace(" ", "").replace(",", "."))
    return int(number) if number.denominator == 1 else number
