"""Any game's sheet or house rules, as labels and values to read."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import pgettext

from rulesets.people import ANYONE, Person
from rulesets.phrases import Term
from rulesets.sheets import HouseRules, Record
from rulesets.voice import Voice


@dataclass(frozen=True)
class Fact:
    label: str
    # One for a plain field, and one for each row of a list.
    values: list[str]
    help: str = ""
    # It differs from the game's own value.
    changed: bool = False


def sheet_facts(sheet: Record, voice: Voice, about: Person) -> list[Fact]:
    """Without what is empty."""
    facts = (Fact(label, _lines(value, voice, about)) for _, label, value in _fields(sheet, voice))
    return [fact for fact in facts if fact.values]


def rule_facts(rules: HouseRules, voice: Voice, usual: HouseRules) -> list[Fact]:
    helps = {key: voice.translate(info.description or "") for key, info in type(rules).model_fields.items()}
    return [
        Fact(label, _lines(value, voice, ANYONE), helps[key], value != getattr(usual, key))
        for key, label, value in _fields(rules, voice)
    ]


def _fields(record: Record, voice: Voice) -> Iterator[tuple[str, str, Any]]:
    for key, info in type(record).model_fields.items():
        if not (isinstance(info.json_schema_extra, dict) and info.json_schema_extra.get("internal")):
            yield key, voice.translate(info.title or key), getattr(record, key)


def _lines(value: Any, voice: Voice, about: Person) -> list[str]:
    match value:
        case None | "":
            return []
        case Record():
            return [_pair(label, part, voice) for _, label, part in _fields(value, voice) if part is not None]
        case dict():
            return [_pair(voice.word(Term(key)), part, voice) for key, part in value.items()]
        case tuple():
            return [_word(row, voice, about) for row in value]
    return [_word(value, voice, about)]


def _word(value: Any, voice: Voice, about: Person = ANYONE) -> str:
    match value:
        case bool():
            return pgettext("record", "yes") if value else pgettext("record", "no")
        case Record():
            return _row(value, voice)
        case tuple() | dict():
            return ", ".join(_lines(value, voice, about))
    return voice.word(value, about)


def _row(row: Record, voice: Voice) -> str:
    """Its name, then whatever it does not leave at its default."""
    stated = row.model_dump(exclude_defaults=True).keys() - {"name", "gender"}
    parts = ", ".join(
        _pair(label, value, voice) for key, label, value in _fields(row, voice) if key in stated
    )
    name = getattr(row, "name", "")
    return f"{name} ({parts})" if name and parts else name or parts or pgettext("record", "unnamed")


def _pair(label: str, value: Any, voice: Voice) -> str:
    return pgettext("record", "%(place)s: %(text)s") % {"place": capfirst(label), "text": _word(value, voice)}
