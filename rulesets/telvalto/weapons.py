"""Weapons (TV-2). The source gives the short sword's die alone: the rest of the catalogue is ours."""

from functools import lru_cache
from typing import Annotated

from pydantic import Field

from rulesets.formulas import Formula
from rulesets.people import Thing
from rulesets.phrases import N_, Labelled
from rulesets.sheets import Amount, Gear, setting


class Kind(Labelled):
    MELEE = "melee", N_("melee")
    MOUNTED = "mounted", N_("mounted")
    THROWN = "thrown", N_("thrown")
    MISSILE = "missile", N_("missile")


class Grade(Labelled):
    AMATEUR = "amateur", N_("amateur")
    PROFESSIONAL = "professional", N_("professional")
    BRUTE = "brute", N_("brute")


class Critical(Labelled):
    NONE = "none", N_("none")
    BLEED = "bleed", N_("bleeding")
    STUN = "stun", N_("stun")
    KNOCKDOWN = "knockdown", N_("knockdown")


_RANGED = (Kind.THROWN, Kind.MISSILE)


class Weapon(Gear):
    damage: Formula = setting(..., N_("Damage"), N_("Dice, such as 1d6 or 2d4+1."))
    kind: Kind = setting(Kind.MELEE, N_("Kind"))
    hands: Annotated[int, Field(ge=1, le=2)] = setting(1, N_("Hands"))
    grade: Grade = setting(Grade.AMATEUR, N_("Grade"))
    critical: Critical = setting(Critical.NONE, N_("Critical effect"))
    bleed: Formula | None = setting(None, N_("Bleeding dice"), N_("Leave empty for those of its grade."))
    range: Amount | None = setting(None, N_("Range"), N_("In metres. Leave empty for that of its kind."))
    reload: bool = setting(False, N_("Needs reloading"))

    @property
    def ranged(self) -> bool:
        return self.kind in _RANGED

    @property
    def named(self) -> Thing | None:
        """As events speak of it."""
        return self.thing


class Fists(Weapon):
    @property
    def named(self) -> None:
        return None


@lru_cache
def bare_hands(damage: Formula) -> Weapon:
    return Fists(name="-", damage=damage)


def _weapon(name: str, damage: str, grade: Grade, critical: Critical, **more: object) -> Weapon:
    return Weapon.model_validate(
        {"name": name, "damage": damage, "grade": grade, "critical": critical, **more}
    )


CATALOGUE = (
    _weapon(N_("dagger"), "1d4", Grade.AMATEUR, Critical.BLEED),
    _weapon(N_("short sword"), "1d6", Grade.PROFESSIONAL, Critical.BLEED),
    _weapon(N_("long sword"), "1d8", Grade.PROFESSIONAL, Critical.BLEED),
    _weapon(N_("greataxe"), "1d12", Grade.BRUTE, Critical.BLEED, hands=2),
    _weapon(N_("club"), "1d4", Grade.AMATEUR, Critical.STUN),
    _weapon(N_("mace"), "1d8", Grade.PROFESSIONAL, Critical.STUN),
    _weapon(N_("maul"), "1d10", Grade.BRUTE, Critical.STUN, hands=2),
    _weapon(N_("staff"), "1d6", Grade.AMATEUR, Critical.KNOCKDOWN, hands=2),
    _weapon(N_("cavalry lance"), "1d10", Grade.PROFESSIONAL, Critical.KNOCKDOWN, kind=Kind.MOUNTED),
    _weapon(N_("javelin"), "1d6", Grade.AMATEUR, Critical.BLEED, kind=Kind.THROWN),
    _weapon(N_("short bow"), "1d6", Grade.AMATEUR, Critical.BLEED, kind=Kind.MISSILE, hands=2),
    _weapon(N_("crossbow"), "1d10", Grade.PROFESSIONAL, Critical.BLEED, kind=Kind.MISSILE, reload=True),
)
