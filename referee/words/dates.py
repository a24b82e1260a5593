"""Story days, as numbers or in the campaign's own calendar."""

from campaign.models import Clock
from referee.words.wording import Wording


def day(words: Wording, number: int) -> str:
    return words.campaign.date_of(number) or words.say("Day {day}", day=number)


def today(words: Wording, clock: Clock) -> str:
    """Once the nights that it owes have passed."""
    number = clock.day + clock.nights_owed
    if date := words.campaign.date_of(number):
        line = words.say("It is now {date}.", date=date.removesuffix("."))
    else:
        line = words.say("It is now day {day}.", day=number)
    return words.say("Clock “{name}”. {line}", name=clock.name, line=line) if clock.name else line


def nights(words: Wording, first: int, last: int) -> str:
    since, until = words.campaign.date_of(first), words.campaign.date_of(last)
    if first == last:
        return (
            words.say("Night of {date}", date=since) if since else words.say("Night of day {day}", day=first)
        )
    if since:
        return words.say("Nights from {since} to {until}", since=since, until=until)
    return words.say("Nights of days {first} to {last}", first=first, last=last)
