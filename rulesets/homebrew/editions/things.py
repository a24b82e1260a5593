"""The named things of a game, which can be renamed or removed."""

from typing import NamedTuple

from rulesets.homebrew.sheet import Rules
from rulesets.homebrew.system import Kind, System
from rulesets.phrases import Phrase

_CALLED = {
    "stat": Phrase("the stat “{name}”"),
    "gauge": Phrase("the gauge “{name}”"),
    "condition": Phrase("the condition “{name}”"),
    "defence": Phrase("the defence “{name}”"),
    "die": Phrase("the die “{name}”"),
    "action": Phrase("the action “{name}”"),
    "word": Phrase("the word “{name}”"),
}


class Thing(NamedTuple):
    # A table of the file, `stat`, or `word` for one of the words that a stat can be.
    kind: str
    # A word has no key: sheets hold it as it is written, so this changes with its name.
    key: str

    def __str__(self) -> str:
        return f"{self.kind}:{self.key}"


def things_of(system: System) -> dict[Thing, str]:
    """With their names, in the order of the file."""
    tables = (
        ("stat", system.stats.values()),
        ("gauge", system.gauges.values()),
        ("condition", system.afflictions.values()),
        ("defence", system.defences.values()),
        ("die", system.dice.values()),
        ("action", system.actions.values()),
        ("word", [each for each in system.meanings.values() if each.kind is Kind.WORD]),
    )
    return {Thing(kind, each.key): each.name for kind, table in tables for each in table}


def retired_things(rules: Rules) -> dict[Thing, str]:
    return {Thing(*stored.partition(":")[::2]): name for stored, name in sorted(rules.retired.items())}


def called(kind: str, name: str) -> Phrase:
    return Phrase(_CALLED[kind].template, name=name)
