"""A fight, round by round, with only what players may know."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.db.models import prefetch_related_objects
from django.http import QueryDict
from django.utils.translation import get_language

from campaign.models import Entry, UnreadableSheet
from combat.fight_records import keeps_figures
from combat.models import Encounter, Round
from combat.models.round import UNFINISHED
from combat.state import current_fight
from conteur.chronicle.charts import bars
from conteur.chronicle.entries import ToldEntry, changed_by_gm, posts_telling, tell
from conteur.chronicle.latest import awaited_in
from conteur.chronicle.links import NoLinks
from conteur.chronicle.passages import Passage, round_passage
from conteur.chronicle.prose import Prose, prose_by_round
from conteur.chronicle.round_pages import page_of_rounds, spaced
from referee.words import reports
from referee.words.wording import Wording
from rulesets.dice import Die
from rulesets.fight import Fight, Fighter
from rulesets.orders.comments import without_comment
from rulesets.sheets import Sheet
from rulesets.story.endings import ending
from rulesets.text.standings import health

Status = Round.Status
_BETWEEN_ROUNDS = (
    Entry.Kind.UNDO,
    Entry.Kind.FIGHT_JOINED,
    Entry.Kind.FIGHT_STOPPED,
    Entry.Kind.FIGHT_CLOSED,
)


@dataclass(frozen=True)
class Standing:
    name: str
    side: str
    link: str
    words: str
    # None for a hidden NPC.
    sheet: Sheet | None


@dataclass
class PlayedRound:
    """One take of one round. A draft, held or discarded, shows nothing of its outcome."""

    round: Round
    orders: list[tuple[str, str]] = field(default_factory=list)
    prose: list[Prose] = field(default_factory=list)
    by_default: list[str] = field(default_factory=list)
    passage: Passage = field(default_factory=Passage)
    standings: list[Standing] = field(default_factory=list)
    dice: list[tuple[str, list[Die]]] = field(default_factory=list)
    post: str = ""
    by_gm: bool = False
    # What happened to the fight before the next round was played.
    then: list[ToldEntry] = field(default_factory=list)


class FightPage:
    def __init__(
        self, encounter: Encounter, links: NoLinks, query: QueryDict | None = None, *, prose: bool = False
    ) -> None:
        """With no query, it has every round."""
        self.encounter, self._links = encounter, links
        self.closed = encounter.status == Encounter.Status.CLOSED
        self._words = Wording(encounter.campaign, get_language())
        self._voice = self._words.voice
        self._cast = {each.character.key: each.character for each in encounter.cast()}
        self.sealed = any(each.sealed and each.hidden for each in self._cast.values())
        self._sums = encounter.campaign.voice(get_language(), reveal=self.closed and not self.sealed)
        self._people = {key: character.person for key, character in self._cast.items()}
        takes = list(encounter.rounds.values_list("pk", "entry", "status"))
        over = [(pk, entry) for pk, entry, status in takes if status not in UNFINISHED]
        self.page = page_of_rounds([entry for _, entry in over], query)
        shown = [pk for pk, _ in over[self.page.start : self.page.stop]]
        standing = [pk for pk, _, status in takes if status == Status.RESOLVED]
        self._charted = standing if self.page.is_whole else spaced(standing)
        self.is_sampled = self._charted != standing
        self._rounds = self._load({*shown, *standing[-1:], *(pk for pk, *_ in takes[-1:])})
        rounds, told = list(self._rounds.values()), [self._rounds[pk] for pk in {*shown, *standing[-1:]}]
        prefetch_related_objects(told, "submissions")
        self.game = rounds[-1].game if rounds else encounter.campaign.game
        self._posts = posts_telling([round_.entry_id for round_ in told if round_.entry_id])
        self._prose = prose_by_round(encounter.rounds.filter(pk__in=shown)) if prose else {}
        self._ends = {round_.pk: round_.end for round_ in rounds if round_.entry_id}
        self.current = next((round_ for round_ in rounds if round_.status in UNFINISHED), None)
        self._told = {round_.pk: self._played(round_) for round_ in told}
        self.played = [self._told[pk] for pk in shown]
        self._add_entries_between_rounds(next((entry for _, entry in over[self.page.stop :] if entry), None))

    def _load(self, in_full: set[int]) -> dict[int, Round]:
        """In order. Of those that are only charted, decoding the rest would take as long as their end."""
        rounds = self.encounter.rounds.order_by()
        found = list(rounds.filter(pk__in=in_full).defer(*([] if self.closed else ["stored_dice"])))
        if charted := set(self._charted) - in_full:
            found += rounds.filter(pk__in=charted).only("encounter", "entry", "status", "stored_end")
        return {round_.pk: round_ for round_ in sorted(found, key=lambda round_: round_.pk)}

    @cached_property
    def fight(self) -> Fight[Any, Any]:
        """As it stands, or as it ended."""
        with suppress(UnreadableSheet):
            if self.current:
                return current_fight(self.current)
        return self._standing_ends()[-1]

    @property
    def standings(self) -> list[Standing]:
        return self._standings(self.fight)

    @cached_property
    def awaited(self) -> str:
        return awaited_in(self.current)

    @property
    def ending(self) -> str:
        ended = ending(self.fight)
        return str(self._words.phrase(ended)) if ended else ""

    @property
    def latest(self) -> PlayedRound | None:
        """For the head of the page, once there are rounds to scroll past."""
        last = self._told[self._charted[-1]] if self.current and self._charted else None
        return last if last and last.round.number else None

    @cached_property
    def course(self) -> list[dict[str, Any]]:
        """Each fighter's health after each round. A hidden NPC's would give its sheet away."""
        ends, rows = self._standing_ends(), []
        for key, fighter in ends[-1].fighters.items():
            told = self.closed and key in self._cast and not keeps_figures(self._cast[key], ends[-1])
            if told or not fighter.person.hidden:
                shares = [self._share(end.fighters[key]) if key in end.fighters else None for end in ends]
                figures = ", ".join("–" if share is None else str(round(share * 100)) for share in shares)
                rows.append({"name": fighter.person.name, "path": bars(shares), "figures": figures})
        return rows if len(ends) > 1 else []

    @property
    def last_number(self) -> str:
        return self._rounds[self._charted[-1]].label

    def _share(self, fighter: Fighter) -> float:
        return self.game.vitality(self.game.sheet_of(fighter))

    def _standing_ends(self) -> list[Fight[Any, Any]]:
        return [self._ends[pk] for pk in self._charted]

    def _played(self, round_: Round) -> PlayedRound:
        if round_.entry_id is None:
            return PlayedRound(round_)
        events, end = round_.events, self._ends[round_.pk]
        return PlayedRound(
            round_,
            orders=[
                (
                    submission.author,
                    order.typed if submission.source else without_comment(order.typed).strip(),
                )
                for submission in round_.submissions.all()
                for order in submission.orders
                # What the GM enters in the admin for a hidden NPC was never public.
                if submission.source or (order.actor and not end.fighters[order.actor].person.hidden)
                if order.typed
            ],
            prose=self._prose.get(round_.pk, []),
            by_default=reports.default_lines(self._words, round_.silent, self._people),
            passage=round_passage(
                self._words, round_, [each for each in events if not each.secret], self._sums
            ),
            standings=self._standings(end),
            dice=self._dice(round_, end) if self.closed else [],
            post=self._posts.get(round_.entry_id, ""),
            by_gm=changed_by_gm(events),
        )

    def _standings(self, fight: Fight[Any, Any]) -> list[Standing]:
        return [
            Standing(
                fighter.person.name,
                fighter.side,
                self._links.character(self._cast[key]) if key in self._cast else "",
                health(self.game, fighter, self._voice),
                None if fighter.person.hidden else self.game.sheet_of(fighter),
            )
            for side in fight.sides
            for key, fighter in fight.fighters.items()
            if fighter.side == side
        ]

    @staticmethod
    def _dice(round_: Round, fight: Fight[Any, Any]) -> list[tuple[str, list[Die]]]:
        by_roller: defaultdict[str, list[Die]] = defaultdict(list)
        for die in round_.dice:
            by_roller[fight.fighters[die.roller].person.name].append(die)
        return list(by_roller.items())

    def _add_entries_between_rounds(self, next_page_entry: int | None) -> None:
        first = next((each.round.entry_id for each in self.played if each.round.entry_id), None)
        if first is None:
            return
        between = self.encounter.entries.filter(kind__in=_BETWEEN_ROUNDS, secret=False, pk__gt=first)
        if next_page_entry:
            between = between.filter(pk__lt=next_page_entry)
        entries = list(between)
        for told in tell(self.encounter.campaign, entries, self._links) if entries else ():
            before = [
                each for each in self.played if each.round.entry_id and each.round.entry_id < told.entry.pk
            ]
            before[-1].then.append(told)
