"""Games so heavy that one turn could outlast a trial's time, which is only checked between turns."""

from rulesets.homebrew.fighter import Battle, Fighter
from rulesets.homebrew.profile import profile_of
from rulesets.homebrew.system import Rule, System
from rulesets.homebrew.tactics import AMOUNTS_TRIED
from rulesets.notation.tree import Node

# About a second.
_MOST_STEPS = 400_000


def is_too_heavy(system: System, start: Battle) -> bool:
    return any(_turn(system, each, len(start.fighters)) > _MOST_STEPS for each in start.fighters.values())


def _turn(system: System, fighter: Fighter, fighters: int) -> int:
    """At worst: choosing among the actions, then the rules that one turn can play."""
    profile = profile_of(system, fighter.stats)

    def steps(*nodes: Node | None) -> int:
        return sum(profile.costs.of(node).steps for node in nodes)

    def played(rule: Rule | None) -> int:
        if rule is None:
            return 0
        effects = [*rule.effects, *max((each.effects for each in rule.outcomes), key=len, default=())]
        formulas = [*(each.formula for each in rule.rolls), *(each.when for each in rule.outcomes)]
        return steps(*formulas, *(each.size for each in effects)) + len(effects) * (profile.upkeep + 10)

    choosing = 0
    for action in system.actions.values():
        bounds = (action.amount.lowest, action.amount.highest) if action.amount else ()
        tries = AMOUNTS_TRIED if bounds else 1
        choosing += tries * (5 + steps(action.known_when, action.needs, *bounds, *action.cost.values()))
        if not action.reach.hostile:  # Each friend's need of each effect is weighed.
            choosing += fighters * (profile.upkeep + 2) * len(list(action.rule.every_effect()))
    idle = sum(map(played, (system.each_turn, *(each.each_turn for each in system.afflictions.values()))))
    return choosing + idle + fighters * max((played(one.rule) for one in system.actions.values()), default=0)
