"""What every game's sheet and house rules are built on.

A field's `title` and `description` are its label and help text: the GM's forms are drawn from them.
"""

from collections.abc import Callable
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from rulesets.conditions import LASTING, Condition
from rulesets.people import Gender, Thing
from rulesets.phrases import N_

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]
Score = Annotated[int, Field(ge=-100, le=100)]
Amount = Annotated[int, Field(ge=0, le=10_000)]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", validate_default=True)


def setting(default: Any, title: str, description: str = "", **limits: Any) -> Any:
    """A field with its label and help text, both marked with `N_`."""
    return Field(default, title=title, description=description, **limits)


def kept_by_rules(default: Any) -> Any:
    """A field that only the rules write, and that no form shows."""
    return Field(default, json_schema_extra={"internal": True})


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


class HouseRules(Record):
    reach: Amount = setting(2, N_("Melee reach"), N_("How far apart two fighters can be and still strike."))

    def localised(self, translate: Callable[[str], str]) -> Self:
        """These rules with the names in their tables translated, as a new campaign gets them."""
        tables = {
            field: tuple(row.model_copy(update={"name": translate(row.name)}) for row in rows)
            for field, rows in self
            if isinstance(rows, tuple) and all(hasattr(row, "name") for row in rows)
        }
        return self.model_copy(update=tables)
