"""A sentence that a GM wrote, with its `{qui}` and its `{cible}`, as a phrase that agrees and elides."""

import re
from typing import NamedTuple

from rulesets.phrases import Phrase, Verbatim
from rulesets.text.spelling import fold

ROLES = {
    **dict.fromkeys(("who", "qui"), "who"),
    **dict.fromkeys(("target", "cible"), "target"),
    **dict.fromkeys(("weapon", "arme"), "weapon"),
}
_PLACEHOLDER = re.compile(
    r"(?:(?<![\w'’-])(?P<lead>(?:de|du|à|au|que|son|sa|ses|le|la|les) |(?:[dl]|qu)['’]))?"
    r"\{ ?(?P<word>\w+) ?(?:: ?(?P<forms>[^{}|]*(?:\|[^{}|]*){1,2}))?\}",
    re.IGNORECASE,
)
# By the word that comes before a placeholder, the form that takes its place.
_OF_A_PERSON = {
    **dict.fromkeys(("de", "du", "d"), "de"),
    **dict.fromkeys(("à", "au"), "à"),
    **dict.fromkeys(("que", "qu"), "que"),
    # A creature brings its own article.
    **dict.fromkeys(("le", "la", "l"), ""),
}
_OF_A_THING = {
    **dict.fromkeys(("son", "sa", "ses"), "son"),
    **dict.fromkeys(("le", "la", "les", "l"), "le"),
    **dict.fromkeys(("de", "d"), "de"),
}
_CLOSING = re.compile(r"(?:[\s ]*[.!?…:]+)?[\s »”\")*]*$")


class Placeholder(NamedTuple):
    word: str
    # None if the word is not known.
    role: str | None
    # As in `{cible:le|la}`, which names nobody.
    only_agrees: bool


def placeholders(text: str) -> list[Placeholder]:
    found = _PLACEHOLDER.finditer(text)
    return [Placeholder(each["word"], ROLES.get(fold(each["word"])), bool(each["forms"])) for each in found]


def own_sentence(text: str, *, toll: object = "", **values: object) -> Phrase:
    """It ends with a stop, before which `toll` is told. A placeholder with no value stays as it is."""
    text = text.strip()
    closing = found[0] if (found := _CLOSING.search(text)) else ""
    if not re.search("[.!?…:]", closing):
        body, closing = text, "."
    elif closing.rstrip("*")[-1] in ".!?…:":
        body = text.removesuffix(closing)
    else:  # The stop is inside a quotation.
        body, closing = text, ""
    template, position = "", 0
    for each in _PLACEHOLDER.finditer(body):
        if (role := ROLES.get(fold(each["word"]))) and role in values:
            template += _literal(body[position : each.start()]) + _field(each, role, body[: each.start()])
            position = each.end()
    return Phrase(Verbatim(f"{template}{_literal(body[position:])}{{toll}}{closing}"), toll=toll, **values)


def _field(placeholder: re.Match[str], role: str, before: str) -> str:
    lead, form = placeholder["lead"] or "", placeholder["forms"]
    if not form:
        forms, word = _OF_A_THING if role == "weapon" else _OF_A_PERSON, lead.lower().rstrip(" '’")
        lead, form = ("", forms[word]) if word in forms else (lead, "")
    opens_a_sentence = not lead and before.rstrip(" *").endswith((".", "!", "?"))
    return f"{lead}{{{role}{'!c' * opens_a_sentence}:{form}}}"


def _literal(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")
