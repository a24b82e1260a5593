"""The game's own ways to win, besides being the last side standing."""

from collections.abc import Sequence

from rulesets import common_events
from rulesets.homebrew import events
from rulesets.homebrew.fighter import Scene
from rulesets.homebrew.reckoning import read_or_limit
from rulesets.homebrew.system import System
from rulesets.notation.tree import Value


def is_decided(play: Scene, system: System) -> bool:
    """Asked before each turn. It ends the fight if someone has met the game's condition."""
    if play.fight.over or not play.ground.is_contested():
        return True
    if wins := system.victory.wins:
        winners = [
            each for each in play.fighters.values() if each.standing and read_or_limit(system, each, wins)
        ]
        if winners:
            play.events += [events.GoalReached(each.person) for each in winners]
            _end(play, list(dict.fromkeys(each.side for each in winners)))
    return play.fight.over


def close_round(play: Scene, system: System, number: int) -> None:
    rules = system.victory
    if rules.wins:
        is_decided(play, system)
    if not rules.rounds or not rules.score or number < rules.rounds or is_decided(play, system):
        return
    scores: dict[str, Value] = {}
    for fighter in play.fighters.values():
        if fighter.standing:
            scores[fighter.side] = scores.get(fighter.side, 0) + read_or_limit(system, fighter, rules.score)
    play.tell(events.LastRoundPlayed(tuple((side, float(score)) for side, score in scores.items())))
    _end(play, [side for side, score in scores.items() if score == max(scores.values())])


def _end(play: Scene, best: Sequence[str]) -> None:
    play.fight.over, play.fight.winner = True, best[0] if len(best) == 1 else None
    play.tell(common_events.FightWon(best[0]) if len(best) == 1 else events.Tied())
