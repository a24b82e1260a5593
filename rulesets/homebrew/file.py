"""A game's file: read however an editor saved it, and written so that a person can read it."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, get_args

import tomlkit
from pydantic import BaseModel, ValidationError

from rulesets.homebrew.compiling import compiled
from rulesets.homebrew.definition import Definition
from rulesets.homebrew.faults import FaultyGame, unknown
from rulesets.homebrew.system import System
from rulesets.phrases import Phrase
from rulesets.scenario import toml
from rulesets.scenario.faults import Fault, FaultyScenario, Lines
from rulesets.text import validation
from rulesets.text.validation import Place

MAX_BYTES = 100_000

_FIRST = ("name", "words", "target")
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,8}")


def decoded(content: bytes) -> str:
    """Raises FaultyGame."""
    _check_size(len(content) // 2)  # UTF-16 takes twice the room.
    try:
        return toml.decoded(content)
    except FaultyScenario:
        raise FaultyGame([Fault(Phrase("This is not a game's file, which is plain text."))]) from None


def read(text: str, stored_keys: Mapping[str, str] | None = None) -> System:
    """Raises FaultyGame, with every mistake and its line."""
    _check_size(len(text))
    try:
        return compiled(defined(toml.tables(text)), stored_keys or {})
    except FaultyScenario as error:
        lines = Lines(text)
        raise FaultyGame(
            replace(fault, line=fault.line or lines.of(fault.place)) for fault in error.faults
        ) from None


def defined(tables: Mapping[str, Any]) -> Definition:
    """Checks its shape alone. Raises FaultyGame."""
    try:
        return Definition.model_validate(tables)
    except ValidationError as error:
        strays = {each["loc"] for each in error.errors() if each["type"] == "extra_forbidden"}
        raise FaultyGame(
            Fault(unknown(str(place[-1]), _keys_beside(place)) if place in strays else cause, place)
            for place, cause in validation.faults(error)
        ) from None


def tables_of(definition: Definition) -> dict[str, Any]:
    """Plain lists and dictionaries, to change and hand back to `defined`. Defaults are left out."""
    return {"name": definition.name, "language": definition.language} | definition.model_dump(
        mode="json", exclude_defaults=True
    )


def written(definition: Definition) -> str:
    tables = tables_of(definition)
    if stats := tables.get("stats"):
        tables["stats"] = {
            name: int(value) if isinstance(value, str) and _WHOLE.fullmatch(value) else value
            for name, value in stats.items()
        }
    blocks = [_lines({key: value for key, value in tables.items() if not isinstance(value, dict | list)})]
    for key, value in tables.items():
        if isinstance(value, dict):
            blocks.append(f"[{key}]\n{_lines(value)}")
        elif isinstance(value, list):
            blocks += [f"[[{key}]]\n{_lines(_name_first(row))}" for row in value]
    return "\n".join(blocks)


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise FaultyGame([Fault(Phrase("A game takes {size} KB at most.", size=MAX_BYTES // 1000))])


def _keys_beside(place: Place) -> list[str]:
    model: type[BaseModel] = Definition
    for step in place[:-1]:
        if isinstance(step, str):
            annotation: Any = model.model_fields[step].annotation
            model = next(each for each in (*get_args(annotation), annotation) if isinstance(each, type))
    return list(model.model_fields)


def _name_first(row: dict[str, Any]) -> dict[str, Any]:
    steps = ("rolls", "outcomes", "effects")
    return dict(sorted(row.items(), key=lambda pair: (pair[0] not in _FIRST, pair[0] in steps)))


def _lines(table: Mapping[str, Any]) -> str:
    lines = []
    for key, value in table.items():
        text = _inline(value)
        if isinstance(value, list) and len(value) > 1 and isinstance(value[0], dict):
            text = "[\n" + "".join(f"  {_inline(row)},\n" for row in value) + "]"
        lines.append(f"{tomlkit.key(key).as_string()} = {text}\n")
    return "".join(lines)


def _inline(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, dict):
        pairs = (f"{tomlkit.key(key).as_string()} = {_inline(each)}" for key, each in value.items())
        return f"{{ {', '.join(pairs)} }}"
    # tomlkit writes ESC as only TOML 1.1 does.
    return str(tomlkit.item(value.replace("\x1b", "") if isinstance(value, str) else value).as_string())
