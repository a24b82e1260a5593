"""A post, read for one game: the one way in for a thread and for a scenario alike."""

from collections.abc import Container, Iterable
from dataclasses import replace
from typing import Generic

from rulesets.conditions import Condition
from rulesets.downtime import inventory
from rulesets.downtime.events import ItemNotUsed
from rulesets.downtime.records import NO_LISTS, Lists
from rulesets.downtime.remedies import remedy_in
from rulesets.fight import F, Fight, R
from rulesets.orders.keys import ASIDES, CARE, DEALINGS, DIRECTIONS, DOWNTIME, REQUESTS, WOUNDS, Verb
from rulesets.orders.model import Order, Reading, Refusal
from rulesets.orders.parser import Parser
from rulesets.orders.stage import Figure, Speaker
from rulesets.orders.words import ARTICLES, Words
from rulesets.phrases import Phrase
from rulesets.ruleset import Ruleset


def is_fighting_order(order: Order | Refusal) -> bool:
    return order.verb not in ASIDES and order.verb != Verb.DEFEND


def _spaced(text: str) -> str:
    """Its words as orders compare them, so that a name is found only as whole words."""
    words = Words.of(text)
    return f" {' '.join(words.past(ARTICLES).keys or words.keys)} "


def _figure(game: Ruleset[F, R], fighter: F, party: Container[str] | None) -> Figure:
    figure = game.figure(fighter)
    if fighter.sheet.belongings:
        figure = replace(figure, items=(*figure.items, *inventory.counts(fighter.sheet)))
    return figure if party is None or fighter.id in party else replace(figure, in_party=False)


class Reader(Generic[F, R]):
    def __init__(
        self,
        game: Ruleset[F, R],
        rules: R,
        fight: Fight[F, R] | None,
        bystanders: Iterable[F] = (),
        unseen: Iterable[F] = (),
        lists: Lists = NO_LISTS,
        party: Container[str] | None = None,
    ) -> None:
        """`bystanders` are the characters outside the fight, with no side.

        So are the `unseen`, whom no answer may give away: they exist only for a post by their own player,
        or one in which the GM writes their name in full, or gives a valid order about them.
        `party` narrows those whom `tous` names.
        """
        game = game.under(fight.rules if fight else rules)
        self._game, self._rules, self._lists = game, rules, lists
        self._fighting = fight.fighters if fight else {}
        self._everyone = {fighter.id: fighter for fighter in bystanders} | self._fighting
        self._seen = [_figure(game, fighter, party) for fighter in self._everyone.values()]
        self._unseen: list[Figure] = []
        for fighter in unseen:
            self._everyone[fighter.id] = fighter
            self._unseen.append(_figure(game, fighter, party))
        self._parsers: dict[tuple[Figure, ...], Parser] = {}

    def read(self, text: str, speaker: Speaker) -> Reading:
        """One mistake voids all of that fighter's fighting orders in the post: half a turn is not played."""
        parsed = self._parser(text, speaker).read(text, speaker)
        orders, refusals = [], list(parsed.refusals)
        for order in parsed.orders:
            if cause := self._objection(order):
                refusals.append(Refusal(order.typed, cause, order.actor, order.verb))
            else:
                orders.append(order)
        mistaken = {
            refusal.actor for refusal in refusals if is_fighting_order(refusal)
        } & self._fighting.keys()
        kept = (order for order in orders if order.actor not in mistaken or not is_fighting_order(order))
        return Reading(tuple(kept), tuple(refusals))

    def probable_line(self, text: str, speaker: Speaker) -> str | None:
        """What a post with no fighting order probably meant, or else its roll: a hint, never to play."""
        parser = self._parser(text, speaker)
        for line in parser.probable_lines(text, speaker):
            if any(map(is_fighting_order, self.read(line, speaker).orders)):
                return line
        return parser.probable_roll(text, speaker)

    def _parser(self, text: str, speaker: Speaker) -> Parser:
        named = self._named_by_the_gm(text, speaker) if speaker.gm and self._unseen else set()
        return self._parser_with({*speaker.plays, *named})

    def _named_by_the_gm(self, text: str, speaker: Speaker) -> set[str | None]:
        written = _spaced(text)
        named: set[str | None] = {
            each.person.id for each in self._unseen if _spaced(each.person.name) in written
        }
        for order in self._parser_with(self._everyone).read(text, speaker).orders:
            if not self._objection(order):
                named |= {order.actor, order.target, *order.targets}
        return named

    def _parser_with(self, known: Container[str | None]) -> Parser:
        more = tuple(figure for figure in self._unseen if figure.person.id in known)
        if more not in self._parsers:
            self._parsers[more] = Parser(self._game.vocabulary, (*self._seen, *more), self._lists)
        return self._parsers[more]

    def _objection(self, order: Order) -> Phrase | None:
        if order.verb in WOUNDS and (victim := self._everyone[order.target or ""]).has(Condition.DEAD):
            return Phrase("{who} is dead.", who=victim.person)
        if order.verb in DIRECTIONS:
            named = (order.target, order.ruling.target if order.ruling else None)
            return self._apart(*named)
        if order.actor is None or (order.verb in ASIDES and order.verb not in DOWNTIME | DEALINGS):
            return None
        actor = self._everyone[order.actor]
        if actor.has(Condition.DEAD):
            return Phrase("{who} is dead.", who=actor.person)
        if order.verb in DOWNTIME:
            return None
        if order.verb in DEALINGS and actor.id in self._fighting:
            instead = Phrase("!draw") if order.verb == Verb.EQUIP and actor.weapons else Phrase("!action")
            return Phrase("This waits until the fight is over. Meanwhile, there is {order}.", order=instead)
        if actor.id not in self._fighting and order.verb not in CARE | REQUESTS | DEALINGS:
            return Phrase("{who} is not in a fight in this thread.", who=actor.person)
        if not actor.standing and not self._game.may_rise(actor):
            return Phrase("{who} is in no state to act.", who=actor.person)
        apart = (self._apart(actor.id, each) for each in (order.target, *order.targets))
        if cause := next(filter(None, apart), None):
            return cause
        if (remedy := remedy_in(actor, order)) and not remedy.count and actor.id in self._fighting:
            return ItemNotUsed(actor.person, remedy.name).words()
        return None if order.verb in DEALINGS else self._game.objection(self._rules, actor, order)

    def _apart(self, first: str | None, second: str | None) -> Phrase | None:
        if first and second and (first in self._fighting) != (second in self._fighting):
            inside, outside = (first, second) if first in self._fighting else (second, first)
            return Phrase(
                "{inside} is in the fight and {outside} is not.",
                inside=self._everyone[inside].person,
                outside=self._everyone[outside].person,
            )
        return None
