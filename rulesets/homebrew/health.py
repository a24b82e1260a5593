"""A fighter's gauges and conditions, as reports, charts and the records of injuries see them."""

from collections.abc import Mapping

from rulesets.homebrew import state
from rulesets.homebrew.fighter import Fighter, Lasting
from rulesets.homebrew.reckoning import maximum
from rulesets.homebrew.sheet import Sheet
from rulesets.homebrew.system import System
from rulesets.hurts import Gauge, Health, with_days
from rulesets.people import Person
from rulesets.phrases import Labelled, Mistake, Phrase
from rulesets.story.runs import Figure, Need

_MOST_HIDDEN = 10_000


def share_left(system: System, fighter: Fighter) -> float:
    """Of the vital gauge that is lowest."""
    vital = (gauge for gauge in system.gauges.values() if gauge.vital)
    return min(
        (fighter.levels.get(each.key, 0) / max(maximum(system, fighter, each), 1) for each in vital),
        default=1,
    )


def wounds(system: System, fighter: Fighter, *, in_figures: bool) -> list[Phrase]:
    said = [
        Phrase("{name} {level}/{top}", name=gauge.name, level=level, top=top)
        for key, gauge in system.gauges.items()
        if in_figures and (level := fighter.levels.get(key)) is not None
        if (top := maximum(system, fighter, gauge)) or gauge.vital
    ] or [_in_words(share_left(system, fighter), fighter.person)]
    said += [_lasting(name, each) for name, each in _carried(system, fighter)]
    return said + _defence(system, fighter) * in_figures


def at_a_glance(system: System, fighter: Fighter, labels: Mapping[str, Labelled]) -> Health:
    """Vital gauges come first."""
    gauges = [
        Gauge(labels[gauge.key], fighter.levels[gauge.key], top)
        for gauge in sorted(system.gauges.values(), key=lambda gauge: not gauge.vital)
        if gauge.key in fighter.levels and ((top := maximum(system, fighter, gauge)) or gauge.vital)
    ]
    notes = [
        Phrase("{text}", text=Figure(_lasting(name, each), Need.ASIDE, name))
        for name, each in _carried(system, fighter)
    ]
    has_a_bar = any(gauge.vital for gauge in system.gauges.values())
    return Health(
        share_left(system, fighter) if has_a_bar else None, gauges, notes + _defence(system, fighter)
    )


def _carried(system: System, fighter: Fighter) -> list[tuple[str, Lasting]]:
    known = system.afflictions
    return [(known[each.key].name, each) for each in fighter.afflictions if each.key in known]


def _defence(system: System, fighter: Fighter) -> list[Phrase]:
    defence = system.defences.get(fighter.defence or "") if len(system.defences) > 1 else None
    return [Phrase("defence: {name}", name=defence.name)] if defence else []


def _in_words(share: float, who: Person) -> Phrase:
    if share >= 1:
        return Phrase("unhurt")
    if share > 0.5:
        return Phrase("hurt", who=who)
    return Phrase("badly hurt", who=who) if share > 0.25 else Phrase("close to falling")


def _lasting(name: str, lasting: Lasting) -> Phrase:
    if lasting.turns:
        return Phrase("{name} ({n} {n:turn|turns})", name=name, n=lasting.turns)
    return with_days(name, lasting.days)


def hurts(system: System, sheet: Sheet) -> dict[str, int]:
    return hurts_of(system, state.at_rest(system, sheet))


def hurts_of(system: System, fighter: Fighter) -> dict[str, int]:
    counts = {
        key: maximum(system, fighter, gauge) - fighter.levels[key]
        for key, gauge in system.gauges.items()
        if gauge.wound
    }
    lasting = {each.key for each in fighter.afflictions if not each.ends_with_the_fight}
    return counts | {key: int(key in lasting) for key, each in system.afflictions.items() if each.wound}


def with_hurt(system: System, sheet: Sheet, kind: str, amount: int, retired: Mapping[str, str]) -> Sheet:
    fighter = state.at_rest(system, sheet)
    if gauge := system.gauges.get(kind):
        level, top = fighter.levels[kind], maximum(system, fighter, gauge)
        if not 0 <= level - amount <= top:
            cause = Phrase(
                "{name} is at {level}, and stays between 0 and {top}.", name=gauge.name, level=level, top=top
            )
            raise Mistake(cause)
        fighter.levels = fighter.levels | {kind: level - amount}
    elif affliction := system.afflictions.get(kind):
        if amount != (-1 if fighter.lasting(kind) else 1):
            raise Mistake(Phrase("A character has “{name}” once, or not at all.", name=affliction.name))
        others = tuple(each for each in fighter.afflictions if each.key != kind)
        fighter.afflictions = others + (Lasting(kind),) * (amount > 0)
    else:
        raise Mistake(Phrase("This version of the game has no “{name}”.", name=retired.get(kind, kind)))
    state.follow_maxima(system, fighter)
    return state.sheet_of(system, fighter)


def sturdier(system: System, sheet: Sheet, kind: str, amount: int) -> Sheet:
    if not (gauge := system.gauges.get(kind)):
        return sheet
    fighter = state.at_rest(system, sheet)
    level, top = fighter.levels[kind], maximum(system, fighter, gauge)
    more = max(min(amount, _MOST_HIDDEN - top), 0)
    fighter.sheet = sheet.model_copy(update={"maxima": sheet.maxima | {kind: top + more}, "gauges": {}})
    fighter.levels = fighter.levels | {kind: level and level + more}
    return state.sheet_of(system, fighter)
