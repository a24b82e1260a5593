"""A Telvalto character (TV-2), with the wounds that outlast a fight (TV-25)."""

from typing import Annotated, Any, Self

from pydantic import Field, field_validator, model_validator

from rulesets import sheets
from rulesets.combat.powers import Power
from rulesets.formulas import Formula
from rulesets.phrases import N_, Labelled, Mistake, Phrase
from rulesets.sheets import Amount, Name, Record, Score, setting
from rulesets.telvalto.weapons import Weapon
from rulesets.text.spelling import fold

MAX_DESCRIPTION = 200
MAX_HP = 10_000
MAX_WOUNDS = 1000


class Skill(Labelled):
    MELEE = "melee", N_("melee")
    RANGED = "ranged", N_("ranged combat")
    MOUNTED = "mounted", N_("mounted combat")
    DODGE = "dodge", N_("dodge")
    ACROBATICS = "acrobatics", N_("acrobatics")
    FIRST_AID = "first_aid", N_("first aid")
    VIGOUR = "vigour", N_("Vigour")


SKILL_WORDS: dict[str, tuple[str, ...]] = {
    Skill.MELEE: ("corps à corps", "melee"),
    Skill.RANGED: ("combat à distance", "tir", "ranged", "ranged combat"),
    Skill.MOUNTED: ("combat monté", "mounted", "mounted combat"),
    Skill.DODGE: ("esquive", "dodge"),
    Skill.ACROBATICS: ("acrobatie", "acrobatics"),
    Skill.FIRST_AID: ("premiers soins", "first aid"),
    Skill.VIGOUR: ("vigueur", "vigour", "vigor"),
}
_SKILL_KEYS = {fold(word): str(key) for key, words in SKILL_WORDS.items() for word in (key, *words)}


class Trait(Labelled):
    FORCE = "force", N_("Force")
    DEXTERITY = "dexterity", N_("Dexterity")


TRAIT_WORDS: dict[str, tuple[str, ...]] = {
    Trait.FORCE.value: ("force", "strength"),
    Trait.DEXTERITY.value: ("dextérité", "dexterity"),
}
_KEYS = _SKILL_KEYS | {fold(word): key for key, words in TRAIT_WORDS.items() for word in words}


def key_of(name: str) -> str:
    """The key of a skill or a trait, however it was typed. The GM's own skills keep their name."""
    return _KEYS.get(fold(name), name)


class Feat(Labelled):
    GROUND_FIGHTING = "ground_fighting", N_("ground fighting")
    ROULER_BOULE = "rouler_boule", N_("tuck and roll")


class Injury(Record):
    name: str = setting(
        "", N_("Description"), N_("Yours to write, for a grave injury."), max_length=MAX_DESCRIPTION
    )
    mutilation: bool = setting(False, N_("Mutilation"))


class Sheet(sheets.Sheet):
    max_hp: Annotated[int, Field(ge=1, le=MAX_HP)] = setting(..., N_("Maximum hit points"))
    hp: Amount = setting(None, N_("Hit points"), N_("Leave empty for the maximum."))
    force: Score = setting(0, N_("Force bonus"))
    dexterity: Score = setting(0, N_("Dexterity bonus"))
    attacks: Annotated[int, Field(ge=1, le=20)] = setting(1, N_("Attacks per round"))
    feats: tuple[Feat, ...] = setting((), N_("Feats"))
    can_bleed: bool = setting(True, N_("Can bleed"))
    bleeding: tuple[Formula, ...] = setting(
        (), N_("Bleeding"), N_("One entry for each first aid needed, such as: 1d4, +1"), max_length=MAX_WOUNDS
    )
    squeeze: Formula | None = setting(
        None, N_("Squeeze damage"), N_("For a creature that crushes what it holds.")
    )
    skills: dict[Name, Score] = setting({}, N_("Skills"), json_schema_extra={"keys": list(Skill)})
    weapons: tuple[Weapon, ...] = setting((), N_("Weapons"), N_("The first is in hand when a fight starts."))
    powers: tuple[Power, ...] = setting((), N_("Powers"))
    injuries: tuple[Injury, ...] = setting((), N_("Grave injuries and mutilations"))

    @model_validator(mode="before")
    @classmethod
    def _unhurt_unless_stated(cls, fields: Any) -> Any:
        if isinstance(fields, dict) and fields.get("hp") is None:
            return {**fields, "hp": fields.get("max_hp")}
        return fields

    @model_validator(mode="after")
    def _within_maximum(self) -> Self:
        if self.hp > self.max_hp:
            raise Mistake(
                Phrase("Hit points ({hp}) are above the maximum ({top}).", hp=self.hp, top=self.max_hp)
            )
        return self

    @field_validator("skills")
    @classmethod
    def _known_skills_by_key(cls, skills: dict[str, int]) -> dict[str, int]:
        """Otherwise `Esquive` would be a skill of the GM's own, and dodging would be at 0."""
        by_key: dict[str, int] = {}
        for name, score in skills.items():
            if by_key.setdefault(_SKILL_KEYS.get(fold(name), name), score) != score:
                raise Mistake(Phrase("“{name}” is a skill that already has another score.", name=name))
        return by_key

    @field_validator("bleeding")
    @classmethod
    def _bleeds_in_one_roll(cls, wounds: tuple[Formula, ...]) -> tuple[Formula, ...]:
        Formula.parse(str(sum(wounds, Formula())))
        return wounds
