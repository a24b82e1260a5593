"""A Tiers Age character (TA-3), with the boxes that stay ticked after a fight."""

from typing import Annotated, Self

from pydantic import AfterValidator, model_validator

from rulesets import sheets
from rulesets.combat import powers
from rulesets.conditions import Condition
from rulesets.downtime import inventory
from rulesets.phrases import N_, Labelled, Mistake, Phrase
from rulesets.sheets import Amount, Name, Record, Score, setting
from rulesets.tiers_age.boxes import ROWS, Boxes, Marks, Row, Tally
from rulesets.tiers_age.equipment import Bonus, Protection, Remedy, Weapon
from rulesets.tiers_age.ladder import GraceRung, OnLadder, Rung
from rulesets.tiers_age.skills import Skill, Trait, key_of

SkillName = Annotated[Name, AfterValidator(key_of)]

# Those that this game has rules for.
CONDITIONS = (
    *(Condition.PRONE, Condition.HELD, Condition.IMMOBILE, Condition.DISARMED, Condition.SHEATHED),
    *(Condition.UNCONSCIOUS, Condition.DYING, Condition.DEAD),
)


class Morale(Labelled):
    LOW = "low", N_("low")
    NORMAL = "normal", N_("normal")
    HIGH = "high", N_("high")
    TO_THE_DEATH = "to_the_death", N_("fights to the death")


class Stance(Labelled):
    AUTO = "auto", N_("the better of parry and dodge")
    PARRY = "parry", N_("parry only")
    DODGE = "dodge", N_("dodge only")
    SAVED = "saved", N_("with saved actions only")
    NONE = "none", N_("no defence")


class Traits(Record):
    grace: GraceRung = setting(GraceRung.D8, N_("Grace"), N_("It also sets initiative and actions."))
    carrure: Rung = setting(Rung.D8, N_("Build"))
    erudition: Rung = setting(Rung.D8, N_("Erudition"))
    prestance: Rung = setting(Rung.D8, N_("Presence"))

    def faces(self, trait: Trait) -> int:
        rung: OnLadder = getattr(self, trait)
        return rung.faces


class Power(powers.Power):
    """A spell or a gift (TA-14). Its healing is a number of boxes."""

    condition: Condition | None = setting(
        None,
        N_("Condition caused"),
        N_("With no effect written here, each use is put to you."),
        json_schema_extra={"among": CONDITIONS},
    )
    row: Row | None = setting(
        None, N_("Treats"), N_("Healing is a number of boxes. Leave empty to clear the lightest first.")
    )


class Sheet(sheets.Sheet):
    traits: Traits = setting({}, N_("Traits"))
    skills: dict[SkillName, Score] = setting({}, N_("Skills"), json_schema_extra={"keys": list(Skill)})
    running: Amount = setting(5, N_("Running"), N_("Paces covered in one action."))
    damage_bonus: Score = setting(0, N_("Damage bonus"), N_("What Build adds to a weapon's die."))
    armour: Bonus = setting(0, N_("Armour"), N_("Taken off damage, besides the protection listed below."))
    shield: Bonus = setting(0, N_("Shield"), N_("Added to parries, unless a better shield is listed below."))
    boxes: Boxes = setting({}, N_("Boxes"))
    ticked: Tally = setting({}, N_("Boxes ticked"))
    morale: Morale = setting(Morale.NORMAL, N_("Morale"), N_("For an NPC: how soon it gives up."))
    defence: Stance = setting(Stance.AUTO, N_("Defence"), N_("The player can change it with !defend."))
    weapons: tuple[Weapon, ...] = setting((), N_("Weapons"), N_("The first is in hand when a fight starts."))
    protections: tuple[Protection, ...] = setting((), N_("Protection worn"))
    remedies: tuple[Remedy, ...] = setting((), N_("Remedies"))
    powers: tuple[Power, ...] = setting((), N_("Spells and gifts"))

    @model_validator(mode="after")
    def _within_the_boxes(self) -> Self:
        for row in ROWS:
            if self.ticked.of(row) > self.boxes.of(row):
                raise Mistake(no_room(row, self.boxes.of(row)))
        return self

    @property
    def total_armour(self) -> int:
        return self.armour + sum([worn.armour for worn in self.protections]) + inventory.armour(self)

    @property
    def best_shield(self) -> int:
        return max([self.shield, *(worn.shield for worn in self.protections)])

    def ticking(self, marks: Marks) -> Self:
        ticked = self.ticked
        for row, count in marks.items():
            ticked = ticked.plus(row, count)
        return self.model_copy(update={"ticked": ticked})

    def clearing(self, marks: Marks) -> Self:
        """Any box cleared brings the character round (TA-31)."""
        if not marks:
            return self
        dead = tuple(condition for condition in self.conditions if condition is Condition.DEAD)
        cleared = self.ticking({row: -count for row, count in marks.items()})
        return cleared.model_copy(update={"conditions": dead})


def no_room(row: Row, top: int) -> Phrase:
    return Phrase("The “{row}” row has only {top} {top:box|boxes}.", row=row, top=top)
