"""How each fighter stands, as a report ends."""

from rulesets.combat import status_effects
from rulesets.conditions import OUT_OF_FIGHT, Condition
from rulesets.fight import F, Fight, R
from rulesets.phrases import Phrase
from rulesets.ruleset import Ruleset
from rulesets.voice import Voice


def health(game: Ruleset[F, R], fighter: F, voice: Voice) -> str:
    in_figures = voice.reveal or not fighter.person.hidden
    if fighter.has(Condition.DEAD) or not (in_figures or fighter.standing):
        state: list[Phrase | Condition] = [
            condition for condition in fighter.conditions if condition in OUT_OF_FIGHT
        ]
    else:
        state = [*game.wounds(fighter, in_figures=in_figures), *fighter.conditions]
    said = [voice(part, about=fighter.person) for part in state]
    effects = map(voice, status_effects.names(fighter)) if fighter.standing or in_figures else ()
    return ", ".join([*said, *(each for each in effects if each not in said)])


def standing(game: Ruleset[F, R], fighter: F, voice: Voice) -> str:
    return voice(Phrase("{who}: {state}", who=fighter.person, state=health(game, fighter, voice)))


def is_spread_out(fight: Fight[F, R]) -> bool:
    spots = [fighter.position for fighter in fight.fighters.values() if fighter.standing]
    return not fight.over and bool(spots) and max(spots) - min(spots) > fight.rules.reach


def standings(game: Ruleset[F, R], fight: Fight[F, R], voice: Voice) -> list[str]:
    """A line for each fighter, with where they stand once distances matter."""
    game, spread_out = game.under(fight.rules), is_spread_out(fight)
    lines = []
    for fighter in fight.fighters.values():
        if spread_out and fighter.standing:
            values = {"who": fighter.person, "state": health(game, fighter, voice), "spot": fighter.position}
            lines.append(voice(Phrase("{who}: {state} (position {spot})", **values)))
        else:
            lines.append(standing(game, fighter, voice))
    return lines
