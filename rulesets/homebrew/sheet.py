"""What is stored of a game and of its characters. The types are the same for every board."""

from functools import lru_cache
from typing import Annotated, Self

from pydantic import Field, StringConstraints, model_validator

from rulesets import sheets
from rulesets.homebrew import file
from rulesets.homebrew.faults import FaultyGame
from rulesets.homebrew.system import System
from rulesets.notation.limits import MAX_LENGTH, MAX_NUMBER
from rulesets.sheets import kept_by_rules

Key = Annotated[str, StringConstraints(min_length=1, max_length=200)]
Level = Annotated[int, Field(ge=0, le=MAX_NUMBER)]
Length = Annotated[int, Field(ge=1, le=MAX_NUMBER)]

# What a campaign plays until its GM has described anything.
_BLANK_GAME = """name = "Conteur"

[[gauge]]
name = "PV"
max = "20"
vital = true

[[action]]
name = "attaque"
effects = [{ lose = "PV", by = "1d6" }]

[rest]
effects = [{ gain = "PV", by = "5" }]
"""


class Sheet(sheets.Sheet):
    """All by key. It may hold keys that the game has lost, or not yet had: they are kept, and not read."""

    # A number, a formula or a word. One that is left out follows the game.
    stats: dict[Key, Annotated[str, StringConstraints(max_length=MAX_LENGTH)]] = {}
    # One that is left out is as on a new sheet.
    gauges: dict[Key, Level] = {}
    # In the order gained. Those with no length last until they are lifted.
    afflictions: tuple[Key, ...] = ()
    days_left: dict[Key, Length] = {}
    # For those given in turns outside a fight, which wait for one until the next night.
    turns_left: dict[Key, Length] = kept_by_rules({})
    techniques: tuple[Key, ...] = ()
    defence: Key | None = None
    # In place of the game's, where a fight's record hides how much a fighter can take.
    maxima: dict[Key, Level] = kept_by_rules({})


class Rules(sheets.HouseRules):
    """The game itself, so that a fight keeps the version that it began with, and its record holds it."""

    reach: sheets.Amount = kept_by_rules(2)
    file: str = kept_by_rules(_BLANK_GAME)
    edition: int = kept_by_rules(1)
    # By `kind:word`, the key of each name that was changed. The kinds are the file's tables, and `stat`.
    stored_keys: dict[str, Key] = kept_by_rules({})
    # By `kind:key`, the name of each thing that was removed, for the sheets and injuries that still have it.
    retired: dict[str, str] = kept_by_rules({})

    @property
    def system(self) -> System:
        return _system(self.file, tuple(sorted(self.stored_keys.items())))

    @model_validator(mode="after")
    def _is_playable(self) -> Self:
        try:
            _ = self.system
        except FaultyGame as faulty:
            raise faulty.as_mistake() from None
        return self


@lru_cache(maxsize=64)
def _system(text: str, stored_keys: tuple[tuple[str, str], ...]) -> System:
    return file.read(text, dict(stored_keys))
