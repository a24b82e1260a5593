"""Every figure of the game that a GM can change."""

from typing import Annotated

from pydantic import Field

from rulesets import sheets
from rulesets.formulas import Formula
from rulesets.phrases import N_
from rulesets.sheets import Amount, Score, setting
from rulesets.tiers_age import equipment
from rulesets.tiers_age.boxes import Boxes
from rulesets.tiers_age.equipment import Kind, Protection, Remedy, Weapon
from rulesets.tiers_age.ladder import FACES, Rung
from rulesets.tiers_age.sheet import Sheet, SkillName
from rulesets.tiers_age.skills import TRAIT_OF_SKILL, Skill, Trait

Difficulty = Annotated[int, Field(ge=1, le=100)]
Levels = Annotated[int, Field(ge=0, le=7)]
Few = Annotated[int, Field(ge=1, le=20)]

_NEW_SHEET = N_("What a new sheet gets, unless it says otherwise.")
_RANGE = N_("In paces, unless the weapon has its own.")


class HouseRules(sheets.HouseRules):
    attack_must_exceed: bool = setting(
        False,
        N_("An attack must exceed its difficulty"),
        N_("Off, a total of 8 is enough against 8. On, it takes 9."),
    )
    separate_defence_pool: bool = setting(
        False,
        N_("Defences are counted apart"),
        N_("Off, each defence costs an action. On, a fighter has as many defences as actions, besides them."),
    )
    open_ended_dice: bool = setting(
        False, N_("Open-ended dice"), N_("A trait's die that shows its top face is rolled again and added.")
    )
    confirm_night_deaths: bool = setting(
        True,
        N_("A death by night waits for the GM"),
        N_("On, a character whom an active day would kill is left dying, and you decide."),
    )
    slowest_act_in_odd_rounds: bool = setting(
        True, N_("A Grace of d4 acts in odd rounds"), N_("Off, its one action comes in even rounds.")
    )
    contested_flight: bool = setting(
        False,
        N_("Fleeing is contested"),
        N_("On, a fighter must beat the nearest pursuer on the Grace die to get away. A tie is not enough."),
    )
    damage_per_build_rung: Levels = setting(
        0,
        N_("Damage for each rung of Build"),
        N_("Added for each rung above d8, and taken off for each below, besides the sheet's own bonus."),
    )
    attack_difficulty: Difficulty = setting(8, N_("Attack difficulty"), N_("In melee and up to half range."))
    long_range_difficulty: Difficulty = setting(
        11, N_("Long range difficulty"), N_("From half range to full range.")
    )
    thrown_range: Amount = setting(20, N_("Thrown range"), _RANGE)
    missile_range: Amount = setting(80, N_("Missile range"), _RANGE)
    bare_hands: Formula = setting("d4", N_("Bare hands"), N_("Damage without a weapon, before the bonus."))
    aim_levels: Levels = setting(1, N_("Aiming"), N_("Levels gained on the next shot or throw."))
    limb_levels: Levels = setting(1, N_("Blow at a limb"), N_("Levels lost to strike an arm or a leg."))
    vital_levels: Levels = setting(2, N_("Vital blow"), N_("Levels lost to strike the head or the heart."))
    missile_dodge_levels: Levels = setting(
        2, N_("Dodging a missile"), N_("Levels lost to dodge a shot or a thrown weapon.")
    )
    prone_levels: Levels = setting(1, N_("On the ground"), N_("Levels lost on attacks and defences."))
    heavy_blow_difficulty: Difficulty = setting(
        11, N_("Enduring a heavy blow"), N_("The endurance test when damage is above the Endurance score.")
    )
    light_blow_difficulty: Difficulty = setting(
        5, N_("Enduring a light blow"), N_("The endurance test for any other damage.")
    )
    wrestling_difficulty: Difficulty = setting(
        8, N_("Wrestling difficulty"), N_("What the test must reach before Build is compared.")
    )
    intimidation_losses: Few = setting(
        1, N_("Actions lost to intimidation"), N_("How many offensive actions a beaten target loses.")
    )
    large_band: Amount = setting(
        10, N_("Large band"), N_("A battle order to more allies than this takes two actions.")
    )
    morale_difficulty: Difficulty = setting(
        8, N_("Morale difficulty"), N_("The endurance test that starts each round of a hurt fighter.")
    )
    rest_difficulty: Difficulty = setting(8, N_("Day of rest"), N_("The endurance test that clears a box."))
    active_difficulty: Difficulty = setting(
        8, N_("Active day"), N_("The endurance test that spares a hurt character one more fatigue.")
    )
    herbs_difficulty: Difficulty = setting(
        8, N_("Herbs difficulty"), N_("The herbalism or gardening test that treats fatigue.")
    )
    first_aid_difficulty: Difficulty = setting(
        8, N_("First aid difficulty"), N_("The test that treats a light wound.")
    )
    surgery_difficulty: Difficulty = setting(
        11, N_("Surgery difficulty"), N_("The test that treats a grave wound.")
    )
    care_boxes: Few = setting(1, N_("Boxes cleared by care"), N_("For each test passed."))
    care_tries: Few = setting(1, N_("Tries a day"), N_("For each patient and each kind of care."))
    default_trait: Rung = setting(
        Rung.D8,
        N_("Default die"),
        N_("For a trait that a new sheet leaves out, and for a skill that has no trait."),
    )
    default_boxes: Boxes = setting({}, N_("Default boxes"), _NEW_SHEET)
    default_running: Amount = setting(5, N_("Default running score"), _NEW_SHEET)
    default_damage_bonus: Score = setting(0, N_("Default damage bonus"), _NEW_SHEET)
    skill_traits: dict[SkillName, Trait] = setting(
        TRAIT_OF_SKILL,
        N_("Trait of each skill"),
        N_("A test is this trait's die plus the skill. You can add skills of your own."),
        json_schema_extra={"keys": list(Skill)},
    )
    weapons: tuple[Weapon, ...] = setting(
        equipment.WEAPONS, N_("Weapon catalogue"), N_("Conteur's own. Sheets copy from it.")
    )
    protections: tuple[Protection, ...] = setting(
        equipment.PROTECTIONS, N_("Armour and shield catalogue"), N_("Conteur's own. Sheets copy from it.")
    )
    remedies: tuple[Remedy, ...] = setting(
        equipment.REMEDIES, N_("Remedy catalogue"), N_("The figures are Conteur's own. Sheets copy from it.")
    )

    def range_of(self, weapon: Weapon | None) -> int:
        if weapon is None or not weapon.ranged:
            return self.reach
        if weapon.range is not None:
            return weapon.range
        return self.thrown_range if weapon.kind is Kind.THROWN else self.missile_range

    def damage_bonus_of(self, sheet: Sheet) -> int:
        rungs = FACES.index(sheet.traits.carrure.faces) - FACES.index(Rung.D8.faces)
        return sheet.damage_bonus + rungs * self.damage_per_build_rung

    def trait_of(self, skill: str) -> Trait | None:
        """A skill of the game that the table leaves out keeps its usual trait."""
        return self.skill_traits.get(skill) or TRAIT_OF_SKILL.get(skill)
