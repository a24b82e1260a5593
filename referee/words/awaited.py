"""Whom a round waits for, and until when."""

from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils import timezone

from campaign.alphabet import alphabetical
from campaign.models import Character
from combat.deadlines import awaited_characters
from combat.models import Round
from combat.orders import still_awaited
from combat.state import current_fight
from forumsync.models import Forum
from forumsync.spans import Line, Span
from queries.prepared import prepared
from referee.models import Account
from referee.words.wording import Wording
from rulesets.people import Person
from rulesets.story.beats import spelled
from rulesets.text.spelling import fold

# Stands for the names, whose marks a sentence would not keep.
_NAMES = "\0"


def awaited_line(words: Wording, round_: Round) -> str:
    if round_.frozen:
        return words.say("Round {number}: waiting for the GM.", number=round_.label)
    fighters, keys = current_fight(round_).fighters, still_awaited(round_)
    awaited = [
        # How many actions a hidden NPC has would give away its sheet.
        who
        if (who := fighters[key].person).hidden
        else words.say("{who} ({n} {n:action|actions})", who=who, n=actions)
        for key, actions in keys.items()
    ]
    if not awaited and round_.ready_at and (turn := round_.game.turn(current_fight(round_))):
        return words.say(
            "Round {number}: {who}'s turn will be played shortly.", number=round_.label, who=turn.who
        )
    if not awaited and round_.ready_at:
        return words.say(
            "Round {number}: the orders are in, and it will be played shortly.", number=round_.label
        )
    if not awaited:
        return words.say("Round {number}: no order is awaited.", number=round_.label)
    values = {"number": round_.label, "awaited": awaited, "who": fighters[next(iter(keys))].person}
    if round_.deadline_at is None:
        line = words.say("Round {number}: waiting for {awaited}.", **values)
        if round_.turn:
            line = words.say("Round {number}: it is {who}'s turn.", **values)
        return " ".join([line, *_why_no_deadline(words, round_, keys)])
    values["deadline"] = words.moment(round_.deadline_at)
    if round_.turn:
        return words.say("Round {number}: it is {who}'s turn, until {deadline}.", **values)
    return words.say("Round {number}: waiting for {awaited}, until {deadline}.", **values)


def call(words: Wording, round_: Round, forum: Forum | None = None) -> str:
    """The same, for a post. A story speaks to the players, and mentions their accounts on `forum`."""
    if not words.tells_stories or round_.frozen or not (keys := still_awaited(round_)):
        return awaited_line(words, round_)
    fighters, members = current_fight(round_).fighters, _members(words, keys, forum) if forum else {}
    people = [fighters[key].person for key in keys]
    names = [_player(words, who, keys[who.id], members.get(who.id, [])) for who in people if not who.hidden]
    if hidden := [who for who in people if who.hidden]:
        if not names:
            return awaited_line(words, round_)
        names.append(Line.of(words.say("the GM for {names}", names=hidden)))
    line = calling(words, names, round_)
    others = [] if round_.deadline_at else _why_no_deadline(words, round_, keys)
    return Line.of(line, *(Line.of(" ", each) for each in others))


def calling(words: Wording, names: list[Line], round_: Round) -> Line:
    listed = words.voice.join([_NAMES] * len(names))
    if round_.deadline_at:
        line = words.say(
            "Over to you, {names}, by {deadline}.", names=listed, deadline=words.moment(round_.deadline_at)
        )
    else:
        line = words.say("Over to you, {names}.", names=listed)
    first, *between = line.split(_NAMES)
    return Line.of(first, *(part for pair in zip(names, between, strict=True) for part in pair))


def reminder(words: Wording, round_: Round, forum: Forum) -> str:
    return _after(words.say("Reminder."), call(words, round_, forum))


def deadline_line(words: Wording, round_: Round, forum: Forum | None = None) -> str:
    news = words.say("New deadline.") if round_.deadline_at else words.say("There is no deadline any more.")
    return _after(news, call(words, round_, forum))


def absence_line(words: Wording, character: Character) -> str:
    until = character.away_until or timezone.now()
    return words.say("{who} is away until {day}.", who=character.person, day=words.day(until))


def _after(news: str, line: str) -> str:
    return Line.of(news, " ", line)


def _why_no_deadline(words: Wording, round_: Round, keys: dict[str, int]) -> list[str]:
    away = (each for each in awaited_characters(round_, keys) if each.away)
    lines = [absence_line(words, each) for each in sorted(away, key=lambda each: alphabetical(each.name))]
    if words.campaign.on_holiday and round_.encounter.deadline_days:
        lines.append(words.say("The campaign is on holiday: deadlines and nights stand still."))
    return lines


def _members(words: Wording, keys: dict[str, int], forum: Forum) -> dict[str, list[str]]:
    """By character, those to notify. Nobody who said that they were away is disturbed."""
    members: dict[str, list[str]] = {}
    for key, name in _present_players(words.campaign.pk, forum.pk, list(keys), timezone.now()):
        members.setdefault(key, []).append(name)
    return members


@prepared
def _present_players(
    campaign: int, forum: int, keys: list[str], now: datetime
) -> QuerySet[Account, tuple[str, str]]:
    present = Q(characters__away_until=None) | Q(characters__away_until__lte=now)
    accounts = Account.objects.filter(
        present, campaign=campaign, forum=forum, ignored=False, characters__key__in=keys
    )
    return accounts.values_list("characters__key", "name")


def _player(words: Wording, who: Person, actions: int, members: list[str]) -> Line:
    mentions = {name: Line([Span(f"@{name}", bold=True, mention=name)]) for name in members}
    namesake = next((name for name in mentions if fold(name) == fold(who.name)), None)
    called = mentions.pop(namesake) if namesake else Line.of(words.say("{who}", who=who))
    asides: list[str] = [*mentions.values()]
    if actions > 1:
        asides.append(words.say("{n} actions", n=spelled(actions)))
    parts = [part for each in asides for part in (", ", each)][1:]
    return Line.of(called, " (", *parts, ")") if asides else called
