"""The orders, skills and conditions that Telvalto has rules for."""

from rulesets.conditions import Condition
from rulesets.orders.keys import Option, Verb
from rulesets.orders.stage import Vocabulary
from rulesets.telvalto.fighter import Fighter
from rulesets.telvalto.round import ACTIONS
from rulesets.telvalto.sheet import SKILL_WORDS, TRAIT_WORDS, key_of
from rulesets.text.spelling import fold

VOCABULARY = Vocabulary(
    verbs=frozenset({*ACTIONS, Verb.PASS, Verb.DEFEND}),
    options=frozenset(
        {
            *(Option.BEHIND, Option.BARE_HANDS, Option.SHOVE, Option.MELEE, Option.ACROBATICS),
            *(Option.DODGE, Option.AUTO, Option.FIRST_AID),
        }
    ),
    skills={**SKILL_WORDS, **TRAIT_WORDS},
    takes_status_effects=True,
    conditions=(
        *(Condition.SURPRISED, Condition.SHEATHED, Condition.IN_DARK, Condition.IN_COVER, Condition.PRONE),
        *(Condition.HELD, Condition.IMMOBILE, Condition.STUNNED, Condition.DISARMED),
        *(Condition.UNCONSCIOUS, Condition.DYING, Condition.DEAD),
    ),
)


def bonus_in(fighter: Fighter, skill: str) -> int:
    """A power names its skill as the GM typed it, in either language."""
    sheet, typed = fighter.sheet, fold(skill)
    scores = {fold(name): score for name, score in sheet.skills.items()}
    scores |= {"force": sheet.force, "dexterity": sheet.dexterity}
    return scores.get(key_of(skill), scores.get(typed, 0))
