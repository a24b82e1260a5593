"""A round or an entry as the chronicle tells it: in the voice of the campaign's reports."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from campaign.models import Entry
from combat.models import Round
from forumsync.spans import restyled
from referee.words import dressing, story_reports
from referee.words.wording import Wording
from rulesets.common_events import NameGuessed
from rulesets.events import Event
from rulesets.story.narrator import Telling, ends_the_fight
from rulesets.voice import Voice

_PALETTE = dressing.Palette()


@dataclass(frozen=True)
class Passage:
    narration: Sequence[str] = ()
    lines: Sequence[str] = ()
    # For a story: every event in its own words, which the reader unfolds.
    sums: Sequence[str] = ()


def round_passage(words: Wording, round_: Round, events: Sequence[Event], sums: Voice) -> Passage:
    """With the words that its report had."""
    narration = words.narration(round_.narration)
    if not words.tells_stories:
        return Passage(narration, sums.tell(events))
    telling = story_reports.telling_of(words, round_)
    opening = [] if round_.number else story_reports.opening(words, round_)
    return Passage(narration, [*opening, *_lines(telling)], _sums(events, telling, sums))


def entry_passage(words: Wording, entry: Entry, events: Sequence[Event], sums: Voice) -> Passage:
    narration = words.narration(entry.text)
    # A GM who sees the secrets is told them in the rules' own words.
    if not words.tells_stories or entry.secret:
        return Passage(narration, sums.tell(events))
    telling = words.telling(entry)
    is_whole = not telling.rolls and not sums.reveal
    return Passage(narration, _lines(telling), () if is_whole else _sums(events, telling, sums))


def _lines(telling: Telling) -> list[str]:
    ending = restyled(_PALETTE.line(telling.ending), bold=True)
    return [*map(_PALETTE.line, telling.story), *filter(None, [ending])]


def _sums(events: Iterable[Event], telling: Telling, voice: Voice) -> list[str]:
    """A guess is said once, and the ending is the story's to tell."""
    guesses = dict.fromkeys(each for each in events if isinstance(each, NameGuessed))
    others = (each for each in events if not isinstance(each, NameGuessed))
    return voice.tell(
        [*guesses, *(each for each in others if not (telling.ending and ends_the_fight([each])))]
    )
