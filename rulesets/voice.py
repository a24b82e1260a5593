"""Turns phrases and events into text, in one language.

Templates are `str.format` templates with a few more specifications:

    {who:he|she|they}   agrees with a person; without a third form, the first serves
    {it:|e|s|es}        agrees with a thing, in gender and, given four forms, in number
    {n:point|points}    agrees with a number
    {n:+}               a number with its sign
    {who:de} {who:à}    French: d'Éloïse, du Borgne, au Borgne; {who:que}: qu'Éloïse
    {who!c}             with a capital
    {it:le} {it:son}    French: l'épée, son épée, sa hache, ses crocs; {it:de}: d'épée
    {names:or}          a list joined by "or" in place of "and"; {names:,} and {names:;} by that sign
"""

import copy
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from string import Formatter
from typing import Protocol

from rulesets.events import Event
from rulesets.formulas import Formula
from rulesets.notation.wording import ROOM, Purpose, Results, clipped
from rulesets.people import ANYONE, Gender, Person, Thing
from rulesets.phrases import Labelled, Phrase, Term, Verbatim
from rulesets.rolls import OWN_REASON, CommonReason, Grouped, Roll
from rulesets.text import french

_LETTER = re.compile(r"\w")
_MINUS = "−"
# A sum of more dice than this is cut short if it is long.
_MOST_FACES = 12


class Catalogue(Protocol):
    def gettext(self, message: str, /) -> str: ...


class Voice:
    def __init__(
        self, language: str, catalogue: Catalogue, reasons: Iterable[Labelled] = (), *, reveal: bool = False
    ) -> None:
        """With `reveal`, it speaks to the GM: hidden sums and secret events are told too."""
        self.language = language
        self.reveal = reveal
        self._totals_only = False
        self._catalogue = catalogue
        self._reasons = {reason.value: reason for reason in (*CommonReason, *reasons)}

    def __call__(self, value: Phrase | Labelled, about: Person = ANYONE) -> str:
        """A label agrees with `about`, as it does with `who` inside a phrase."""
        return self._word(value, "", {"who": about})

    def word(self, value: object, about: Person = ANYONE) -> str:
        """Any value, as it would read in a sentence."""
        return self._word(value, "", {"who": about})

    def say(self, template: str, /, **values: object) -> str:
        parts = []
        for literal, name, spec, capital in Formatter().parse(self.translate(template)):
            parts.append(literal)
            if name is not None:
                word = self._word(values[name], spec or "", values)
                parts.append(_LETTER.sub(lambda first: first[0].upper(), word, 1) if capital else word)
        return "".join(parts)

    def with_totals_only(self) -> "Voice":
        """The same voice, leaving every sum's terms out."""
        brief = copy.copy(self)
        brief._totals_only = True
        return brief

    def join(self, words: Sequence[str]) -> str:
        return self._list(list(words), "")

    def translate(self, text: str) -> str:
        return self._catalogue.gettext(text) if text and not isinstance(text, Verbatim) else str(text)

    def tell(self, events: Iterable[Event]) -> list[str]:
        """One line for each action, with its consequences."""
        lines: list[str] = []
        for event in events:
            if event.silent or (event.secret and not self.reveal):
                continue
            sentence = self(event.words())
            sentence = sentence[:1].upper() + sentence[1:]
            if event.opens_line or not lines:
                lines.append(sentence)
            else:
                lines[-1] += f" {sentence}"
        return lines

    def _word(self, value: object, spec: str, values: Mapping[str, object]) -> str:
        if "|" in spec:
            return self._agreeing(value, spec.split("|"))
        match value:
            case Phrase():
                return self.say(value.template, **value.values)
            case Labelled(label=Verbatim()):
                return str(value.label)
            case Labelled():
                return self.say(value.label, who=values.get("who", ANYONE))
            case Term():
                return self(self._reasons[value]) if value in self._reasons else str(value)
            case Person():
                return french.after_preposition(spec, value.name) if spec else value.name
            case Thing():
                return self._thing(value, spec)
            case Roll():
                return self._sum(value)
            case Grouped():
                return self._sum(value.roll, grouped=True)
            case Purpose():
                return value.words(self.language)
            case Results():
                return value.words(self.word, reveal=self.reveal, totals_only=self._totals_only)
            case int():
                return format(value, spec).replace("-", _MINUS)
            case float():
                return f"{round(value, 2):g}".replace("-", _MINUS).replace(
                    ".", "," if self.language == "fr" else "."
                )
            case list() | tuple():
                return self._list([self._word(item, "", values) for item in value], spec)
        return str(value)

    def _agreeing(self, value: object, forms: Sequence[str]) -> str:
        match value:
            case Person(gender=Gender.FEMININE):
                return forms[1]
            case Person(gender=Gender.UNSTATED) if len(forms) > 2:
                return forms[2]
            case Thing():
                noun = french.Noun.of(value)
                return forms[noun.feminine + 2 * (noun.plural and len(forms) == 4)]
            case int():
                return forms[abs(value) > 1 if self.language == "fr" else abs(value) != 1]
        return forms[0]

    @staticmethod
    def _thing(thing: Thing, spec: str) -> str:
        if not spec:
            return thing.name
        noun = french.Noun.of(thing)
        return {"le": noun.definite, "de": noun.bare}.get(spec, noun.possessed)()

    def _list(self, words: list[str], spec: str) -> str:
        if len(words) < 2 or spec == ",":
            return ", ".join(words)
        if spec == ";":
            return self.say("{first}; {second}", first="", second="").join(words)
        first, last = ", ".join(words[:-1]), words[-1]
        if spec == "or":
            return self.say("{first} or {last}", first=first, last=last)
        return self.say("{first} and {last}", first=first, last=last)

    def _sum(self, roll: Roll, *, grouped: bool = False) -> str:
        is_a_plain_number = not (roll.faces or roll.modifiers)
        if self._totals_only or is_a_plain_number or (roll.hidden and not self.reveal):
            return self._word(roll.total, "", {})
        in_groups = grouped and (roll.dice.bonus or len(roll.dice.groups) > 1)
        terms = list(_groups(roll)) if in_groups else [self._term(face, "") for face in roll.faces]
        if roll.dice.bonus or not terms:
            terms.append(self._term(roll.dice.bonus, ""))
        shown = " ".join([*terms, *(self._term(*term) for term in roll.modifiers)]).removeprefix("+ ")
        if not roll.faces:
            return self.say("{total} ({terms})", total=roll.total, terms=shown)
        dice = str(Formula(roll.dice.groups))
        dice = dice[1:] if dice.startswith("1d") else dice
        if len(roll.faces) > _MOST_FACES:
            shown = clipped(shown, ROOM - min(len(dice), ROOM // 2))
        return self.say("{total} ({dice}: {terms})", total=roll.total, dice=dice, terms=shown)

    def _term(self, amount: int, reason: str) -> str:
        term = f"{_MINUS if amount < 0 else '+'} {abs(amount)}"
        if reason.startswith(OWN_REASON):
            return self.say("{term} for “{name}”", term=term, name=reason.removeprefix(OWN_REASON))
        return f"{term} {self(self._reasons[reason])}" if reason else term


def _groups(roll: Roll) -> Iterator[str]:
    faces = iter(roll.faces)
    for count, _ in roll.dice.groups:
        shown = " + ".join(str(abs(face)) for face in islice(faces, abs(count)))
        yield f"{_MINUS if count < 0 else '+'} {f'({shown})' if abs(count) > 1 else shown}"
