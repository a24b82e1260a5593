"""What the parser needs to know of the game, of those present, and of the author."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rulesets.conditions import Condition
from rulesets.people import Person


@dataclass(frozen=True, slots=True)
class OwnVerb:
    """A verb that only one game has. It is a fighting order, with or without a target."""

    key: str
    words: tuple[str, ...]
    targeted: bool = False


@dataclass(frozen=True)
class Vocabulary:
    """What one game has rules for. The `ASIDES` of `keys` are understood in every game."""

    verbs: frozenset[str]
    options: frozenset[str] = frozenset()
    # A skill's key, and the words for it in every language. Its label is among the game's `reasons`.
    skills: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # Those that the GM may impose or lift.
    conditions: tuple[Condition, ...] = ()
    own_verbs: tuple[OwnVerb, ...] = ()


@dataclass(frozen=True, slots=True)
class Figure:
    """Someone whom an order can name, or speak for."""

    person: Person
    # Empty for someone who is not in the fight.
    side: str = ""
    standing: bool = True
    nicknames: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    powers: tuple[str, ...] = ()
    # Skills on this sheet that the game's vocabulary does not list.
    skills: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Speaker:
    """The author of a post: the ids of the characters they play. The GM may speak for anyone."""

    plays: tuple[str, ...] = ()
    gm: bool = False
