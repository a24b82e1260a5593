"""Playing a recorded take again."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rulesets import storage
from rulesets.combat.takes import Take, play_take
from rulesets.dice import Die
from rulesets.events import Event
from rulesets.fight import Fight
from rulesets.ruleset import AnyRuleset
from rulesets.verification.record import FightRecord, RecordedTake


@dataclass(frozen=True)
class Replay:
    start: Fight[Any, Any]
    end: Fight[Any, Any]
    dice: list[Die]
    tells_the_same: bool


def public(events: Iterable[Event]) -> list[Event]:
    """Those that a report tells. The others may say how many hit points a last blow took."""
    return [event for event in events if not (event.silent or event.secret)]


def replay(game: AnyRuleset, record: FightRecord, take: RecordedTake) -> Replay | None:
    """None if the rules cannot play it."""
    try:
        start, posts = storage.load_fight(game, take.start), tuple(map(tuple, take.posts))
        again = Take(take.round, take.take, start, posts, tuple(take.amendments), record.first_side)
        outcome, dice = play_take(game, again, *record.seeds_of(take))
        told = storage.load_events(game, take.events)
    except Exception:  # Whatever was changed in it, the rules were never meant to be given that.
        return None
    events = list(outcome.events) if record.format == 1 else public(outcome.events)
    return Replay(start, outcome.fight, dice, told == events)


def edited(game: AnyRuleset, reached: Fight[Any, Any], start: Fight[Any, Any]) -> list[str]:
    """The keys of the fighters who are not as the last round left them."""
    game = game.under(start.rules)

    def seen(fight: Fight[Any, Any], key: str) -> object:
        fighter = fight.fighters.get(key)
        return fighter and (game.sheet_of(fighter), set(fighter.conditions), fighter.position, fighter.side)

    return [key for key in start.fighters if seen(reached, key) != seen(start, key)]
