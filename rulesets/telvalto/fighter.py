"""A Telvalto fighter's state."""

from dataclasses import dataclass

from rulesets import fight, sheets
from rulesets.conditions import LASTING, Condition
from rulesets.formulas import Formula
from rulesets.play import Play
from rulesets.telvalto.house_rules import HouseRules
from rulesets.telvalto.sheet import Injury, Sheet
from rulesets.telvalto.weapons import Weapon


@dataclass(eq=False, kw_only=True)
class Fighter(fight.Fighter):
    sheet: Sheet
    hp: int = 0
    bleeding: tuple[Formula, ...] = ()
    # Those taken in this fight.
    injuries: tuple[Injury, ...] = ()
    stun_penalty: int = 0
    loses_next_turn: bool = False
    charged: bool = False
    pinned: bool = False
    knocked_out: bool = False
    # Unconscious as the round opened: an attack that names them is meant for them (TV-8).
    lay_senseless: bool = False
    # The rounds in which a rouler-boulé costs its penalty.
    off_balance_in: tuple[int, ...] = ()
    unloaded: tuple[int, ...] = ()
    in_contact: tuple[str, ...] = ()
    free_attacks_made: int = 0

    def take_sheet(self, sheet: sheets.Sheet) -> None:
        weapons = self.weapons
        super().take_sheet(sheet)
        if self.weapons != weapons:
            self.unloaded = ()
        self.hp, self.bleeding, self.injuries = self.sheet.hp, self.sheet.bleeding, ()
        self.lose(Condition.DEFEATED)
        # The sheet does not show a knockout, so editing it does not end one.
        if self.knocked_out and self.hp > 0 and not self.has(Condition.DEAD):
            self.gain(Condition.UNCONSCIOUS)
        if self.npc and self.hp == 0 and self.standing:
            self.gain(Condition.DEFEATED)

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        return self.sheet.weapons

    @property
    def weapon(self) -> Weapon | None:
        return None if self.in_hand is None else self.sheet.weapons[self.in_hand]

    @property
    def melee_weapon(self) -> Weapon | None:
        weapon = self.weapon
        return None if weapon is None or weapon.ranged else weapon

    @property
    def health(self) -> float:
        return self.hp

    @property
    def immobile(self) -> bool:
        """Bound, knocked out or pinned (TV-8)."""
        return Condition.IMMOBILE in self.conditions or not self.standing

    @property
    def helpless(self) -> bool:
        """Open to a coup de grâce (TV-24). Having given up is not enough."""
        return self.hp == 0 or any(map(self.has, (Condition.IMMOBILE, *LASTING)))

    def skill(self, key: str) -> int:
        return self.sheet.skills.get(key, 0)


Battle = fight.Fight[Fighter, HouseRules]
Scene = Play[Fighter, HouseRules]
