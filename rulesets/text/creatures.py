"""What a sentence calls a non-player character: `le troll`, `l'orque`, `the goblin`, but `Vharn`."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rulesets.people import Article, Gender
from rulesets.text import creature_nouns as nouns
from rulesets.text.french import after_preposition, elides
from rulesets.text.spelling import fold

_FRENCH = nouns.FRENCH_MASCULINE | nouns.FRENCH_FEMININE | nouns.FRENCH_EITHER
_ADJECTIVES = nouns.FRENCH_ADJECTIVES | nouns.ENGLISH_ADJECTIVES
_DETERMINER = re.compile(r"(?:(le|la|les|un|une|the|an?) |l['’])(?=\w)", re.IGNORECASE)
# `Loup le Rouge` is somebody.
_EPITHET = re.compile(r"^\S+ (?:le |la |l['’]|the )|,", re.IGNORECASE)
_NUMBERED = re.compile(r" \d+$")
_WORD = re.compile(r"[^\W\d_]+")


@dataclass(frozen=True)
class Designation:
    text: str
    # What agrees with it. A `sentinelle` is feminine, whoever stands guard.
    gender: Gender
    is_proper: bool


@lru_cache(maxsize=2048)
def designation(name: str, gender: Gender, article: Article, language: str) -> Designation:
    """A guess leaves a name alone unless it is surely a common noun."""
    in_french = language == "fr"
    known = _FRENCH if in_french else _FRENCH | nouns.ENGLISH
    if article is Article.NONE:
        return Designation(name, gender, True)
    if band := _band(name, known):
        return Designation(
            f"le groupe {after_preposition('de', band)}" if in_french else f"the group of {band}",
            Gender.MASCULINE if in_french else Gender.UNSTATED,
            False,
        )
    if determiner := _DETERMINER.match(name):
        rest, word = name[determiner.end() :], (determiner[1] or "").lower()
        typed = {
            "le": Gender.MASCULINE,
            "un": Gender.MASCULINE,
            "la": Gender.FEMININE,
            "une": Gender.FEMININE,
        }
        agreed = typed.get(word) or _gender(_head(rest, known), gender)
        is_common = rest[0].islower()
        text = determiner[0].lower() + rest if is_common else name
        return Designation(text, agreed if in_french else gender, not is_common)
    head = _head(name, known)
    is_numbered = bool(_NUMBERED.search(name))
    is_common = is_numbered or bool(head and not _EPITHET.search(name))
    if not (is_common or article is Article.DEFINITE) or not name[:1].isalpha():
        return Designation(name, gender, True)
    noun = _in_lower_case(name, known)
    if not in_french:
        return Designation(name if is_numbered else f"the {noun}", gender, False)
    agreed = _gender(head, gender)
    article_of = "l'" if elides(noun) else "la " if agreed is Gender.FEMININE else "le "
    return Designation(article_of + noun, agreed, False)


def _band(name: str, known: frozenset[str]) -> str:
    """`Les Loups` is one fighter, whose verbs are in the singular. Empty unless it is a known plural."""
    noun = re.sub(r"(?i)^(?:les|des|the) ", "", name)
    first = fold(noun).partition(" ")[0]
    if first in known or first[-1:] not in ("s", "x") or first[:-1] not in known:
        return ""
    return _in_lower_case(noun, known)


def _head(name: str, known: frozenset[str]) -> str:
    """The noun that says what it is, past any adjective. Empty if it is not known."""
    for word in fold(name).split():
        for candidate in (word, *word.split("-")):
            if candidate in known:
                return candidate
            if candidate not in _ADJECTIVES and "-" not in candidate:
                return ""
    return ""


def _gender(head: str, stated: Gender) -> Gender:
    if head in nouns.FRENCH_FEMININE:
        return Gender.FEMININE
    return Gender.MASCULINE if head in nouns.FRENCH_MASCULINE else stated


def _in_lower_case(name: str, known: frozenset[str]) -> str:
    """A word that may be a proper name keeps its capital: `capitaine Morgan`."""

    def lowered(word: re.Match[str]) -> str:
        is_common = not word.start() or fold(word[0]) in known or fold(word[0]) in _ADJECTIVES
        return word[0].lower() if is_common else word[0]

    return _WORD.sub(lowered, name)
