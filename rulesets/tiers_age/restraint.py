"""What takes an offensive action away: morale (TA-27), intimidation (TA-13), a critical defence (TA-22)."""

from functools import partial

from rulesets.tiers_age import action_events as events
from rulesets.tiers_age.fighter import Fighter, without_one
from rulesets.tiers_age.turn import Deed, Pace, Turn


def dares(turn: Turn) -> bool:
    """If not, the action is passed, and so kept for defence (TA-9)."""
    if turn.fighter.shaken_by:
        turn.scene.tell(events.TooTired(turn.fighter.person))
    return not turn.fighter.shaken_by


def forfeit(turn: Turn, target: Fighter) -> Deed | None:
    """An action that is owed is lost outright."""
    fighter = turn.fighter
    if fighter.cowed:
        fighter.cowed -= 1
        return Deed(partial(turn.scene.tell, events.Hesitated(fighter.person, target.person)), Pace.BLOW)
    if target.id in fighter.outplayed_by:
        fighter.outplayed_by = without_one(fighter.outplayed_by, target.id)
        return Deed(partial(turn.scene.tell, events.FoundNoOpening(fighter.person, target.person)), Pace.BLOW)
    return None
