"""Plays a scenario's posts through the reader and the engine that a thread uses."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from rulesets import engine
from rulesets.combat.free_rolls import in_public, roll_freely
from rulesets.dice import Die, MissingFace, ScriptedDice
from rulesets.docket import Docket
from rulesets.events import Event
from rulesets.fight import Entrant, Fight
from rulesets.orders.keys import ASIDES, CARE, DIRECTIONS, DOWNTIME, FREE_ROLLS, REQUESTS, Verb
from rulesets.orders.model import Order, Refusal
from rulesets.orders.stage import Speaker
from rulesets.phrases import Mistake, Phrase
from rulesets.play import Outcome, Request
from rulesets.reading import Reader
from rulesets.ruleset import Turn
from rulesets.scenario.faults import Fault, FaultyScenario
from rulesets.scenario.model import Post, Scenario

AnyFight = Fight[Any, Any]
_IN_A_ROUND = DIRECTIONS | {Verb.CANCEL}
_IN_A_DAY = CARE | DOWNTIME | (DIRECTIONS - {Verb.PENALTY})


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


class _Simulation:
    def __init__(self, scenario: Scenario, gm: str) -> None:
        self._scenario, self._game, self._rules, self._gm = scenario, scenario.game, scenario.rules, gm
        self._dice = ScriptedDice(scenario.rolls, random.Random(scenario.seed))

    def story(self) -> Story:
        # Tactics are for weighing the fight: here, whoever posts nothing passes.
        entrants = (replace(entrant, tactic=None) for entrant in self._scenario.entrants)
        fight = engine.gather(self._game, self._rules, entrants)
        chapters = []
        for number, posts in enumerate(self._scenario.rounds, 1):
            if not fight.over:
                chapters.append(self._round(Chapter(False, number, fight), posts))
                fight = chapters[-1].fight
        end = fight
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
            reader = Reader(self._game, self._rules, chapter.fight)
            docket = Docket.of(self._read(chapter, reader, post) for post in posts)
            chapter.take(engine.resolve(self._game, chapter.fight, docket, self._dice))
        return chapter

    def _day(self, chapter: Chapter, posts: Sequence[Post]) -> Chapter:
        reader = Reader(self._game, self._rules, None, chapter.fight.fighters.values())
        orders = [order for post in posts for order in self._read(chapter, reader, post)]
        rulings = [order for order in orders if order.verb == Verb.RULE]
        for order in orders:
            if order.verb in CARE | REQUESTS:
                answer = [
                    ruling for ruling in rulings if ruling.target == order.actor and order.verb != Verb.HEAL
                ][:1]
                for ruling in answer:
                    rulings.remove(ruling)
                chapter.take(engine.tend(self._game, chapter.fight, order, self._dice, answer))
            elif order.verb in DIRECTIONS and not order.ruling:
                chapter.take(engine.direct(self._game, chapter.fight, order, self._dice))
            chapter.fight = self._camp(chapter.fight)
        self._night(chapter, {order.actor: order.verb for order in orders if order.verb in DOWNTIME})
        return chapter

    def _night(self, chapter: Chapter, activities: dict[str | None, str]) -> None:
        camp = chapter.fight.copy()
        for sleeper in self._leaving(camp):
            active = activities.get(sleeper.person.id) == Verb.ACTIVE
            chapter.take(engine.spend_night(self._game, self._rules, sleeper, self._dice, active=active))
            camp.fighters |= chapter.fight.fighters
            chapter.travellers += [sleeper.person.id] * active
        chapter.fight = self._camp(camp)

    def _read(self, chapter: Chapter, reader: Reader[Any, Any], post: Post) -> list[Order]:
        """The orders that the round or the day will play. Free rolls are made at once."""
        speaker = Speaker(gm=True) if post.author is None else Speaker((post.author,))
        reading, kept = reader.read(post.text, speaker), []
        chapter.refusals += reading.refusals
        for order in reading.orders:
            if order.verb in FREE_ROLLS:
                self._roll(chapter, order)
            elif order.verb not in ASIDES or order.verb in (_IN_A_DAY if chapter.is_night else _IN_A_ROUND):
                kept.append(order)
            else:
                cause = Phrase("It has no effect at this point of a scenario.")
                chapter.refusals.append(Refusal(order.typed, cause, order.actor, order.verb))
        return kept

    def _roll(self, chapter: Chapter, order: Order) -> None:
        try:
            outcome = roll_freely(self._game, chapter.fight, order, self._dice, self._gm)
        except MissingFace:
            raise
        except Mistake as mistake:
            chapter.refusals.append(Refusal(order.typed, mistake.phrase, order.actor, order.verb))
        else:
            chapter.free_rolls += outcome.events
            chapter.take(
                replace(outcome, events=tuple(in_public(outcome.events))) if order.secret else outcome
            )

    def _leaving(self, fight: AnyFight) -> list[Entrant]:
        return [Entrant(f.person, self._game.sheet_of(f), npc=f.npc) for f in fight.fighters.values()]

    def _camp(self, fight: AnyFight) -> AnyFight:
        """Outside a fight only the sheets last, as in a campaign."""
        return engine.gather(self._game, self._rules, self._leaving(fight))
