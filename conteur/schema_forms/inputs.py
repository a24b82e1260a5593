"""The parts that are one input each."""

import re
from dataclasses import dataclass
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import pgettext

from conteur.schema_forms.parts import NOTHING, UNSAID, Draft, Inputs, Part, Spot
from rulesets.formulas import Formula
from rulesets.phrases import Labelled, Mistake, Phrase
from rulesets.schema.kinds import Choice
from rulesets.text.spelling import fold
from rulesets.text.validation import NOT_WHOLE
from rulesets.voice import Voice

# A space only parts thousands: "1 2" is a slip, not twelve.
_WHOLE = re.compile(r"[+-]? ?(?:[0-9]{1,30}|[0-9]{1,3}(?: [0-9]{3}){1,9})")


@dataclass(frozen=True, kw_only=True)
class Line(Part):
    """A value typed on one line. Left empty, it is None if it can be, and its default otherwise."""

    optional: bool = False

    def show(self, value: Any) -> str:
        return str(value)

    def convert(self, text: str) -> Any:
        return text

    def empty(self, spot: Spot) -> Any:
        return None if self.optional else UNSAID

    def hints(self, spot: Spot) -> dict[str, str]:
        falls_back = self.empty(spot) is UNSAID and spot.default is not None
        return {"placeholder": self.show(spot.default)} if falls_back else {}

    def fill(self, value: Any, name: str) -> Inputs:
        return {name: ["" if value is None else self.show(value)]}

    def parse(self, spot: Spot, draft: Draft) -> Any:
        text = draft.text(spot.name).strip()
        try:
            return self.convert(text) if text else self.empty(spot)
        except Mistake as mistake:
            draft.blame(spot, mistake.phrase)
            # No field accepts this, so the record's own checks never run on a stand-in.
            return mistake

    def draw(self, spot: Spot, draft: Draft) -> str:
        hints = self.hints(spot)
        if implied := draft.implied.get(spot.place):
            hints["placeholder"] = self.show(implied.blank)
        return draft.render("input", spot, value=draft.text(spot.name), hints=hints)

    def words(self, value: Any, voice: Voice) -> str:
        return self.show(value)


class Text(Line):
    def empty(self, spot: Spot) -> Any:
        return super().empty(spot) if self.optional or spot.required else ""


@dataclass(frozen=True, kw_only=True)
class Number(Line):
    signed: bool

    def convert(self, text: str) -> int:
        if not _WHOLE.fullmatch(typed := fold(text)):
            raise Mistake(Phrase(NOT_WHOLE))
        return int(typed.replace(" ", ""))

    def hints(self, spot: Spot) -> dict[str, str]:
        # A phone's number pad has no minus.
        return super().hints(spot) | ({} if self.signed else {"inputmode": "numeric"})

    def words(self, value: Any, voice: Voice) -> str:
        return str(value).replace("-", "−")


class Dice(Line):
    def convert(self, text: str) -> Formula:
        return Formula.parse(text)

    def hints(self, spot: Spot) -> dict[str, str]:
        return super().hints(spot) | {"autocapitalize": "none", "spellcheck": "false"}


class Expression(Line):
    def hints(self, spot: Spot) -> dict[str, str]:
        return super().hints(spot) | {"autocapitalize": "none", "spellcheck": "false"}


@dataclass(frozen=True, kw_only=True)
class Series(Line):
    """Several values on one line, parted by commas."""

    item: Line

    def show(self, value: Any) -> str:
        return ", ".join(
            f"{each.bonus:+}" if isinstance(each, Formula) and not each.groups else self.item.show(each)
            for each in value
        )

    def convert(self, text: str) -> list[Any]:
        return [self.item.convert(each.strip()) for each in re.split("[,;]", text) if each.strip()]

    def empty(self, spot: Spot) -> Any:
        return None if self.optional else ()


@dataclass(frozen=True, kw_only=True)
class Menu(Line):
    choice: Choice

    def draw(self, spot: Spot, draft: Draft) -> str:
        options = [(each.value, capfirst(draft.voice(each))) for each in self.choice.options]
        implied = draft.implied.get(spot.place)
        if implied and (self.optional or spot.initial is None):
            name = capfirst(self.words(implied.blank, draft.voice))
            options.insert(0, ("", pgettext("record", "%(name)s (by default)") % {"name": name}))
        elif not implied and (self.optional or spot.default is None):
            options.insert(0, ("", NOTHING))
        # A word that the game has dropped is shown too, or saving would replace it unasked.
        if spot.initial and spot.initial not in (*self.choice.options, *self.choice.former):
            options.append((spot.initial, self.words(spot.initial, draft.voice)))
        return draft.render("input", spot, value=draft.text(spot.name), options=options)

    def words(self, value: Any, voice: Voice) -> str:
        return voice.word(self.choice.named(value))


class Box(Part):
    def fill(self, value: Any, name: str) -> Inputs:
        return {name: ["on"] if value else []}

    def parse(self, spot: Spot, draft: Draft) -> bool:
        return bool(draft.text(spot.name))

    def draw(self, spot: Spot, draft: Draft) -> str:
        return draft.render("box", spot, checked=self.parse(spot, draft))

    def words(self, value: Any, voice: Voice) -> str:
        return pgettext("record", "yes") if value else pgettext("record", "no")


@dataclass(frozen=True)
class Boxes(Part):
    choice: Choice

    def fill(self, value: Any, name: str) -> Inputs:
        return {name: [str(choice) for choice in value or ()]}

    def parse(self, spot: Spot, draft: Draft) -> list[str]:
        """Those already there keep their order, so that saving alone changes nothing."""
        ticked = dict.fromkeys(draft.all(spot.name))
        kept = [choice for choice in spot.initial or () if choice in ticked]
        return kept + [key for key in ticked if key not in kept]

    def draw(self, spot: Spot, draft: Draft) -> str:
        return draft.render("boxes", spot, boxes=self.boxes(spot, draft))

    def boxes(self, spot: Spot, draft: Draft) -> list[tuple[str, str | None, bool]]:
        """Each one's key and label, and whether it is ticked."""
        # A value that the rules set outside the usual choices is shown too, or saving would drop it.
        unusual = (each for each in spot.initial or () if isinstance(each, Labelled))
        choices, ticked = dict.fromkeys((*self.choice.options, *unusual)), draft.all(spot.name)
        return [(choice.value, capfirst(draft.voice(choice)), choice in ticked) for choice in choices]

    def words(self, value: Any, voice: Voice) -> str:
        return ", ".join(voice.word(self.choice.named(choice)) for choice in sorted(value))
