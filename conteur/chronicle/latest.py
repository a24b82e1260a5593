"""What a returning player wants first: what happened last, and who is awaited."""

from django.utils.translation import get_language, gettext

from campaign.models import Campaign, Entry, UnreadableSheet
from combat.models import Encounter, Round
from conteur.chronicle.audience import known_entries
from conteur.chronicle.entries import ToldEntry, tell
from conteur.chronicle.links import NoLinks
from referee.words.awaited import awaited_line
from referee.words.wording import Wording

Kind = Entry.Kind
# Keeping sheets, undoing and closing fights are no part of the story.
_BOOKKEEPING = (Kind.CREATED, Kind.EDITED, Kind.INJURY, Kind.UNDO, Kind.FIGHT_CLOSED)
_MOST_SLEEPERS = 8


def last_told(campaign: Campaign, links: NoLinks) -> list[ToldEntry]:
    """One entry or, after a night, one for each sleeper."""
    entries = known_entries(campaign).filter(undoing=None).exclude(kind__in=_BOOKKEEPING).order_by("-pk")
    latest = list(entries[:_MOST_SLEEPERS])
    together = [each for each in latest if (each.kind, each.day) == (Kind.NIGHT, latest[0].day)]
    return tell(campaign, together[::-1] if latest and latest[0].kind == Kind.NIGHT else latest[:1], links)


def awaited_in(round_: Round | None) -> str:
    try:
        return awaited_line(Wording(round_.encounter.campaign, get_language()), round_) if round_ else ""
    except UnreadableSheet:
        return gettext("The fight waits: a sheet cannot be read. Tell the GM, who can mend it.")


def running_fights(campaign: Campaign) -> list[tuple[Encounter, str]]:
    rounds = Round.objects.unfinished().filter(encounter__campaign=campaign).select_related("encounter")
    for round_ in rounds:
        round_.encounter.campaign = campaign
    return [(round_.encounter, awaited_in(round_)) for round_ in rounds]
