"""A Tiers Age fighter's state. Boxes, doses and the standing defence live on the sheet."""

from dataclasses import dataclass
from typing import TypeVar

from rulesets import fight, sheets
from rulesets.conditions import Condition
from rulesets.play import Play
from rulesets.tiers_age.boxes import Row
from rulesets.tiers_age.equipment import Weapon
from rulesets.tiers_age.health import vitality
from rulesets.tiers_age.house_rules import HouseRules
from rulesets.tiers_age.sheet import Sheet

Item = TypeVar("Item")


@dataclass(eq=False, kw_only=True)
class Fighter(fight.Fighter):
    sheet: Sheet
    # The worst row ticked when this round's morale test failed (TA-27).
    shaken_by: Row | None = None
    aiming: bool = False
    # A weapon's place, once for each action of reloading that it still needs.
    reloads_owed: tuple[int, ...] = ()
    # The first of a battle order's two actions is spent.
    commanding: bool = False
    # Offensive actions still to lose: against anyone (TA-13), and against each of these foes (TA-22).
    cowed: int = 0
    outplayed_by: tuple[str, ...] = ()
    gravely_struck: bool = False

    def take_sheet(self, sheet: sheets.Sheet) -> None:
        weapons = self.weapons
        super().take_sheet(sheet)
        if self.weapons != weapons:
            self.reloads_owed, self.aiming = (), False
        if self.shaken_by and not self.sheet.ticked.of(self.shaken_by):
            self.shaken_by = None

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        return self.sheet.weapons

    @property
    def weapon(self) -> Weapon | None:
        return None if self.in_hand is None else self.sheet.weapons[self.in_hand]

    @property
    def unloaded(self) -> bool:
        return self.in_hand in self.reloads_owed

    @property
    def can_move(self) -> bool:
        return Condition.PRONE not in self.conditions and Condition.HELD not in self.conditions

    @property
    def health(self) -> float:
        return vitality(self.sheet)

    def write(self, **fields: object) -> None:
        self.sheet = self.sheet.model_copy(update=fields)


Scene = Play[Fighter, HouseRules]
Battle = fight.Fight[Fighter, HouseRules]


def without_one(items: tuple[Item, ...], item: Item) -> tuple[Item, ...]:
    place = items.index(item)
    return items[:place] + items[place + 1 :]
