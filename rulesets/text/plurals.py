"""Singular and plural name the same item, in French and in English."""

import re
from functools import lru_cache

from rulesets.text.spelling import fold

_WORD = re.compile(r"[^\W_]+")
# A plural's ending, and those that its singular may have.
_ENDINGS = (
    *(("s", ""), ("x", ""), ("aux", "al"), ("aux", "ail"), ("ies", "y"), ("ves", "f"), ("ves", "fe")),
    ("yeux", "oeil"),
    *((f"{hiss}es", hiss) for hiss in ("ch", "sh", "ss", "x", "o")),
)
_INVARIABLE = _WORD.findall(
    "ananas anis atlas bas bois bras brebis cabas cadenas carquois colis compas corps coutelas encens epais "
    "fils frais gres gris gros harnais harnois jus lys mais matelas mets mors os ours pois poids puits radis "
    "repas rubis souris tapis temps velours vis vivres ciseaux gas lens canvas chaos series"
)
# What follows these does not agree with the noun: `potions de soin`, `flasks of oil`.
_COMPLEMENTS = _WORD.findall("de d du des a au aux en pour contre avec sans of for with in")
_IN_FRENCH = (
    (r"^yeux$", "œil"),
    (r"eaux$", "eau"),
    (r"(?<=[eo]u)x$", ""),
    (r"(?<=ya|ua)ux$", "u"),
    (r"aux$", "al"),
    (r"s$", ""),
)
_IN_ENGLISH = (
    *((r"(?<=kni)ves$", "fe"), (r"(?<=[al])ves$", "f"), (r"(?<=..[^aeiou])ies$", "y")),
    *((r"(?:(?<=ch|sh|ss|ox)|(?<=ato))es$", ""), (r"s$", "")),
)


@lru_cache(maxsize=4096)
def _forms(name: str) -> tuple[frozenset[str], ...]:
    return tuple(
        frozenset({word, *(word.removesuffix(end) + one for end, one in _ENDINGS if word.endswith(end))})
        for word in _WORD.findall(fold(name))
    )


def same_name(one: str, other: str) -> bool:
    first, second = _forms(one), _forms(other)
    return len(first) == len(second) and not any(map(frozenset.isdisjoint, first, second))


def opens(typed: str, name: str) -> bool:
    """`potions` opens `potion de soin`."""
    first, second = _forms(typed), _forms(name)
    return 0 < len(first) < len(second) and not any(map(frozenset.isdisjoint, first, second))


def singular(name: str, *, english: bool = False) -> str:
    """A guess, for an item that was first named in the plural."""
    words = list(_WORD.finditer(name))
    end = next((at for at, word in enumerate(words) if at and fold(word[0]) in _COMPLEMENTS), len(words))
    for word in reversed(words[:end][-1:] if english else words[:end]):
        name = name[: word.start()] + _one(word[0], english) + name[word.end() :]
    return name


def _one(word: str, english: bool) -> str:
    if len(word) < 4 or fold(word) in _INVARIABLE or word.endswith(("ss", "ieux", "ueux", "neux", "faux")):
        return {"pieux": "pieu", "épieux": "épieu", "dés": "dé"}.get(word, word)
    for pattern, ending in _IN_ENGLISH if english else _IN_FRENCH:
        if re.search(pattern, word):
            return re.sub(pattern, ending, word)
    return word
