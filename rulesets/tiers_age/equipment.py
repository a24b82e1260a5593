"""Weapons, armour and remedies. The source gives no equipment, so these catalogues are ours (TA-3, TA-32)."""

from typing import Annotated

from pydantic import Field

from rulesets.formulas import Formula
from rulesets.phrases import N_, Labelled
from rulesets.sheets import Amount, Gear, Name, Record, setting
from rulesets.tiers_age.boxes import Row

Bonus = Annotated[int, Field(ge=0, le=100)]


class Kind(Labelled):
    MELEE = "melee", N_("close combat")
    THROWN = "thrown", N_("thrown")
    MISSILE = "missile", N_("missile")


class Weapon(Gear):
    damage: Formula = setting(..., N_("Damage"), N_("Its die, such as d8."))
    kind: Kind = setting(Kind.MELEE, N_("Kind"))
    range: Amount | None = setting(None, N_("Range"), N_("In paces. Leave empty for that of its kind."))
    reload: Annotated[int, Field(ge=0, le=20)] = setting(
        1, N_("Reloading"), N_("For a missile weapon, the actions that it takes: 2 for a crossbow.")
    )

    @property
    def ranged(self) -> bool:
        return self.kind is not Kind.MELEE


class Protection(Record):
    name: Name = setting(..., N_("Name"))
    armour: Bonus = setting(0, N_("Taken off damage"))
    shield: Bonus = setting(0, N_("Added to parries"))


class Remedy(Gear):
    row: Row = setting(Row.FATIGUE, N_("Treats"))
    boxes: Annotated[int, Field(ge=1, le=30)] | None = setting(
        None, N_("Boxes cleared"), N_("Leave empty for the whole row.")
    )
    doses: Amount = setting(1, N_("Doses"))


def _weapon(name: str, faces: int, kind: Kind = Kind.MELEE, **more: int) -> Weapon:
    return Weapon.model_validate({"name": name, "damage": Formula.die(faces), "kind": kind, **more})


WEAPONS = (
    _weapon(N_("dagger"), 4),
    _weapon(N_("club"), 6),
    _weapon(N_("short sword"), 6),
    _weapon(N_("sword"), 8),
    _weapon(N_("scimitar"), 8),
    _weapon(N_("spear"), 8),
    _weapon(N_("battle axe"), 10),
    _weapon(N_("two-handed sword"), 12),
    _weapon(N_("throwing knife"), 4, Kind.THROWN, range=10),
    _weapon(N_("javelin"), 6, Kind.THROWN, range=20),
    _weapon(N_("sling"), 4, Kind.MISSILE, range=40),
    _weapon(N_("bow"), 8, Kind.MISSILE, range=80),
    _weapon(N_("crossbow"), 10, Kind.MISSILE, range=80, reload=2),
)
PROTECTIONS = (
    Protection(name=N_("padded jerkin"), armour=1),
    Protection(name=N_("leather armour"), armour=2),
    Protection(name=N_("mail coat"), armour=4),
    Protection(name=N_("buckler"), shield=1),
    Protection(name=N_("round shield"), shield=2),
    Protection(name=N_("great shield"), shield=3),
)
REMEDIES = (
    Remedy(name=N_("miruvor"), row=Row.FATIGUE),
    Remedy(name=N_("orc liquor"), row=Row.FATIGUE, boxes=2),
    Remedy(name=N_("orc ointment"), row=Row.LIGHT, boxes=1),
)
