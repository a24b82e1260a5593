"""Ways to take something out of a take. None changes its argument, or knows whether a replay needs it."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields, replace
from functools import partial
from typing import Any

from rulesets import storage
from rulesets.orders.model import Order, Ruling
from rulesets.ruleset import AnyRuleset
from rulesets.upgrades import Json
from rulesets.verification.record import RecordedTake

Cut = Callable[[RecordedTake], RecordedTake]

# In place of a line as it was typed, and of the name of a row that only holds a place.
BLANK = "#"
_PLAIN_ORDER: dict[str, Any] = {"typed": BLANK, "text": "", "thing": "", "option": "", "target": None}


def post_cuts(take: RecordedTake, place: int) -> Iterator[Cut]:
    """Each order of one post, whole."""
    for order in take.posts[place]:
        yield partial(_with_post, place, partial(_without_order, order))


def order_cuts(take: RecordedTake, place: int) -> Iterator[Cut]:
    """Each detail of one post's orders."""
    for rank, order in enumerate(take.posts[place]):
        for change in _plainer(order):
            yield partial(_with_post, place, partial(_with_order, rank, change))


def long_action_cuts(take: RecordedTake) -> Iterator[Cut]:
    """An action under way carries its order, and the GM's ruling on how it will end."""
    plain = {"order": _PLAIN_ORDER, "ruling": storage.adapter(Ruling).dump_python(Ruling(), mode="json")}
    for key, fighter in take.fighters.items():
        for part, values in plain.items() if fighter.get("long_action") else ():
            for name, value in values.items():
                yield partial(_with_fighters, [key], partial(_with_long_action, part, {name: value}))


def health_cut(game: AnyRuleset, key: str, hurt: str, amount: int) -> Cut:
    return partial(_with_fighters, [key], partial(_sturdier, game, hurt, amount))


def sheet_cuts(game: AnyRuleset, keys: Sequence[str], sheets: Sequence[Json]) -> Iterator[Cut]:
    """Each field of these fighters' sheets, then each row or score within one."""
    found: dict[tuple[str, str | None], None] = {}
    for sheet in sheets:
        for name, value in sheet.items():
            if value in ([], {}) or _is_default(game, name, value):
                continue
            found[name, None] = None
            if isinstance(value, list | dict):
                parts = map(_name_of, value) if isinstance(value, list) else value
                found |= dict.fromkeys((name, part) for part in parts)
    for name, part in found:
        yield partial(_with_fighters, keys, partial(_without_on_sheet, name, part))


def rules_cuts(take: RecordedTake) -> Iterator[Cut]:
    """Each table of the house rules: a catalogue may hold what the players have yet to meet."""
    for name, value in take.start["data"]["rules"].items():
        if isinstance(value, list):
            yield partial(_without_table, name)


def _plainer(order: Order) -> Iterator[Callable[[Order], Order]]:
    for name, value in _PLAIN_ORDER.items():
        if getattr(order, name):
            yield partial(replace, **{name: value})
    for each in fields(Ruling) if order.ruling else ():
        if getattr(order.ruling, each.name) != each.default:
            yield partial(_with_ruling, {each.name: each.default})


def _with_ruling(values: dict[str, Any], order: Order) -> Order:
    return replace(order, ruling=order.ruling and replace(order.ruling, **values))


def _with_order(rank: int, change: Callable[[Order], Order], post: list[Order]) -> list[Order]:
    return [change(order) if place == rank else order for place, order in enumerate(post)]


def _without_order(order: Order, post: list[Order]) -> list[Order]:
    return [each for each in post if each is not order]


def _with_post(place: int, change: Callable[[list[Order]], list[Order]], take: RecordedTake) -> RecordedTake:
    posts = [*take.posts[:place], change(take.posts[place]), *take.posts[place + 1 :]]
    return take.model_copy(update={"posts": posts})


def _with_state(take: RecordedTake, **values: Json) -> RecordedTake:
    return take.model_copy(update={"start": take.start | {"data": take.start["data"] | values}})


def _without_table(name: str, take: RecordedTake) -> RecordedTake:
    return _with_state(take, rules=take.start["data"]["rules"] | {name: []})


def _with_fighters(keys: Sequence[str], change: Callable[[Json], Json], take: RecordedTake) -> RecordedTake:
    changed = {key: change(take.fighters[key]) for key in keys if key in take.fighters}
    return _with_state(take, fighters=take.fighters | changed)


def _with_long_action(part: str, values: Json, fighter: Json) -> Json:
    action = fighter["long_action"]
    return fighter | {"long_action": action | {part: action[part] | values}}


def _sturdier(game: AnyRuleset, hurt: str, amount: int, stored: Json) -> Json:
    adapter = storage.adapter(game.fighter_type)
    fighter = adapter.validate_python(stored)
    conditions = fighter.conditions
    game.take_sheet(fighter, game.sturdier(game.sheet_of(fighter), hurt, amount))
    fighter.conditions = conditions
    return dict(adapter.dump_python(fighter, mode="json"))


def _without_on_sheet(name: str, part: str | None, fighter: Json) -> Json:
    """What is left out takes its default when the sheet is read."""
    sheet = dict(fighter["sheet"])
    value = sheet.pop(name, None)
    if part is not None and isinstance(value, dict):
        sheet[name] = {key: each for key, each in value.items() if key != part}
    elif part is not None and isinstance(value, list):
        sheet[name] = _without_row(value, part)
    if name == "weapons":
        left = range(len(sheet.get(name, ())))
        in_hand = fighter["in_hand"] if fighter["in_hand"] in left else None
        fighter = fighter | {
            "in_hand": in_hand,
            "dropped": [each for each in fighter["dropped"] if each in left],
        }
    return fighter | {"sheet": sheet}


def _without_row(rows: list[Any], name: str) -> list[Any]:
    """A fight knows a row by its place, so one before the last that is kept becomes its nameless copy."""
    kept = [place for place, row in enumerate(rows) if _name_of(row) not in (name, BLANK)]
    if not kept or not isinstance(last := rows[kept[-1]], dict) or "name" not in last:
        return [rows[place] for place in kept]
    return [rows[place] if place in kept else last | {"name": BLANK} for place in range(kept[-1] + 1)]


def _name_of(row: Any) -> str:
    return str(row["name"]) if isinstance(row, dict) and "name" in row else json.dumps(row, sort_keys=True)


def _is_default(game: AnyRuleset, name: str, value: Any) -> bool:
    field = game.sheet_type.model_fields.get(name)
    return field is not None and field.default == value
