"""States and events as JSON values, and back."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from rulesets.events import Event
from rulesets.fight import F, Fight, R
from rulesets.ruleset import AnyRuleset, Ruleset

FORMAT = 1
# What loading raises for a value that is damaged, or that a later release stored.
UNREADABLE = (ValueError, KeyError, TypeError)

adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


class NewerFormat(ValueError):
    """Stored by a later release."""


def stamped(data: Any) -> dict[str, Any]:
    return {"format": FORMAT, "data": data}


def unstamped(stored: dict[str, Any]) -> Any:
    if stored["format"] > FORMAT:
        raise NewerFormat(f"format {stored['format']} is newer than this release's {FORMAT}")
    return stored["data"]


def dump(shape: Any, value: Any) -> dict[str, Any]:
    return stamped(adapter(shape).dump_python(value, mode="json"))


def load(shape: Any, stored: dict[str, Any]) -> Any:
    return adapter(shape).validate_python(unstamped(stored))


def dump_fight(game: Ruleset[F, R], fight: Fight[F, R]) -> dict[str, Any]:
    # PostgreSQL sorts an object's keys, and the order of fighters breaks ties.
    return dump(_fight_shape(game), fight) | {"order": list(fight.fighters)}


def load_fight(game: Ruleset[F, R], stored: dict[str, Any]) -> Fight[F, R]:
    fight: Fight[F, R] = load(_fight_shape(game), stored)
    ranks = {key: rank for rank, key in enumerate(stored.get("order", ()))}
    fight.fighters = dict(sorted(fight.fighters.items(), key=lambda pair: ranks.get(pair[0], 0)))
    return fight


def _fight_shape(game: AnyRuleset) -> Any:
    generic: Any = Fight
    return generic[game.fighter_type, game.rules_type]


def dump_events(events: Iterable[Event]) -> dict[str, Any]:
    return stamped([[event.kind, adapter(type(event)).dump_python(event, mode="json")] for event in events])


def load_events(game: AnyRuleset, stored: dict[str, Any]) -> list[Event]:
    return [adapter(game.events[kind]).validate_python(fields) for kind, fields in unstamped(stored)]
