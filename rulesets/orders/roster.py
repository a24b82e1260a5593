"""Those present, indexed once for every post that is read."""

from collections.abc import Iterable
from functools import cached_property

from rulesets.orders.names import Names
from rulesets.orders.stage import Figure, Vocabulary


class Kit:
    """The names on one sheet. Each list is indexed when an order first needs it."""

    def __init__(self, figure: Figure, vocabulary: Vocabulary) -> None:
        self._figure = figure
        self._vocabulary = vocabulary

    @cached_property
    def weapons(self) -> Names[str]:
        return _named(self._figure.weapons)

    @cached_property
    def belongings(self) -> Names[str]:
        return _named((*self._figure.items, *self._figure.weapons))

    @cached_property
    def powers(self) -> Names[str]:
        return _named(self._figure.powers)

    @cached_property
    def skills(self) -> Names[str]:
        common = {key: (*words, key) for key, words in self._vocabulary.skills.items()}
        return Names(({name: (name,) for name in self._figure.skills} | common).items())


class Roster:
    def __init__(self, figures: Iterable[Figure], vocabulary: Vocabulary) -> None:
        self.figures = {figure.person.id: figure for figure in figures}
        self.names = Names((who, (one.person.name, *one.nicknames)) for who, one in self.figures.items())
        self.kits = {who: Kit(figure, vocabulary) for who, figure in self.figures.items()}
        self._enemies: dict[tuple[str, bool], list[str]] = {}

    def enemies(self, side: str, *, fallen_too: bool = False) -> list[str]:
        if (side, fallen_too) not in self._enemies:
            self._enemies[side, fallen_too] = [
                who
                for who, figure in self.figures.items()
                if side and figure.side not in ("", side) and (figure.standing or fallen_too)
            ]
        return self._enemies[side, fallen_too]

    def known(self, *, gm: bool) -> list[str]:
        """Players are not told of a hidden person who has not entered the fight."""
        return [who for who, figure in self.figures.items() if gm or figure.side or not figure.person.hidden]


def _named(names: Iterable[str]) -> Names[str]:
    return Names((name, (name,)) for name in dict.fromkeys(names))
