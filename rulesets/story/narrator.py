"""A round or a night as a story, with the rolls set apart."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rulesets import common_events
from rulesets.events import Event
from rulesets.fight import Fight, Fighter
from rulesets.phrases import Phrase
from rulesets.ruleset import AnyRuleset
from rulesets.story import endings, health, runs
from rulesets.story.beats import Beat
from rulesets.story.grouping import grouped
from rulesets.story.own_sentences import OwnSentence
from rulesets.story.runs import Line, Need
from rulesets.story.sentences import Sentences
from rulesets.story.voice import ArticleOf, StoryVoice
from rulesets.text import standings
from rulesets.voice import Voice

# With a title and a deadline, a round of up to nine fighters then shows 30 at most.
MOST_NUMBERS = 25
_NUMBERS_A_FIGHTER = 2.75
_ENDINGS = (common_events.FightWon, common_events.FightDrawn)


@dataclass(frozen=True)
class Telling:
    story: Sequence[Line] = ()
    health: Sequence[Line] = ()
    # How the fight ended, if it did.
    ending: Line = ()
    # Each action of which the story left something out, with its sums.
    rolls: Sequence[str] = ()


def ends_the_fight(events: Iterable[Event]) -> bool:
    return any(isinstance(each, _ENDINGS) for each in events)


class Narrator:
    def __init__(
        self,
        game: AnyRuleset,
        voice: Voice,
        article_of: ArticleOf,
        own: Sequence[OwnSentence] = (),
    ) -> None:
        self._game, self._own = game, own
        self.voice = StoryVoice(voice, article_of)
        self._brief = StoryVoice(voice.with_totals_only(), article_of)

    def round(self, events: Iterable[Event], end: Fight[Any, Any], seed: str) -> Telling:
        """The same seed gives the same words."""
        game, events = self._game.under(end.rules), list(events)
        ending = endings.ending(end) if ends_the_fight(events) else None
        told = (each for each in events if not (ending and isinstance(each, _ENDINGS)))
        telling = self._fitted(game, *self._story(game, told, seed), health.side_by_side(end))
        where = [self.voice(spots)] if (spots := health.positions(end)) else []
        closing = self.sentence(ending) if ending else ()
        return replace(telling, ending=closing, rolls=[*telling.rolls, *where])

    def tell(self, events: Iterable[Event], seed: str, fighters: Sequence[Fighter] = ()) -> Telling:
        """Outside a round. The health of `fighters` follows the story."""
        return self._fitted(self._game, *self._story(self._game, events, seed), fighters)

    def sentence(self, phrase: Phrase) -> Line:
        return runs.capitalised(self.voice.line(phrase))

    def sums(self, events: Iterable[Event]) -> list[Line]:
        """Each action in its own words, with its totals in bold: for rolls that a player asks for."""
        return [self._in_own_words(action) for action in self._actions(events)]

    def health(self, game: AnyRuleset, fighters: Sequence[Fighter]) -> list[Line]:
        """With every figure."""
        states = [health.health_line(game, each, self.voice) for each in fighters]
        return health.by_side(game, fighters, states, self.voice)

    def _actions(self, events: Iterable[Event]) -> Iterator[list[Event]]:
        action: list[Event] = []
        for event in events:
            if isinstance(event, common_events.NameGuessed) or (event.secret and not self.voice.reveal):
                continue
            if event.opens_line and action:
                yield action
                action = []
            action.append(event)
        yield from [action] if action else []

    def _in_own_words(self, action: Iterable[Event]) -> Line:
        return runs.joined(self.sentence(each.words()) for each in action if not each.silent)

    def _story(self, game: AnyRuleset, events: Iterable[Event], seed: str) -> tuple[list[Line], list[str]]:
        told: list[list[Beat]] = []
        rolls, sentences = [], Sentences(self._brief, seed, self._own)
        for action in self._actions(events):
            told.append(list(game.narrate(action)))
            whole = self._in_own_words(action)
            if runs.numbers_in(whole) or not told[-1] or any("typed" in vars(each) for each in action):
                rolls.append(runs.text_of(whole))
        story = [sentences.line(beats) for beats in grouped(told, sentences)]
        said = {runs.text_of(line) for line in story}
        return story, [line for line in rolls if line and line not in said]

    def _fitted(
        self, game: AnyRuleset, story: list[Line], rolls: list[str], fighters: Sequence[Fighter]
    ) -> Telling:
        states = [health.health_line(game, each, self.voice) for each in fighters]
        least = runs.least_need([*story, *states], max(MOST_NUMBERS, int(_NUMBERS_A_FIGHTER * len(fighters))))
        least = max(least, Need.OTHER_MAXIMUM)
        shown = [runs.keeping(line, least) for line in states]
        cut_short = [each for each, line, kept in zip(fighters, states, shown, strict=True) if line != kept]
        in_full = [standings.standing(game, each, self.voice) for each in cut_short]
        return Telling(
            [runs.keeping(line, least) for line in story],
            health.by_side(game, fighters, shown, self.voice),
            rolls=[*rolls, *(line[:1].upper() + line[1:] for line in in_full)],
        )
