"""Keeps a crowded round short: what fails, and what several do alike, is told once."""

from collections.abc import Iterator, Sequence

from rulesets.people import Person
from rulesets.phrases import Phrase
from rulesets.story import blows
from rulesets.story.beats import FAILED, Beat, Blow, Deed, Fate, Lead, Sentence, Shared
from rulesets.story.sentences import Sentences

# With more failed attacks than these, they share a sentence.
_MOST_FAILURES_TOLD = 2

Beats = list[Beat]


def grouped(actions: Sequence[Beats], sentences: Sentences) -> list[Beats]:
    """From the beats of each action, those of each line."""
    told = [each for each in actions if each]
    # A report ends with what opens the next round, which has a line of its own.
    cut = next((rank for rank, each in enumerate(told) if _opens_a_round(each)), len(told))
    opening = [beat for each in told[cut:] for beat in each]
    lines = _by_doer(_with_leads(_sharing(_failures_last(_without_steps(told[:cut]), sentences))))
    return [*lines, opening] if opening[1:] else list(lines)


def _opens_a_round(action: Beats) -> bool:
    return isinstance(action[0], Lead) and action[0].opens_a_round


def _without_steps(actions: list[Beats]) -> list[Beats]:
    """It goes without saying that whoever strikes has come close enough."""
    struck = {(each.who, each.target) for action in actions for each in action if isinstance(each, Blow)}

    def is_a_step(action: Beats) -> bool:
        match action:
            case [Shared(leads_to_a_blow=True) as step]:
                return (step.who, step.target) in struck
        return False

    return [each for each in actions if not is_a_step(each)]


def _failures_last(actions: list[Beats], sentences: Sentences) -> list[Beats]:
    failures = {
        rank: blow
        for rank, (blow, *rest) in enumerate(actions)
        if isinstance(blow, Blow) and blow.outcome in FAILED and not rest
    }
    for rank in [rank for rank, blow in failures.items() if sentences.has_own(blow)][:_MOST_FAILURES_TOLD]:
        del failures[rank]
    if len(failures) <= _MOST_FAILURES_TOLD:
        return actions
    by_target: dict[Person, dict[Person, None]] = {}
    for blow in failures.values():
        by_target.setdefault(blow.target, {})[blow.who] = None
    attacks = [Phrase("{who} against {target}", who=list(who), target=to) for to, who in by_target.items()]
    others = [
        action
        for rank, action in enumerate(actions)
        if rank not in failures and not (rank + 1 in failures and _is_a_lead(action))
    ]
    some_land = any(isinstance(beat, Blow) for action in others for beat in action)
    return [*others, [Sentence(*(blows.OTHERS_FAIL if some_land else blows.ALL_FAIL), attacks=attacks)]]


def _sharing(actions: list[Beats]) -> Iterator[Beats]:
    """Where the last of them stood, so that nothing is told before its cause. Neighbours share a line."""
    doers: dict[tuple[str, Person | None], dict[Person, None]] = {}
    last = {}
    alone = [each[0] if len(each) == 1 and isinstance(each[0], Shared) else None for each in actions]
    for rank, shared in enumerate(alone):
        if shared:
            doers.setdefault((shared.template, shared.target), {})[shared.who] = None
            last[shared.template, shared.target] = rank
    line: Beats = []
    for rank, (action, deed) in enumerate(zip(actions, alone, strict=True)):
        if deed is None:
            yield from filter(None, (line, action))
            line = []
        elif last[deed.template, deed.target] == rank:
            who = list(doers[deed.template, deed.target])
            line.append(Phrase(deed.template, who=who, n=len(who), target=deed.target))
    yield from [line] if line else []


def _is_a_lead(action: Beats) -> bool:
    return all(isinstance(beat, Lead) for beat in action)


def _with_leads(actions: Iterator[Beats]) -> Iterator[Beats]:
    """A lead goes with the next action, unless that has one of its own, and is dropped if none follows."""
    lead: Beats = []
    for action in actions:
        if _is_a_lead(action):
            lead = action
        else:
            yield action if isinstance(action[0], Lead) else lead + action
            lead = []


def _by_doer(actions: Iterator[Beats]) -> Iterator[Beats]:
    """What one fighter does in a row shares a line."""
    line: Beats = []
    for action in actions:
        if line and (_doer(action) is None or _doer(action) != _doer(line)):
            yield line
            line = []
        line = line + action
    yield from [line] if line else []


def _doer(action: Beats) -> Person | None:
    return action[0].who if isinstance(action[0], Blow | Deed | Fate) else None
