"""Wounds in a form common to all games, so that injuries can be kept and drawn without knowing the game."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.phrases import Labelled, Phrase


@dataclass(frozen=True)
class HurtKind:
    """One kind of harm that a sheet counts: lost hit points, a row of boxes, a mutilation."""

    name: Labelled
    # One injury is worth several units, as with hit points. Otherwise each unit is an injury.
    in_points: bool = False
    # The sheet keeps a description of each one.
    described: bool = False
    # No rest or care cures it.
    lasting: bool = False
    # On a player's character, it holds the round for the GM.
    maims: bool = False
    draws_blood: bool = True
    # The kind that it turns into when the GM worsens it. Without one, it grows by a unit.
    worse: str = ""
    # A character has it once or not at all, so it cannot be made worse.
    single: bool = False


@dataclass(frozen=True)
class Gauge:
    """`value` boxes ticked out of `top` or, as a bar, `value` points left."""

    name: Labelled
    value: int
    top: int
    boxes: bool = False


@dataclass(frozen=True)
class Health:
    """A fighter at a glance: a bar, the figures beside it, then whatever else ails them."""

    # From 0 to 1. None for no bar.
    share: float | None
    gauges: Sequence[Gauge] = ()
    notes: Sequence[Phrase] = ()


@dataclass(frozen=True)
class Ceiling:
    """A sheet's number that cannot exceed another. Each is given by the keys that lead to it."""

    value: tuple[str, ...]
    top: tuple[str, ...]
    # It counts what is lost, as ticked boxes do, rather than what is left.
    counts_losses: bool = False

    def following(self, value: int, old_top: int, new_top: int) -> int:
        """The value once its top has moved. A raised top is no wound, and puts nobody back on their feet."""
        rises = value and new_top > old_top and not self.counts_losses
        return min(value + new_top - old_top if rises else value, new_top)


def with_days(name: str, days: int | None) -> Phrase:
    """A lasting condition, and the days of rest that it still takes."""
    return Phrase("{name} ({n} {n:day|days})", name=name, n=days) if days else Phrase.verbatim(name)
