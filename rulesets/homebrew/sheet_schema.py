"""A sheet as one game's forms and spreadsheets see it, and its mistakes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import ValidationError
from pydantic_core import InitErrorDetails

from rulesets import sheets
from rulesets.homebrew import naming, state
from rulesets.homebrew.bounds import try_out
from rulesets.homebrew.definition import as_text
from rulesets.homebrew.faults import unknown
from rulesets.homebrew.profile import profile_of
from rulesets.homebrew.reckoning import Reckoning, read
from rulesets.homebrew.sheet import Rules, Sheet
from rulesets.homebrew.system import Kind, System
from rulesets.notation.limits import MAX_LENGTH, MAX_NUMBER, PastLimit
from rulesets.notation.tree import Name, Node
from rulesets.phrases import N_, Labelled, Mistake, Phrase
from rulesets.schema.from_class import schema_of
from rulesets.schema.kinds import Choice, Field, Group, ListOf, Number, Table, Text
from rulesets.text.validation import Place

# The file's table that each of the sheet's fields draws on.
KINDS = {
    "stats": "stat",
    "gauges": "gauge",
    "afflictions": "condition",
    "days_left": "condition",
    "turns_left": "condition",
    "techniques": "action",
    "defence": "defence",
}


def names_of(system: System, kind: str) -> dict[str, str]:
    tables: dict[str, Mapping[str, Any]] = {
        "stat": system.stats,
        "gauge": system.gauges,
        "condition": system.afflictions,
        "action": system.actions,
        "defence": system.defences,
        "die": system.dice,
    }
    return {key: each.name for key, each in tables[kind].items()}


def labelled(names: Mapping[str, str]) -> tuple[Labelled, ...]:
    return Choice.of(names).options


@dataclass(frozen=True)
class SheetSchema(Group):
    rules: Rules = field(default_factory=Rules, compare=False)

    def validate(self, values: Mapping[str, Any]) -> Sheet:
        """Takes names as well as keys, and checks that the game can read the stats."""
        faults: list[tuple[Place, Phrase]] = []
        sheet = Sheet.model_validate({key: self._keyed(key, value, faults) for key, value in values.items()})
        timed = [key for key in sheet.days_left if key not in sheet.afflictions]
        sheet = sheet.model_copy(update={"afflictions": tuple(dict.fromkeys((*sheet.afflictions, *timed)))})
        faults += _stat_faults(self.rules.system, sheet)
        faults = faults or list(_level_faults(self.rules.system, sheet))
        if faults:
            details = [
                InitErrorDetails(type="value_error", loc=place, input=None, ctx={"error": Mistake(cause)})
                for place, cause in faults
            ]
            raise ValidationError.from_exception_data("Sheet", details)
        return sheet

    def _keyed(self, name: str, value: Any, faults: list[tuple[Place, Phrase]]) -> Any:
        if name not in KINDS or value is None:
            return value
        names = names_of(self.rules.system, KINDS[name])
        by_word = {naming.word_for(label): key for key, label in names.items()}

        def key_of(given: object) -> str:
            typed = str(given)
            if typed in names:
                return typed
            if (key := by_word.get(naming.word_for(typed))) is None:
                if f"{KINDS[name]}:{typed}" not in self.rules.retired:
                    faults.append(((name, typed), unknown(typed, names.values())))
                return typed or "?"
            return key

        if isinstance(value, Mapping):
            stated = {key_of(typed): each for typed, each in value.items() if each not in (None, "")}
            return {key: _as_stat(each) for key, each in stated.items()} if name == "stats" else stated
        if isinstance(value, list | tuple):
            return tuple(dict.fromkeys(map(key_of, value)))
        return (key_of(value) if value else None) if name == "defence" else value


def _as_stat(value: Any) -> Any:
    try:
        text = as_text(value)
    except Mistake:  # The formula's own check will name the limit, with its place.
        return str(MAX_NUMBER + 1)
    return " ".join(text.split()) if isinstance(text, str) else text


def schema_for(rules: Rules) -> SheetSchema:
    system = rules.system
    stats, gauges, afflictions, defences = (
        labelled(names_of(system, kind)) for kind in ("stat", "gauge", "condition", "defence")
    )
    techniques = labelled({key: each.name for key, each in system.actions.items() if each.technique})
    own = [
        (
            stats,
            Field(
                "stats",
                N_("Stats"),
                Table(Text(0, MAX_LENGTH), stats),
                {},
                N_("A number, or dice such as 1d8. One that is left empty follows the game."),
            ),
        ),
        (
            gauges,
            Field(
                "gauges",
                N_("Gauges"),
                Table(Number(0, MAX_NUMBER), gauges),
                {},
                N_("What is left of each. One that is left empty is as on a new sheet."),
            ),
        ),
        (techniques, Field("techniques", N_("Techniques"), ListOf(Choice(techniques)), ())),
        (defences, Field("defence", N_("Usual defence"), Choice(defences, optional=True), None)),
        (afflictions, Field("afflictions", N_("Lasting conditions"), ListOf(Choice(afflictions)), ())),
        (
            afflictions,
            Field(
                "days_left",
                N_("Days of rest left"),
                Table(Number(1, MAX_NUMBER), afflictions),
                {},
                N_("A condition with none lasts until it is lifted."),
            ),
        ),
    ]
    static = schema_of(Sheet)
    fields = [each if options else replace(static[each.key], internal=True) for options, each in own]
    fields += [each for each in static.fields if each.internal or each.key in sheets.Sheet.model_fields]
    return SheetSchema(tuple(fields), Sheet, rules)


def _stat_faults(system: System, sheet: Sheet) -> Iterator[tuple[Place, Phrase]]:
    profile = profile_of(system, sheet.stats)
    yield from ((("stats", key), cause) for key, cause in profile.faults.items())
    if profile.faults:
        return
    fighter, tried = state.at_rest(system, sheet), set[str]()
    last: list[str] = []

    def is_fixed(name: Name) -> bool:
        meaning = system.meanings.get(name.key)
        if meaning and meaning.kind is Kind.STAT and name.key not in tried:
            tried.add(name.key)
            try_out(profile.stats[meaning.key], lambda: Reckoning(system, fighter), is_fixed)
        if meaning and meaning.kind is Kind.STAT:
            last.append(meaning.key)
        return name.key in profile.fixed

    for node in _always_worked_out(system):
        last.clear()
        try:
            try_out(node, lambda: Reckoning(system, fighter), is_fixed)
        except PastLimit as past:
            cause = Phrase(
                "With this value, one of the game's rules could not be played. {cause}", cause=past.phrase
            )
            yield ("stats", *last[-1:]), cause
            return


def _always_worked_out(system: System) -> Iterator[Node]:
    """For any sheet, whatever the fight."""
    yield from filter(None, (system.initiative, *(gauge.maximum for gauge in system.gauges.values())))
    for_all = (
        each.rule for each in system.actions.values() if not (each.technique or each.needs or each.cost)
    )
    for rule in filter(None, (*for_all, system.each_turn, system.rest, system.active)):
        yield from (roll.formula for roll in rule.rolls)
        yield from (effect.size for effect in rule.effects if effect.size)


def _level_faults(system: System, sheet: Sheet) -> Iterator[tuple[Place, Phrase]]:
    fighter = state.at_rest(system, sheet)
    for key, gauge in system.gauges.items():
        try:
            read(system, fighter, gauge.maximum)
        except PastLimit as past:
            yield ("gauges", key), past.phrase
