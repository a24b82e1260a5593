"""One fighter's turn."""

from collections.abc import Sequence

from rulesets import common_events, rulings
from rulesets.conditions import Condition
from rulesets.homebrew import actions, effects, events, tactics
from rulesets.homebrew.fighter import Fighter
from rulesets.homebrew.rule import Referee
from rulesets.homebrew.system import Affliction, System
from rulesets.notation.limits import PastLimit
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order

LEAVING = (Verb.FLEE, Verb.YIELD)


def blocking(system: System, fighter: Fighter) -> list[Affliction]:
    known = (system.afflictions.get(each.key) for each in fighter.afflictions)
    return [affliction for affliction in known if affliction and affliction.blocks]


def play_turn(referee: Referee, fighter: Fighter, orders: Sequence[Order]) -> None:
    play, system = referee.play, referee.system
    referee.fresh.clear()
    if system.each_turn or fighter.afflictions:
        _begin(referee, fighter)
    if fighter.standing:
        play.dice.during(fighter.id, 1)
        _act(referee, fighter, orders)
    if fighter.afflictions:
        effects.wear(play, system, fighter, referee.fresh.get(fighter.id, set()), days=False)


def _begin(referee: Referee, fighter: Fighter) -> None:
    system = referee.system
    referee.play.dice.during(fighter.id, 0)
    if system.each_turn:
        referee.under(events.TurnBegan(fighter.person), system.each_turn, fighter, "turn")
    for each in fighter.afflictions:
        if (affliction := system.afflictions.get(each.key)) and fighter.lasting(each.key):
            heading = events.AfflictionActs(fighter.person, affliction.name)
            referee.under(heading, affliction.each_turn, fighter, "turn")


def leave(referee: Referee, fighter: Fighter, order: Order) -> None:
    play, fled = referee.play, order.verb == Verb.FLEE
    if fled and _is_caught(referee, fighter, order):
        return
    play.tell((common_events.Fled if fled else common_events.Yielded)(fighter.person))
    play.gain(fighter, Condition.FLED if fled else Condition.GAVE_UP)


def _is_caught(referee: Referee, fighter: Fighter, order: Order) -> bool:
    """By the enemy with the highest initiative who can act. A tie goes to the pursuer."""
    play, system = referee.play, referee.system
    able = (
        each for each in actions.enemies_of(play, fighter) if not (each.long_action or blocking(system, each))
    )
    if not (flight := system.flight) or not (
        pursuer := max(able, key=lambda each: each.initiative or 0, default=None)
    ):
        return False
    play.dice.during(fighter.id, 1)
    try:
        run, pursuit = (
            referee.worked(referee.reckoning(one, other, "action"), flight, one, other)[1]
            for one, other in ((fighter, pursuer), (pursuer, fighter))
        )
    except PastLimit as past:
        referee.hold(fighter, past, order)
        return True
    play.tell(chase := events.Pursued(fighter.person, pursuer.person, run, pursuit))
    return chase.caught


def _act(referee: Referee, fighter: Fighter, orders: Sequence[Order]) -> None:
    play, system = referee.play, referee.system
    order = orders[0] if orders else None
    blocked = blocking(system, fighter) if fighter.afflictions else ()
    if blocked and not (order and order.verb == Verb.YIELD):
        play.tell(events.Blocked(fighter.person, blocked[0].name))
        return
    if fighter.long_action:
        if order is None or order.verb == Verb.PASS:
            rulings.continue_long_action(play, fighter, fighter.long_action)
            return
        rulings.interrupt(play, fighter)
    if order is None and fighter.tactic:
        order = tactics.chosen(referee, fighter)
    if order and (action := actions.action_of(system, order)):
        actions.act(referee, fighter, action, order)
    elif order is None or order.verb == Verb.PASS:
        play.tell(events.TurnPassed(fighter.person))
    elif order.verb in LEAVING:
        leave(referee, fighter, order)
    else:
        rulings.improvise(play, fighter, order)
    for extra in orders[1:]:
        play.tell(common_events.OrderDropped(fighter.person, extra.typed))
