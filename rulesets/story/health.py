"""How a fighter stands, at a glance. A bar is made of letters, so it takes any theme's own colour."""

from rulesets.conditions import OUT_OF_FIGHT, Condition
from rulesets.fight import F, Fight, R
from rulesets.hurts import Gauge
from rulesets.phrases import Phrase
from rulesets.ruleset import Ruleset
from rulesets.story.runs import Figure, Line, Need, Run, capitalised, joined
from rulesets.story.voice import StoryVoice
from rulesets.text.standings import is_spread_out

CELLS = 10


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
        words = [*game.wounds(fighter, in_figures=False), *fighter.conditions]
        return joined([name, *(voice.line(each, about=who) for each in out or words)], ", ")
    health = game.health(fighter)
    drawn = () if health.share is None else (Run(bar(health.share)),)
    notes = joined(
        [voice.line(each, about=who) for each in (*health.notes, *(out or fighter.conditions))], ", "
    )
    gauges = [_gauge(each, rank, alone=len(health.gauges) == 1) for rank, each in enumerate(health.gauges)]
    figures = tuple(run for each in gauges for run in voice.line(each))
    return joined([name, drawn, joined([figures, notes], ", ")])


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
