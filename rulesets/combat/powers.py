"""Spells, gifts and powers, which neither game's combat rules describe: the GM writes what each does."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from rulesets.conditions import Condition
from rulesets.downtime.records import Rounds, applies_to
from rulesets.formulas import Formula
from rulesets.orders.model import Ruling
from rulesets.phrases import N_, Mistake, Phrase
from rulesets.sheets import Amount, Name, Record, Score, setting

MAX_TARGETS = 20


class Power(Record):
    name: Name = setting(..., N_("Name"))
    skill: str = setting("", N_("Skill tested"), max_length=80)
    difficulty: Amount | None = setting(None, N_("Difficulty"), N_("Leave empty if it needs no test."))
    damage: Formula | None = setting(None, N_("Damage"))
    healing: Formula | None = setting(None, N_("Healing"))
    condition: Condition | None = setting(
        None, N_("Condition caused"), N_("With no effect written here, each use is put to you.")
    )
    uses: Annotated[int, Field(ge=1, le=100)] | None = setting(None, N_("Uses per day"))
    cost: Amount = setting(0, N_("Cost"), N_("Hit points, or boxes of fatigue, paid at each try."))
    targets: Annotated[int, Field(ge=1, le=MAX_TARGETS)] = setting(1, N_("Targets at most"))
    defended: bool = setting(False, N_("The target rolls a defence"))
    save: str = setting("", N_("Saving roll"), N_("The skill with which a target resists."), max_length=80)
    save_difficulty: Amount | None = setting(
        None, N_("Difficulty to resist"), N_("Leave empty for the roll of whoever uses the power.")
    )
    duration: Rounds | None = setting(
        None, N_("Rounds that it lasts"), N_("For its condition, bonus and toll. They end with the fight.")
    )
    bonus: Score = setting(0, N_("Modifier"), N_("Negative for a penalty."))
    applies_to: str = applies_to()
    toll: Formula | None = setting(None, N_("Toll each round"))

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.defended and self.save:
            raise Mistake(Phrase("Choose between a defence and a saving roll."))
        if self.duration and self.condition in (Condition.DEAD, Condition.DYING):
            raise Mistake(Phrase("This condition cannot be given a length."))
        return self

    @property
    def has_effect(self) -> bool:
        return bool(self.damage or self.healing or self.condition or self.bonus or self.toll)

    @property
    def is_hostile(self) -> bool:
        """With no target named, it must not fall on its user."""
        return bool(self.damage or self.toll or self.bonus < 0 or self.defended or self.save)

    def as_ruling(self) -> Ruling:
        return Ruling(
            difficulty=self.difficulty,
            skill=self.skill,
            damage=self.damage,
            healing=self.healing,
            condition=self.condition,
        )
