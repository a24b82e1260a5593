"""What a fighter does when nobody posts for them: one of the actions that they can afford, by lot."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache

from rulesets.fight import Tactic
from rulesets.homebrew import actions
from rulesets.homebrew.bounds import Costs
from rulesets.homebrew.definition import Reach
from rulesets.homebrew.fighter import Fighter, Scene
from rulesets.homebrew.profile import fighter_profile
from rulesets.homebrew.reckoning import maximum
from rulesets.homebrew.rule import Referee
from rulesets.homebrew.system import Action, Change, Effect, System
from rulesets.notation.limits import PastLimit
from rulesets.orders.model import Order
from rulesets.orders.own_verbs import MAX_AMOUNT
from rulesets.targets import tactic_target

# How many lots each kind of action gets. One that would do nothing gets none.
_CURE, _BLOW, _RECOVERY, _TRICK = 6, 4, 2, 1
# Bisecting the largest range of amounts takes so many tries.
AMOUNTS_TRIED = 32


def affordable(system: System, fighter: Fighter) -> Iterator[tuple[Action, int | None]]:
    """Each with the highest amount that the fighter can give, if it takes one."""
    for action in system.actions.values():
        try:
            amount = _highest(system, fighter, action) if action.amount else None
            if not actions.hindrance(system, fighter, action, amount):
                yield action, amount
        except PastLimit:  # Whoever orders it is told why.
            continue


def _highest(system: System, fighter: Fighter, action: Action) -> int | None:
    def is_hindered(amount: int) -> bool:
        return actions.hindrance(system, fighter, action, amount) is not None

    if not (allowed := actions.amounts(system, fighter, action)[: MAX_AMOUNT + 1]):
        return None
    if not is_hindered(allowed[-1]):
        return allowed[-1]
    return allowed[max(bisect_left(allowed, True, key=is_hindered) - 1, 0)]


def chosen(referee: Referee, fighter: Fighter) -> Order | None:
    play, system = referee.play, referee.system
    referee.spend(_steps(system, fighter_profile(system, fighter.stats).costs, len(play.fighters)))
    if referee.is_spent(fighter):
        return None
    foe = None if fighter.tactic is Tactic.HOLD else tactic_target(play, fighter, referee.ranks[fighter.id])
    lots, ruled = [], []
    for action, amount in affordable(system, fighter):
        if (action.reach.hostile and not foe) or _is_reckless(system, fighter, action, amount):
            continue
        if action.ruled:
            ruled += [actions.order_for(action, fighter, foe, amount)] * action.reach.hostile
            continue
        weight, target = _worth(play, system, fighter, action, foe)
        lots += [actions.order_for(action, fighter, target, amount)] * weight
    lots = lots or ruled  # The GM is only asked where the rules settle nothing.
    if len(set(lots)) < 2:
        return lots[0] if lots else None
    return lots[play.dice.roll(fighter.id, "tactic", len(lots)) - 1]


@lru_cache(maxsize=64)
def _steps(system: System, costs: Costs, fighters: int) -> int:
    """What one choice takes, at worst."""
    total = 0
    for action in system.actions.values():
        asked = sum(costs.of(node).steps for node in (action.needs, action.known_when, *action.cost.values()))
        if action.amount:
            asked = AMOUNTS_TRIED * (
                asked + costs.of(action.amount.lowest).steps + costs.of(action.amount.highest).steps
            )
        weighed = fighters if action.reach in (Reach.ALLY, Reach.ALLIES) else 1
        total += asked + weighed * sum(1 for _ in action.rule.every_effect())
    return total


def _is_reckless(system: System, fighter: Fighter, action: Action, amount: int | None) -> bool:
    """Whether paying for it would leave a vital gauge under half."""
    return any(
        cost and gauge.vital and 2 * (fighter.levels[key] - cost) < maximum(system, fighter, gauge)
        for key, cost in actions.costs(system, fighter, action, amount).items()
        if (gauge := system.gauges[key])
    )


def _worth(
    play: Scene, system: System, fighter: Fighter, action: Action, foe: Fighter | None
) -> tuple[int, Fighter]:
    effects = list(action.rule.every_effect())
    if action.reach.hostile and foe:
        aimed = [effect for effect in effects if not effect.on_self]
        if any(effect.change is Change.LOSE for effect in aimed):
            return _BLOW, foe
        is_idle = all(effect.change is Change.GIVE and foe.lasting(effect.key) for effect in effects)
        return 0 if effects and is_idle else _RECOVERY, foe
    friends = [fighter]
    if action.reach is not Reach.SELF:
        side = (each for each in play.fighters.values() if each.side == fighter.side and each is not fighter)
        friends += [each for each in side if each.standing or (each.felled and action.reach is Reach.ALLY)]
    needs = (
        (
            max((_help(system, fighter if each.on_self else friend, each) for each in effects), default=0),
            friend,
        )
        for friend in friends
    )
    return max(needs, key=lambda need: (need[0], -need[1].vigour))


def _help(system: System, friend: Fighter, effect: Effect) -> int:
    if effect.change is Change.GAIN:
        gauge = system.gauges[effect.key]
        is_low = 2 * friend.levels[effect.key] < maximum(system, friend, gauge)
        return is_low * (_CURE if gauge.vital else _RECOVERY * friend.standing)
    if effect.change is Change.LOSE or not friend.standing:
        return 0
    has_it = friend.lasting(effect.key) is not None
    return _RECOVERY * has_it if effect.change is Change.LIFT else _TRICK * (not has_it)
