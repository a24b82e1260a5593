"""The chronicle's search, which looks only at what any of its readers is shown."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import Case, F, QuerySet, TextField, Value, When
from django.utils.translation import get_language

from campaign.models import Campaign, Change, Entry
from combat.models import Encounter, Round
from conteur.chronicle.prose import prose_by_round
from conteur.searching import found_among
from referee.words import reports
from referee.words.wording import Wording
from rulesets.text.spelling import fold


def search(campaign: Campaign, entries: QuerySet[Entry], words: list[str]) -> QuerySet[Entry]:
    return found_among(entries, words, _texts(campaign, entries))


def _texts(campaign: Campaign, entries: QuerySet[Entry]) -> Iterator[tuple[int, str]]:
    # Titles and prose are read now: names change, NPCs go into hiding, and posts are edited or deleted.
    shown: defaultdict[int, list[str]] = defaultdict(list)
    for pk, text in (*_names(entries), *_fights(campaign, entries)):
        shown[pk].append(text)
    kinds = {key: str(label) for key, label in Entry.Kind.choices}
    # With no event to tell, the stored text adds nothing but the names of its day.
    told = Case(
        When(stored_events__data=[], then=Value("")), default=F("search_text"), output_field=TextField()
    )
    for pk, kind, text, events in entries.values_list("pk", "kind", "text", told).iterator():
        yield pk, f"{fold(' '.join((kinds.get(kind, kind), text, *shown[pk])))} {events}"


def _names(entries: QuerySet[Entry]) -> Iterator[tuple[int, str]]:
    changes = Change.objects.filter(entry__in=entries.exclude(kind=Entry.Kind.ROUND))
    rows = changes.values_list(
        "entry", "entry__kind", "character__name", "character__npc", "character__shown"
    )
    for pk, kind, name, npc, shown in rows:
        # A hidden NPC is named only where players have seen it come.
        if shown or not npc or kind == Entry.Kind.FIGHT_JOINED:
            yield pk, name


def _fights(campaign: Campaign, entries: QuerySet[Entry]) -> Iterator[tuple[int, str]]:
    yield from Encounter.entries.through.objects.filter(entry__in=entries).values_list(
        "entry", "encounter__name"
    )
    words, rounds = Wording(campaign, get_language()), Round.objects.filter(entry__in=entries)
    prose = prose_by_round(rounds) if campaign.show_prose else {}
    nameless = Encounter()
    for pk, entry, number, take, turn in rounds.values_list("pk", "entry", "number", "take", "turn"):
        yield entry, reports.heading(words, Round(encounter=nameless, number=number, take=take, turn=turn))
        yield from ((entry, f"{post.author} {post.text}") for post in prose.get(pk, ()))
