"""The boxes that are one input each."""

import re
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Any, NamedTuple

from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from conteur.dashboard.builder.parts.boxes.base import Box, Posted
from rulesets.phrases import Phrase
from rulesets.text.validation import MISSING, NOT_WHOLE


class Input(Box):
    def __init__(self, label: str, default: str = "", **attributes: str) -> None:
        super().__init__()
        self.label, self.default, self.attributes, self.text = label, default, attributes, default

    def load(self, value: Any) -> None:
        self.text = self.default if value is None else str(value)

    def read(self, posted: Posted, path: str) -> None:
        self.text = str(posted.get(path, "")).strip()

    def value(self) -> Any:
        return self.text

    @property
    def in_use(self) -> bool:
        return bool(self.faults) or self.text != self.default

    def tag_attributes(self) -> SafeString:
        fault = {"aria-invalid": "true", "aria-describedby": f"{self.path}-fault"} if self.faults else {}
        return flatatt(
            {"name": self.path, "id": self.path, "aria-label": self.label} | self.attributes | fault
        )

    def html(self) -> SafeString:
        return format_html('<input type="text" value="{}"{}>', self.text, self.tag_attributes())


class Text(Input):
    """The GM's own words, which are handed back if the form cannot be taken at all."""


class Required(Text):
    def value(self) -> Any:
        if not self.text:
            self.faults.append(Phrase(MISSING))
        return self.text


class Prose(Text):
    def value(self) -> Any:
        return self.text.replace("\r\n", "\n")

    def html(self) -> SafeString:
        return format_html('<textarea rows="4"{}>\n{}</textarea>', self.tag_attributes(), self.text)


class Words(Text):
    def load(self, value: Any) -> None:
        self._loaded = list(value or ())
        self.text = ", ".join(self._loaded)

    def value(self) -> Any:
        # A file may have a word that holds a comma.
        if self.text == ", ".join(self._loaded):
            return self._loaded
        return [word.strip() for word in re.split("[,;]", self.text) if word.strip()]


class Whole(Input):
    def __init__(self, label: str, default: str = "", *, signed: bool = False) -> None:
        # A phone's keypad has no minus.
        super().__init__(label, default, size="3", inputmode="text" if signed else "numeric")

    def value(self) -> Any:
        if re.fullmatch(r"[-+]?[0-9]{1,18}", text := self.text.replace("−", "-")):
            return int(text)
        if text:
            self.faults.append(Phrase(NOT_WHOLE))
        return None


class Tick(Input):
    def load(self, value: Any) -> None:
        self.text = "on" if value else ""

    def value(self) -> Any:
        return bool(self.text)

    def html(self) -> SafeString:
        attributes = flatatt({"name": self.path, "id": self.path, "checked": bool(self.text)})
        return format_html(
            '<label class="ticked"><input type="checkbox"{}> {}</label>', attributes, self.label
        )


class Kept(Input):
    """What this form has no input for."""

    def __init__(self) -> None:
        super().__init__("")

    def read(self, posted: Posted, path: str) -> None:
        pass

    def html(self) -> SafeString:
        return SafeString()


class Option(NamedTuple):
    value: str
    label: str
    # The `data-part`s after its menu that the style sheet shows while it is chosen.
    shows: str = ""
    group: str = ""


class Menu(Input):
    """It also offers the value that it holds, so that showing a form never changes it."""

    def __init__(
        self,
        label: str,
        options: Iterable[Option] | Callable[[], Iterable[Option]],
        default: str | None = None,
        key: Callable[[str], str] = str,
    ) -> None:
        """Two values with the same `key` are two spellings of one choice."""
        listed = [] if callable(options) else list(options)
        super().__init__(label, default if default is not None else listed[0].value if listed else "")
        self.options, self.key = options if callable(options) else lambda: listed, key

    def html(self) -> SafeString:
        options, key = list(self.options()), self.key(self.text)
        chosen = next((each for each in options if self.key(each.value) == key), None)
        if not chosen:
            options.insert(0, chosen := Option(self.text, self.text.replace("_", " ") or "—"))
        groups = []
        for group, members in groupby(options, lambda each: each.group):
            tags = SafeString("".join(self._option(each, each is chosen) for each in members))
            groups.append(format_html('<optgroup label="{}">{}</optgroup>', group, tags) if group else tags)
        inside = format_html_join("", "{}", ((each,) for each in groups))
        return format_html("<select{}>{}</select>", self.tag_attributes(), inside)

    def _option(self, option: Option, chosen: bool) -> SafeString:
        shows = format_html(' data-shows="{}"', option.shows) if option.shows else ""
        value, selected = (self.text, " selected") if chosen else (option.value, "")
        return format_html('<option value="{}"{}{}>{}</option>', value, shows, selected, option.label)


class OptionalMenu(Menu):
    def value(self) -> Any:
        return self.text or None


class Guessed(Menu):
    """Yes, no, or left to Conteur."""

    def __init__(self, label: str, guess: str, yes: str, no: str) -> None:
        super().__init__(label, [Option("", guess), Option("True", yes), Option("False", no)])

    def value(self) -> Any:
        return {"True": True, "False": False}.get(self.text)
