"""How a fight ended. It is a victory only if nobody got away."""

from collections.abc import Sequence
from typing import Any

from rulesets.conditions import Condition
from rulesets.fight import Fight, Fighter
from rulesets.phrases import N_, Phrase

# More than these go by the name of their side.
_MOST_NAMED = 4


def ending(fight: Fight[Any, Any]) -> Phrase | None:
    """None unless a side has won, or nobody is left."""
    fighters: list[Fighter] = list(fight.fighters.values())
    if not fight.over or (fight.winner is None and any(each.standing for each in fighters)):
        return None
    if fight.winner is None:
        return Phrase("The fight ends, with nobody left to carry it on.")
    others = [each for each in fighters if each.side != fight.winner]
    fled = [each for each in others if each.has(Condition.FLED)]
    gone = (Condition.FLED, Condition.DEAD)
    winners = _named(
        [each for each in fighters if each.side == fight.winner and not any(map(each.has, gone))]
    )
    if fled and not any(each.standing for each in others):
        runaways = {"fled": [each.person for each in fled], "m": len(fled)}
        if fled == others:
            return Phrase("The fight breaks off: {fled} {m:has|have} fled.", **runaways)
        words = N_("The fight is over: {who} {n:holds|hold} the field, but {fled} {m:has|have} got away.")
        return Phrase(words, **winners, **runaways)
    if others and all(each.has(Condition.GAVE_UP) for each in others):
        return Phrase("The fight is over, for want of an opponent: {who} {n:prevails|prevail}.", **winners)
    return Phrase("The fight is over: {who} {n:wins|win}.", **winners)


def _named(side: Sequence[Fighter]) -> dict[str, object]:
    if len(side) > _MOST_NAMED:
        return {"who": Phrase("the side “{side}”", side=side[0].side), "n": 1}
    return {"who": [each.person for each in side], "n": len(side)}
