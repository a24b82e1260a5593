"""Every rule of a game, with those who could play it."""

from collections.abc import Iterator
from dataclasses import dataclass

from rulesets.homebrew import actions
from rulesets.homebrew.definition import Reach
from rulesets.homebrew.fighter import Battle, Fighter
from rulesets.homebrew.system import Action, Rule, System
from rulesets.homebrew.trials.findings import Part
from rulesets.homebrew.trials.readings import Pair
from rulesets.notation.limits import PastLimit
from rulesets.phrases import Phrase


@dataclass(frozen=True)
class Subject:
    part: Part
    rule: Rule
    # By id. A technique is for those who have it.
    actors: tuple[str, ...]
    action: Action | None = None

    def pairs(self, fight: Battle) -> Iterator[Pair]:
        """Each actor with each target."""
        reach = self.action.reach if self.action else Reach.SELF
        for actor in (fight.fighters[key] for key in self.actors):
            for target in fight.fighters.values():
                if target is actor if reach is Reach.SELF else (target.side != actor.side) == reach.hostile:
                    yield actor, target


def _knows(system: System, fighter: Fighter, action: Action) -> bool:
    try:
        return actions.knows(system, fighter, action)
    except PastLimit:  # It is met again, and told, when the action is tried.
        return True


def subjects_of(system: System, fight: Battle) -> Iterator[Subject]:
    everyone = tuple(fight.fighters)
    for key, action in system.actions.items():
        part = Part(Phrase("The action “{name}”", name=action.name), "action", key)
        actors = tuple(each.id for each in fight.fighters.values() if _knows(system, each, action))
        yield Subject(part, action.rule, actors, action)
    for key, each in system.afflictions.items():
        for title, rule in (
            (Phrase("“{name}”, at each turn", name=each.name), each.each_turn),
            (Phrase("“{name}”, at each night", name=each.name), each.each_night),
        ):
            if rule:
                yield Subject(Part(title, "condition", key), rule, everyone)
    for title, kind, rule in (
        (Phrase("The start of each turn"), "each_turn", system.each_turn),
        (Phrase("The rule for a day of rest"), "rest", system.rest),
        (Phrase("The rule for an active day"), "active", system.active),
        (Phrase("The rule for tests"), "check", system.check),
    ):
        if rule:
            yield Subject(Part(title, kind), rule, everyone)
