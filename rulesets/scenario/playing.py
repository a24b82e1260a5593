"""Plays a scenario's posts through the reader and the engine that a thread uses."""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from rulesets import engine
from rulesets.combat import free_rolls
from rulesets.dice import Die, MissingFace, ScriptedDice
from rulesets.docket import Docket
from rulesets.downtime import dealings, listing
from rulesets.events import Event
from rulesets.fight import Entrant, Fight
from rulesets.orders.keys import (
    ASIDES,
    CARE,
    DEALINGS,
    DIRECTIONS,
    DOWNTIME,
    FREE_ROLLS,
    LISTINGS,
    REQUESTS,
    Verb,
)
from rulesets.orders.model import Order, Refusal
from rulesets.orders.stage import Speaker
from rulesets.phrases import Mistake, Phrase
from rulesets.play import Outcome, Request
from rulesets.reading import Reader
from rulesets.ruleset import Turn
from rulesets.scenario.faults import Fault, FaultyScenario
from rulesets.scenario.model import Post, Scenario

AnyFight = Fight[Any, Any]
_IN_A_ROUND = DIRECTIONS | FREE_ROLLS | {Verb.CANCEL}
_IN_A_DAY = (
    CARE
    | DOWNTIME
    | DEALINGS
    | FREE_ROLLS
    | {Verb.CALL, Verb.INVENTORY, Verb.SHOP}
    | (DIRECTIONS - {Verb.PENALTY})
)


class Listed(Event, opens_line=True):
    """An answer, such as an inventory. It is told, and never stored."""

    line: Phrase

    def words(self) -> Phrase:
        return self.line


@dataclass
class Chapter:
    """A round or a night, with how everyone stands after it."""

    is_night: bool
    number: int
    fight: AnyFight
    events: list[Event] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)
    requests: list[Request] = field(default_factory=list)
    # In a game played post by post, where each `[[round]]` is one turn.
    turn: Turn | None = None
    # The ids of those who spent the day before a night active.
    travellers: list[str] = field(default_factory=list)
    # What the free rolls gave, secret ones included, which `events` leaves out.
    free_rolls: list[Event] = field(default_factory=list)

    def take(self, outcome: Outcome[Any, Any]) -> None:
        self.fight = outcome.fight
        self.events += outcome.events
        self.requests += outcome.requests


@dataclass(frozen=True)
class Story:
    scenario: Scenario
    chapters: Sequence[Chapter]
    # As the last round left it, and as the last night did.
    fight: AnyFight
    end: AnyFight
    rolled: Sequence[Die]


def play(scenario: Scenario, gm: str = "GM") -> Story:
    """`gm` names the GM's own rolls. Raises FaultyScenario if a die lacks the face listed for it."""
    try:
        return _Simulation(scenario, gm).story()
    except MissingFace as missing:
        place = ("rolls", missing.roller, missing.purpose)
        raise FaultyScenario([Fault(missing.phrase, place, scenario.lines.of(place))]) from None


@dataclass
class _Call:
    order: Order
    awaited: list[str]
    told: list[Event] = field(default_factory=list)


@contextmanager
def _refusing(chapter: Chapter, order: Order) -> Iterator[None]:
    try:
        yield
    except MissingFace:
        raise
    except Mistake as mistake:
        chapter.refusals.append(Refusal(order.typed, mistake.phrase, order.actor, order.verb))


class _Simulation:
    def __init__(self, scenario: Scenario, gm: str) -> None:
        self._scenario, self._game, self._rules, self._gm = scenario, scenario.game, scenario.rules, gm
        self._dice = ScriptedDice(scenario.rolls, random.Random(scenario.seed))
        self._lists = scenario.lists
        # Those who hold the loot.
        self._fallen: list[str] = []

    def story(self) -> Story:
        # Tactics are for weighing the fight: here, whoever posts nothing passes.
        entrants = (replace(entrant, tactic=None) for entrant in self._scenario.entrants)
        fight = engine.gather(self._game, self._rules, entrants)
        chapters = []
        for number, posts in enumerate(self._scenario.rounds, 1):
            if not fight.over:
                chapters.append(self._round(Chapter(False, number, fight), posts))
                fight = chapters[-1].fight
        end, self._fallen = fight, dealings.fallen_in(fight)
        for number, posts in enumerate(self._scenario.nights, 1):
            chapters.append(self._day(Chapter(True, number, self._camp(end)), posts))
            end = chapters[-1].fight
        return Story(self._scenario, chapters, fight, end, self._dice.rolled)

    def _round(self, chapter: Chapter, posts: Sequence[Post]) -> Chapter:
        if chapter.number == 1:
            chapter.take(engine.start(self._game, chapter.fight, self._dice, self._scenario.first))
        chapter.take(engine.open_round(self._game, chapter.fight, self._dice))
        if not chapter.fight.over:
            chapter.turn = self._game.turn(chapter.fight)
            reader = Reader(self._game, self._rules, chapter.fight, lists=self._lists)
            read = [self._read(chapter, reader, post) for post in posts]
            for order in (order for orders in read for order in orders if order.verb in FREE_ROLLS):
                with _refusing(chapter, order):
                    self._roll(chapter, order)
            chapter.take(engine.resolve(self._game, chapter.fight, Docket.of(read), self._dice))
        return chapter

    def _day(self, chapter: Chapter, posts: Sequence[Post]) -> Chapter:
        reader = Reader(self._game, self._rules, None, chapter.fight.fighters.values(), lists=self._lists)
        orders: list[Order] = []
        for post in posts:
            called = tuple(who for each in orders if each.verb == Verb.CALL for who in each.targets)
            orders += self._read(chapter, reader, post, called)
        rulings, calls = [order for order in orders if order.verb == Verb.RULE], list[_Call]()
        for order in orders:
            with _refusing(chapter, order):
                if order.verb in FREE_ROLLS or order.verb == Verb.CALL:
                    self._check(chapter, order, calls)
                else:
                    self._carry_out(chapter, order, rulings)
            chapter.fight = self._camp(chapter.fight)
        for call in calls:  # The day cannot wait for those who have not answered.
            for who in list(call.awaited):
                with _refusing(chapter, call.order):
                    self._check(chapter, Order(Verb.CHECK, who), [call])
        self._night(chapter, {order.actor: order.verb for order in orders if order.verb in DOWNTIME})
        return chapter

    def _carry_out(self, chapter: Chapter, order: Order, rulings: list[Order]) -> None:
        game, camp = self._game, chapter.fight
        answer = [ruling for ruling in rulings if ruling.target == order.actor][:1]
        if order.verb in LISTINGS or (order.verb == Verb.LOOT and not order.targets):
            chapter.events += [Listed(line) for line in self._listing(camp, order)]
            return
        if order.verb in CARE | REQUESTS:
            outcome = engine.tend(game, camp, order, self._dice, answer)
        elif order.verb in DIRECTIONS:
            outcome = engine.direct(game, camp, order, self._dice)
        else:
            # As with a plain `!actif`, a day's purpose is for that day, unless it has a length.
            order = replace(order, number=order.number or 1) if order.verb in DOWNTIME else order
            outcome = engine.deal(game, camp, order, self._lists, answer, self._fallen)
        chapter.take(outcome)
        if answer and not outcome.has_rulings_left:
            rulings.remove(answer[0])

    def _listing(self, camp: AnyFight, order: Order) -> list[Phrase]:
        if order.verb == Verb.SHOP:
            return listing.shop(self._lists)
        if order.verb == Verb.LOOT:
            return [listing.loot([camp.fighters[key] for key in self._fallen], self._lists)]
        named = order.target or order.actor
        shown = [camp.fighters[named]] if named else [each for each in camp.fighters.values() if not each.npc]
        return [listing.inventory_of(self._game, self._rules, each, self._lists) for each in shown]

    def _check(self, chapter: Chapter, order: Order, calls: list[_Call]) -> None:
        if order.verb == Verb.CALL:
            calls.append(_Call(order, list(order.targets)))
            chapter.events.append(free_rolls.call_for(chapter.fight, order))
            return
        for call in (each for each in calls if order.actor in each.awaited):
            if answer := free_rolls.answering(call.order, order):
                call.awaited.remove(order.actor or "")
                call.told += self._roll(chapter, answer)
                chapter.events += [] if call.awaited or call.order.secret else free_rolls.tally(call.told)
                return
        self._roll(chapter, order)

    def _night(self, chapter: Chapter, activities: dict[str | None, str]) -> None:
        camp, currency = chapter.fight.copy(), self._lists.currency
        for sleeper in self._leaving(camp):
            active = engine.is_active(
                sleeper.sheet, otherwise=activities.get(sleeper.person.id) == Verb.ACTIVE
            )
            chapter.take(
                engine.spend_night(
                    self._game, self._rules, sleeper, self._dice, active=active, currency=currency
                )
            )
            camp.fighters |= chapter.fight.fighters
            chapter.travellers += [sleeper.person.id] * active
        chapter.fight = self._camp(camp)

    def _read(
        self, chapter: Chapter, reader: Reader[Any, Any], post: Post, called: tuple[str, ...] = ()
    ) -> list[Order]:
        """The orders that the round or the day will play."""
        speaker = Speaker(() if post.author is None else (post.author,), post.author is None, called)
        reading, kept = reader.read(post.text, speaker), []
        chapter.refusals += reading.refusals
        for order in reading.orders:
            if order.verb not in ASIDES or order.verb in (_IN_A_DAY if chapter.is_night else _IN_A_ROUND):
                kept.append(order)
            else:
                cause = Phrase("It has no effect at this point of a scenario.")
                chapter.refusals.append(Refusal(order.typed, cause, order.actor, order.verb))
        return kept

    def _roll(self, chapter: Chapter, order: Order) -> Sequence[Event]:
        outcome = free_rolls.roll_freely(self._game, chapter.fight, order, self._dice, self._gm)
        chapter.free_rolls += outcome.events
        public = free_rolls.in_public(outcome.events) if order.secret else outcome.events
        chapter.take(replace(outcome, events=tuple(public)))
        return outcome.events

    def _leaving(self, fight: AnyFight) -> list[Entrant]:
        return [Entrant(f.person, self._game.sheet_of(f), npc=f.npc) for f in fight.fighters.values()]

    def _camp(self, fight: AnyFight) -> AnyFight:
        """Outside a fight only the sheets last, as in a campaign."""
        return engine.gather(self._game, self._rules, self._leaving(fight))
