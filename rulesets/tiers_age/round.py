"""A round: pass after pass (TA-7), from the highest initiative down, ties together (TA-5)."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator

from rulesets.docket import Docket
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order
from rulesets.tiers_age import action_events as events
from rulesets.tiers_age.commitment import commit
from rulesets.tiers_age.defence import take_stance
from rulesets.tiers_age.fighter import Fighter, Scene
from rulesets.tiers_age.initiative import actions, initiative
from rulesets.tiers_age.leftovers import settle_leftovers
from rulesets.tiers_age.turn import Pace, Turn


def play_round(scene: Scene, docket: Docket) -> None:
    for key, order in docket.stances.items():
        take_stance(scene, scene.fighters[key], order)
    turns = _turns(scene, docket)
    _play_passes(scene, _by_initiative(turns))
    for turn in turns:
        if turn.fighter.standing and not _decided(scene):
            settle_leftovers(turn)
    for fighter in scene.fighters.values():
        fighter.shaken_by = None


def _turns(scene: Scene, docket: Docket) -> list[Turn]:
    turns: dict[str, Turn] = {}
    bands: dict[str, list[Fighter]] = defaultdict(list)
    for fighter in scene.fighters.values():
        band = bands[fighter.side]
        count = actions(scene.fight, fighter) if fighter.standing else 0
        pool = count if scene.rules.separate_defence_pool else 0
        orders = deque(_one_per_action(docket.orders.get(fighter.id, ())))
        by_tactic = bool(fighter.tactic) and not docket.has_spoken(fighter.id)
        turns[fighter.id] = Turn(scene, fighter, turns, band, len(band), count, pool, orders, by_tactic)
        if fighter.standing:
            band.append(fighter)
    return list(turns.values())


def _one_per_action(orders: Iterable[Order]) -> Iterator[Order]:
    for order in orders:
        yield from [order] * ((order.number or 1) if order.verb in (Verb.ATTACK, Verb.AIM) else 1)


def _by_initiative(turns: list[Turn]) -> list[list[Turn]]:
    tied: dict[int, list[Turn]] = defaultdict(list)
    for turn in turns:
        tied[initiative(turn.fighter)].append(turn)
    return [tied[score] for score in sorted(tied, reverse=True)]


def _play_passes(scene: Scene, groups: list[list[Turn]]) -> None:
    starts = []
    for number in range(1, max((turn.left for tied in groups for turn in tied), default=0) + 1):
        start = len(scene.events)
        for tied in groups:
            if not _decided(scene):
                _play_together(scene, [t for t in tied if t.left and t.fighter.standing], number)
        if len(scene.events) > start:
            starts.append((start, number))
    if len(starts) > 1:
        for start, number in reversed(starts):
            scene.events.insert(start, events.PassBegan(number))


def _play_together(scene: Scene, turns: list[Turn], number: int) -> None:
    """All commit before anything is rolled. What committing says is held back, to stand beside the deed."""
    committed = []
    for turn in turns:
        start = len(scene.events)
        commit(turn)
        lines = [event for event in scene.events[start:] if event not in turn.said]
        del scene.events[start:]
        turn.said.update(lines)
        committed.append((turn, lines))
    committed.sort(key=lambda pair: pair[0].deed.pace if pair[0].deed else -1)
    for turn, lines in committed:
        scene.events += lines
        deed, turn.deed = turn.deed, None
        if deed and (turn.fighter.standing or deed.pace is not Pace.MOVE):
            if not turn.fighter.standing:
                scene.tell(events.ActsAllTheSame(turn.fighter.person))
            scene.dice.during(turn.fighter.id, number)
            deed.carry_out()


def _decided(scene: Scene) -> bool:
    return len(scene.ground.sides_standing()) < min(2, len(scene.fight.sides))
