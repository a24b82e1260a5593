"""The states that a fighter can be in. Each game uses those that it has rules for."""

from rulesets.phrases import N_, Labelled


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


# These stay on the sheet after a fight.
LASTING = (Condition.DEAD, Condition.DYING, Condition.UNCONSCIOUS)
OUT_OF_FIGHT = frozenset({*LASTING, Condition.DEFEATED, Condition.GAVE_UP, Condition.FLED})
