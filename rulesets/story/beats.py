"""What a game makes of an action's events, for the narrator to word. None of it is stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from rulesets.people import Person, Thing
from rulesets.phrases import N_, Labelled, Phrase
from rulesets.story.runs import Figure, Need, Stress

_SMALL_NUMBERS = (N_("two"), N_("three"), N_("four"), N_("five"), N_("six"), N_("seven"), N_("eight"))


class Outcome(Labelled):
    """What a GM can write sentences for."""

    WOUND = "wound", N_("a blow wounds")
    CRITICAL = "critical", N_("a critical hit")
    GRAZE = "graze", N_("a blow lands, and does not wound")
    MISS = "miss", N_("a blow misses")
    DODGE = "dodge", N_("a blow is dodged")
    PARRY = "parry", N_("a blow is parried")
    FUMBLE = "fumble", N_("the attacker hurts themselves")
    TURNED_BACK = "turned_back", N_("a blow is turned back")
    FALL = "fall", N_("someone is put out of the fight")
    DEATH = "death", N_("someone dies")
    FLIGHT = "flight", N_("someone flees")


LANDED = frozenset({Outcome.WOUND, Outcome.CRITICAL, Outcome.GRAZE})
FAILED = frozenset({Outcome.MISS, Outcome.DODGE, Outcome.PARRY})
# These have an attacker and a target. The others befall one person.
OF_A_BLOW = LANDED | FAILED | {Outcome.FUMBLE, Outcome.TURNED_BACK}


class Manner(Enum):
    MELEE = auto()
    SHOT = auto()
    THROW = auto()
    # A named action, which stands for the weapon.
    TECHNIQUE = auto()


@dataclass(frozen=True)
class Blow:
    who: Person
    target: Person
    outcome: Outcome
    weapon: Thing | None = None
    manner: Manner = Manner.MELEE
    # What it cost its victim, from `toll`.
    toll: object = ""
    # What opens the sentence if it lands, such as “at a charge”.
    setting: Phrase | None = None
    # The name of an action that has no weapon, for a GM's sentences to go by.
    action: str = ""

    @property
    def means(self) -> Thing | None:
        return self.weapon or (Thing(self.action) if self.action else None)


class Sentence:
    """Its templates say the same thing. The fight's seed picks one."""

    def __init__(self, *templates: str, stress: Stress = Stress.STRONG, **values: object) -> None:
        self.templates, self.stress, self.values = templates, stress, values


class Deed(Sentence):
    """It ends with its target and has no stop, so that their fate can follow: “A tends B, who recovers”."""

    def __init__(
        self, who: Person, target: Person, *templates: str, toll: object = "", **values: object
    ) -> None:
        super().__init__(*templates, stress=Stress.STRONG, who=who, target=target, **values)
        self.who, self.target, self.toll = who, target, toll


class Fate(Sentence):
    """What befalls someone, with no subject: “starts to bleed”. Those that follow each other are joined."""

    def __init__(
        self,
        who: Person,
        *templates: str,
        stress: Stress = Stress.HARM,
        outcome: Outcome | None = None,
        **values: object,
    ) -> None:
        super().__init__(*templates, stress=stress, who=who, **values)
        self.who, self.outcome = who, outcome


@dataclass(frozen=True)
class Shared:
    """What several may do alike is told once. Its template has them in `who`, and their number in `n`."""

    template: str
    who: Person
    target: Person | None = None
    # It goes without saying if they go on to strike that target.
    leads_to_a_blow: bool = False


@dataclass(frozen=True)
class Lead:
    """It ends with a colon, and the next sentence follows it on its line."""

    words: Phrase
    opens_a_round: bool = False


# A phrase is told as it is, with totals in place of sums.
Beat = Blow | Sentence | Shared | Lead | Phrase


def toll(victim: Person, parts: Sequence[Phrase], *, in_figures: bool = True) -> Figure | str:
    """What goes in brackets after a blow or a cure."""
    if not parts:
        return ""
    need = Need.HIDDEN_TOLL if victim.hidden else Need.TOLL
    return Figure(Phrase(" ({parts:,})", parts=parts), need if in_figures else Need.ESSENTIAL)


def points(amount: int, gauge: Phrase | str) -> Phrase:
    return Phrase("{amount:+} {gauge}", amount=amount, gauge=gauge)


def spelled(number: int) -> Phrase | int:
    """From two up, since “one” agrees with its noun."""
    return Phrase(_SMALL_NUMBERS[number - 2]) if 2 <= number < len(_SMALL_NUMBERS) + 2 else number
