"""Any game's sheet or house rules, as labels and values to read."""

from dataclasses import dataclass
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import pgettext

from rulesets.hurts import with_days
from rulesets.people import ANYONE, Person
from rulesets.phrases import Labelled, Term
from rulesets.ruleset import AnyRuleset
from rulesets.schema.from_class import schema_of
from rulesets.schema.kinds import Choice, Field, Implied, ListOf, Table
from rulesets.sheets import Gear, HouseRules, Record
from rulesets.voice import Voice


@dataclass(frozen=True)
class Fact:
    label: str
    # One for a plain field, and one for each row of a list.
    values: list[str]
    help: str = ""
    # It differs from the game's own value.
    changed: bool = False


def sheet_facts(game: AnyRuleset, sheet: Record, voice: Voice, about: Person) -> list[Fact]:
    """Without what is empty."""
    schema, facts = game.sheet_schema, []
    implied = schema.implied(sheet)
    for field in schema.shown:
        kind, value = field.kind, getattr(sheet, field.key)
        if isinstance(kind, Table) and kind.days_of:
            continue
        if isinstance(kind, Table) and kind.own_kinds:
            figures = ((key, implied[field.key, key]) for key in kind.keys)
            lines = [_pair(voice.word(key), _figure(each)) for key, each in figures if each.top != 0]
        elif isinstance(kind, ListOf) and isinstance(kind.item, Choice):
            days = getattr(sheet, table.key) if (table := schema.days_of(field.key)) else {}
            chosen = (each for each in map(kind.item.named, value) if isinstance(each, Labelled))
            lines = [voice(with_days(voice(each, about), days.get(each))) for each in chosen]
        else:
            value = implied[field.key,].figure if (field.key,) in implied else value
            lines = _lines(
                field,
                kind.named(value) if isinstance(kind, Choice) and isinstance(value, str) else value,
                voice,
                about,
            )
        facts += [Fact(voice.translate(field.label), lines)] if lines else []
    return facts


def _figure(implied: Implied) -> str:
    return str(implied.figure) if implied.top is None else f"{implied.figure}/{implied.top}"


def rule_facts(game: AnyRuleset, rules: HouseRules, voice: Voice, usual: HouseRules) -> list[Fact]:
    return [
        Fact(
            voice.translate(field.label),
            _lines(field, getattr(rules, field.key), voice, ANYONE),
            voice.translate(field.help),
            getattr(rules, field.key) != getattr(usual, field.key),
        )
        for field in game.rules_schema.shown
    ]


def _lines(field: Field, value: Any, voice: Voice, about: Person) -> list[str]:
    match value:
        case None | "":
            return []
        case Record():
            parts = ((each, getattr(value, each.key)) for each in schema_of(type(value)).shown)
            return [_stated(each, part, voice) for each, part in parts if part is not None]
        case dict():
            return [_pair(_name(field, key, voice), _word(field, part, voice)) for key, part in value.items()]
        case tuple():
            return [_word(field, row, voice, about) for row in value]
    return [_word(field, value, voice, about)]


def _name(field: Field, key: str, voice: Voice) -> str:
    """Of one of a table's values."""
    if field.verbatim and isinstance(field.kind, Table):
        return voice.word(next((known for known in field.kind.keys if known == key), key))
    return voice.word(Term(key))


def _word(field: Field, value: Any, voice: Voice, about: Person = ANYONE) -> str:
    match value:
        case bool():
            return pgettext("record", "yes") if value else pgettext("record", "no")
        case Record():
            return _row(value, voice)
        case tuple() | dict():
            return ", ".join(_lines(field, value, voice, about))
    return voice.word(value, about)


def _row(row: Record, voice: Voice) -> str:
    """Its name, then whatever it does not leave at its default."""
    unsaid = ("name", "gender") if isinstance(row, Gear) else ("name",)
    parts = ", ".join(
        _stated(field, value, voice)
        for field, value in schema_of(type(row)).stated(row)
        if not field.internal and field.key not in unsaid
    )
    name = getattr(row, "name", "")
    return f"{name} ({parts})" if name and parts else name or parts or pgettext("record", "unnamed")


def _stated(field: Field, value: Any, voice: Voice) -> str:
    return _pair(voice.translate(field.label), _word(field, value, voice))


def _pair(label: str, text: str) -> str:
    return pgettext("record", "%(place)s: %(text)s") % {"place": capfirst(label), "text": text}
