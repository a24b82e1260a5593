"""What anyone may say to the referee, in a fight or out of one."""

from datetime import date, datetime, time, timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from campaign.errors import NotAllowed
from campaign.models import Character
from combat.state import characters_in_a_fight
from referee import checks, newcomers
from referee.models import Notice
from referee.orders.author import Author
from referee.words import states
from rulesets.fight import Tactic
from rulesets.orders import secrecy
from rulesets.orders.dates import WEEKDAY
from rulesets.orders.help import usage
from rulesets.orders.model import Order

LONGEST_ABSENCE = timedelta(days=366)
# A day and month that went by so recently is more likely a slip than most of a year's absence.
JUST_PAST = timedelta(days=92)


def roll(author: Author, order: Order) -> None:
    # A stranger must not pass for a character by taking their name.
    name = author.name if author.linked else author.words.say("{name} (no character)", name=author.name)
    try:
        entries = checks.roll(author.work, author.campaign_thread, order, name, author.post)
    except NotAllowed:
        if order.secret:
            raise NotAllowed(author.words.voice(secrecy.unexplained())) from None
        raise
    for entry in entries:
        author.tell(entry)


def give_help(author: Author, order: Order) -> None:
    game = (author.round or author.campaign).game
    lines = game.explanation(order.option) or usage(game.vocabulary, author.speaker.gm)
    author.answer(*map(author.words.voice, lines))


def give_status(author: Author, order: Order) -> None:
    round_, named = author.round, order.target or order.actor
    keys = [named] if named else list(author.speaker.plays)
    if round_ and (not keys or not round_.start.fighters.keys().isdisjoint(keys)):
        author.answer(*states.fight_state(author.words, round_))
        return
    characters = author.campaign.characters
    party = characters.filter(key__in=keys) if keys else characters.filter(npc=False, retired=False)
    fighting = characters_in_a_fight(author.campaign.pk)
    for character in party:
        if keys:
            author.answer(*states.character_state(author.words, character, fighting=character.pk in fighting))
        else:
            author.answer(*states.brief_state(author.words, character))
    if awaited := [each.character.person for each in checks.awaited_in(author.campaign_thread)]:
        author.answer(
            author.words.say("A check is awaited from {names}.", names=list(dict.fromkeys(awaited)))
        )


def object_to(author: Author, order: Order) -> None:
    fight = author.campaign_thread.fights.first()
    played = fight.rounds.exclude(entry=None).last() if fight else None
    author.campaign.notices.create(
        kind=Notice.Kind.OBJECTION, post=author.post, text=order.text, round=played
    )
    author.answer(author.words.say("Your objection is before the GM."))


def ask_to_play(author: Author, order: Order) -> None:
    if order.text and (not order.target or newcomers.post_with_the_sheet(author.post)):
        _present_a_newcomer(author, order.text)
        return
    account, character = author.account, author.character(order.target)
    if character.key in author.speaker.plays:
        raise NotAllowed(gettext("You already play %(name)s.") % {"name": character.name})
    account.asks_for, account.waiting, account.told = character, True, True
    account.save(update_fields=["asks_for", "waiting", "told"])
    author.answer(author.words.say("The GM is asked to let you play {who}.", who=character.person))


def _present_a_newcomer(author: Author, name: str) -> None:
    """An author has one request at a time."""
    post = author.post
    own = {"post__author_id": post.author_id, "post__author_name": post.author_name}
    author.campaign.notices.filter(kind=Notice.Kind.NEWCOMER, settled=False, **own).delete()
    author.campaign.notices.create(kind=Notice.Kind.NEWCOMER, post=post, text=name)
    if newcomers.post_with_the_sheet(post):
        author.answer(author.words.say("Welcome. The sheet of “{name}” is before the GM.", name=name))
    else:
        line = author.words.say(
            "Nobody here is called “{name}” yet, and the GM is told. "
            "For a new character, add their sheet to this post.",
            name=name,
        )
        author.answer(line)


def choose_tactic(author: Author, order: Order) -> None:
    character = author.character(order.actor)
    character.fallback_tactic = order.option if order.option in list(Tactic) else ""
    character.save(update_fields=["fallback_tactic"])
    if character.fallback_tactic:
        values = {"who": character.person, "tactic": Tactic(order.option)}
        author.answer(author.words.say("With no order by the deadline, {who} {tactic}.", **values))
    else:
        author.answer(
            author.words.say("With no order by the deadline, {who} defends and passes.", who=character.person)
        )


def go_away(author: Author, order: Order) -> None:
    """For every character of the account: it is the player who is away."""
    zone, now = author.campaign.zone, timezone.now()
    today = now.astimezone(zone).date()
    last_day = today + timedelta(days=order.number) if order.number else _coming(order.text, today)
    if order.text.count("-") == 1 and last_day > today + timedelta(days=365) - JUST_PAST:
        in_full = last_day.isoformat() if author.words.language == "en" else last_day.strftime("%d/%m/%Y")
        question = author.words.say(
            "That day has just gone by. Is it the right one? Correct it or, "
            "for so long an absence, write “!away until {date}”.",
            date=in_full,
        )
        raise NotAllowed(question)
    if not today <= last_day <= today + LONGEST_ABSENCE:
        raise NotAllowed(gettext("Give a date within the coming year."))
    until = datetime.combine(last_day, time.max, zone)
    author.answer(
        author.words.say(
            "Noted: you are away until {day}, and nobody runs out of time.", day=author.words.day(until)
        )
    )
    _set_absence(author, order, until)


def come_back(author: Author, order: Order) -> None:
    if not _concerned(author, order).filter(away_until__gt=timezone.now()).exists():
        raise NotAllowed(gettext("No absence is under way, so there is none to end."))
    author.answer(author.words.say("Welcome back."))
    _set_absence(author, order, None)


def _concerned(author: Author, order: Order) -> QuerySet[Character]:
    speaks_for_another = order.actor and order.actor not in author.speaker.plays
    keys = [order.actor] if speaks_for_another else author.speaker.plays
    return author.campaign.characters.filter(key__in=keys)


def _set_absence(author: Author, order: Order, until: datetime | None) -> None:
    _concerned(author, order).update(away_until=until)


def _coming(typed: str, today: date) -> date:
    """`YYYY-MM-DD` as it is, and `MM-DD` or a day of the week at its next coming."""
    if typed.startswith(WEEKDAY):
        *first, last = map(int, typed.removeprefix(WEEKDAY).split(","))
        # From Monday to Thursday may begin today.
        start = today + timedelta(days=(first[0] - today.weekday()) % 7 if first else 0)
        return start + timedelta(days=(last - start.weekday()) % 7 or 7)
    if typed.count("-") == 2:
        return date.fromisoformat(typed)
    year = today.year + (typed < f"{today:%m-%d}")
    month, day = map(int, typed.split("-"))
    return date(year, month, 1) + timedelta(days=day - 1)  # 29 February may be 1 March.
