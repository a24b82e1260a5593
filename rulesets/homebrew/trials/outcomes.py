"""Outcomes that never happen: proved so where that can be, and otherwise sought in play."""

from collections.abc import Callable, Iterator

from rulesets.homebrew import naming
from rulesets.homebrew.fighter import Battle
from rulesets.homebrew.system import System
from rulesets.homebrew.trials.cases import cases
from rulesets.homebrew.trials.findings import Certainty, Finding
from rulesets.homebrew.trials.probing import Probe
from rulesets.homebrew.trials.readings import Readings
from rulesets.homebrew.trials.spans import ANY, Span, span_of
from rulesets.homebrew.trials.subjects import Subject
from rulesets.homebrew.trials.timing import TimeUsed, stop_past
from rulesets.phrases import Phrase

# By the place of each outcome that never happens, those of the outcomes that are taken in its stead.
_Lost = dict[int, set[int]]


def lost_outcomes(
    system: System, subject: Subject, start: Battle, probe: Probe | None, time_used: TimeUsed
) -> Iterator[Finding]:
    """With no `probe`, only what is certain. Raises OutOfTime."""
    certain = _lost(subject, Readings(system))
    yield from _findings(subject, certain, Certainty.CERTAIN)
    if not probe:
        return
    unseen = probe.unseen(set(range(len(subject.rule.outcomes))) - certain.keys())
    proved: _Lost = {place: set() for place in unseen}
    for pair in subject.pairs(start):
        if proved:
            stop_past(time_used)
            lost = _lost(subject, Readings(system, pair))
            proved = {place: others | lost[place] for place, others in proved.items() if place in lost}
    yield from _findings(subject, proved, Certainty.THESE_SHEETS)
    for place in sorted(unseen - proved.keys()):
        words = Phrase(
            "“{outcome}” did not come up once in {n} tries. It is very rare, or cannot happen.",
            outcome=subject.rule.outcomes[place].name,
            n=probe.tries,
        )
        yield Finding(Certainty.SAMPLE, subject.part, words)


def own_words(subject: Subject, readings: Readings) -> Callable[[str], Span]:
    """Reads the rule's own words too: its rolls, the amount, and what a test is given."""
    own: dict[str, Span] = {}
    if subject.part.kind == "check":
        words = (*naming.TESTED, *naming.DIFFICULTY)
        own = dict.fromkeys(words, ANY)
    if subject.action and (amount := subject.action.amount):
        lowest, highest = (span_of(end, readings).as_amount() for end in (amount.lowest, amount.highest))
        own[amount.word] = Span(lowest.low, max(highest.high, lowest.low))

    def named(word: str) -> Span:
        return own[word] if word in own else readings(word)

    for roll in subject.rule.rolls:
        own[roll.word] = span_of(roll.formula, named)
    return named


def _lost(subject: Subject, readings: Readings) -> _Lost:
    tests = [each.when for each in subject.rule.outcomes]
    if (found := cases(tests, own_words(subject, readings))) is None:
        last = tests.index(None) if None in tests else len(tests)
        return {place: {last} for place in range(last + 1, len(tests))}
    firsts = [(case.index(True), case) for case in found if any(case)]
    lost = set(range(len(tests))) - {first for first, _ in firsts}
    return {place: {first for first, case in firsts if case[place]} for place in sorted(lost)}


def _findings(subject: Subject, lost: _Lost, certainty: Certainty) -> Iterator[Finding]:
    outcomes = subject.rule.outcomes
    for place, others in sorted(lost.items()):
        values = {
            "outcome": outcomes[place].name,
            "others": [Phrase("“{name}”", name=outcomes[each].name) for each in sorted(others)],
        }
        if not others:
            words = Phrase("“{outcome}” never happens: what it asks for is out of reach.", **values)
        elif outcomes[place].when is None:
            words = Phrase("“{outcome}” never happens: {others:or} always holds before it.", **values)
        else:
            words = Phrase(
                "“{outcome}” never happens: whenever it holds, {others:or} is taken first. Move it higher.",
                **values,
            )
        yield Finding(certainty, subject.part, words)
