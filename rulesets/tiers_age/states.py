"""What players should know of a fighter besides the boxes. Anyone watching the fight could tell."""

from rulesets.phrases import Phrase
from rulesets.tiers_age.boxes import Row
from rulesets.tiers_age.fighter import Fighter


def passing_states(fighter: Fighter) -> list[Phrase]:
    who, owed = fighter.person, len(fighter.outplayed_by)
    states = (
        (fighter.shaken_by is Row.FATIGUE, Phrase("no offensive action this round")),
        (fighter.shaken_by is Row.LIGHT, Phrase("no action this round")),
        (fighter.cowed, Phrase("intimidated", who=who)),
        (owed, Phrase("off balance for {n} {n:action|actions}", who=who, n=owed)),
        (fighter.aiming and fighter.weapon, Phrase("aiming")),
        (fighter.unloaded, Phrase("weapon to reload")),
    )
    return [state for holds, state in states if holds and fighter.standing]
