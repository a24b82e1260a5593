"""Any value of a sheet as the text of one cell, and back: `Fireball (Damage: 2d6, Difficulty: 8)`.

A text that could be taken for something else is put in quotation marks, as JSON does.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.utils.translation import gettext

from campaign.games import voice_for
from rulesets.hurts import with_days
from rulesets.phrases import Labelled, Mistake, Phrase
from rulesets.ruleset import AnyRuleset
from rulesets.schema.kinds import Choice, Field, Flag, Group, Kind, ListOf, Table
from rulesets.sheets import Record
from rulesets.text.spelling import fold, normalised
from rulesets.text.validation import NOT_A_CHOICE

NONE = "-"
NOTHING = ("", NONE, "n/a", "aucune", "aucun", "none")
FLAGS = {
    **dict.fromkeys(("oui", "yes", "vrai", "true", "1", "x", "o", "y"), True),
    **dict.fromkeys(("non", "no", "faux", "false", "0", "n"), False),
}
_QUOTED = re.compile(r'"(?:[^"\\]|\\.)*+"')
_TOKEN = re.compile(rf"{_QUOTED.pattern}|[^\"(),:]+|.")
# In a post, anything else could be taken for an ornament, a further value or a comment.
_WORDS = re.compile(
    r"(?!inconnue?$|unknown$)[^\W_]++(?:(?:[ '’+-]|, (?=\w+(?:,|$)))[^\W_]++)*+", re.IGNORECASE
)
_PUNCTUATION = re.compile(r'["(),:]')
# A sheet's text is on one line, and no database holds half a character.
_UNSTORABLE = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff]")


def is_quoted(text: str) -> bool:
    return bool(_QUOTED.fullmatch(text))


def unquoted(text: str) -> str:
    if is_quoted(text):
        with suppress(ValueError):
            return _UNSTORABLE.sub(" ", json.loads(text)).strip()
    return text


class CellWriter:
    def __init__(self, game: AnyRuleset, language: str, eaten: re.Pattern[str] | None = None) -> None:
        """`eaten` finds the characters that would not survive where the text is going."""
        self._voice, self._french, self._eaten = voice_for(game, language), language == "fr", eaten

    def cell(self, kind: Kind | None, value: Any) -> str:
        match kind.named(value) if isinstance(kind, Choice) and value else value:
            case None | ():
                return NONE
            case bool():
                return (("non", "oui") if self._french else ("no", "yes"))[value]
            case Labelled() as option:
                label = self._voice(option) if isinstance(kind, Choice) else str(option)
                return self.text(label) if self._eaten else label
            case str():
                return self.text(value)
            case tuple() if isinstance(kind, ListOf):
                return ", ".join(self._within(kind.item, each) for each in value)
            case dict() if isinstance(kind, Table):
                return ", ".join(self._pair(name, kind.value, each) for name, each in value.items())
            case Record() if isinstance(kind, Group):
                name, details = getattr(value, "name", ""), self.details(kind, value, ("name",))
                return " ".join(filter(None, (name and self._part(name), details and f"({details})")))
        return str(value)

    def with_days(self, kind: Choice, chosen: Iterable[str], days: Mapping[str, int]) -> str:
        """Those that the game still offers."""
        offered = (kind.named(each) for each in chosen if each in kind.options)
        items = (self._voice(with_days(self._within(kind, each), days.get(each))) for each in offered)
        return ", ".join(items) or NONE

    def details(self, kind: Group, record: Record, apart: Iterable[str]) -> str:
        """What is not at its default. It says one thing at least, or a catalogue would fill the row in."""
        fields = [field for field in kind.shown if field.key not in apart]
        stated = [field for field in fields if getattr(record, field.key) != field.default]
        telling = [field for field in fields if field.key != "gender"] or fields
        return ", ".join(
            self._pair(self._voice.translate(field.label), field.kind, getattr(record, field.key))
            for field in stated or telling[:1]
        )

    def text(self, text: str, *, quote: bool = False) -> str:
        is_tidy = text.isprintable() and text == " ".join(normalised("NFC", text).split())
        is_safe = is_tidy and not (self._eaten and (self._eaten.search(text) or not _WORDS.fullmatch(text)))
        if is_safe and not quote and fold(text) not in NOTHING and not text.startswith('"'):
            return text
        quoted = re.sub(r"(?<= ) ", _escape, json.dumps(text, ensure_ascii=not is_tidy))
        return self._eaten.sub(_escape, quoted) if self._eaten else quoted

    def _part(self, text: str) -> str:
        return self.text(text, quote=bool(_PUNCTUATION.search(text)))

    def _pair(self, label: str, kind: Kind, value: Any) -> str:
        return f"{self._part(label)}{' : ' if self._french else ': '}{self._within(kind, value)}"

    def _within(self, kind: Kind, value: Any) -> str:
        if isinstance(value, tuple | dict):
            return f"({self.cell(kind, value) if value else ''})"
        if isinstance(value, str):
            return self._part(self._voice(value) if isinstance(value, Labelled) else value)
        return self.cell(kind, value)


class CellReader:
    """Gives values that are ready for the sheet to check. Raises Mistake."""

    def __init__(self, game: AnyRuleset) -> None:
        self._voices = [voice_for(game, code) for code, _name in settings.LANGUAGES]
        # By identity, since two choices with the same keys are equal whatever their labels.
        self._options: dict[int, tuple[Choice, dict[str, Labelled]]] = {}

    def value(self, kind: Kind, text: str) -> Any:
        is_nothing = fold(text) in NOTHING
        match kind:
            case ListOf():
                return [self._within(kind.item, each) for each in split("" if is_nothing else text, ",")]
            case Table():
                return {name: self._within(kind.value, each) for name, each in _pairs(text)}
            case Choice() if option := self.option(kind, text):
                return option
            case Kind(optional=True) if is_nothing:
                return None
            case Choice():
                raise Mistake(Phrase(NOT_A_CHOICE, choices=kind.options))
            case Group():
                return self._record(kind, text)
            case Flag():
                return FLAGS.get(fold(text), text)
        return unquoted(text)

    def details(self, kind: Group, text: str, apart: Iterable[str]) -> dict[str, Any]:
        """They describe the record whole: what they leave out is at its default."""
        values = {field.key: field.default for field in kind.shown if not field.required}
        values = {key: value for key, value in values.items() if key not in apart}
        for label, each in _pairs(text):
            field = self._field(kind, label)
            values[field.key] = self._within(field.kind, each)
        return values

    def option(self, kind: Choice, text: str) -> Labelled | None:
        """By its label in any language, or else by its key."""
        if id(kind) not in self._options:
            by_key = {fold(each): each for each in reversed(kind.options)}
            by_label = {fold(voice(each)): each for each in reversed(kind.options) for voice in self._voices}
            self._options[id(kind)] = kind, by_key | by_label
        return self._options[id(kind)][1].get(fold(unquoted(text)))

    def _within(self, kind: Kind, text: str) -> Any:
        is_bracketed = isinstance(kind, ListOf | Table) and text.startswith("(") and text.endswith(")")
        return self.value(kind, text[1:-1] if is_bracketed else text)

    def _record(self, kind: Group, text: str) -> dict[str, Any]:
        opening = next((token.start() for token in _TOKEN.finditer(text) if token[0] == "("), None)
        name = unquoted(text[:opening].strip())
        values = {"name": name} if name else {}
        if opening is None:
            return values
        if not text.endswith(")"):
            raise _malformed()
        return self.details(kind, text[opening + 1 : -1], ("name",)) | values

    def _field(self, kind: Group, label: str) -> Field:
        for field in kind.shown:
            if fold(label) in (fold(voice.translate(field.label)) for voice in self._voices):
                return field
        raise Mistake(Phrase.verbatim(gettext("The game has no “%(label)s” here.") % {"label": label[:60]}))


def _escape(found: re.Match[str]) -> str:
    return "".join(f"\\u{ord(char):04x}" for char in found[0])


def split(text: str, separator: str) -> Iterator[str]:
    """Outside brackets and quotation marks."""
    depth = start = 0
    for token in _TOKEN.finditer(text):
        depth += {"(": 1, ")": -1}.get(token[0], 0)
        if token[0] == separator and not depth:
            yield text[start : token.start()].strip()
            start = token.end()
    if last := text[start:].strip():
        yield last


def _pairs(text: str) -> Iterator[tuple[str, str]]:
    for pair in split(text, ","):
        if len(parts := list(split(pair, ":"))) != 2:
            raise _malformed()
        yield unquoted(parts[0]), parts[1]


def _malformed() -> Mistake:
    return Mistake(
        Phrase.verbatim(gettext("Write details like this: fireball (Damage: 2d6, Difficulty: 8)."))
    )
