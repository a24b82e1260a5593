"""What Grace gives each round: initiative (TA-4) and actions (TA-6)."""

from rulesets.conditions import Condition
from rulesets.tiers_age.boxes import Row
from rulesets.tiers_age.fighter import Battle, Fighter
from rulesets.tiers_age.ladder import FACES

# By rung. A d4 has its action every other round.
_ACTIONS = (1, 1, 2, 2, 3, 4, 5, 6)


def initiative(fighter: Fighter) -> int:
    return FACES.index(fighter.sheet.traits.grace.faces) + 1


def actions(fight: Battle, fighter: Fighter) -> int:
    if fighter.shaken_by is Row.LIGHT or fighter.has(Condition.IMMOBILE) or sits_out(fight, fighter):
        return 0
    return _ACTIONS[initiative(fighter) - 1]


def sits_out(fight: Battle, fighter: Fighter) -> bool:
    return initiative(fighter) == 1 and (fight.round % 2 == 1) != fight.rules.slowest_act_in_odd_rounds
