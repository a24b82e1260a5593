"""Tests (TA-2): a trait's die plus a skill. One `Check` is both rolled and weighed, so the two agree."""

from fractions import Fraction
from typing import NamedTuple

from rulesets.combat import status_effects
from rulesets.formulas import Formula
from rulesets.phrases import N_, Labelled
from rulesets.rolls import Modifier, Roll
from rulesets.text.spelling import fold
from rulesets.tiers_age.fighter import Fighter, Scene
from rulesets.tiers_age.house_rules import HouseRules
from rulesets.tiers_age.ladder import FACES, shifted
from rulesets.tiers_age.sheet import Sheet
from rulesets.tiers_age.skills import Trait, key_of

_DICE = {faces: Formula.die(faces) for faces in FACES}


class Reason(Labelled):
    SHIELD = "shield", N_("for the shield")
    ARMOUR = "armour", N_("for armour")
    AIM = "aim", N_("for aiming")
    CALLED = "called", N_("for a called shot")
    MISSILE = "missile", N_("against a missile")


class Check(NamedTuple):
    faces: int
    open_ended: bool
    modifiers: tuple[Modifier, ...] = ()
    # The levels by which the die was moved, each with its reason.
    shifts: tuple[Modifier, ...] = ()

    @property
    def bonus(self) -> int:
        return sum([amount for amount, _ in self.modifiers])

    def chance(self, difficulty: int) -> Fraction:
        """Of reaching that total."""
        too_low = max(0, difficulty - self.bonus - 1)
        if not self.open_ended:
            return Fraction(max(0, self.faces - too_low), self.faces)
        top_faces, rest = divmod(too_low, self.faces)
        return Fraction(self.faces - rest, self.faces ** (top_faces + 1))

    def roll(self, scene: Scene, roller: Fighter, purpose: str) -> Roll:
        faces = [scene.dice.roll(roller.id, purpose, self.faces)]
        while self.open_ended and faces[-1] == self.faces:
            faces.append(scene.dice.roll(roller.id, purpose, self.faces))
        total = sum(faces) + self.bonus
        return Roll(total, _DICE[self.faces], tuple(faces), self.modifiers, roller.person.hidden)


def skill_check(
    rules: HouseRules, sheet: Sheet, skill: str, *modifiers: Modifier, shifts: tuple[Modifier, ...] = ()
) -> Check:
    trait = rules.trait_of(skill)
    faces = sheet.traits.faces(trait) if trait else rules.default_trait.faces
    return Check(
        shifted(faces, sum([levels for levels, _ in shifts])),
        rules.open_ended_dice,
        _counted(
            (
                (sheet.skills.get(skill, 0), ""),
                *modifiers,
                *status_effects.modifiers(sheet, key_of, skill, trait or ""),
            )
        ),
        _counted(shifts),
    )


def trait_check(rules: HouseRules, sheet: Sheet, trait: Trait, *modifiers: Modifier) -> Check:
    return Check(
        sheet.traits.faces(trait),
        rules.open_ended_dice,
        _counted((*modifiers, *status_effects.modifiers(sheet, key_of, trait))),
    )


def named_check(rules: HouseRules, sheet: Sheet, name: str, *modifiers: Modifier) -> Check:
    """For a skill or trait as someone typed it. The GM's own skills match whatever their case or accents."""
    key = key_of(name)
    if key in list(Trait):
        return trait_check(rules, sheet, Trait(key), *modifiers)
    in_table = next((skill for skill in rules.skill_traits if fold(skill) == fold(key)), key)
    score = next((score for skill, score in sheet.skills.items() if fold(skill) == fold(key)), 0)
    return skill_check(rules, sheet.model_copy(update={"skills": {in_table: score}}), in_table, *modifiers)


def roll_skill(scene: Scene, fighter: Fighter, skill: str, purpose: str) -> Roll:
    return skill_check(scene.rules, fighter.sheet, skill).roll(scene, fighter, purpose)


def _counted(modifiers: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
    return tuple([modifier for modifier in modifiers if modifier[0]])
