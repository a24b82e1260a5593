"""A fighter of a board's own game. Its dictionaries are replaced, never changed in place."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from rulesets import fight
from rulesets.conditions import Condition
from rulesets.homebrew.sheet import Rules, Sheet
from rulesets.play import Play


class Lasting(NamedTuple):
    """One of the game's conditions on a fighter. With neither length, it lasts until it is lifted."""

    key: str
    turns: int | None = None
    days: int | None = None
    # The GM gave it for this fight alone.
    passing: bool = False

    @property
    def length(self) -> tuple[int, int]:
        """To compare: days outlast turns."""
        if self.turns is not None or self.passing:
            return (0, self.turns) if self.turns is not None else (1, 0)
        return (2, self.days) if self.days is not None else (3, 0)

    @property
    def ends_with_the_fight(self) -> bool:
        return self.turns is not None or self.passing


@dataclass(eq=False, kw_only=True)
class Fighter(fight.Fighter):
    sheet: Sheet
    # In place of the sheet's stats that an item changes, or that this fight's version cannot read.
    stand_ins: dict[str, str] = field(default_factory=dict)
    levels: dict[str, int] = field(default_factory=dict)
    afflictions: tuple[Lasting, ...] = ()
    defence: str | None = None
    # Out by the rules rather than by the GM's word, and so back once the cause is gone.
    felled: bool = False
    # What is left of the vital gauges, for tactics.
    vigour: int = 0
    # None until the fighter enters a fight.
    initiative: int | Fraction | None = None
    # Of the side that the GM lets start.
    leads: bool = False
    # What formulas read as `round`, and the last round in which this fighter's turn came.
    round: int = 0
    played: int = 0
    # Post by post, the GM's bonus waits here for the fighter's turn.
    bonus_due: int | None = None
    # By action: how many times it was used in this fight, and the last round in which it was.
    uses: dict[str, int] = field(default_factory=dict)
    last_used: dict[str, int] = field(default_factory=dict)

    @property
    def health(self) -> float:
        return self.vigour

    @property
    def stats(self) -> dict[str, str]:
        return self.sheet.stats | self.stand_ins if self.stand_ins else self.sheet.stats

    @property
    def in_a_fight(self) -> bool:
        return self.initiative is not None

    def passes_with_the_fight(self, lasting: Lasting) -> bool:
        """Outside a fight, one in turns waits on the sheet for one, until the night."""
        return lasting.passing or (lasting.turns is not None and self.in_a_fight)

    def has(self, condition: Condition) -> bool:
        return self.lasting(key) is not None if (key := condition.own_key) else super().has(condition)

    def lasting(self, key: str) -> Lasting | None:
        for each in self.afflictions:
            if each.key == key:
                return each
        return None


Battle = fight.Fight[Fighter, Rules]
Scene = Play[Fighter, Rules]
