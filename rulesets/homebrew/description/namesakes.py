"""Which thing has a name already."""

from rulesets.homebrew.system import Kind, Meaning
from rulesets.phrases import N_, Phrase

_TAKEN = {
    "stat": N_("The stat “{name}” has this name already. Choose another."),
    "gauge": N_("The gauge “{name}” has this name already. Choose another."),
    "condition": N_("The condition “{name}” has this name already. Choose another."),
    "defence": N_("The defence “{name}” has this name already. Choose another."),
    "die": N_("The die “{name}” has this name already. Choose another."),
    "action": N_("The action “{name}” has this name already. Choose another."),
    "word": N_("“{name}” is already one of the words that a stat can be. Choose another name."),
    "own": N_("Conteur keeps the name “{name}” for its formulas. Choose another."),
}
_KINDS = {
    Kind.STAT: "stat",
    Kind.LEVEL: "gauge",
    Kind.MAXIMUM: "gauge",
    Kind.CONDITION: "condition",
    Kind.DEFENCE: "defence",
    Kind.DIE: "die",
    Kind.WORD: "word",
}


def taken_by(kind: str, name: str) -> Phrase:
    return Phrase(_TAKEN[kind], name=name)


def taken_in_formulas(meaning: Meaning) -> Phrase:
    return taken_by(_KINDS.get(meaning.kind, "own"), meaning.name)
