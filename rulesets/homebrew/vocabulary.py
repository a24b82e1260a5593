"""The orders that a board's own game understands."""

from rulesets.conditions import Condition
from rulesets.homebrew import naming
from rulesets.homebrew.actions import PREFIX
from rulesets.homebrew.definition import Reach
from rulesets.homebrew.system import Kind, System
from rulesets.orders.keys import Verb
from rulesets.orders.stage import OwnVerb, Vocabulary

_SHARED = (Condition.DEFEATED, Condition.UNCONSCIOUS, Condition.DEAD, Condition.GAVE_UP, Condition.FLED)


def vocabulary_of(system: System) -> Vocabulary:
    verbs = {Verb.PASS, Verb.FLEE, Verb.YIELD, Verb.ACTION, Verb.USE} | (
        {Verb.DEFEND} if system.defences else set()
    )
    actions = tuple(
        OwnVerb(
            PREFIX + action.key,
            (action.name, *action.words),
            targeted=action.reach is Reach.ENEMY,
            prevails=True,
            on_a_friend=action.reach is Reach.ALLY,
            amount=action.amount.name if action.amount else "",
            is_care=action.between_fights,
            help=action.help,
        )
        for action in system.actions.values()
    )
    bonus = [word for word in naming.GM_BONUS if system.meanings[word].kind is Kind.GM_BONUS]
    return Vocabulary(
        verbs=frozenset(verbs),
        skills={
            **{key: (stat.name,) for key, stat in system.stats.items() if not stat.words},
            **{key: (die.name,) for key, die in system.dice.items()},
        },
        conditions=(*(Condition.own(key, each.name) for key, each in system.afflictions.items()), *_SHARED),
        own_verbs=actions,
        own_defences=tuple(
            OwnVerb(PREFIX + key, (each.name, *each.words), prevails=True)
            for key, each in system.defences.items()
        ),
        takes_penalties=not system.read.isdisjoint(bonus),
    )
