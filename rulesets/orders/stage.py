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
    # A GM made it up, so it wins over Conteur's own verbs, and takes their other spellings.
    prevails: bool = False
    # It may name anyone, and is for its author otherwise.
    on_a_friend: bool = False
    # What the number that it takes is called, if it takes one.
    amount: str = ""
    # It can be given between fights too, and so is read as `Verb.USE`, with its key as the option.
    is_care: bool = False
    help: str = ""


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
    # Each is read as `Verb.DEFEND`, with its key as the option.
    own_defences: tuple[OwnVerb, ...] = ()
    # Whether `!malus` and `!bonus` change anything.
    takes_penalties: bool = True
    # Its rolls count `status_effects.modifiers`, so the GM may name conditions and give them terms.
    takes_status_effects: bool = False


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
    # One of those whom `tous` names.
    in_party: bool = False


@dataclass(frozen=True, slots=True)
class Speaker:
    """The author of a post: the ids of the characters they play. The GM may speak for anyone."""

    plays: tuple[str, ...] = ()
    gm: bool = False
    # Those of whom the GM awaits a check, which a bare `!test` answers.
    called: tuple[str, ...] = ()
