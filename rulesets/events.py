"""What happened, as data. A game declares each kind of event beside the sentence that tells it."""

import dataclasses
import re
from types import ModuleType
from typing import ClassVar, dataclass_transform

from rulesets.people import Person
from rulesets.phrases import Phrase


@dataclass_transform(frozen_default=True)
class Event:
    """Subclasses are frozen dataclasses. Their names and fields are stored: neither may change."""

    kind: ClassVar[str]
    says: ClassVar[str]
    opens_line: ClassVar[bool] = False
    secret: ClassVar[bool] = False
    # Kept for the records, and never told.
    silent: ClassVar[bool] = False

    def __init_subclass__(
        cls, *, opens_line: bool = False, secret: bool = False, silent: bool = False
    ) -> None:
        cls.kind = re.sub(r"(?<!^)(?=[A-Z])", "_", cls.__name__).lower()
        cls.opens_line, cls.secret, cls.silent = opens_line, secret, silent
        dataclasses.dataclass(frozen=True)(cls)

    def words(self) -> Phrase:
        return Phrase(self.says, **vars(self))

    def people(self) -> list[Person]:
        return [value for value in vars(self).values() if isinstance(value, Person)]


def events_in(*modules: ModuleType) -> dict[str, type[Event]]:
    return {
        value.kind: value
        for module in modules
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Event) and value is not Event
    }
