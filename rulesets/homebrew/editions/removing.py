"""What still uses one of a game's things, and the game without it."""

from collections.abc import Iterable

from rulesets.homebrew import file, naming
from rulesets.homebrew.definition import Definition
from rulesets.homebrew.editions.mentions import How, Mention, declarations, holder_of, mentions
from rulesets.homebrew.editions.things import Thing, things_of
from rulesets.homebrew.system import System
from rulesets.text.validation import Place


class Removal:
    def __init__(self, system: System, thing: Thing) -> None:
        self._definition, tables = system.definition, file.tables_of(system.definition)
        word = naming.word_for(things_of(system)[thing])
        self._own = declarations(tables, thing.kind, word)
        words = set() if thing.kind == "action" else {word}
        if thing.kind == "stat":
            words |= _words_of_its_own(system, thing.key)
        uses = [each for each in mentions(tables) if each.words & words]
        # A stat's formula is at the stat's own place, and a cost's at its gauge's.
        uses = [each for each in uses if not _is_within(each.place, self._own)]
        # Effects, costs, bonuses and overflows, which can go with it.
        self.plain: list[Mention] = [each for each in uses if each.how is not How.FORMULA]
        going = [each.whole for each in self.plain]
        # Only the GM can say what these should become.
        self.formulas: list[Mention] = [each for each in uses if not _is_within(each.place, going)]
        # The stats that it would leave with no word at all.
        self.emptied = [
            str(place[1])
            for place in self._own
            if thing.kind == "word" and len(holder_of(tables, place)) == 1
        ]

    @property
    def is_possible(self) -> bool:
        return not self.formulas and not self.emptied

    def result(self) -> Definition:
        """Without its `plain` uses. Raises FaultyGame."""
        tables = file.tables_of(self._definition)
        # From the end, so that the rows still to go keep their numbers.
        for place in sorted({*self._own, *(each.whole for each in self.plain)}, reverse=True):
            del holder_of(tables, place)[place[-1]]
        return file.defined(tables)


def _words_of_its_own(system: System, key: str) -> set[str]:
    others = {
        naming.word_for(word) for each in system.stats.values() if each.key != key for word in each.words
    }
    return set(map(naming.word_for, system.stats[key].words)) - others


def _is_within(place: Place, holders: Iterable[Place]) -> bool:
    return any(place[: len(holder)] == holder for holder in holders)
