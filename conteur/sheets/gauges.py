"""Hit points, ticked boxes and their like follow their maximum when it moves."""

from collections.abc import Mapping
from typing import Any

from rulesets.hurts import Ceiling
from rulesets.ruleset import AnyRuleset
from rulesets.schema.places import value_at, with_value
from rulesets.sheets import Sheet


def with_gauges_following(game: AnyRuleset, before: Sheet, fields: dict[str, Any]) -> dict[str, Any]:
    """A new sheet's fields, in which each gauge that was left as in `before` has followed its top."""
    for ceiling in game.ceilings:
        if value_at(fields, ceiling.value) == value_at(before, ceiling.value):
            fields = with_value(fields, ceiling.value, followed(ceiling, before, fields))
    return fields


def followed(ceiling: Ceiling, before: Sheet, after: Sheet | Mapping[str, Any]) -> Any:
    """What the value in `before` becomes under the top in `after`, which may not have been checked yet."""
    value, old_top = value_at(before, ceiling.value), value_at(before, ceiling.top)
    numbers = (value, old_top, value_at(after, ceiling.top))
    return ceiling.following(*numbers) if all(isinstance(each, int) for each in numbers) else value
