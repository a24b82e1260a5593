"""A voice that gives creatures their article, and knows which words stand out.

In a template, `**` goes around what matters, and `{names:de}` puts the preposition before each name.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from rulesets.notation.wording import Results
from rulesets.people import ANYONE, Article, Person, Thing
from rulesets.phrases import N_, Phrase
from rulesets.rolls import Grouped, Roll
from rulesets.story.runs import Figure, Line, Need, Run, Stress
from rulesets.text import french
from rulesets.text.creatures import Designation, designation
from rulesets.voice import Voice

# While a sentence is put together, its marks are characters that Unicode keeps out of every text.
# They are taken out of each value, and never leave this module.
_STRONG, _NAME, _CREATURE, _END_NAME, _INSTEAD, _END_FIGURE = map(chr, range(0xFDD0, 0xFDD6))
_FIGURES = {chr(0xFDE0 + need): need for need in Need}
_MARK = re.compile("([\ufdd0-\ufdef])")
_TOTAL = re.compile(r"^−?\d+")
_ANY_WEAPON = N_("weapon")

ArticleOf = Callable[[Person], Article]


class StoryVoice(Voice):
    def __init__(self, voice: Voice, article_of: ArticleOf) -> None:
        vars(self).update(vars(voice))
        self._article_of = article_of
        self._marking = False

    def line(self, value: object, stress: Stress = Stress.STRONG, about: Person = ANYONE) -> Line:
        """`stress` is for the words between asterisks."""
        self._marking = True
        try:
            return tuple(_runs(self.word(value, about), stress))
        finally:
            self._marking = False

    def translate(self, text: str) -> str:
        return _MARK.sub("", super().translate(text)).replace("**", self._mark(_STRONG))

    def _list(self, words: list[str], spec: str) -> str:
        """The words keep their marks, which they would lose as a template's values."""
        first, *between = super()._list(["\0"] * len(words), spec).split("\0")
        return first + "".join(word + joint for word, joint in zip(words, between, strict=True))

    def _mark(self, mark: str) -> str:
        return mark * self._marking

    def _word(self, value: object, spec: str, values: Mapping[str, object]) -> str:
        match value:
            case Person() if "|" in spec:
                return super()._word(replace(value, gender=self._called(value).gender), spec, values)
            case Person():
                return self._person(self._called(value), spec)
            case Figure():
                words, instead = (self._word(each, "", values) for each in (value.words, value.instead))
                marked = f"{chr(0xFDE0 + value.need)}{words}{_INSTEAD}{instead}{_END_FIGURE}"
                return marked if self._marking else words
            case list() | tuple() if spec in ("de", "à") and self.language == "fr":
                return self.join([self._word(item, spec, values) for item in value])
            case Phrase() if spec == "de" and self.language == "fr":
                return french.after_preposition(spec, self._word(value, "", values))
            case Phrase() | list() | tuple():
                return super()._word(value, spec, values)
            case Thing() if spec == "le" and french.Noun.of(value).proper:
                # “Andúril d'Aldric” would be no French.
                return super()._word(Thing(self.translate(_ANY_WEAPON)), spec, values)
        text = _MARK.sub("", super()._word(value, spec, values))
        if self._marking and not self._totals_only and _is_one_sum(value):
            return _TOTAL.sub(rf"{_STRONG}\g<0>{_STRONG}", text)
        return text

    def _called(self, person: Person) -> Designation:
        article = self._article_of(person)
        return designation(_MARK.sub("", person.name), person.gender, article, self.language)

    def _person(self, called: Designation, preposition: str) -> str:
        in_french = preposition in ("de", "à", "que") and self.language == "fr"
        text = french.after_preposition(preposition, called.text) if in_french else called.text
        name = called.text if text.endswith(called.text) else called.text.partition(" ")[2]
        opening = self._mark(_NAME if called.is_proper else _CREATURE)
        return f"{text.removesuffix(name)}{opening}{name}{self._mark(_END_NAME)}"


def _is_one_sum(value: object) -> bool:
    return isinstance(value, Roll | Grouped) or (isinstance(value, Results) and len(value.results) == 1)


def _runs(marked: str, stress: Stress) -> Iterator[Run]:
    is_strong, name = False, Stress.NONE
    figures: list[tuple[Need, bool]] = []
    for piece in filter(None, _MARK.split(marked)):
        if piece == _STRONG:
            is_strong = not is_strong
        elif piece in (_NAME, _CREATURE, _END_NAME):
            name = {_NAME: Stress.NAME, _CREATURE: Stress.CREATURE}.get(piece, Stress.NONE)
        elif piece in _FIGURES:
            figures.append((_FIGURES[piece], False))
        elif piece == _INSTEAD:
            figures[-1] = (figures[-1][0], True)
        elif piece == _END_FIGURE:
            figures.pop()
        else:
            yield Run(piece, _stress_of(name, stress if is_strong else Stress.NONE), *_need_of(figures))


def _stress_of(name: Stress, around: Stress) -> Stress:
    if name is Stress.NONE:
        return around
    return name if around is Stress.NONE else Stress.NAME


def _need_of(figures: Sequence[tuple[Need, bool]]) -> tuple[Need, bool]:
    return min(figures, default=(Need.ESSENTIAL, False))
