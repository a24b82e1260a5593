"""The names that one formula may use, as its menus offer them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from django.utils.translation import get_language, gettext

from conteur.dashboard.builder.parts.boxes.inputs import Menu, Option, OptionalMenu
from rulesets.homebrew import naming
from rulesets.homebrew.dependencies import Dependencies
from rulesets.homebrew.system import Kind, Meaning, System
from rulesets.notation.parser import name_key
from rulesets.notation.tree import Name

_OF_A_SHEET = (Kind.STAT, Kind.LEVEL, Kind.MAXIMUM, Kind.CONDITION, Kind.DEFENCE)
_ENGLISH = {french: english for english, french in (naming.TESTED, naming.DIFFICULTY, naming.GM_BONUS)}
_key = lru_cache(maxsize=4096)(name_key)


@dataclass(frozen=True)
class Names:
    system: System
    dice: bool = True
    target: bool = False
    # The rule's own: its rolls so far, and what the order gives.
    own: Callable[[], Sequence[Option]] = tuple
    # Whether formulas have spare terms, which a very long form does without.
    roomy: bool = True

    @property
    def french(self) -> bool:
        return self.system.definition.language.lower().startswith("fr")

    @property
    def diceless(self) -> "Names":
        return replace(self, dice=False)

    def is_taken(self, word: str) -> bool:
        return word in self.system.meanings and self.system.meanings[word].kind is not Kind.GM_BONUS

    def key(self, spelling: str) -> str:
        word = _key(spelling)
        return word if self.is_taken(word) else _ENGLISH.get(word, word)

    def either(self, words: Sequence[str]) -> str:
        """Of one of Conteur's own words, in English and in French, that which suits the game."""
        return words[self.french and not self.is_taken(words[1])]

    def options(self) -> list[Option]:
        return [*self.own(), *_of_the_game(self.system, self.dice, self.target, self.french, get_language())]

    def menu_of(self, kind: Kind, label: str, none: str = "") -> Menu:
        """The game's gauges, conditions or stats. With `none`, it may be left empty."""
        meanings = self.system.meanings.values()
        options = [Option(each.name, each.name) for each in meanings if each.kind is kind]
        if none:
            return OptionalMenu(label, [Option("", none), *options], key=naming.word_for)
        return Menu(label, options, key=naming.word_for)


@lru_cache(maxsize=32)
def _of_the_game(system: System, dice: bool, target: bool, french: bool, language: str) -> tuple[Option, ...]:
    """`language` is the one that gettext speaks now."""
    scope = Dependencies(system, {key: stat.default for key, stat in system.stats.items()}).scope
    usable = [each for word, each in system.meanings.items() if dice or not scope.rolls_dice(Name(word))]
    return tuple(_options(usable, target, french))


def _options(meanings: Sequence[Meaning], target: bool, french: bool) -> Iterator[Option]:
    def among(*kinds: Kind) -> list[tuple[str, str]]:
        return [(naming.spelt(each.name), _label(each)) for each in meanings if each.kind in kinds]

    for word, label in among(*_OF_A_SHEET):
        yield Option(word, label, group=gettext("Of the one who acts") if target else gettext("On the sheet"))
    for word, label in among(*_OF_A_SHEET) if target else ():
        theirs = gettext("the target's %(name)s") % {"name": label}
        yield Option(f"{'cible' if french else 'target'}.{word}", theirs, group=gettext("Of the target"))
    others = among(Kind.DIE, Kind.WORD, Kind.ROUND)
    others += among(Kind.GM_BONUS)[-1:] if french else among(Kind.GM_BONUS)[:1]
    for word, label in others:
        yield Option(word, label, group=gettext("Other names"))


def _label(meaning: Meaning) -> str:
    match meaning.kind:
        case Kind.MAXIMUM:
            return gettext("maximum %(gauge)s") % {"gauge": meaning.name.removesuffix(".max")}
        case Kind.CONDITION:
            return gettext("condition “%(name)s”") % {"name": meaning.name}
        case Kind.DEFENCE:
            return gettext("defence “%(name)s”") % {"name": meaning.name}
        case Kind.DIE:
            return gettext("the die “%(name)s”") % {"name": meaning.name}
        case Kind.ROUND:
            return gettext("the round's number")
        case Kind.GM_BONUS:
            return gettext("the GM's bonus")
    return meaning.name
