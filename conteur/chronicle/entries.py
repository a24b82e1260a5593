"""Entries of the log, as a reader sees them. Any number of them takes the same few queries."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain

from django.utils.text import capfirst
from django.utils.translation import get_language

from campaign.models import Campaign, Change, Entry, Undoing
from combat.models import Encounter, Round
from conteur.chronicle.links import NoLinks, on_the_web
from conteur.chronicle.passages import Passage, entry_passage, round_passage
from conteur.schema_forms import differences
from referee.models import Report
from referee.words import reports
from referee.words.wording import Wording
from rulesets import storage
from rulesets.common_events import OutcomeChanged
from rulesets.events import Event

Kind = Entry.Kind


@dataclass(frozen=True)
class ToldEntry:
    entry: Entry
    title: str
    link: str
    passage: Passage
    # The forum post that tells it.
    post: str
    undone: bool
    by_gm: bool
    # Who gave no order for this round, and what they did instead.
    by_default: Sequence[str] = ()

    @property
    def lines(self) -> Sequence[str]:
        return self.passage.lines

    @property
    def asked_in(self) -> str:
        return on_the_web(self.entry.asked_in)


def tell(
    campaign: Campaign, entries: Sequence[Entry], links: NoLinks, *, reveal: bool = False
) -> list[ToldEntry]:
    """With `reveal`, for a GM who sees the secrets."""
    teller = _Teller(campaign, [entry.pk for entry in entries], links, reveal)
    return [teller.tell(entry) for entry in entries]


def posts_telling(entry_ids: Collection[int]) -> dict[int, str]:
    sent = Report.objects.exclude(post__permalink="").order_by("-pk")
    direct = sent.filter(entries__in=entry_ids).values_list("entries", "post__permalink")
    nightly = sent.filter(nights__days__entry__in=entry_ids).values_list(
        "nights__days__entry", "post__permalink"
    )
    return {entry: on_the_web(link) for entry, link in chain(nightly, direct)}


def changed_by_gm(events: Iterable[Event]) -> bool:
    return any(isinstance(event, OutcomeChanged) for event in events)


class _Teller:
    def __init__(self, campaign: Campaign, ids: list[int], links: NoLinks, reveal: bool) -> None:
        self._campaign, self._links, self._reveal = campaign, links, reveal
        self._words = Wording(campaign, get_language())
        self._voice = campaign.voice(get_language(), reveal=reveal)
        self._posts = posts_telling(ids)
        self._undone = set(Undoing.objects.filter(undone__in=ids).values_list("undone", flat=True))
        rounds = Round.objects.filter(entry__in=ids)
        if not self._words.tells_stories:  # Only a story looks at how a round ended.
            rounds = rounds.only("entry", "encounter", "number", "take", "turn", "silent", "narration")
        self._rounds = {round_.entry_id: round_ for round_ in rounds.defer("stored_dice")}
        self._silent = {entry: round_.silent for entry, round_ in self._rounds.items() if round_.silent}
        silent_ones = campaign.characters.filter(key__in=set(chain(*self._silent.values())))
        self._people = {character.key: character.person for character in silent_ones}
        joins = Encounter.entries.through.objects.filter(entry__in=ids).select_related("encounter")
        self._fights = {join.entry_id: join.encounter for join in joins}
        self._changes: defaultdict[int, list[Change]] = defaultdict(list)
        changes = Change.objects.filter(entry__in=[pk for pk in ids if pk not in self._rounds] or [0])
        for change in changes.select_related("character").defer("character__stored_sheet").order_by("pk"):
            self._changes[change.entry_id].append(change)

    def tell(self, entry: Entry) -> ToldEntry:
        entry.campaign = self._campaign
        events, fight = entry.events, self._fights.get(entry.pk)
        voice, passage = self._voice, self._passage(entry, events, fight)
        lines = list(passage.lines)
        # A hidden NPC is named only where players have seen it come.
        seen = self._reveal or entry.kind == Kind.FIGHT_JOINED
        changes = [change for change in self._changes[entry.pk] if seen or not change.character.hidden]
        names = [change.character.name for change in changes]
        if entry.kind == Kind.EDITED:
            lines += [line for change in changes for line in self._edits(change)]
        elif entry.kind == Kind.FIGHT_JOINED:
            people = [change.character.person for change in changes]
            lines.append(self._words.say("{names} {n:joins|join} the fight.", names=people, n=len(people)))
        title = capfirst(entry.get_kind_display()) or ""
        if fight:
            title, link = self._fight_title(entry, title, fight), self._links.in_fight(fight, entry)
        else:
            title = f"{title} · {voice.join(names)}" if 0 < len(names) <= 4 else title
            link = self._links.character(changes[0].character) if len(changes) == 1 else ""
        by_gm = entry.kind in (Kind.EDITED, Kind.INJURY, Kind.DECISION) or changed_by_gm(events)
        by_default = reports.default_lines(self._words, self._silent.get(entry.pk, {}), self._people)
        post, undone = self._posts.get(entry.pk, ""), entry.pk in self._undone
        return ToldEntry(entry, title, link, replace(passage, lines=lines), post, undone, by_gm, by_default)

    def _passage(self, entry: Entry, events: Sequence[Event], fight: Encounter | None) -> Passage:
        # A fight's own page has its sums, which a story keeps folded anywhere.
        voice = self._voice.with_totals_only() if fight and not self._words.tells_stories else self._voice
        if fight and (round_ := self._rounds.get(entry.pk)):
            fight.campaign, round_.encounter = self._campaign, fight
            return round_passage(self._words, round_, events, voice)
        return entry_passage(self._words, entry, events, voice)

    def _fight_title(self, entry: Entry, kind: str, fight: Encounter) -> str:
        if entry.pk not in self._rounds:
            return f"{kind} · {fight.name}"
        return reports.heading(self._words, self._rounds[entry.pk])

    def _edits(self, change: Change) -> list[str]:
        if change.before and change.after:
            with suppress(*storage.UNREADABLE):  # The GM replaced a sheet that no longer read.
                before, after = (
                    storage.load(self._campaign.game.sheet_type, each, self._campaign.game)
                    for each in (change.before, change.after)
                )
                return differences(self._campaign.game.sheet_schema, before, after, self._voice)
        return []
