"""A value within a record, by the keys that lead to it."""

from typing import Any


def value_at(holder: Any, keys: tuple[str, ...]) -> Any:
    """In records and dictionaries alike. None if there is none."""
    for key in keys:
        holder = dict(holder or {}).get(key)
    return holder


def with_value(holder: Any, keys: tuple[str, ...], value: Any) -> dict[str, Any]:
    fields = dict(holder or {})
    return fields | {keys[0]: with_value(fields.get(keys[0]), keys[1:], value) if keys[1:] else value}


def without_value(holder: Any, keys: tuple[str, ...]) -> dict[str, Any]:
    fields = dict(holder or {})
    if keys[1:] and keys[0] in fields:
        return fields | {keys[0]: without_value(fields[keys[0]], keys[1:])}
    return {key: value for key, value in fields.items() if key != keys[0]}
