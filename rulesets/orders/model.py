"""An order, once it has been read."""

from dataclasses import dataclass

from rulesets.conditions import Condition
from rulesets.downtime.lots import Lot
from rulesets.downtime.records import StatusEffect
from rulesets.formulas import Formula
from rulesets.phrases import Phrase


@dataclass(frozen=True, slots=True)
class Ruling:
    """The GM's answer to what the rules leave open. With nothing set, the action simply happens."""

    denied: bool = False
    difficulty: int | None = None
    skill: str = ""
    modifier: int = 0
    # Whom the effects fall on: by default the action's target, or else its author.
    target: str | None = None
    damage: Formula | None = None
    healing: Formula | None = None
    condition: Condition | None = None
    rounds: int = 1
    text: str = ""
    # The toll and the length of `condition`, if it has any.
    status_effect: StatusEffect | None = None

    @property
    def harms(self) -> bool:
        return not self.denied and bool(self.damage or self.condition)

    @property
    def has_effects(self) -> bool:
        return self.harms or (not self.denied and bool(self.healing))


@dataclass(frozen=True, slots=True)
class Order:
    verb: str
    # Whom the order is for. None for the GM's own verbs, and for someone with no character.
    actor: str | None = None
    target: str | None = None
    # A weapon, remedy, power, skill or prepared fight, spelt as the sheet spells it where it is known.
    thing: str = ""
    # An `Option`; for `impose` and `lift`, a `Condition`; for `tactic`, a `Tactic` or `Option.NONE`.
    option: str = ""
    number: int | None = None
    dice: Formula | None = None
    text: str = ""
    ruling: Ruling | None = None
    # The line as it was posted, from its `!`.
    typed: str = ""
    # Names taken from a prefix or a near miss, as (typed, meant), for the report to show.
    guesses: tuple[tuple[str, str], ...] = ()
    # A free roll's line, checked, where it is more than the plain sum that `dice` holds.
    rolls: str = ""
    # For a check: what the player adds to it, and the skill with which `target` opposes it.
    modifier: int = 0
    opposing_skill: str = ""
    # A free roll whose result is for the GM alone.
    secret: bool = False
    # Everyone it names, where an order can name several.
    targets: tuple[str, ...] = ()
    # What changes hands.
    lots: tuple[Lot, ...] = ()
    # For `impose`: the toll and the length of the condition, if it has any.
    status_effect: StatusEffect | None = None


@dataclass(frozen=True, slots=True)
class Refusal:
    typed: str
    cause: Phrase
    actor: str | None = None
    # The verb, if one was recognised.
    verb: str = ""


@dataclass(frozen=True, slots=True)
class Reading:
    """What one post says."""

    orders: tuple[Order, ...] = ()
    refusals: tuple[Refusal, ...] = ()
