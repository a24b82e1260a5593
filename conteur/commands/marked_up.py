"""A played scenario as the bot would post it, for `conteur simulate --markup`."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext

from forumsync.engines import MARKUPS
from forumsync.messages import Block, Message
from referee.words.dressing import Palette, fold
from rulesets.common_events import RoundOpened
from rulesets.scenario.model import Scenario
from rulesets.scenario.playing import Chapter, Story
from rulesets.scenario.telling import NOTHING, title_of
from rulesets.story.narrator import Narrator, Telling
from rulesets.story.travellers import why_unhealed
from rulesets.voice import Voice


def as_players_see_it(scenario: Scenario) -> Scenario:
    entrants = (replace(each, person=replace(each.person, hidden=each.npc)) for each in scenario.entrants)
    return replace(scenario, entrants=tuple(entrants))


def posts(story: Story, voice: Voice, markup: str) -> Iterator[str]:
    scenario, palette = story.scenario, Palette()
    narrator = Narrator(scenario.game, voice, scenario.article_of)
    for chapter in story.chapters:
        telling = _telling(narrator, scenario, chapter)
        if not (telling.story or telling.ending):
            telling = replace(telling, story=[narrator.sentence(NOTHING)])
        blocks: list[Block] = [palette.heading(voice(title_of(chapter))), *palette.blocks(telling)]
        yield MARKUPS[markup](Message((*blocks, fold(gettext("The rolls"), telling.rolls))))


def _telling(narrator: Narrator, scenario: Scenario, chapter: Chapter) -> Telling:
    seed, fighters = f"{scenario.seed or ''}:{chapter.is_night}:{chapter.number}", chapter.fight.fighters
    if not chapter.is_night:
        # The title has just said which round begins.
        events = (each for each in chapter.events if not isinstance(each, RoundOpened))
        return narrator.round(events, chapter.fight, seed)
    telling = narrator.tell(chapter.events, seed, list(fighters.values()))
    travellers = (fighters[key] for key in chapter.travellers if not fighters[key].person.hidden)
    cause, obstacles = why_unhealed(scenario.game, scenario.rules, travellers)
    return replace(
        telling, story=[*telling.story, *map(narrator.sentence, filter(None, (*obstacles, cause)))]
    )
