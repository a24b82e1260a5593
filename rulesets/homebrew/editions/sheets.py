"""What a new version of the game does to one sheet."""

from collections.abc import Collection

from rulesets.homebrew import state
from rulesets.homebrew.editions.formulas import reworded
from rulesets.homebrew.editions.renaming import by_old_word
from rulesets.homebrew.editions.revision import Revision
from rulesets.homebrew.editions.things import Thing
from rulesets.homebrew.naming import word_for
from rulesets.homebrew.profile import profile_of
from rulesets.homebrew.reckoning import maximum
from rulesets.homebrew.sheet import Sheet
from rulesets.phrases import Phrase

# The sheet's fields that are tables or lists of keys, by the kind of thing.
_FIELDS = {
    "stat": ("stats",),
    "gauge": ("gauges", "maxima"),
    "condition": ("afflictions", "days_left", "turns_left"),
    "action": ("techniques",),
}


def followed(revision: Revision, sheet: Sheet) -> Sheet:
    """With the new names in its own formulas and words."""
    if not (names := by_old_word(revision.former.system, revision.renamed)):
        return sheet
    words = {thing.key: name for thing, name in revision.renamed.items() if thing.kind == "word"}
    stats = {key: words.get(word_for(text)) or reworded(text, names) for key, text in sheet.stats.items()}
    return sheet.model_copy(update={"stats": stats})


def unreadable(revision: Revision, before: Sheet, after: Sheet) -> dict[str, Phrase]:
    """By the stat's key. One that was at fault already is no reason to refuse a change."""
    known = profile_of(revision.former.system, before.stats).faults
    faults = profile_of(revision.rules.system, after.stats).faults
    return {key: cause for key, cause in faults.items() if key not in known}


def lowered(revision: Revision, before: Sheet, after: Sheet) -> list[Phrase]:
    """The gauges whose maximum falls below their level."""
    system = revision.rules.system
    levels, fighter = state.at_rest(revision.former.system, before).levels, state.at_rest(system, after)
    return [
        Phrase(
            "{name} falls from {level} to {top}, its new maximum.",
            name=gauge.name,
            level=levels[key],
            top=top,
        )
        for key, gauge in system.gauges.items()
        if levels.get(key, 0) > (top := maximum(system, fighter, gauge))
    ]


def held(sheet: Sheet, thing: Thing) -> str | None:
    """None if the sheet has nothing of it, and empty if it has it with no value."""
    if thing.kind == "defence":
        return "" if sheet.defence == thing.key else None
    if thing.kind not in _FIELDS or thing.key not in (field := getattr(sheet, _FIELDS[thing.kind][0])):
        return None
    return str(field[thing.key]) if isinstance(field, dict) else ""


def without(sheet: Sheet, things: Collection[Thing]) -> Sheet:
    update: dict[str, object] = {"defence": None} if Thing("defence", sheet.defence or "") in things else {}
    for kind, fields in _FIELDS.items():
        for name in fields:
            field = getattr(sheet, name)
            kept = tuple(key for key in field if Thing(kind, key) not in things)
            update[name] = {key: field[key] for key in kept} if isinstance(field, dict) else kept
    return sheet.model_copy(update=update)
