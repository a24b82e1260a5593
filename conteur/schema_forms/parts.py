"""What the parts of a record's form share. There is one kind of part for each kind of value."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import pgettext

from rulesets.phrases import Phrase
from rulesets.schema.kinds import Implied
from rulesets.sheets import Record
from rulesets.text.validation import Place
from rulesets.voice import Voice

# What stands in each input, by its name less the form field's own.
Inputs = dict[str, list[str]]
Catalogues = Mapping[str, Sequence[Record]]

NOTHING = "—"
# Read from an empty input, so that the record's default applies.
UNSAID: Any = object()
# A row's key is its position in the initial list, or `new` and a number.
_KEY = re.compile(r"(new)?[0-9]{1,6}")


@dataclass(frozen=True)
class Spot:
    """Where a value stands: among the inputs (`name`), in the record (`place`) and for the GM (`trail`)."""

    name: str = ""
    place: Place = ()
    trail: tuple[str, ...] = ()
    initial: Any = None
    help: str = ""
    default: Any = None
    required: bool = False

    @property
    def label(self) -> str:
        return self.trail[-1] if self.trail else ""

    def child(self, key: str, step: str | int, label: str, initial: Any = None, **more: Any) -> "Spot":
        return Spot(f"{self.name}-{key}", (*self.place, step), (*self.trail, label), initial, **more)


@dataclass
class Draft:
    """A record as it stands in the inputs, with the faults found in it."""

    voice: Voice
    catalogues: Catalogues
    inputs: Inputs
    # On the record as it was before anything was typed.
    implied: Mapping[Any, Implied] = field(default_factory=dict)
    spots: dict[Place, Spot] = field(default_factory=dict)
    faults: dict[str, tuple[Spot, str]] = field(default_factory=dict)
    html_name: str = ""
    html_id: str = ""

    def all(self, name: str) -> list[str]:
        return self.inputs.get(name, [])

    def text(self, name: str) -> str:
        return "".join(self.all(name)[-1:])

    def blame(self, spot: Spot, cause: Phrase | str) -> None:
        """Only an input's first fault is kept: the others follow from it."""
        self.faults.setdefault(spot.name, (spot, cause if isinstance(cause, str) else self.voice(cause)))

    def spot_at(self, place: Place) -> Spot:
        """The input that holds this place, or else the nearest group around it."""
        while place not in self.spots:
            place = place[:-1]
        return self.spots[place]

    def has_fault_within(self, spot: Spot) -> bool:
        return any(f"{name}-".startswith(f"{spot.name}-") for name in self.faults)

    def render(self, template: str, spot: Spot, **context: object) -> str:
        if (implied := self.implied.get(spot.place)) and implied.note and spot.name not in self.faults:
            spot = replace(spot, help=self.voice(implied.note))
        shared = {
            "name": self.html_name + spot.name,
            "id": self.html_id + spot.name.replace(" ", "_"),
            "spot": spot,
            "fault": self.faults[spot.name][1] if spot.name in self.faults else "",
        }
        return render_to_string(f"schema_forms/{template}.html", shared | context)


class Part(ABC):
    @abstractmethod
    def fill(self, value: Any, name: str) -> Inputs:
        """What a browser would send back for this value, left untouched."""

    @abstractmethod
    def parse(self, spot: Spot, draft: Draft) -> Any:
        """What was typed, ready for the record to validate."""

    @abstractmethod
    def draw(self, spot: Spot, draft: Draft) -> str: ...

    @abstractmethod
    def words(self, value: Any, voice: Voice) -> str: ...

    def read(self, spot: Spot, draft: Draft) -> Any:
        draft.spots[spot.place] = spot
        return self.parse(spot, draft)

    def is_blank(self, name: str, draft: Draft) -> bool:
        return not any(text.strip() for text in draft.all(name))

    def changes(self, before: Any, after: Any, trail: tuple[str, ...], voice: Voice) -> Iterator[str]:
        old, new = (NOTHING if value is None else self.words(value, voice) for value in (before, after))
        if old != new:
            yield headed(trail, f"{old or NOTHING} → {new or NOTHING}")


def row_keys(name: str, draft: Draft) -> list[str]:
    return [key for key in dict.fromkeys(draft.all(name)) if _KEY.fullmatch(key)]


def spare_key(name: str, draft: Draft) -> str:
    return next(key for number in count() if (key := f"new{number}") not in draft.all(name))


def headed(trail: tuple[str, ...], text: str) -> str:
    if not trail:
        return text
    return pgettext("record", "%(place)s: %(text)s") % {"place": " › ".join(trail), "text": text}
