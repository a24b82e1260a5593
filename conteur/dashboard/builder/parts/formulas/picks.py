"""A value that depends on a stat's word. A file may list too few or too many; in a form, that is a slip."""

from django.utils.translation import gettext

from rulesets.homebrew.bounds import bare
from rulesets.homebrew.system import Kind, System
from rulesets.notation.parser import parse
from rulesets.notation.tree import Call, Name, walk
from rulesets.phrases import Mistake


def miscount(formula: str, system: System) -> str | None:
    try:
        nodes = walk(parse(formula))
    except Mistake:  # The game will say why.
        return None
    for node in nodes:
        match node:
            case Call("pick", (Name(key), *values)) if meaning := system.meanings.get(bare(key)):
                words = system.stats[meaning.key].words if meaning.kind is Kind.STAT else ()
                if words and len(values) != len(words):
                    text = gettext(
                        "Give one value for each word of “%(name)s”, so %(count)d in all: %(words)s."
                    )
                    return text % {"name": meaning.name, "count": len(words), "words": " ; ".join(words)}
    return None
