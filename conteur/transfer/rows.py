"""From the lines of a campaign's file to rows that the database can hold."""

import json
import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import IO, Any

from django.core.exceptions import ValidationError
from django.core.validators import BaseValidator
from django.db import connection, models
from django.db.models import Field, Model
from django.utils.translation import gettext

from conteur.transfer.objections import Objections
from conteur.transfer.tables import FORMER_VALUES, TABLES, columns, label_of, model_of
from conteur.zip_files import UnreadableZip, damaged

# In bytes. The longest that play can make holds one post, from a page of 5 MB.
LONGEST_ROW = 16_000_000
LONGEST_ROW_AS_IS = 50_000_000
DEEPEST = 50
MALFORMED = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)

_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")
_SPELLINGS: dict[type, tuple[type, ...]] = {
    models.BooleanField: (bool,),
    models.IntegerField: (int,),
    models.ForeignKey: (int,),
    models.FloatField: (int, float),
}


@dataclass(frozen=True)
class Line:
    number: int
    size: int
    label: str
    values: dict[str, Any]

    def place(self, column: str = "") -> str:
        name = f"{self.label}.{column}" if column else self.label
        return gettext("Line %(number)d (%(name)s)") % {"number": self.number, "name": name}


def read_lines(stream: IO[bytes], *, as_is: bool) -> Iterator[Line]:
    limit = LONGEST_ROW_AS_IS if as_is else LONGEST_ROW
    for number, text in enumerate(iter(partial(stream.readline, limit + 1), b""), 1):
        if len(text) > limit:
            cause = gettext("Line %(number)d of this file is longer than %(size)d MB. Nothing was changed.")
            raise UnreadableZip(cause % {"number": number, "size": limit // 10**6})
        if not text.isspace():
            yield _line(number, text)


def _line(number: int, text: bytes) -> Line:
    try:
        row = json.loads(text)
    except (ValueError, RecursionError):
        row = None
    match row:
        case [str(label), {"id": int()} as values] if label in TABLES:
            return Line(number, len(text), label, values)
    raise damaged(gettext("Line %(number)d is not a row of a campaign.") % {"number": number})


def row_from(line: Line, numbers: Mapping[str, Mapping[int, int]], objections: Objections) -> Model:
    """`numbers` gives, for each table, a row's number here by its number in the file."""
    row = (model := model_of(line.label))()
    for column in columns(model):
        if column.primary_key:
            continue
        try:
            # A column that a later release adds takes its default.
            if column.name in line.values:
                setattr(row, column.attname, _converted(column, line.values[column.name], numbers))
            elif (line.label, column.name) in FORMER_VALUES:
                setattr(row, column.attname, FORMER_VALUES[line.label, column.name])
            if getattr(row, column.attname) is None and not column.null:
                raise _Unfit(gettext("a value is missing."))
            oddity = column.name in line.values and _oddity(column, line.values[column.name])
        except _Unfit as unfit:
            raise damaged(_at(line, column.name, str(unfit))) from None
        if oddity:
            objections.add(_at(line, column.name, oddity))
    return row


class _Unfit(Exception):
    """No site can have written this value."""


def _at(line: Line, column: str, cause: str) -> str:
    return gettext("%(place)s: %(cause)s") % {"place": line.place(column), "cause": cause}


def _converted(column: "Field[Any, Any]", value: Any, numbers: Mapping[str, Mapping[int, int]]) -> Any:
    if value is None:
        return None
    wrong_kind = _Unfit(gettext("this is not the kind of value that the column holds."))
    if type(value) not in _spellings(column):
        raise wrong_kind
    if column.remote_field:
        if value not in (targets := numbers[label_of(column.remote_field.model)]):
            raise _Unfit(gettext("it points to a row that the file does not hold."))
        return targets[value]
    if isinstance(column, models.IntegerField):
        least, most = connection.ops.integer_field_range(column.get_internal_type())
        if not least <= value <= most:
            raise _Unfit(gettext("this number is out of bounds."))
    try:
        value = column.to_python(value)
        if isinstance(value, datetime):
            value = value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC)
        column.get_db_prep_save(value, connection)
    except (ValidationError, *MALFORMED):
        raise wrong_kind from None
    return value


def _spellings(column: "Field[Any, Any]") -> tuple[type, ...]:
    if isinstance(column, models.JSONField):
        return (type(column.get_default()),) if column.has_default() else (dict, list)
    return next((types for kind, types in _SPELLINGS.items() if isinstance(column, kind)), (str,))


def _oddity(column: "Field[Any, Any]", value: Any) -> str:
    """What no form accepts, though a database may have held it."""
    if "\0" in "".join(_texts(value)):
        return gettext("this text holds a null character.")
    if value in (None, ""):
        return ""
    if isinstance(value, str) and column.max_length and len(value) > column.max_length:
        return gettext("this text is longer than %(limit)d characters.") % {"limit": column.max_length}
    if isinstance(value, int | float) and not column.remote_field:
        for bound in column.validators:
            if isinstance(bound, BaseValidator) and bound.compare(value, bound.limit_value):
                return gettext("this number is out of bounds.")
    # A site's list of time zones is its system's, and leaves out their former names.
    if column.choices and column.name != "time_zone" and value not in dict(column.flatchoices):
        return gettext("“%(value)s” is not known here.") % {"value": value}
    return ""


def _texts(value: Any, depth: int = 0) -> Iterator[str]:
    """Every text within a value. Raises _Unfit for what cannot be stored."""
    if isinstance(value, str):
        if _HALF_A_CHARACTER.search(value):
            raise _Unfit(gettext("this text is not valid Unicode."))
        yield value
    elif isinstance(value, float) and not math.isfinite(value):
        raise _Unfit(gettext("this number is out of bounds."))
    elif isinstance(value, dict | list):
        if depth == DEEPEST:
            raise _Unfit(gettext("this value is nested too deep."))
        for inner in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from _texts(inner, depth + 1)
