"""A played scenario, or a weighed one: as a report, and as the values of `--json`."""

from typing import Any

from rulesets.combat.free_rolls import totals
from rulesets.downtime import inventory
from rulesets.fight import Fighter
from rulesets.odds import Odds
from rulesets.phrases import Phrase
from rulesets.scenario.playing import Chapter, Story
from rulesets.text.standings import standings
from rulesets.voice import Voice

NOTHING = Phrase("Nothing happens.")


def report(story: Story, voice: Voice) -> list[str]:
    game, lines = story.scenario.game, []
    for chapter in story.chapters:
        lines += [voice(title_of(chapter)), *_refusals(chapter, voice)]
        lines += voice.tell(chapter.events) or [voice(NOTHING)]
        lines += [
            *_requests(chapter, voice),
            *(f"    {line}" for line in standings(game, chapter.fight, voice)),
            "",
        ]
    lines += [line for remark in _unplayed(story, voice) for line in (remark, "")]
    return lines[:-1] or standings(game, story.end, voice)


def title_of(chapter: Chapter) -> Phrase:
    if chapter.is_night:
        return Phrase("Night {n}", n=chapter.number)
    return Phrase("Round {n}", n=str(chapter.turn or chapter.number))


def remarks(story: Story, voice: Voice) -> list[str]:
    """What was not played, which the bot would say in posts of their own."""
    by_chapter = (
        f"{voice(title_of(chapter))} · {line}"
        for chapter in story.chapters
        for line in (*_refusals(chapter, voice), *_requests(chapter, voice))
    )
    return [*by_chapter, *_unplayed(story, voice)]


def _unplayed(story: Story, voice: Voice) -> list[str]:
    unplayed = len(story.scenario.rounds) - story.fight.round
    cause = Phrase("The fight ended early: {n} {n:round was|rounds were} not played.", n=unplayed)
    return [voice(cause)] if unplayed else []


def _refusals(chapter: Chapter, voice: Voice) -> list[str]:
    return [
        voice(Phrase("“{typed}” is not played. {cause}", typed=refusal.typed, cause=refusal.cause))
        for refusal in chapter.refusals
    ]


def _requests(chapter: Chapter, voice: Voice) -> list[str]:
    return [
        voice(
            Phrase(
                "With no ruling, {who}'s action is spent. {question}", who=asked.who, question=asked.question
            )
        )
        for asked in chapter.requests
    ]


def story_values(story: Story, voice: Voice) -> dict[str, Any]:
    rolled: dict[str, dict[str, list[str]]] = {}
    for die in story.rolled:
        rolled.setdefault(die.roller, {}).setdefault(die.purpose, []).append(f"d{die.faces}")
    fighters = {
        key: {
            "side": story.fight.fighters[key].side,
            "position": story.fight.fighters[key].position,
            "conditions": [*(condition.value for condition in fighter.conditions), *_effects(fighter)],
            "inventory": inventory.counts(fighter.sheet),
            "money": fighter.sheet.money_left,
            "xp": fighter.sheet.xp_left,
            **story.scenario.game.summary(fighter),
            "rolled": rolled.get(key, {}),
        }
        for key, fighter in story.end.fighters.items()
    }
    return {
        "ruleset": story.scenario.game.key,
        "rounds": story.fight.round,
        "nights": len(story.scenario.nights),
        "over": story.fight.over,
        "winner": story.fight.winner,
        "fighters": fighters,
        "refused": [
            {
                **_when(chapter),
                "fighter": refusal.actor,
                "order": refusal.typed,
                "cause": voice(refusal.cause),
            }
            for chapter in story.chapters
            for refusal in chapter.refusals
        ],
        "rulings_awaited": [
            {
                **_when(chapter),
                "fighter": asked.who.id,
                "order": asked.order.typed,
                "question": asked.question.value,
            }
            for chapter in story.chapters
            for asked in chapter.requests
        ],
        "free_rolls": [
            {**_when(chapter), "fighter": who.id or None, "total": total}
            for chapter in story.chapters
            for who, total in totals(chapter.free_rolls)
        ],
        "report": report(story, voice),
    }


def _effects(fighter: Fighter) -> list[str]:
    return [each.name for each in fighter.sheet.status_effects if not each.is_only_a_length]


def _when(chapter: Chapter) -> dict[str, int]:
    return {"night" if chapter.is_night else "round": chapter.number}


def odds_report(odds: Odds, voice: Voice) -> list[str]:
    title = Phrase("Over {n} {n:fight|fights} played by tactics:", n=odds.runs)
    fates = [f"    {voice(fate.words())}" for fate in odds.fates.values()]
    return [voice(title), *map(voice, odds.words()), *fates]


def odds_values(odds: Odds) -> dict[str, Any]:
    return {
        "runs": odds.runs,
        "wins": dict(odds.wins),
        "draw": odds.draw,
        "stalemate": odds.stalemate,
        "rounds": {"mean": odds.rounds_mean, "likely": odds.rounds_likely, "at_worst": odds.rounds_at_worst},
        "lacked_rulings": odds.lacked_rulings,
        "fighters": {
            key: {name: chance for name, chance in vars(fate).items() if name != "who"}
            for key, fate in odds.fates.items()
        },
    }
