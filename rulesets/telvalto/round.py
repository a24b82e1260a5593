"""A round: side by side, and within a side in the order of posting (TV-3)."""

from collections.abc import Callable, Mapping, Sequence

from rulesets import common_events, hands, rulings, targets
from rulesets.conditions import Condition
from rulesets.docket import Docket
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order
from rulesets.telvalto import events, grappling, offence, other_actions
from rulesets.telvalto.critical_effects import roll_to_shake_off_stun
from rulesets.telvalto.fighter import Fighter, Scene
from rulesets.telvalto.opportunity import lower_guard
from rulesets.telvalto.recovery import noting_care
from rulesets.telvalto.tactics import tactic_orders
from rulesets.telvalto.turn import Turn
from rulesets.telvalto.turn_plan import TurnPlan


def _nothing_to_escape(turn: Turn, order: Order) -> None:
    """`!se dégage` from no hold is pulling away from contact."""
    if turn.fighter.in_contact:
        other_actions.move(turn, Order(Verb.RETREAT, typed=order.typed))
    else:
        targets.pass_moot(turn.scene, turn.fighter, order)


ACTIONS: Mapping[str, Callable[[Turn, Order], None]] = {
    Verb.ATTACK: offence.attack,
    Verb.CHARGE: offence.charge,
    Verb.SHOVE: offence.shove,
    Verb.FINISH: offence.finish,
    **dict.fromkeys(grappling.GRAPPLES, offence.grapple),
    Verb.ESCAPE: _nothing_to_escape,
    Verb.ADVANCE: other_actions.move,
    Verb.RETREAT: other_actions.move,
    Verb.FLEE: other_actions.flee,
    Verb.YIELD: other_actions.give_up,
    Verb.DRAW: other_actions.ready_weapon,
    Verb.PICKUP: other_actions.ready_weapon,
    Verb.DROP: other_actions.drop_weapon,
    Verb.RELOAD: other_actions.reload,
    Verb.PRONE: other_actions.go_prone,
    Verb.STAND: other_actions.stand_up,
    Verb.HEAL: other_actions.heal,
    **dict.fromkeys((Verb.USE, Verb.CAST, Verb.COMMAND, Verb.ACTION, Verb.SEARCH), other_actions.improvise),
}


def play_round(scene: Scene, docket: Docket) -> None:
    members: dict[str, list[Fighter]] = {side: [] for side in scene.fight.sides}
    for key in dict.fromkeys((*docket.orders, *scene.fighters)):
        fighter = scene.fighters[key]
        fighter.free_attacks_made = 0
        members[fighter.side].append(fighter)
    for side in members.values():
        for rank, fighter in enumerate(side):
            if fighter.standing:
                _take_turn(scene, fighter, docket, rank)


def _take_turn(scene: Scene, fighter: Fighter, docket: Docket, rank: int) -> None:
    scene.dice.during(fighter.id, 0)
    if fighter.conditions:
        fighter.lose(Condition.SURPRISED)
    fighter.charged = False
    if fighter.loses_next_turn:
        fighter.loses_next_turn = False
        scene.tell(events.TurnLost(fighter.person))
        return
    by_tactic = fighter.tactic and not fighter.long_action and not docket.has_spoken(fighter.id)
    _act(
        scene,
        fighter,
        tactic_orders(scene, fighter, rank) if by_tactic else docket.orders.get(fighter.id, ()),
    )
    if fighter.has(Condition.STUNNED) and fighter.standing and not fighter.loses_next_turn:
        scene.dice.during(fighter.id, 0)
        roll_to_shake_off_stun(scene, fighter)


def _act(scene: Scene, fighter: Fighter, orders: Sequence[Order]) -> None:
    if not (fighter.held_by or fighter.immobile or fighter.long_action):
        _follow_orders(Turn(scene, fighter), TurnPlan.of(scene.rules, fighter, orders))
    elif surrender := next((order for order in orders if order.verb == Verb.YIELD), None):
        other_actions.give_up(Turn(scene, fighter), surrender)
    elif fighter.held_by:
        choice = next((order.option for order in orders if order.verb == Verb.ESCAPE), "")
        grappling.try_to_escape(scene, fighter, scene.fighters[fighter.held_by], choice)
    elif fighter.immobile:
        scene.tell(common_events.CannotAct(fighter.person))
    elif fighter.long_action and all(order.verb == Verb.PASS for order in orders):
        if lower_guard(scene, fighter):
            with noting_care(scene, fighter, fighter.long_action.order):
                rulings.continue_long_action(scene, fighter, fighter.long_action)
    else:
        rulings.interrupt(scene, fighter)
        _act(scene, fighter, orders)


def _follow_orders(turn: Turn, plan: TurnPlan) -> None:
    scene, fighter = turn.scene, turn.fighter
    if not plan.steps and fighter.holding:
        scene.tell(common_events.HoldKept(fighter.person, scene.fighters[fighter.holding].person))
    elif not plan.steps and scene.ground.nearest_enemy(fighter):
        scene.tell(common_events.Passed(fighter.person))
    for number, order in enumerate(plan.steps, 1):
        if not fighter.standing:
            return
        scene.dice.during(fighter.id, number)
        if fighter.holding and (order.verb not in grappling.GRAPPLES or order.target != fighter.holding):
            hands.let_go(scene, fighter)
            if order.verb == Verb.ESCAPE:  # From the holder, `!libère` means just that.
                continue
        ACTIONS[order.verb](turn, order)
    for order in plan.dropped:
        turn.drop(order)
