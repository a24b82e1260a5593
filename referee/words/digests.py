"""The night's post."""

from django.db.models import Q

from campaign.models import Character, Entry, Night
from forumsync.messages import Block, Message
from forumsync.spans import Line, Span
from referee.words import dates, travellers
from referee.words.states import health_line
from referee.words.wording import Wording
from rulesets.story import runs

# A digest is read on a phone. The history has the rest.
MOST_ENTRIES = 150


def digest(nights: list[Night]) -> Message | None:
    """None if nothing that players may see has changed."""
    clock = nights[0].clock
    words = Wording(clock.campaign)
    entries = clock.campaign.entries.filter(downtime_day__night__in=nights, secret=False)
    unhealed = travellers.unhealed_in(words, nights) if words.tells_stories else []
    is_news = Q(wounds=True) | Q(heals=True) | Q(kind=Entry.Kind.OCCUPATION)
    if not (entries.filter(is_news).exists() or travellers.is_news(unhealed, nights)):
        return None
    shown = list(entries[:MOST_ENTRIES])
    days = {night.day: [entry for entry in shown if entry.day == night.day] for night in nights}
    told, fold = _as_a_story(words, days) if words.tells_stories else (_plainly(words, days), [])
    if left_out := entries.count() - len(shown):
        told.append(Block((words.say("And {n} more {n:roll|rolls}, in the chronicle.", n=left_out),)))
    unhealed = unhealed[:MOST_ENTRIES]
    told += [Block(tuple(travellers.after_the_night(words, unhealed)))] if unhealed else []
    sleepers = dict.fromkeys([*_sleepers(words, shown), *unhealed])
    health = Block(tuple(health_line(words, each) for each in sleepers))
    return words.framed(words.heading(heading(words, nights)), *told, health, *fold)


def heading(words: Wording, nights: list[Night]) -> str:
    title, group = dates.nights(words, nights[0].day, nights[-1].day), nights[0].clock.name
    return f"{title} · {group}" if group else title


def _plainly(words: Wording, days: dict[int, list[Entry]]) -> list[Block]:
    told = {
        day: [line for each in entries for line in words.voice.tell(each.events)]
        for day, entries in days.items()
    }
    return [Block((*_dated(words, day, days), *lines)) for day, lines in told.items() if lines]


def _as_a_story(words: Wording, days: dict[int, list[Entry]]) -> tuple[list[Block], list[Block]]:
    """One night has a line for each sleeper, and several a line for each day."""
    lines: list[str] = []
    rolls: list[str] = []
    for day, entries in days.items():
        tellings, date = [words.telling(entry) for entry in entries], _dated(words, day, days)
        story = [line for each in tellings for line in each.story]
        if date and story:
            lines.append(Line.of(Span(date[0], bold=True), " · ", words.palette.line(runs.joined(story))))
        else:
            lines += map(words.palette.line, story)
        if sums := [line for each in tellings for line in each.rolls]:
            rolls += [*date, *sums]
    return [Block(tuple(lines))], [words.fold(rolls)]


def _dated(words: Wording, day: int, days: dict[int, list[Entry]]) -> list[str]:
    return [dates.day(words, day)] if len(days) > 1 else []


def _sleepers(words: Wording, entries: list[Entry]) -> list[Character]:
    return list(words.campaign.characters.filter(changes__entry__in=entries).distinct())
