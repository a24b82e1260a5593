"""A box is loaded from the game, takes what was posted, and gives back a value for the game's file.

It keeps whatever was typed, so that the form can be shown again with a row more or with its faults.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from rulesets.phrases import Phrase
from rulesets.text.validation import Place

Posted = Mapping[str, Any]


class Box:
    # In `game_parts/boxes/`.
    template = ""

    def __init__(self) -> None:
        # Its name and its id in the page.
        self.path = ""
        self.faults: list[Phrase | str] = []

    def load(self, value: Any) -> None:
        """None is for what the file leaves out."""
        raise NotImplementedError

    def value(self) -> Any:
        """None to leave it out. It notes in `faults` what cannot even be written."""
        raise NotImplementedError

    def children(self) -> Mapping[Any, "Box"]:
        return {}

    def read(self, posted: Posted, path: str) -> None:
        for key, child in self.children().items():
            child.read(posted, f"{path}-{key}")

    def number(self, path: str) -> None:
        self.path = path
        for key, child in self.children().items():
            child.number(f"{path}-{key}")

    def walk(self) -> Iterator["Box"]:
        yield self
        for child in self.children().values():
            yield from child.walk()

    def find(self, place: Place) -> "Box":
        """The box nearest to that place in its value."""
        child = self.children().get(place[0]) if place else None
        return child.find(place[1:]) if child else self

    @property
    def in_use(self) -> bool:
        """Whether a fold that holds it should be open."""
        return bool(self.faults) or any(child.in_use for child in self.children().values())

    def html(self) -> SafeString:
        return SafeString(render_to_string(f"game_parts/boxes/{self.template}.html", {"box": self}).strip())

    def __str__(self) -> SafeString:
        return self.__html__()

    def __html__(self) -> SafeString:
        if not self.faults:
            return self.html()
        causes = format_html_join(" ", "{}", ((each,) for each in self.faults))
        return format_html('{}<span class="fault" id="{}-fault">{}</span>', self.html(), self.path, causes)


class Group(Box):
    """A table of the file. Its template reads its boxes by their keys."""

    def __init__(self, template: str, boxes: Mapping[str, Box]) -> None:
        super().__init__()
        self.template, self.boxes = template, dict(boxes)

    def __getitem__(self, key: str) -> Box:
        return self.boxes[key]

    def children(self) -> Mapping[Any, Box]:
        return self.boxes

    def load(self, value: Any) -> None:
        for key, box in self.boxes.items():
            box.load((value or {}).get(key))

    def value(self) -> Any:
        return {key: value for key, box in self.boxes.items() if (value := box.value()) is not None}


class OptionalGroup(Group):
    """It is left out while it says nothing, unless the game already had it so."""

    def __init__(self, template: str, boxes: Mapping[str, Box]) -> None:
        super().__init__(template, boxes)
        self._was_empty = False

    def load(self, value: Any) -> None:
        self._was_empty = value == {}
        super().load(value)

    def value(self) -> Any:
        return super().value() or ({} if self._was_empty else None)
