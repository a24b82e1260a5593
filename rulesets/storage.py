"""States and events as JSON values, and back from any format that they were ever stored in.

A value is stamped with Conteur's format and, once the game has `upgrades`, with the game's.
Without its `game`, a function knows only the first.
"""

import copy
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from rulesets.combat.amendments import Amendment
from rulesets.dice import Die
from rulesets.downtime.records import Lists
from rulesets.events import Event
from rulesets.fight import F, Fight, R
from rulesets.orders.model import Order
from rulesets.play import Request
from rulesets.ruleset import AnyRuleset, Ruleset
from rulesets.sheets import HouseRules, Sheet
from rulesets.upgrades import UPGRADES, Json, Upgrade

FORMAT = len(UPGRADES) + 1
# What loading raises for a value that is damaged, or that a later release stored.
UNREADABLE = (ValueError, KeyError, TypeError)

adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


class UnknownFormat(ValueError):
    """No release ever wrote this format."""


class NewerFormat(ValueError):
    """Stored by a later release, of Conteur or of the game."""


def stamped(data: Any, game: AnyRuleset | None = None) -> Json:
    own = {"game_format": len(game.upgrades) + 1} if game and game.upgrades else {}
    return {"format": FORMAT, **own, "data": data}


def steps_due(stored: Json, game: AnyRuleset | None = None) -> list[Upgrade]:
    """Raises NewerFormat or UnknownFormat."""
    steps = _steps_from(stored["format"], UPGRADES, "Conteur")
    if game:
        steps += _steps_from(stored.get("game_format", 1), game.upgrades, game.name)
    return steps


def _steps_from(number: object, steps: Iterable[Upgrade], owner: str) -> list[Upgrade]:
    known = list(steps)
    if type(number) is not int or number < 1:
        raise UnknownFormat(f"{owner} has no format {number!r}")
    if number > len(known) + 1:
        raise NewerFormat(f"format {number} is newer than {len(known) + 1}, the last that this {owner} knows")
    return known[number - 1 :]


def unstamped(stored: Json, shape: Any = None, game: AnyRuleset | None = None) -> Any:
    """Its data, in today's format."""
    steps = steps_due(stored, game)
    data = copy.deepcopy(stored["data"]) if steps else stored["data"]
    for step in steps:
        try:
            data = _upgraded(step, shape, data)
        except (AttributeError, LookupError, ArithmeticError) as error:  # Damaged, so among `UNREADABLE`.
            raise ValueError(f"{type(step).__name__} cannot upgrade this value: {error!r}") from error
    return data


def _upgraded(step: Upgrade, shape: Any, data: Any) -> Any:
    if shape is Fight:
        fighters = {key: _upgraded_fighter(step, each) for key, each in data["fighters"].items()}
        return step.fight(data | {"rules": step.rules(data["rules"]), "fighters": fighters})
    if shape is Lists:
        return step.lists(data)
    if shape is Order:
        return step.order(data)
    if isinstance(shape, type) and issubclass(shape, Sheet | HouseRules):
        return step.sheet(data) if issubclass(shape, Sheet) else step.rules(data)
    items: dict[Any, Callable[[Any], Any]] = {
        list[Event]: lambda event: step.event(*event),
        list[Order]: step.order,
        list[Request]: lambda request: step.request(request | {"order": step.order(request["order"])}),
        list[Amendment]: step.amendment,
        list[Die]: step.die,
    }
    if shape not in items:
        raise TypeError(f"An upgrade has no method for {shape!r}.")
    return [items[shape](each) for each in data]


def _upgraded_fighter(step: Upgrade, fighter: Json) -> Json:
    if action := fighter.get("long_action"):
        action["order"] = step.order(action["order"])
    return step.fighter(fighter | {"sheet": step.sheet(fighter["sheet"])})


def dump(shape: Any, value: Any, game: AnyRuleset | None = None) -> Json:
    return stamped(adapter(shape).dump_python(value, mode="json"), game)


def load(shape: Any, stored: Json, game: AnyRuleset | None = None) -> Any:
    return adapter(shape).validate_python(unstamped(stored, shape, game))


def dump_fight(game: Ruleset[F, R], fight: Fight[F, R]) -> Json:
    # PostgreSQL sorts an object's keys, and the order of fighters breaks ties.
    return dump(_fight_shape(game), fight, game) | {"order": list(fight.fighters)}


def load_fight(game: Ruleset[F, R], stored: Json) -> Fight[F, R]:
    fight: Fight[F, R] = adapter(_fight_shape(game)).validate_python(unstamped(stored, Fight, game))
    ranks = {key: rank for rank, key in enumerate(stored.get("order", ()))}
    fight.fighters = dict(sorted(fight.fighters.items(), key=lambda pair: ranks.get(pair[0], 0)))
    return fight


def _fight_shape(game: AnyRuleset) -> Any:
    generic: Any = Fight
    return generic[game.fighter_type, game.rules_type]


def dump_events(events: Iterable[Event], game: AnyRuleset | None = None) -> Json:
    pairs = [[event.kind, adapter(type(event)).dump_python(event, mode="json")] for event in events]
    return stamped(pairs, game)


def load_events(game: AnyRuleset, stored: Json) -> list[Event]:
    pairs = unstamped(stored, list[Event], game)
    return [adapter(game.events[kind]).validate_python(fields) for kind, fields in pairs]


def refreshed(shape: Any, stored: Json, game: AnyRuleset) -> Json:
    """As it would be stored today, to compare it or to hand it on. `shape` may be `Fight` or `list[Event]`.

    A value that does not read is left as it is.
    """
    try:
        if not steps_due(stored, game):
            return stored
        if shape is Fight:
            return dump_fight(game, load_fight(game, stored))
        if shape == list[Event]:
            return dump_events(load_events(game, stored), game)
        return dump(shape, load(shape, stored, game), game)
    except UNREADABLE:
        return stored
