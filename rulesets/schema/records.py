"""What any stored record is made of. Games import these from `rulesets.sheets`."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]
Score = Annotated[int, Field(ge=-100, le=100)]
Amount = Annotated[int, Field(ge=0, le=10_000)]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", validate_default=True)


class OwnRecord(Record):
    """One that a GM described, and whose name is in their own words."""

    @model_validator(mode="before")
    @classmethod
    def _from_its_like(cls, given: Any) -> Any:
        """A catalogue's row and a sheet's are two classes, even when one description made both."""
        return dict(given) if isinstance(given, OwnRecord) else given


def setting(default: Any, title: str, description: str = "", **limits: Any) -> Any:
    """A field with its label and help text, both marked with `N_`."""
    return Field(default, title=title, description=description, **limits)


def kept_by_rules(default: Any) -> Any:
    """A field that only the rules write, and that no form shows."""
    return Field(default, json_schema_extra={"internal": True})


def kept_if_any(default: Any) -> Any:
    """The same, and left out of the stored value while it is empty."""
    return Field(default, json_schema_extra={"internal": True}, exclude_if=lambda value: not value)
