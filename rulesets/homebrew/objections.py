"""What is refused as it is posted: only what cannot have become possible by the fighter's turn."""

from rulesets.homebrew import actions, events
from rulesets.homebrew.actions import Hindrance
from rulesets.homebrew.events import Obstacle
from rulesets.homebrew.fighter import Fighter
from rulesets.homebrew.profile import profile_of
from rulesets.homebrew.reckoning import read
from rulesets.homebrew.system import Action, Change, System
from rulesets.notation.limits import PastLimit
from rulesets.notation.tree import Node, names_in
from rulesets.orders.model import Order
from rulesets.phrases import Phrase


def objection(system: System, fighter: Fighter, order: Order) -> Phrase | None:
    if not (action := actions.action_of(system, order)):
        return None
    try:
        certain = _certain(system, fighter, action, order.number)
    except PastLimit:  # The round will say so, and wait for the GM.
        return None
    return events.why_not(fighter.person, action.name, *certain) if certain else None


def may_rise(system: System, fighter: Fighter) -> bool:
    """Whether someone's action could bring them back before their turn."""
    if not fighter.felled or len(fighter.conditions) > 1 or not fighter.in_a_fight:
        return False
    aimed = [effect for effect in system.effects_of_a_fight() if not effect.on_self]
    cures = (effect.change is Change.GAIN and system.gauges[effect.key].vital for effect in aimed)
    return any(cures) or bool(aimed and system.victory.out)


def _certain(system: System, fighter: Fighter, action: Action, amount: int | None) -> Hindrance | None:
    given = actions.given_for(action, amount)
    fixed = profile_of(system, fighter.stats).fixed | given.keys()

    def is_fixed(*nodes: Node | None) -> bool:
        return all(name.key in fixed for node in nodes if node for name in names_in(node))

    if is_fixed(action.known_when) and not actions.knows(system, fighter, action):
        return Hindrance(Obstacle.UNKNOWN)
    if worn := actions.worn_out(fighter, action):
        return worn
    if action.amount and is_fixed(action.amount.lowest, action.amount.highest):
        now = actions.hindrance(system, fighter, action, amount)
        if now and now.obstacle is Obstacle.AMOUNT:
            return now
    if action.needs and is_fixed(action.needs) and not read(system, fighter, action.needs, given):
        return Hindrance(Obstacle.NEEDS)
    refilled = {effect.key for effect in system.effects_of_a_fight() if effect.change is Change.GAIN}
    for key, cost in actions.costs(system, fighter, action, amount).items():
        if cost > fighter.levels[key] and key not in refilled and is_fixed(action.cost[key]):
            return actions.too_dear(system, fighter, key, cost)
    return None
