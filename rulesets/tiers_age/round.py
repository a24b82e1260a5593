"""A round: pass after pass (TA-7), from the highest initiative down, ties together (TA-5)."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator

from rulesets import common_events
from rulesets.docket import Docket
from rulesets.events import Event
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order
from rulesets.tiers_age import action_events as events
from rulesets.tiers_age import other_actions
from rulesets.tiers_age.commitment import commit
from rulesets.tiers_age.defence import take_stance
from rulesets.tiers_age.fighter import Fighter, Scene
from rulesets.tiers_age.initiative import actions, initiative, sits_out
from rulesets.tiers_age.turn import Pace, Turn

# What committing has already said of each fighter this round, so that no line comes twice.
Said = set[tuple[str, Event]]


def play_round(scene: Scene, docket: Docket) -> None:
    for key, order in docket.stances.items():
        take_stance(scene, scene.fighters[key], order)
    turns = _turns(scene, docket)
    _play_passes(scene, _by_initiative(turns))
    for turn in turns:
        if turn.fighter.standing and not _decided(scene):
            _close(turn)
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
        yield from [order] * (order.number or 1 if order.verb in (Verb.ATTACK, Verb.AIM) else 1)


def _by_initiative(turns: list[Turn]) -> list[list[Turn]]:
    tied: dict[int, list[Turn]] = defaultdict(list)
    for turn in turns:
        tied[initiative(turn.fighter)].append(turn)
    return [tied[score] for score in sorted(tied, reverse=True)]


def _play_passes(scene: Scene, groups: list[list[Turn]]) -> None:
    said: Said = set()
    starts = []
    for number in range(1, max((turn.left for tied in groups for turn in tied), default=0) + 1):
        start = len(scene.events)
        for tied in groups:
            if not _decided(scene):
                _play_together(scene, [t for t in tied if t.left and t.fighter.standing], number, said)
        if len(scene.events) > start:
            starts.append((start, number))
    if len(starts) > 1:
        for start, number in reversed(starts):
            scene.events.insert(start, events.PassBegan(number))


def _play_together(scene: Scene, turns: list[Turn], number: int, said: Said) -> None:
    """All commit before anything is rolled. What committing says is held back, to stand beside the deed."""
    committed = []
    for turn in turns:
        start = len(scene.events)
        commit(turn)
        lines = [event for event in scene.events[start:] if (turn.fighter.id, event) not in said]
        del scene.events[start:]
        said.update((turn.fighter.id, event) for event in lines)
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


def _close(turn: Turn) -> None:
    """Tells what became of the orders left over (TA-9). Giving up needs no action."""
    scene, who = turn.scene, turn.fighter.person
    if any(order.verb == Verb.YIELD for order in turn.orders):
        other_actions.surrender(scene, turn.fighter)
        return
    lines: dict[str, Event] = {}
    for place, order in enumerate(turn.orders):
        if order.verb == Verb.PASS or order.typed in lines:
            continue
        if sits_out(scene.fight, turn.fighter):
            lines[order.typed] = events.TooSlow(who, order.typed)
        elif not actions(scene.fight, turn.fighter):
            lines[order.typed] = events.UnableTo(who, order.typed)
        elif place < turn.lost_to_defence:
            lines[order.typed] = events.DefendedInstead(who, order.typed)
        else:
            lines[order.typed] = common_events.OrderDropped(who, order.typed)
    scene.events += lines.values()
