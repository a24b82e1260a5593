"""The night's post."""

from django.db.models import Q

from campaign.models import Character, Entry, Night
from forumsync.messages import Block, Message, Style
from referee.words.states import health_line
from referee.words.wording import Wording

# A digest is read on a phone. The history has the rest.
MOST_ENTRIES = 150


def digest(nights: list[Night]) -> Message | None:
    """None if nothing that players may see has changed."""
    clock = nights[0].clock
    words = Wording(clock.campaign)
    entries = clock.campaign.entries.filter(downtime_day__night__in=nights, secret=False)
    if not entries.filter(Q(wounds=True) | Q(heals=True)).exists():
        return None
    shown = list(entries[:MOST_ENTRIES])
    blocks = [Block((heading(words, nights),), Style.HEADING)]
    for night in nights:
        lines = [line for entry in shown if entry.day == night.day for line in words.voice.tell(entry.events)]
        if lines:
            blocks.append(Block((*([words.say("Day {day}", day=night.day)] * (len(nights) > 1)), *lines)))
    if left_out := entries.count() - len(shown):
        blocks.append(Block((words.say("And {n} more {n:roll|rolls}, in the chronicle.", n=left_out),)))
    return Message((*blocks, Block(tuple(health_line(words, each) for each in _sleepers(shown)))))


def heading(words: Wording, nights: list[Night]) -> str:
    first, last, group = nights[0].day, nights[-1].day, nights[0].clock.name
    if first == last:
        title = words.say("Night of day {day}", day=first)
    else:
        title = words.say("Nights of days {first} to {last}", first=first, last=last)
    return f"{title} · {group}" if group else title


def _sleepers(entries: list[Entry]) -> list[Character]:
    return list(entries[0].campaign.characters.filter(changes__entry__in=entries).distinct())
