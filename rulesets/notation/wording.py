"""Free rolls in words, short enough for a phone however many dice they hold."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

from rulesets.notation.results import Result, Working
from rulesets.phrases import Phrase, Term
from rulesets.rolls import verdict

# Characters that the dice and faces may take: those of one roll, and those of a whole line.
ROOM = 160
_LINE_ROOM = 240
# With more results than this, each is a bare total.
_MOST_DETAILED = 6
_MOST_DICE_NAMED = 4
# `FOR` is Force.
_FOR = {"fr": ("pour", "Pour", "POUR"), "en": ("for", "For")}


@dataclass(frozen=True, slots=True)
class Purpose:
    """A roll's comment, as a value for a phrase that says “for” before it."""

    comment: str

    def words(self, language: str) -> str:
        first, _, rest = self.comment.partition(" ")
        return rest if rest and first in _FOR.get(language, ()) else self.comment


@dataclass(frozen=True, slots=True)
class Results:
    """A value for a phrase. How much it shows depends on the voice."""

    results: Sequence[Result]
    with_comments: bool = True
    # What a total counts, said just after it.
    unit: Phrase | str = ""

    def words(self, word: Callable[[object], str], *, reveal: bool, totals_only: bool) -> str:
        brief = len(self.results) > _MOST_DETAILED
        shown = sum(1 + bool(each.target and each.target.working.dice) for each in self.results)
        room = 0 if brief or totals_only else min(ROOM, _LINE_ROOM // max(shown, 1))
        wording = _Wording(word, reveal, room, word(self.unit))
        groups = []
        for comment, results in groupby(self.results, lambda result: result.comment):
            told = [wording.mark(each) if brief else wording.result(each) for each in results]
            text = ", ".join(told) if brief else wording.joined(told)
            if comment and self.with_comments:
                text = word(Phrase("{roll} for “{comment}”", roll=text, comment=Purpose(comment)))
            groups.append(text)
        return wording.joined(groups)


def clipped(text: str, room: int = ROOM) -> str:
    """Cut between two words, so that no figure is halved."""
    return text if len(text) <= room else f"{text[:room].rpartition(' ')[0]} …".lstrip()


@dataclass(frozen=True, slots=True)
class _Wording:
    word: Callable[[object], str]
    reveal: bool
    room: int
    unit: str = ""

    def joined(self, texts: list[str]) -> str:
        return self.word(Phrase("{first}; {second}", first="", second="")).join(texts)

    def mark(self, result: Result) -> str:
        total = self.word(result.working.total)
        return f"{total} {'✓' if result.target.passed else '✗'}" if result.target else total

    def result(self, result: Result) -> str:
        roll, target = self._working(result.working), result.target
        if not target:
            return roll
        against = "?" if self._is_hidden(target.working) else self._working(target.working)
        values = {"roll": roll, "sign": target.sign, "target": against, "outcome": verdict(target.passed)}
        return self.word(Phrase("{roll}, needing {sign} {target}: {outcome}", **values))

    def _is_hidden(self, working: Working) -> bool:
        return working.hidden and not self.reveal

    def _working(self, working: Working) -> str:
        total = self.word(working.total)
        terms = "".join(f"{text} {self.word(Term(stat))}" if stat else text for text, stat in working.pieces)
        figure, total = total, f"{total} {self.unit}".rstrip()
        if not self.room or self._is_hidden(working) or (terms in ("", figure) and not working.dice):
            return total
        if not working.dice:
            is_one_name = len(working.pieces) == 1
            terms = clipped(terms.removeprefix(f"{figure} ") if is_one_name else terms, self.room)
            return self.word(Phrase("{total} ({terms})", total=total, terms=terms))
        dice = ", ".join(working.dice[:_MOST_DICE_NAMED]) + "…" * (len(working.dice) > _MOST_DICE_NAMED)
        if working.dropped:
            values = {"terms": terms, "faces": working.dropped}
            terms = self.word(Phrase("{terms}; dropped: {faces:,}", **values))
        dice, terms = clipped(dice, self.room), clipped(terms, max(self.room - len(dice), self.room // 2))
        return self.word(Phrase("{total} ({dice}: {terms})", total=total, dice=dice, terms=terms))
