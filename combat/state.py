"""A fight as it stands now."""

from dataclasses import replace
from typing import Any

from combat.models import Participant, Round
from rulesets import engine
from rulesets.fight import Fight, Tactic


def current_fight(round_: Round) -> Fight[Any, Any]:
    """The round's starting state, with whatever the GM has changed since it opened."""
    encounter, game, start = round_.encounter, round_.game, round_.start
    entrants = []
    for participant in encounter.cast():
        entrant, key = participant.entrant(), participant.character.key
        if encounter.without_consequence and key in start.fighters:
            entrant = replace(entrant, sheet=game.sheet_of(start.fighters[key]))
        if tactic := round_.silent.get(key):
            entrant = replace(entrant, tactic=Tactic(tactic))
        entrants.append(entrant)
    return round_.loaded.get((round_.stored_start, entrants), lambda: engine.refit(game, start, entrants))


def characters_in_a_fight(campaign_id: int) -> set[int]:
    """In a real one: a fight without consequence holds nobody."""
    engaged = Participant.objects.filter(encounter__campaign=campaign_id, engaged=True)
    return set(engaged.values_list("character", flat=True))
