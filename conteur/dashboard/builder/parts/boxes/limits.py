"""The lengths that the game's file allows, for the forms to keep to."""

from pydantic import BaseModel


def most(model: type[BaseModel], key: str) -> int:
    return next(
        int(each.max_length) for each in model.model_fields[key].metadata if hasattr(each, "max_length")
    )
