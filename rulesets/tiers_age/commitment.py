"""What a fighter's next action is. One with nothing to do is passed, and saved for defence (TA-9)."""

from collections.abc import Callable, Mapping
from functools import partial

from rulesets import common_events, hands, rulings
from rulesets.conditions import Condition
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order
from rulesets.tiers_age import action_events as events
from rulesets.tiers_age import footwork, handling, offence, other_actions, wrestling
from rulesets.tiers_age.tactics import tactic_order
from rulesets.tiers_age.turn import Deed, Turn

# Each gives the deed that an order calls for now, or None to pass.
PLANS: Mapping[str, Callable[[Turn, Order], Deed | None]] = {
    Verb.ATTACK: offence.attack,
    Verb.INTIMIDATE: offence.intimidate,
    **dict.fromkeys(wrestling.MOVES, offence.wrestle),
    Verb.ESCAPE: other_actions.escape,
    Verb.AIM: handling.aim,
    Verb.RELOAD: handling.reload,
    Verb.DRAW: handling.take_up,
    Verb.PICKUP: handling.take_up,
    Verb.DROP: handling.drop,
    Verb.ADVANCE: footwork.advance,
    Verb.RETREAT: footwork.retreat,
    Verb.FLEE: footwork.flee,
    Verb.STAND: footwork.stand_up,
    Verb.PRONE: footwork.go_prone,
    Verb.YIELD: other_actions.give_up,
    Verb.HEAL: other_actions.tend,
    Verb.USE: other_actions.tend,
    Verb.CAST: other_actions.tend,
    Verb.COMMAND: other_actions.command,
    Verb.ACTION: other_actions.improvise,
    Verb.SEARCH: other_actions.improvise,
}


def commit(turn: Turn) -> None:
    scene, fighter = turn.scene, turn.fighter
    turn.left -= 1
    if fighter.long_action and not turn.acted and _leaves_off(turn):
        rulings.interrupt(scene, fighter)
    if not fighter.long_action:
        turn.deed = _next_deed(turn)
    elif not turn.acted:  # It takes the round's first action, and leaves the rest for defence.
        turn.deed = Deed(partial(rulings.continue_long_action, scene, fighter, fighter.long_action))
        turn.by_tactic = False
    if turn.deed:
        turn.acted = True
    else:
        turn.saved += 1


def _leaves_off(turn: Turn) -> bool:
    return turn.fighter.has(Condition.HELD) or any(order.verb != Verb.PASS for order in turn.orders)


def _next_deed(turn: Turn) -> Deed | None:
    scene, fighter = turn.scene, turn.fighter
    order = turn.orders.popleft() if turn.orders else tactic_order(turn) if turn.by_tactic else None
    if not order or order.verb == Verb.PASS or wrestling.only_keeps_hold(fighter, order):
        if not turn.acted and not turn.said:
            _tell_of_passing(turn)
        return None
    if fighter.has(Condition.HELD) and order.verb not in (Verb.ESCAPE, Verb.YIELD):
        scene.tell(events.HeldBack(fighter.person, order.typed))
        return None
    if not (deed := PLANS[order.verb](turn, order)):
        return None
    turn.begun.append(order)
    fighter.commanding &= order.verb == Verb.COMMAND
    return deed._replace(carry_out=partial(_letting_go, turn, deed)) if fighter.holding else deed


def _tell_of_passing(turn: Turn) -> None:
    scene, fighter = turn.scene, turn.fighter
    if fighter.holding:
        scene.tell(common_events.HoldKept(fighter.person, scene.fighters[fighter.holding].person))
    elif not fighter.has(Condition.HELD):
        scene.tell(common_events.Passed(fighter.person))


def _letting_go(turn: Turn, deed: Deed) -> None:
    """A holder lets go by doing anything but pass (TA-26)."""
    hands.let_go(turn.scene, turn.fighter)
    deed.carry_out()
