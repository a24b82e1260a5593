"""The sheets that a trial is played with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rulesets import engine
from rulesets.fight import Entrant, Tactic
from rulesets.homebrew.fighter import Battle
from rulesets.homebrew.game import Homebrew
from rulesets.homebrew.sheet import Sheet
from rulesets.homebrew.system import System
from rulesets.people import Gender, Person


@dataclass(frozen=True)
class Contender:
    name: str
    # None for a new sheet.
    sheet: Sheet | None = None
    gender: Gender = Gender.UNSTATED


def lined_up(game: Homebrew, sides: Mapping[str, Sequence[Contender]]) -> Battle:
    """Before any die is rolled. Their ids are their places, from "0"."""
    everyone = [(side, each) for side, contenders in sides.items() for each in contenders]
    entrants = (
        Entrant(
            Person(str(place), each.name, each.gender),
            _unhurt(game.system, each.sheet) if each.sheet else game.plain_sheet(game.rules),
            side,
            tactic=Tactic.NEAREST,
        )
        for place, (side, each) in enumerate(everyone)
    )
    return engine.gather(game, game.rules, entrants)


def _unhurt(system: System, sheet: Sheet) -> Sheet:
    """A trial is of the game, not of today's wounds. What was gathered, such as potions, is kept."""
    stocks = {key for key, gauge in system.gauges.items() if gauge.start and not gauge.vital}
    gauges = {key: level for key, level in sheet.gauges.items() if key in stocks}
    return sheet.model_copy(
        update={"gauges": gauges, "conditions": (), "afflictions": (), "days_left": {}, "turns_left": {}}
    )
