"""The states that a fighter can be in. Each game uses those that it has rules for."""

from typing import Self

from rulesets.phrases import N_, Labelled, Verbatim

_OWN = "own:"
# The key of any that a GM names in a game that has none of its own. It is known by its name alone.
GMS_OWN = "*"


class Condition(Labelled):
    DEAD = "dead", N_("dead")
    DYING = "dying", N_("dying")
    UNCONSCIOUS = "unconscious", N_("unconscious")
    DEFEATED = "defeated", N_("out of the fight")
    GAVE_UP = "gave_up", N_("out of the fight by choice")
    FLED = "fled", N_("on the run")
    PRONE = "prone", N_("on the ground")
    HELD = "held", N_("held")
    IMMOBILE = "immobile", N_("immobile")
    DISARMED = "disarmed", N_("disarmed")
    SHEATHED = "sheathed", N_("without a weapon drawn")
    STUNNED = "stunned", N_("stunned")
    SURPRISED = "surprised", N_("surprised")
    IN_DARK = "in_dark", N_("in the dark")
    IN_COVER = "in_cover", N_("behind cover")
    IN_PAIN = "in_pain", N_("in pain")

    @classmethod
    def own(cls, key: str, name: str) -> Self:
        """One that a GM made up. Its value holds its name, so that whatever stores it can tell it."""
        return cls(f"{_OWN}{key}:{name}")

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        if not isinstance(value, str) or not value.startswith(_OWN) or value.count(":") < 2:
            return None
        made = str.__new__(cls, value)
        made._name_, made._value_, made.label = value, value, Verbatim(value.split(":", 2)[2])
        return made

    @property
    def own_key(self) -> str:
        """Empty for those that all games share."""
        return self.split(":", 2)[1] if self.startswith(_OWN) else ""


# These stay on the sheet after a fight.
LASTING = (Condition.DEAD, Condition.DYING, Condition.UNCONSCIOUS)
OUT_OF_FIGHT = frozenset({*LASTING, Condition.DEFEATED, Condition.GAVE_UP, Condition.FLED})


def timed(condition: Condition) -> Condition:
    """Someone asleep for a few rounds is helpless, and has not lost the fight."""
    return Condition.IMMOBILE if condition is Condition.UNCONSCIOUS else condition
