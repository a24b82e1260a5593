"""What a game's names can be worth: on any sheet, or on two given ones in any state."""

from collections.abc import Mapping

from rulesets.homebrew.fighter import Fighter
from rulesets.homebrew.profile import profile_of
from rulesets.homebrew.system import Change, Kind, Meaning, System
from rulesets.homebrew.trials.spans import ANY, COUNT, TRUTH, Span, either, exactly, span_of
from rulesets.notation.tree import Value

Pair = tuple[Fighter, Fighter]


class Readings:
    def __init__(self, system: System, pair: Pair | None = None) -> None:
        """`pair` is the actor and the target."""
        self._system, self._pair = system, pair
        self._known: dict[tuple[str, bool], Span] = {}
        self._refilled = {each.key for each in system.every_effect() if each.change is Change.GAIN}

    def __call__(self, word: str, of_target: bool = False) -> Span:
        if word not in self._system.meanings:
            word, of_target = word.removeprefix("target."), not of_target
        if (word, of_target) not in self._known:
            self._known[word, of_target] = self._span(self._system.meanings[word], of_target)
        return self._known[word, of_target]

    def _span(self, meaning: Meaning, of_target: bool) -> Span:
        system, key = self._system, meaning.key
        owner = self._pair[of_target] if self._pair else None

        def named(word: str) -> Span:
            return self(word, of_target)

        match meaning.kind:
            case Kind.STAT if owner:
                return span_of(profile_of(system, owner.stats).stats[key], named).plus(self._modifier(key))
            case Kind.STAT if words := system.stats[key].words:
                return Span(1, len(words)).plus(self._modifier(key))
            case Kind.MAXIMUM:
                return span_of(system.gauges[key].maximum, named).as_amount()
            case Kind.LEVEL if owner and key not in self._refilled:
                return Span(0, owner.levels[key])
            case Kind.LEVEL:
                return Span(0, named(f"{system.gauges[key].word}.max").high)
            case Kind.DIE:
                return either(exactly(value) for _face, value in system.dice[key].valued_faces())
            case Kind.CONDITION | Kind.DEFENCE:
                return TRUTH
            case Kind.WORD:
                return exactly(meaning.rank)
            case Kind.ROUND:
                return COUNT
        return ANY

    def _modifier(self, stat: str) -> Span:
        """Any of the conditions, and one of the defences."""

        def maybe(*tables: Mapping[str, Value]) -> Span:
            return either(exactly(each.get(stat, 0)) for each in ({}, *tables))

        span = maybe(*(each.stats for each in self._system.defences.values()))
        for affliction in self._system.afflictions.values():
            span = span.plus(maybe(affliction.stats)) if stat in affliction.stats else span
        return span
