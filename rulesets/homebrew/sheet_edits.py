"""What a GM's edit of a sheet brings with it, and what the values that they leave empty stand for."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from typing import Any

from rulesets.homebrew import naming, state
from rulesets.homebrew.fighter import Fighter
from rulesets.homebrew.profile import profile_of
from rulesets.homebrew.reckoning import maximum, read
from rulesets.homebrew.sheet import Sheet
from rulesets.homebrew.stats import for_a_free_roll
from rulesets.homebrew.system import Stat, System
from rulesets.notation.tree import Number, pools_in
from rulesets.phrases import Mistake, Phrase
from rulesets.schema.kinds import Implied
from rulesets.text.validation import Place


def _offered(system: System) -> dict[str, Collection[str]]:
    """By the sheet's field, the keys that forms and spreadsheets know of."""
    return {
        "stats": system.stats,
        "gauges": system.gauges,
        "techniques": [key for key, each in system.actions.items() if each.technique],
        **dict.fromkeys(("afflictions", "days_left", "turns_left"), system.afflictions),
    }


def without_lost(system: System, before: Sheet, values: Mapping[str, Any]) -> dict[str, Any]:
    """Less what `before` holds under keys that the game no longer has."""
    kept = dict(values)
    for name, offered in _offered(system).items():
        lost = [key for key in getattr(before, name) if key not in offered]
        if isinstance(given := kept.get(name), Mapping):
            kept[name] = {key: value for key, value in given.items() if key not in lost}
        elif isinstance(given, list | tuple):
            kept[name] = [key for key in given if key not in lost]
    if kept.get("defence") == before.defence and before.defence not in system.defences:
        kept["defence"] = None
    return kept


def with_lost(system: System, before: Sheet, sheet: Sheet) -> Sheet:
    """They come back in their places, for the day when the game has them again."""
    whole: dict[str, Any] = {}
    for name, offered in _offered(system).items():
        old, new = getattr(before, name), getattr(sheet, name)
        if isinstance(old, dict):
            whole[name] = new | {key: value for key, value in old.items() if key not in offered}
        else:
            kept = [key for key in old if key in new or key not in offered]
            whole[name] = tuple(dict.fromkeys((*kept, *new)))
    if sheet.defence is None and before.defence not in system.defences:
        whole["defence"] = before.defence
    return sheet.model_copy(update=whole)


def without_lifted(before: Sheet, values: Mapping[str, Any]) -> dict[str, Any]:
    """A condition that is unticked takes its length with it."""
    lifted = [key for key in before.afflictions if key not in values.get("afflictions", ())]
    lengths = {
        name: {key: length for key, length in values[name].items() if key not in lifted}
        for name in ("days_left", "turns_left")
        if isinstance(values.get(name), Mapping)
    }
    return {**values, **lengths}


def levels_too_high(system: System, before: Sheet, sheet: Sheet) -> Iterator[tuple[Place, Phrase]]:
    """One that was already as high stays: a fight may have raised its maximum for a while."""
    fighter = state.at_rest(system, sheet)
    for key, gauge in system.gauges.items():
        top = maximum(system, fighter, gauge)
        if sheet.gauges.get(key, 0) <= max(top, before.gauges.get(key, 0)):
            continue
        if isinstance(gauge.maximum, Number):
            yield ("gauges", key), Phrase("This is above the maximum, which is {top}.", top=top)
        else:
            formula = next(row.max for row in system.definition.gauge if row.name == gauge.name)
            cause = Phrase("This is above the maximum, which is {top} ({formula}).", top=top, formula=formula)
            yield ("gauges", key), cause


def with_gauges_following(system: System, before: Sheet, sheet: Sheet) -> Sheet:
    """A full gauge is left out, so that it stays full. Any other follows its maximum, unless it is empty."""
    was, now = state.at_rest(system, before), state.at_rest(system, sheet)
    gauges = dict(sheet.gauges)
    for key, gauge in system.gauges.items():
        if (level := gauges.get(key)) is None:
            continue
        old_top, top = maximum(system, was, gauge), maximum(system, now, gauge)
        if level == before.gauges.get(key):
            if top == old_top:
                continue
            if top < old_top:
                level = min(level, top)
            elif gauge.start is None and level:
                level += top - old_top
        gauges[key] = level
        if level == top and gauge.start is None:
            del gauges[key]
    return sheet.model_copy(update={"gauges": gauges})


def implied(system: System, sheet: Sheet) -> dict[tuple[str, ...], Implied]:
    fighter = state.at_rest(system, sheet)
    new = state.at_rest(system, sheet.model_copy(update={"gauges": {}}))
    # A stat is given as it stands before any condition or defence.
    bare = state.at_rest(system, sheet)
    bare.afflictions, bare.defence = (), None
    found: dict[tuple[str, ...], Implied] = {
        ("stats", key): _of_a_stat(system, bare, stat) for key, stat in system.stats.items()
    }
    for key, gauge in system.gauges.items():
        level, top = fighter.levels[key], maximum(system, fighter, gauge)
        note = Phrase("{level} of {top}", level=level, top=top)
        found["gauges", key] = Implied(new.levels[key] if key in sheet.gauges else level, level, top, note)
    if fighter.defence:
        found["defence",] = Implied(next(iter(system.defences)), fighter.defence)
    return found


def _of_a_stat(system: System, fighter: Fighter, stat: Stat) -> Implied:
    profile, text = profile_of(system, fighter.stats), fighter.stats.get(stat.key, stat.text)
    if stat.key in profile.faults:
        note = Phrase("The game cannot read this, and plays with {value}.", value=stat.text)
        return Implied(stat.text, text, note=note)
    if stat.words or naming.plain_number(text) is not None:
        return Implied(stat.text, text)
    with suppress(Mistake):  # It rolls one of the game's dice, or goes past a limit.
        if (node := for_a_free_roll(system, fighter, stat.key)) and not pools_in(node):
            figure = f"{float(read(system, fighter, node)):.2f}".rstrip("0").rstrip(".")
            return Implied(stat.text, figure, note=Phrase.verbatim(f"{text} = {figure}"))
    # An input is narrow on a phone.
    return Implied(stat.text, text, note=Phrase.verbatim(text) if len(text) > 12 else None)
