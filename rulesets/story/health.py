"""How a fighter stands, at a glance. A bar is made of letters, so it takes any theme's own colour."""

from collections.abc import Sequence
from itertools import groupby

from rulesets.combat import status_effects
from rulesets.conditions import OUT_OF_FIGHT, Condition
from rulesets.fight import F, Fight, R
from rulesets.hurts import Gauge
from rulesets.phrases import N_, Phrase
from rulesets.ruleset import Ruleset
from rulesets.story.runs import Figure, Line, Need, Run, capitalised, joined
from rulesets.story.voice import StoryVoice
from rulesets.text.standings import is_spread_out

CELLS = 10
_A_CROWD = 3
_UNHURT, _OUT = N_("**Unhurt**: {who}"), N_("**Out of the fight**: {who}")


def bar(share: float) -> str:
    """Only the unhurt have a full one, and only those with nothing left an empty one."""
    full = min(max(round(share * CELLS), share > 0), CELLS - (share < 1))
    return "█" * full + "░" * (CELLS - full)


def side_by_side(fight: Fight[F, R]) -> list[F]:
    return sorted(fight.fighters.values(), key=lambda fighter: fight.sides.index(fighter.side))


def health_line(game: Ruleset[F, R], fighter: F, voice: StoryVoice) -> Line:
    who = fighter.person
    name = capitalised(voice.line(Phrase("**{who}**", who=who)))
    out = [condition for condition in fighter.conditions if condition in OUT_OF_FIGHT]
    if fighter.has(Condition.DEAD) or (who.hidden and not voice.reveal):
        words = [*game.wounds(fighter, in_figures=False), *fighter.conditions, *status_effects.names(fighter)]
        return joined([name, *(voice.line(each, about=who) for each in out or words)], ", ")
    health = game.health(fighter)
    drawn = () if health.share is None else (Run(bar(health.share)),)
    said = [voice.line(each, about=who) for each in (*health.notes, *(out or fighter.conditions))]
    effects = map(voice.line, status_effects.names(fighter))
    notes = joined([*said, *(each for each in effects if each not in said)], ", ")
    gauges = [_gauge(each, rank, alone=len(health.gauges) == 1) for rank, each in enumerate(health.gauges)]
    figures = tuple(run for each in gauges for run in voice.line(each))
    return joined([name, drawn, joined([figures, notes], ", ")])


def by_side(
    game: Ruleset[F, R], fighters: Sequence[F], states: Sequence[Line], voice: StoryVoice
) -> list[Line]:
    """A line each, but a side's hidden fighters, who have no bar, share theirs."""
    pairs = list(zip(fighters, states, strict=True))
    lines = [line for fighter, line in pairs if not fighter.person.hidden]
    for _, side in groupby((pair for pair in pairs if pair[0].person.hidden), lambda pair: pair[0].side):
        alike: dict[str, list[tuple[F, Line]]] = {"": [], _UNHURT: [], _OUT: []}
        for fighter, line in side:
            alike[_heading(game, fighter)].append((fighter, line))
        crowds = {heading: each for heading, each in alike.items() if heading and len(each) >= _A_CROWD}
        others = [line for heading, each in alike.items() if heading not in crowds for _, line in each]
        lines += [joined(others, " · ")] if others else []
        lines += [
            voice.line(Phrase(key, who=[each.person for each, _ in crowd])) for key, crowd in crowds.items()
        ]
    return lines


def _heading(game: Ruleset[F, R], fighter: F) -> str:
    """The sentence that they can share with others, if any."""
    if not fighter.standing:
        return "" if fighter.has(Condition.FLED) else _OUT
    has_more = (
        fighter.conditions or fighter.sheet.status_effects or game.wounds(fighter, in_figures=False)[1:]
    )
    return "" if has_more or any(game.hurts(game.sheet_of(fighter)).values()) else _UNHURT


def _gauge(gauge: Gauge, rank: int, *, alone: bool) -> Phrase | Figure:
    top = Figure(f"/{gauge.top}", Need.OTHER_MAXIMUM if rank else Need.MAXIMUM)
    if alone:
        return Phrase("{value}{top}", value=gauge.value, top=top)
    named = Phrase("{name} {value}{top}", name=gauge.name, value=gauge.value, top=top)
    return Figure(Phrase(" · {gauge}", gauge=named), Need.OTHER_GAUGE) if rank else named


def positions(fight: Fight[F, R]) -> Phrase | None:
    """Only once distances matter."""
    if not is_spread_out(fight):
        return None
    standing = (each for each in fight.fighters.values() if each.standing)
    spots = [Phrase("{who} at {spot}", who=each.person, spot=each.position) for each in standing]
    return Phrase("Positions: {spots:,}.", spots=spots)
