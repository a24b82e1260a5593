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
    r"(?:(?<![\w'’-])(?P<lead>(?:de|du|à|au|son|sa|ses|le|la|les) |[dl]['’]))?"
    r"\{ ?(?P<word>\w+) ?(?:: ?(?P<forms>[^{}|]*(?:\|[^{}|]*){1,2}))?\}",
    re.IGNORECASE,
)
# By the word that comes before a placeholder, the form that takes its place.
_OF_A_PERSON = {"de": "de", "du": "de", "d": "de", "à": "à", "au": "à"}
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
            template += _literal(body[position : each.start()]) + _field(each, role)
            position = each.end()
    return Phrase(Verbatim(f"{template}{_literal(body[position:])}{{toll}}{closing}"), toll=toll, **values)


def _field(placeholder: re.Match[str], role: str) -> str:
    lead = placeholder["lead"] or ""
    if placeholder["forms"]:
        return f"{lead}{{{role}:{placeholder['forms']}}}"
    form = (_OF_A_THING if role == "weapon" else _OF_A_PERSON).get(lead.lower().rstrip(" '’"))
    return f"{{{role}:{form}}}" if form else f"{lead}{{{role}}}"


def _literal(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")
