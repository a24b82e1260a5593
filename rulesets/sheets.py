"""What every game's sheet and house rules are built on.

A field's `title` and `description` are its label and help text: `rulesets.schema` describes it by them.
"""

from collections.abc import Callable
from typing import Self

from pydantic import Field

from rulesets.conditions import LASTING, Condition
from rulesets.downtime.records import Belonging, StatusEffect, Undertaking
from rulesets.people import Gender, Thing
from rulesets.phrases import N_
from rulesets.schema.records import Amount as Amount
from rulesets.schema.records import Name as Name
from rulesets.schema.records import OwnRecord as OwnRecord
from rulesets.schema.records import Record as Record
from rulesets.schema.records import Score as Score
from rulesets.schema.records import kept_by_rules as kept_by_rules
from rulesets.schema.records import kept_if_any
from rulesets.schema.records import setting as setting


class Gear(Record):
    name: Name = Field(title=N_("Name"))
    gender: Gender = setting(
        Gender.UNSTATED, N_("Gender of the name"), N_("Only needed if French reports get its article wrong.")
    )

    @property
    def thing(self) -> Thing:
        return Thing(self.name, self.gender)


class Sheet(Record):
    """A character between fights, lasting wounds included."""

    conditions: tuple[Condition, ...] = setting((), N_("Condition"), json_schema_extra={"among": LASTING})
    # The care already tried on this character since the last night, in the game's own keys.
    tended_today: tuple[str, ...] = kept_by_rules(())
    # Named so as to leave `inventory`, `money` and `xp` to a game's own sheet.
    belongings: tuple[Belonging, ...] = kept_if_any(())
    money_left: int = kept_if_any(0)
    xp_left: int = kept_if_any(0)
    status_effects: tuple[StatusEffect, ...] = kept_if_any(())
    undertaking: Undertaking | None = kept_if_any(None)


class HouseRules(Record):
    reach: Amount = setting(2, N_("Melee reach"), N_("How far apart two fighters can be and still strike."))

    def localised(self, translate: Callable[[str], str]) -> Self:
        """These rules with the names in their tables translated, as a new campaign gets them."""
        tables = {
            field: tuple(row.model_copy(update={"name": translate(row.name)}) for row in rows)
            for field, rows in self
            if isinstance(rows, tuple) and all(map(_has_a_name_to_translate, rows))
        }
        return self.model_copy(update=tables)


def _has_a_name_to_translate(row: object) -> bool:
    return isinstance(row, Record) and not isinstance(row, OwnRecord) and hasattr(row, "name")
